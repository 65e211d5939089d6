"""Answers that are judged entry by entry."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import combinations
from random import Random
from typing import Any, Self

from exercises.answers.kind import Verdict
from exercises.answers.kinds.entries import (
    LIST,
    Rows,
    all_fit,
    as_one_vector,
    counted,
    entrywise,
    grid_of,
    shown_matrix,
    shown_vectors,
    vector_rows,
    with_decimal_points,
)
from exercises.answers.kinds.scalars import without_item_names
from exercises.answers.kinds.slips import TRIES, vector_slips
from exercises.answers.kinds.typed import Read, Typed
from exercises.answers.notation.grid import arrange, transposed
from exercises.answers.notation.parser import parse
from exercises.answers.numbers import as_if_typed, exactly, fit, target, usable
from exercises.answers.unreadable import Unreadable
from solutions import values

_IDENTITY = re.compile(r"^(?:[^\[\]=]*=)?[-\d./ *()]*(?:I_?\{?\d?\}?|(?i:(?:the )?identity.*))\.?$")
_SHAPE = "It has another shape."


class Vector(Typed[Rows]):
    """Its content is one row, unless a matrix was typed."""

    name = word = "vector"

    @property
    def hint(self) -> str:
        return "A vector, as a row or a column: its entries in brackets, such as [1, -2, …]."

    def parse(self, text: str) -> Read[Rows]:
        return self.shown(vector_rows(grid_of(as_one_vector(text))))

    def shown(self, rows: Rows) -> Read[Rows]:
        return shown_vectors(rows) if len(rows) == 1 else shown_matrix(rows)

    def compare(self, content: Rows, truth: Any, digits: int) -> Verdict:
        return self.misshapen(content, len(truth)) or entrywise(
            content[0], [target(entry) for entry in truth], digits
        )

    def misshapen(self, content: Rows, length: int) -> Verdict | None:
        if len(content) > 1:
            return Verdict(False, _SHAPE, "This is a matrix, and one vector is asked for.")
        if len(content[0]) != length:
            entries = counted(len(content[0]), "entry", "entries")
            return Verdict(False, _SHAPE, f"This has {entries}, and should have {length}.")
        return None

    def convert(self, value: Any) -> values.Vector:
        if type(value) is values.Vector:
            return value
        return values.Vectors(value).entries

    def to_value(self, content: Rows) -> values.Vector:
        return values.Vector(map(exactly, content[0]))

    def to_usable(self, content: Rows, truth: Any) -> values.Vector | None:
        fits = isinstance(truth, tuple) and not self.misshapen(content, len(truth))
        return values.Vector(map(usable, content[0])) if fits else None

    def to_content(self, value: Any) -> Rows:
        return [[as_if_typed(entry) for entry in value]]

    def slips(self, truth: Any, rng: Random) -> Iterator[Any]:
        return vector_slips(truth, rng)


class Percentages(Vector):
    """Asked for in percent, so that `8%` is 8."""

    word = "percentages"

    def parse(self, text: str) -> Read[Rows]:
        return super().parse(text.replace("%", ""))


class Indices(Vector):
    """Whole numbers that name things, such as each point's cluster."""

    word = "indices"

    @property
    def hint(self) -> str:
        return "Whole numbers in order, counting from 1, such as [2, 1, …]."

    def parse(self, text: str) -> Read[Rows]:
        return super().parse(without_item_names(text))

    def slips(self, truth: Any, rng: Random) -> Iterator[Any]:
        for _ in range(TRIES):
            changed = list(truth)
            for place in rng.choices(range(len(truth)), k=rng.randint(1, 2)):
                changed[place] = rng.randint(1, max(2, int(max(truth))))
            yield values.Vector(changed)


