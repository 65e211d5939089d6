"""The kinds of answer that are the factors of A = LU, which need not be unique."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from random import Random
from typing import Any

from exercises.answers import kinds
from exercises.answers.kind import Reading, Rules, Verdict
from exercises.answers.kinds.entries import Rows
from exercises.answers.kinds.slips import TRIES, scalar_slip
from exercises.answers.numbers import fit, target, usable
from solutions import lu
from solutions.values import UNDEFINED, Matrix, Undefined

_FEWEST_DIGITS = Rules().digits


@dataclass(frozen=True, kw_only=True)
class Lower(kinds.Matrix):
    """The one L that A has. For a tall A, it may be as narrow as A."""

    A: Matrix

    def sized(self, content: Rows, truth: Any) -> Rows:
        """A narrow L gets the columns of the identity that it leaves out."""
        content, (rows, columns) = super().sized(content, truth), self.A.shape
        if rows <= columns or (len(content), len(content[0])) != self.A.shape:
            return content
        identity = self.to_content(Matrix.identity(rows))
        return [row + rest[columns:] for row, rest in zip(content, identity, strict=True)]

    def judge(self, reading: Reading, truth: Any, rules: Rules) -> Verdict:
        verdict = super().judge(reading, truth, rules)
        if verdict.wrong_entries and not lu.is_unit_lower(self.value(reading, truth) or truth):
            return replace(verdict, feedback="L must have 1s on its diagonal, and 0s above it.")
        return verdict

    def slips(self, truth: Any, rng: Random) -> Iterator[Any]:
        return _slips(truth, [(i, j) for i in range(len(truth)) for j in range(i)], rng)


class AnyLower(Lower):
    """Any L that some U completes, where a 0 on the diagonal of U leaves a choice."""

    def compare(self, content: Rows, truth: Any, digits: int) -> Verdict:
        verdict = super().compare(content, truth, digits)
        if verdict.coarse or not verdict.wrong_entries:
            return verdict
        if not lu.is_unit_lower(L := _unrounded(content, truth, digits)):
            return verdict
        if not (wrong := lu.mismatches(self.A, L, lu.upper_factor(self.A, L))):
            is_rounded = super().to_usable(content, truth) != L
            return Verdict(True, "An upper triangular U completes it.", rounded=is_rounded)
        row, column = min(wrong, key=lambda place: place[::-1])
        feedback = f"With these multipliers, entry ({row + 1}, {column + 1}) does not become 0."
        return replace(verdict, feedback=feedback)

    def to_usable(self, content: Rows, truth: Any) -> Matrix | None:
        """A right L is exact in the entries that it had no choice about."""
        if truth is not UNDEFINED and self.compare(content, truth, _FEWEST_DIGITS).right:
            return _unrounded(content, truth, _FEWEST_DIGITS)
        return super().to_usable(content, truth)


@dataclass(frozen=True, kw_only=True)
class Upper(kinds.Matrix):
    """The U that goes with the student's L. For a tall A, it may leave out its rows of zeros."""

    A: Matrix
    L: Matrix | Undefined

    def sized(self, content: Rows, truth: Any) -> Rows:
        content, (rows, columns) = super().sized(content, truth), self.A.shape
        if (len(content), len(content[0])) != (columns, columns):
            return content
        return content + self.to_content(Matrix([[0] * columns] * (rows - columns)))

    def judge(self, reading: Reading, truth: Any, rules: Rules) -> Verdict:
        verdict = super().judge(reading, truth, rules)
        if not (verdict.wrong_entries and (U := self.value(reading, truth))):
            return verdict
        if any(any(row[:i]) for i, row in enumerate(U)):
            return replace(verdict, feedback="U must have only 0s below its diagonal.")
        if self._shares_the_slip(U, truth):
            return Verdict(True, "With that L, it gives A but for the one entry that slipped.")
        return verdict

    def slips(self, truth: Any, rng: Random) -> Iterator[Any]:
        rows, columns = truth.shape  # the first row is that of A, so a slip in it would show
        return _slips(truth, [(i, j) for i in range(1, rows) for j in range(i, columns)], rng)

    def _shares_the_slip(self, U: Matrix, truth: Matrix) -> bool:
        """Whether L is wrong, and one slip in the arithmetic explains both it and this U."""
        if self.L is UNDEFINED or not lu.mismatches(self.A, self.L, truth):
            return False
        return len(lu.mismatches(self.A, self.L, U)) == 1


def _unrounded(content: Rows, truth: Matrix, digits: int) -> Matrix:
    """The typed matrix, with the true entry in place of each rounding of it."""
    return Matrix(
        (
            true if fit(entry, target(true), digits).is_right else usable(entry)
            for entry, true in zip(*rows, strict=True)
        )
        for rows in zip(content, truth, strict=True)
    )


def _slips(truth: Matrix, places: list[tuple[int, int]], rng: Random) -> Iterator[Matrix]:
    """The matrix with the entry at one of these places changed."""
    for i, j in rng.choices(places, k=TRIES) if places else ():
        rows = [list(row) for row in truth]
        rows[i][j] = scalar_slip(rows[i][j], rng)
        yield Matrix(rows)
