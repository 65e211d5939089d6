"""Follow-through: one slip costs once, and an answer that took no work earns nothing.

The reference is asked again, with the student's earlier answers in place of the true ones.

    search         the ways in which the student may have gone on from their earlier answers
    supposition    one such way, and whether it earns the mark
    answers        an earlier answer as later parts see it: right, following or wrong
    free_choices   earlier answers that are right in another sign, order or basis
    slips          whether a wrong answer came of work on this problem
    invention      values that are impossible, copied, or written without reading the problem
    rounding       what a typed decimal may stand for
"""