@dataclass(frozen=True)
class Matrix(Typed[Rows]):
    """With `plain`, where transposing is the exercise, the reader will not do that."""

    plain: bool = False
    name = word = "matrix"

    @classmethod
    def described(cls, detail: str) -> Self:
        return cls(plain=True) if detail == "plain" else super().described(detail)

    @property
    def spec(self) -> str:
        return f"{self.word} plain" if self.plain else self.word

    @property
    def hint(self) -> str:
        return "A matrix, row by row, with ; or a new line between rows: [1 2 …; 3 4 …; …]."

    def parse(self, text: str) -> Read[Rows]:
        if _IDENTITY.search(text):
            raise Unreadable("Write out the identity matrix's entries, row by row: [1 0 …; 0 1 …].")
        tree = parse(with_decimal_points(text), LIST)
        if self.plain and any("transpose" in (each.operation, each.text) for each in tree.walk()):
            raise Unreadable("Work out the transpose yourself, and type its rows: [1 2; 3 4].")
        return shown_matrix(arrange(tree).rows())

    def compare(self, content: Rows, truth: Any, digits: int) -> Verdict:
        shape, (rows, columns) = (len(content), len(content[0])), truth.shape
        targets = [target(entry) for row in truth for entry in row]
        if shape == (rows, columns):
            verdict = entrywise(
                [entry for row in content for entry in row], targets, digits, columns
            )
        else:
            feedback = f"This is {shape[0]} × {shape[1]}, and should be {rows} × {columns}."
            verdict = Verdict(False, _SHAPE, feedback)
        if not verdict.right and shape == (columns, rows):
            by_column = [entry for column in transposed(content) for entry in column]
            if entrywise(by_column, targets, digits).right:
                return replace(verdict, feedback="Its rows and columns are exchanged.")
            if verdict.wrong_entries == 2 and _is_one_mirrored_slip(content, truth, digits):
                return replace(verdict, wrong_entries=1)
        return verdict

    def agrees(self, content: Rows, truth: Any, digits: int) -> bool:
        return all_fit(content, truth, digits)

    def convert(self, value: Any) -> values.Matrix:
        return value if type(value) is values.Matrix else values.Matrix(values.Vectors(value))

    def to_value(self, content: Rows) -> values.Matrix:
        return self.convert([map(exactly, row) for row in content])

    def to_usable(self, content: Rows, truth: Any) -> values.Matrix | None:
        fits = getattr(truth, "shape", None) == (len(content), len(content[0]))
        return self.convert([map(usable, row) for row in content]) if fits else None

    def to_content(self, value: Any) -> Rows:
        return [[as_if_typed(entry) for entry in row] for row in value]

    def slips(self, truth: Any, rng: Random) -> Iterator[Any]:
        width = truth.shape[1]
        for slip in vector_slips(truth.entries, rng):
            yield self.convert(
                [slip[start : start + width] for start in range(0, len(slip), width)]
            )


class Points(Matrix):
    """Vectors in order. Each may be a row or a column, and those with one entry plain numbers."""

    word = "points"

    @property
    def hint(self) -> str:
        return "Vectors in order, each in its own brackets: (1, 2, …), (3, 4, …), …"

    def parse(self, text: str) -> Read[Rows]:
        return shown_vectors(grid_of(text).even_lines())

    def compare(self, content: Rows, truth: Any, digits: int) -> Verdict:
        content, (count, length) = _turned(content, truth), truth.shape
        if (len(content), len(content[0])) != truth.shape:
            wanted = f"{counted(count, 'vector')}, each with {counted(length, 'entry', 'entries')}"
            return Verdict(False, _SHAPE, f"Give {wanted}.")
        return super().compare(content, truth, digits)

    def agrees(self, content: Rows, truth: Any, digits: int) -> bool:
        return self.compare(content, truth, digits).right

    def convert(self, value: Any) -> values.Vectors:
        return value if type(value) is values.Vectors else values.Vectors(value)

    def to_usable(self, content: Rows, truth: Any) -> values.Matrix | None:
        return super().to_usable(_turned(content, truth), truth)


def _is_one_mirrored_slip(content: Rows, truth: values.Matrix, digits: int) -> bool:
    """In a symmetric matrix, a student works out one entry and writes it twice."""
    return truth == truth.T and any(
        content[i][j].value == content[j][i].value
        and not fit(content[i][j], target(truth[i][j]), digits).is_right
        for i, j in combinations(range(len(truth)), 2)
    )


def _turned(content: Rows, truth: Any) -> Rows:
    """One list of numbers is one vector, or as many with one entry: whichever is asked for."""
    shape = (len(content), len(content[0]))
    if 1 in shape and getattr(truth, "shape", None) == shape[::-1]:
        return transposed(content)
    return content
