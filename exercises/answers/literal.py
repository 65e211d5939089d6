"""An instructor's text as exact values, for givens."""

from typing import Any

from exercises.answers.kinds import Matrix
from exercises.answers.kinds.typed import Read
from exercises.answers.notation.cursor import Grammar
from exercises.answers.notation.grid import arrange
from exercises.answers.notation.parser import parse
from exercises.answers.numbers import exactly
from exercises.answers.unreadable import Unreadable
from solutions.values import UNDEFINED


class _Given(Matrix):
    """Reads any value, and keeps its tree."""

    def parse(self, text: str) -> Read[Any]:
        return Read(parse(text, Grammar()), text, text)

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
