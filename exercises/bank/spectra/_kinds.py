"""Kinds of answer for the uses of eigenvalues. They read as the usual kinds do."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product
from random import Random
from typing import Any

from sympy import Rational, ilcm

from exercises.answers.kind import Reading, Rules, Verdict
from exercises.answers.kinds import margins
from exercises.answers.kinds.entries import Rows, has_decimals
from exercises.answers.kinds.factors import is_real
from exercises.answers.kinds.margins import Interval, inner
from exercises.answers.kinds.slips import TRIES
from exercises.answers.kinds.subspaces import in_subspace
from exercises.answers.membership import Subspace
from exercises.authoring import Matrix, Undefined, Vector, Vectors, kinds
from exercises.bank.least_squares._kinds import AnySolution


class Distribution(kinds.Vector):
    """A vector whose wrong options in a multiple choice have the same sum, and no entry below 0."""

    def slips(self, truth: Any, rng: Random) -> Iterator[Any]:
        if len(truth) < 2 or not all(entry.is_Rational for entry in truth):
            yield from super().slips(truth, rng)
            return
        step = Rational(1, ilcm(*(entry.q for entry in truth)))
        for _ in range(TRIES):
            entries, moved = rng.sample(truth, len(truth)), step * rng.randint(0, 4)
            if entries[0] > moved:
                entries[:2] = entries[0] - moved, entries[1] + moved
                yield Vector(entries)


class SteadyState(Distribution):
    """The one steady state. A mistake that ends in whole numbers stands for any multiple."""

    def matches(self, reading: Reading, result: Any, rules: Rules) -> bool:
        is_whole = isinstance(result, Vector) and all(entry.is_Integer for entry in result)
        kind = kinds.Direction() if is_whole and sum(result) > 1 else kinds.Vector()
        return kind.matches(reading, result, rules)

    def latex(self, truth: Any, *, decimals: bool = False) -> str:
        """In fractions throughout, since 1/4 reads better than 0.25 beside 1/3."""
        return super().latex(truth)


class AnySteadyState(AnySolution):
    """Any average of these steady states."""

    def __init__(self, states: Vectors) -> None:
        differences = Vectors(state - states[0] for state in states[1:])
        super().__init__(differences, "A steady state has Pq = q, and entries that sum to 1.")

    def compare(self, content: Rows, truth: Any, digits: int) -> Verdict:
        verdict = super().compare(content, truth, digits)
        if verdict.right and any(entry.value.imag or entry.value < -1e-9 for entry in content[0]):
            return Verdict(False, "It has an entry below 0.", "No probability is below 0.")
        return verdict


class AnyEigenvector(kinds.Direction):
    """Any vector but 0 in the span of `basis`."""

    def __init__(self, basis: Vectors) -> None:
        self._basis = basis

    def compare(self, content: Rows, truth: Any, digits: int) -> Verdict:
        if any(entry.value.imag for entry in content[0]):
            return Verdict(False, "It is not real.", "Every entry must be a real number.")
        return self.misshapen(content, len(truth)) or in_subspace(
            Subspace(self._basis), content[0], digits, "The form is not largest in this direction."
        )

    def matches(self, reading: Reading, result: Any, rules: Rules) -> bool:
        return kinds.Direction().matches(reading, result, rules)


class SameRank(kinds.Matrix):
    """A matrix whose wrong options in a multiple choice have its rank too."""

    def slips(self, truth: Any, rng: Random) -> Iterator[Any]:
        for _ in range(TRIES):
            slip = truth
            for _ in range(2):  # its rows, and then its columns
                slip = Matrix(rng.choice((row, -row)) for row in rng.sample(slip, len(slip))).T
            yield slip


@dataclass(frozen=True, kw_only=True)
class AnyBest(SameRank):
    """Any best approximation B of A, where tied singular values leave a choice.

    B is a sum of terms of some SVD of A just when BᵀB = BᵀA and BBᵀ = BAᵀ. It has the right terms
    if it also has the true norm, and does what the true one does to the `settled` singular vectors.
    """

    A: Matrix
    settled: list[Vector]

    def compare(self, content: Rows, truth: Any, digits: int) -> Verdict:
        verdict = super().compare(content, truth, digits)
        shapes = {(len(content), len(content[0])), truth.shape, self.A.shape}
        if verdict.right or len(shapes) > 1 or not is_real(content):
            return verdict
        typed = [margins.typed(row, digits) for row in content]
        if not all(a.meets(b) for a, b in self._equations(typed, truth)):
            return Verdict(
                False,
                "It is no best approximation.",
                "A nearer matrix of this rank exists, or its rank is too high.",
            )
        return Verdict(True, "It is another best approximation.", rounded=has_decimals(content))

    def _equations(
        self, B: list[list[Interval]], truth: Matrix
    ) -> Iterator[tuple[Interval, Interval]]:
        for lines, given in ((B, self.A), (list(map(list, zip(*B, strict=True))), self.A.T)):
            for b, (other, a) in product(lines, zip(lines, map(margins.known, given), strict=True)):
                yield inner(b, other), inner(b, a)
        for v, (b, true) in product(map(margins.known, self.settled), zip(B, truth, strict=True)):
            yield inner(b, v), inner(margins.known(true), v)
        entries, true_entries = [each for row in B for each in row], margins.known(truth.entries)
        yield inner(entries, entries), inner(true_entries, true_entries)


@dataclass(frozen=True, kw_only=True)
class LargePower(kinds.Matrix):
    """A `power` whose entries are too long to write out, and so are written in a `short` form."""

    power: Matrix | Undefined
    short: Matrix

    def write(self, truth: Any, *, decimals: bool = False) -> str:
        return super().write(self.short if truth == self.power else truth, decimals=decimals)

    def latex(self, truth: Any, *, decimals: bool = False) -> str:
        return super().latex(self.short if truth == self.power else truth, decimals=decimals)
