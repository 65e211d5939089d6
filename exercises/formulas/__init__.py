"""Problems that are written with formulas, and no Python.

definition   a problem as the key stores it
formula      one formula: its syntax, its names, and its errors
sandbox      the evaluator, which is simpleeval's
operators    what + - * / @ ** and comparisons mean, exactly
calls        the functions that a formula can call, with their arguments checked
limits       how large a value may grow
text         a prompt or a solution, with formulas in {{ }}
exercise     a definition, made into an `Exercise`
trial        a few draws of a new definition, which bring out what is wrong with it
edits        whether issued sheets still stand after an edit
"""
