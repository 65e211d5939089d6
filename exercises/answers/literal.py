"""An instructor's text as exact values, for givens."""

import re
from typing import Any

from exercises.answers.kinds import Matrix
from exercises.answers.kinds.typed import Read
from exercises.answers.notation.cleaning import clean
from exercises.answers.notation.cursor import Grammar
from exercises.answers.notation.evaluating import CONSTANTS
from exercises.answers.notation.expanding import NotPolynomial, expand
from exercises.answers.notation.grid import arrange
from exercises.answers.notation.linear import parse_with_letters
from exercises.answers.notation.parser import parse
from exercises.answers.notation.sampling import letters_in
from exercises.answers.notation.symbolic import to_sympy
from exercises.answers.notation.textbook import without_bar
from exercises.answers.notation.tree import Node
from exercises.answers.numbers import exactly
from exercises.answers.unreadable import Unreadable
from solutions.values import UNDEFINED, tidy


class _Given(Matrix):
    """Reads any value, and keeps its tree."""

    def parse(self, text: str) -> Read[Any]:
        return Read(parse(without_bar(text), Grammar()), text, text)

    def parse_labelled(self, values: Any, stem: str) -> Read[Any]:
        return self.parse("\n".join(values))

    def is_typical(self, content: Any) -> bool:
        return True


def literal(text: str) -> Any:
    """A number, a list of them, or a list of rows."""
    reading = _Given().read(text)
    assert isinstance(reading, Read)
    if (tree := reading.content) is UNDEFINED:
        raise Unreadable("A given needs a value, such as 5 or [1, 2].")
    rows = [[exactly(entry) for entry in row] for row in arrange(tree).rows()]
    if len(rows) > 1:
        return rows
    return rows[0] if tree.has_lists else rows[0][0]


def polynomials(text: str) -> Any:
    """A polynomial in some letters, a list of them, or a list of rows."""
    return _nested(parse_with_letters(without_bar(re.sub(r"^\w ?=", "", clean(text)))))


def _nested(node: Node) -> Any:
    if node.bare.operation == "list":
        rows = [[_nested(item) for item in row.operands] for row in node.bare.operands]
        return rows[0] if len(rows) == 1 else rows
    try:
        expand(node, letters_in(node), CONSTANTS)  # so that sympy has little to do
    except NotPolynomial:
        raise Unreadable("Each entry must be a polynomial, such as 2 or k^2 - 1.") from None
    return tidy(to_sympy(node, letters=True))
