"""Matrices and lists of points, which are judged entry by entry."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import combinations
from random import Random
from typing import Any, Self

from exercises.answers.kind import Verdict
from exercises.answers.kinds.entries import (
    LIST,
    OTHER_SHAPE,
    Rows,
    all_fit,
    counted,
    entrywise,
    grid_of,
    listed_names,
    shown_matrix,
    shown_vectors,
    with_decimal_points,
)
from exercises.answers.kinds.scalars import entries_of
from exercises.answers.kinds.slips import vector_slips
from exercises.answers.kinds.typed import Read, Typed
from exercises.answers.notation import limits, textbook
from exercises.answers.notation.grid import Entry, Grid, arrange, transposed
from exercises.answers.notation.parser import parse
from exercises.answers.notation.showing import as_latex, as_text
from exercises.answers.notation.tree import number
from exercises.answers.numbers import as_if_typed, exactly, fit, target, usable
from exercises.answers.prose.pieces import Dialect
from exercises.answers.unreadable import Unreadable
from solutions import values


class _AnySize(list[list[Entry]]):
    """A multiple of I that was typed with no size. It holds just the factor."""


@dataclass(frozen=True)
class Matrix(Typed[Rows]):
    """With `plain`, where writing it out is the exercise, neither a transpose nor I is read."""

    plain: bool = False
    name = word = "matrix"
    dialect = Dialect(listed=True, ordered=True, inverse=True)

    @classmethod
    def described(cls, detail: str) -> Self:
        return cls(plain=True) if detail == "plain" else cls().with_names(listed_names(detail))

    @property
    def spec(self) -> str:
        return f"{self.word} plain" if self.plain else super().spec

    @property
    def hint(self) -> str:
        return "A matrix, row by row, with ; or a new line between rows: [1 2 …; 3 4 …; …]."

    def parse(self, text: str) -> Read[Rows]:
        if "I" in text and (multiple := textbook.identity(text)):
            return self._identity(*multiple)
        tree = parse(with_decimal_points(textbook.without_bar(text) if "|" in text else text), LIST)
        if self.plain and any("transpose" in (each.operation, each.text) for each in tree.walk()):
            raise Unreadable("Work out the transpose yourself, and type its rows: [1 2; 3 4].")
        return shown_matrix(arrange(tree).rows())

    def prepared(self, text: str) -> str:
        return re.sub(r"(?i)(^|= ?|is )(?:the )?identity(?: matrix)?\b", r"\1I", text)

    def _identity(self, factor: str, size: int) -> Read[Rows]:
        if self.plain:
            raise Unreadable("Write out the identity matrix's entries, row by row: [1 0 …; 0 1 …].")
        entry, *others = entries_of(factor)
        if others:
            raise Unreadable("Only a number may stand before I, as in 2I.")
        if size:
            return shown_matrix(_diagonal(entry, size))
        text, latex = (
            f"({show(entry.node)}) I".removeprefix("(1) ") for show in (as_text, as_latex)
        )
        return Read(_AnySize([[entry]]), text, latex, entry.decimal)

    def parse_labelled(self, values: Sequence[str], stem: str) -> Read[Rows]:
        """Each labelled vector is a row, however it was typed, unless its label says column."""
        grids = [grid_of(each) for each in values]
        if not all(grid.is_vector for grid in grids):
            raise Unreadable(
                "There are several matrices here. Type just the one that is asked for."
            )
        lines = Grid([grid.entries for grid in grids]).even_lines()
        limits.within(len(lines) * len(lines[0]), limits.ENTRIES, "entries")
        return shown_matrix(transposed(lines) if stem.startswith("col") else lines)

    def is_typical(self, content: Rows) -> bool:
        return isinstance(content, _AnySize) or len(content) * len(content[0]) > 1

    def sized(self, content: Rows, truth: Any) -> Rows:
        is_open = isinstance(content, _AnySize) and isinstance(truth, tuple)
        return _diagonal(content[0][0], len(truth) or 1) if is_open else content

    def truth(self, text: str) -> Any:
        if isinstance(getattr(self.read(text), "content", None), _AnySize):
            raise Unreadable("Give the size of I, as in I_3.")
        return super().truth(text)

    def compare(self, content: Rows, truth: Any, digits: int) -> Verdict:
        shape, (rows, columns) = (len(content), len(content[0])), truth.shape
        targets = [target(entry) for row in truth for entry in row]
        if shape == (rows, columns):
            verdict = entrywise(
                [entry for row in content for entry in row], targets, digits, columns
            )
        else:
            feedback = f"This is {shape[0]} × {shape[1]}, and should be {rows} × {columns}."
            verdict = Verdict(False, OTHER_SHAPE, feedback)
        if not verdict.right and shape == (columns, rows):
            if all_fit(transposed(content), truth, digits):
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
    dialect = Dialect(listed=True, ordered=True)

    @property
    def hint(self) -> str:
        return "Vectors in order, each in its own brackets: (1, 2, …), (3, 4, …), …"

    def parse(self, text: str) -> Read[Rows]:
        return shown_vectors(grid_of(text).even_lines())

    def parse_labelled(self, values: Sequence[str], stem: str) -> Read[Rows]:
        return self.parse("\n".join(values))

    def compare(self, content: Rows, truth: Any, digits: int) -> Verdict:
        content, (count, length) = _turned(content, truth), truth.shape
        if (len(content), len(content[0])) != truth.shape:
            wanted = f"{counted(count, 'vector')}, each with {counted(length, 'entry', 'entries')}"
            return Verdict(False, OTHER_SHAPE, f"Give {wanted}.")
        return super().compare(content, truth, digits)

    def agrees(self, content: Rows, truth: Any, digits: int) -> bool:
        return self.compare(content, truth, digits).right

    def convert(self, value: Any) -> values.Vectors:
        return value if type(value) is values.Vectors else values.Vectors(value)

    def to_usable(self, content: Rows, truth: Any) -> values.Matrix | None:
        return super().to_usable(_turned(content, truth), truth)


def _diagonal(entry: Entry, size: int) -> Rows:
    zero = Entry(0, number(0), False)
    return [[entry if i == j else zero for j in range(size)] for i in range(size)]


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
