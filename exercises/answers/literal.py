"""An instructor's text as exact values, for givens."""

from typing import Any

from exercises.answers.notation.cleaning import clean
from exercises.answers.notation.cursor import Grammar
from exercises.answers.notation.grid import arrange
from exercises.answers.notation.parser import parse
from exercises.answers.numbers import exactly


def literal(text: str) -> Any:
    """A number, a list of them, or a list of rows."""
    tree = parse(clean(text), Grammar())
    rows = [[exactly(entry) for entry in row] for row in arrange(tree).rows()]
    if len(rows) > 1:
        return rows
    return rows[0] if tree.has_lists else rows[0][0]
