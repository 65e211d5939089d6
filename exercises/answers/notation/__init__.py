"""The one grammar for all that students type or paste.

Text goes through these stages, and none of them ever runs it as code:

1. `cleaning`, with `latex` and `programs`: many spellings become one
2. `tokens`, once the package `prose` has set aside working and words, and `textbook` and `repeats`
   have written out forms such as `3a1 - a3`
3. `parser` and `formulas`: a `tree`
4. `grid`: rows of entries, each given its value by `evaluating`
5. `showing`: the tree again as text and LaTeX, so that a student sees how it was read
"""
