"""The factors of A = QR and of A = UΣVᵀ."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import combinations, combinations_with_replacement
from random import Random
from typing import Any

from exercises.answers.kind import Verdict
from exercises.answers.kinds import margins
from exercises.answers.kinds.entries import Rows, has_decimals, more_digits
from exercises.answers.kinds.factors import Columns, invalid, is_real, is_zero, misshapen
from exercises.answers.kinds.margins import ONE, ZERO, Interval, inner
from exercises.answers.kinds.matrices import Matrix
from exercises.answers.kinds.slips import TRIES, scalar_slip
from exercises.answers.membership import Subspace
from exercises.answers.notation.grid import Entry, transposed
from exercises.answers.numbers import Fit, fit, target
from solutions import values

_ALL_DIGITS = 15  # of a float
_VALID = "Its columns are orthonormal, and each is where it must be."


@dataclass(frozen=True, kw_only=True)
class Orthonormal(Columns):
    """The true columns, each with either sign, or the first `least` or more of them.

    Columns that have the same entry in `labels` may be any orthonormal basis of their span.
    `stray` is the feedback on a column, numbered {0}, that is none of these.
    """

    labels: Sequence[Any]
    least: int
    stray: str

    def is_near(self, content: Rows, truth: Any, digits: int) -> bool:
        return margins.are_near(transposed(content), truth, self.labels, digits, ordered=True)

    def fault(self, content: Rows, truth: Any, digits: int) -> Verdict:
        rows, width = truth.shape
        if wrong := misshapen(content, rows, range(min(self.least, width), width + 1)):
            return wrong
        columns = transposed(content)
        fits = [self.column_fit(column, j, truth.T, digits) for j, column in enumerate(columns)]
        wrong_columns = [j for j, each in enumerate(fits) if not each.is_right]
        chosen = [j for j in range(len(columns)) if self._tied_with(j)]
        if not wrong_columns and not not_orthonormal(columns, chosen, digits):
            rounded = min(fits) < Fit.EQUAL or bool(not_orthonormal(columns, chosen, _ALL_DIGITS))
            return Verdict(True, _VALID, rounded=rounded)
        credit = 1 - max(1, len(wrong_columns)) / len(columns)
        if min(fits) is Fit.COARSE:
            return invalid(more_digits(digits), credit, coarse=True)
        feedback = not_orthonormal(columns, range(len(columns)), digits)
        first = wrong_columns[0] if wrong_columns else 0
        return invalid(feedback or self.complaint(columns[first], first, truth.T, digits), credit)

    def column_fit(self, column: list[Entry], j: int, true: values.Matrix, digits: int) -> Fit:
        """How near the column is to where column j may be."""
        fitted = either_sign(column, true[j], digits)
        if fitted.is_right or not (tied := self._tied_with(j)):
            return fitted
        span = values.Matrix(true[i] for i in (j, *tied) if i < len(true))
        return Subspace(span).fit(column, digits)

    def complaint(self, column: list[Entry], j: int, true: values.Matrix, digits: int) -> str:
        """The feedback on a column that is orthonormal to the others, but is wrong."""
        return self.stray.format(j + 1)

    def _tied_with(self, j: int) -> list[int]:
        """The other columns that have the label of column j."""
        labels = self.labels if j < len(self.labels) else ()
        return [i for i, each in enumerate(labels) if i != j and each == labels[j]]

    def slips(self, truth: Any, rng: Random) -> Iterator[Any]:
        """With rows negated and exchanged, which leaves the columns orthonormal."""
        if len(set(self.labels)) == 1:  # then all such matrices are right
            yield from super().slips(truth, rng)
        for _ in range(TRIES):
            rows = rng.sample(truth, len(truth))
            columns = values.Matrix(rng.choice((row, -row)) for row in rows).T
            pairs = zip(columns, truth.T, strict=True)
            yield values.Matrix(a if _leads_up(a) == _leads_up(b) else -a for a, b in pairs).T


class MatchedOrthonormal(Orthonormal):
    """The U that goes with the student's V, which leaves its first `least` columns no choice."""

    def column_fit(self, column: list[Entry], j: int, true: values.Matrix, digits: int) -> Fit:
        if j < self.least:
            return _entry_fit(column, true[j], 1, digits)
        return super().column_fit(column, j, true, digits)

    def complaint(self, column: list[Entry], j: int, true: values.Matrix, digits: int) -> str:
        if j >= self.least:
            return super().complaint(column, j, true, digits)
        what = "The sign of column" if either_sign(column, true[j], digits).is_right else "Column"
        return f"{what} {j + 1} does not match column {j + 1} of your V: each u must be Av/σ."

    def _tied_with(self, j: int) -> list[int]:
        return [] if j < self.least else super()._tied_with(j)

    def to_usable(self, content: Rows, truth: Any) -> values.Matrix | None:
        """The columns that V decides, in the true shape, to be compared with a rounded V's."""
        typed = super().to_usable(content, truth)
        if typed is None or typed.shape[1] < self.least:
            return None
        return values.Matrix([*typed.T[: self.least], *truth.T[self.least :]]).T


