"""Kinds of answer for least squares. They read as the usual kinds do."""

from collections.abc import Iterator
from random import Random
from typing import Any

from exercises.answers.kind import Reading, Rules, Verdict
from exercises.answers.kinds.entries import Rows
from exercises.answers.kinds.slips import TRIES, scalar_slip
from exercises.answers.kinds.subspaces import in_subspace
from exercises.answers.membership import Subspace
from exercises.answers.numbers import as_if_typed
from exercises.authoring import Matrix, Vectors, kinds
from solutions.systems import SolutionSet
from solutions.values import scalar


class Symmetric(kinds.Matrix):
    """A matrix whose wrong options in a multiple choice are symmetric too."""

    def slips(self, truth: Any, rng: Random) -> Iterator[Any]:
        for _ in range(TRIES):
            rows = [list(row) for row in truth]
            for i, j in (rng.choices(range(len(rows)), k=2) for _ in range(2)):
                slip = scalar_slip(rows[i][j], rng)
                rows[i][j] = rows[j][i] = abs(slip) if i == j else slip
            yield Matrix(rows)


class AnySolution(kinds.Vector):
    """The true vector plus any combination of the `free` directions."""

    def __init__(self, free: Vectors, otherwise: str = "This is not a solution.") -> None:
        self._free, self._otherwise = free, otherwise

    def compare(self, content: Rows, truth: Any, digits: int) -> Verdict:
        if misshapen := self.misshapen(content, self._free.shape[1]):
            return misshapen
        # With a 1 after each, the solutions lie in a subspace.
        space = Subspace(Matrix([[*truth, 1], *([*each, 0] for each in self._free)]))
        return in_subspace(space, [*content[0], as_if_typed(scalar(1))], digits, self._otherwise)

    def matches(self, reading: Reading, result: Any, rules: Rules) -> bool:
        return kinds.Vector().matches(reading, result, rules)

    def to_usable(self, content: Rows, truth: Any) -> Any | None:
        """The true vector for any right one, since later parts are the same for them all."""
        is_right = self.compare(content, truth, Rules().digits).right
        return truth if is_right else super().to_usable(content, truth)


class AnyOrAllSolutions(AnySolution):
    """One solution of many, or else the whole set, in any parametrization."""

    @property
    def spec(self) -> str:
        return kinds.Solutions().spec

    def read(self, text: str) -> Reading:
        return kinds.Solutions().read(text)

    def compare(self, content: Rows, truth: Any, digits: int) -> Verdict:
        if len(content) == 1:
            return super().compare(content, truth, digits)
        return kinds.Solutions().compare(content, SolutionSet([truth, *self._free]), digits)