@dataclass(frozen=True, kw_only=True)
class DependentQ(Orthonormal):
    """Any thin Q of a matrix A whose dependent columns leave more than signs to choose."""

    A: values.Matrix

    def is_near(self, content: Rows, truth: Any, digits: int) -> bool:
        return True

    def fault(self, content: Rows, truth: Any, digits: int) -> Verdict:
        if (verdict := super().fault(content, truth, digits)).right or verdict.coarse:
            return verdict
        if wrong := misshapen(content, len(self.A), range(self.least, min(self.A.shape) + 1)):
            return wrong
        columns = transposed(content)
        if feedback := not_orthonormal(columns, range(len(columns)), digits):
            return invalid(feedback)
        typed = [margins.typed(column, digits) for column in columns]
        for count, column in enumerate(self.A.T, 1):
            if not _is_in_span(margins.known(column), typed[:count]):
                return invalid(f"Column {count} of A is outside the span of Q's columns so far.")
        return Verdict(True, _VALID, rounded=has_decimals(content))


@dataclass(frozen=True, kw_only=True)
class Triangular(Matrix):
    """The R that goes with the student's Q. After a slip in Q, an `other` may do too."""

    other: values.Matrix | None = None

    def compare(self, content: Rows, truth: Any, digits: int) -> Verdict:
        if self.other and self.agrees(content, self.other, digits):
            truth = self.other
        verdict = super().compare(content, truth, digits)
        if verdict.right or (len(content), len(content[0])) != truth.shape:
            return verdict
        pairs = list(zip(content, truth, strict=True))
        if all(either_sign(row, true, digits).is_right for row, true in pairs):
            i = next(
                i for i, each in enumerate(pairs, 1) if not _entry_fit(*each, 1, digits).is_right
            )
            feedback = f"The sign of row {i} does not match column {i} of your Q, so QR is not A."
            return replace(verdict, feedback=feedback)
        return verdict


@dataclass(frozen=True, kw_only=True)
class AnyTriangular(Matrix):
    """The R of some Q: the true rows with either sign, where A has independent columns.

    Where it has not, R may have up to `most` rows, and need only be triangular with the true RᵀR.
    """

    most: int = 0

    def compare(self, content: Rows, truth: Any, digits: int) -> Verdict:
        verdict = super().compare(content, _in_their_signs(truth, content), digits)
        if verdict.right or not self._is_another(content, truth, digits):
            return verdict
        rule = "It is upper triangular, and RᵀR is AᵀA."
        return Verdict(True, rule, rounded=has_decimals(content))

    def agrees(self, content: Rows, truth: Any, digits: int) -> bool:
        signed = _in_their_signs(truth, content)
        return super().agrees(content, signed, digits) or self._is_another(content, truth, digits)

    def _is_another(self, content: Rows, truth: values.Matrix, digits: int) -> bool:
        if not (len(content) <= self.most and len(content[0]) == truth.shape[1]):
            return False
        below = (entry for i, row in enumerate(content) for entry in row[:i])
        if not (is_real(content) and all(map(is_zero, below))):
            return False
        typed = [margins.typed(column, digits) for column in transposed(content)]
        true = [margins.known(column) for column in truth.T]
        pairs = combinations_with_replacement(zip(typed, true, strict=True), 2)
        return all(inner(a, b).meets(inner(c, d)) for (a, c), (b, d) in pairs)

    def slips(self, truth: Any, rng: Random) -> Iterator[Any]:
        """Upper triangular too."""
        for _ in range(TRIES):
            yield values.Matrix(
                [scalar_slip(each, rng) if each and rng.random() < 0.5 else each for each in row]
                for row in truth
            )


def either_sign(entries: list[Entry], true: values.Vector, digits: int) -> Fit:
    """How near the entries are to the true vector or to its negative."""
    fitted = _entry_fit(entries, true, 1, digits)
    return fitted if fitted.is_right else max(fitted, _entry_fit(entries, true, -1, digits))


def not_orthonormal(columns: Rows, places: Sequence[int], digits: int) -> str:
    """What keeps the columns at these places from being orthonormal, or nothing."""
    typed = {j + 1: margins.typed(columns[j], digits) for j in places}
    for number, column in typed.items():
        if not inner(column, column).meets(ONE):
            return f"Column {number} does not have length 1."
    for first, second in combinations(typed, 2):
        if not inner(typed[first], typed[second]).meets(ZERO):
            return f"Columns {first} and {second} are not orthogonal."
    return ""


def _entry_fit(entries: list[Entry], true: values.Vector, sign: int, digits: int) -> Fit:
    """The worst fit of an entry to the true vector times the sign."""
    share = max(0.1, 10.0 ** (1 - digits))
    pairs = zip(entries, margins.known(true), strict=True)
    if any(
        abs(complex(entry.value) - sign * each.middle) > share * abs(each.middle) + 1e-6
        for entry, each in pairs
    ):
        return Fit.OFF  # far quicker to see in floating point
    targets = (target(each) if sign > 0 else -target(each) for each in true)
    return min(fit(entry, each, digits) for entry, each in zip(entries, targets, strict=True))


def _in_their_signs(truth: values.Matrix, content: Rows) -> values.Matrix:
    """The true rows, each negated where its first entry that is not 0 has the other sign."""
    if (len(content), len(content[0])) != truth.shape:
        return truth

    def is_flipped(true: values.Vector, row: list[Entry]) -> bool:
        lead = next((entry for entry, each in zip(row, true, strict=True) if each), None)
        return lead is not None and (lead.value.real > 0) != _leads_up(true)

    pairs = zip(truth, content, strict=True)
    return values.Matrix(-true if is_flipped(true, row) else true for true, row in pairs)


def _is_in_span(x: list[Interval], orthonormal: list[list[Interval]]) -> bool:
    weights = [inner(x, each) for each in orthonormal]
    rows = zip(*orthonormal, strict=True)
    return all(inner(row, weights).meets(entry) for row, entry in zip(rows, x, strict=True))


def _leads_up(column: values.Vector) -> bool:
    return bool(next((target(each).value > 0 for each in column if each), True))
