from collections.abc import Iterator
from dataclasses import dataclass
from random import Random
from typing import Any, Literal, Self

from exercises.authoring import Exercise, Matrix, Scalar, kinds, part
from exercises.bank.systems import _matrices
from exercises.caching import cached_property
from solutions.elimination import Reduction, row_reduce
from solutions.values import scalar


@dataclass(frozen=True)
class _Dimension(kinds.Number):
    """A whole number, whose near misses are the others from `least` to `most`."""

    least: int
    most: int

    def slips(self, truth: Any, rng: Random) -> Iterator[Any]:
        return map(scalar, range(self.least, self.most + 1))


class Rank(Exercise):
    """Find a matrix's rank and nullity.

    A drawn matrix has `size` rows or columns, and as many of the other as make the nullity hard to
    guess. Its rank is `size`, or one or two less, which all take about the same work.
    """

    A: Matrix

    @classmethod
    def draw(cls, rng: Random, *, size: Literal[3, 4] = 4) -> Self:
        rows, columns = rng.choice([(size + 1, size), *((size, size + n) for n in (1, 2, 3))])
        pivots = _matrices.some_pivots(rng, size - rng.randrange(3), min(columns, size + 1))
        return cls(A=_matrices.with_pivots(rng, rows, columns, pivots))

    def validate(self) -> None:
        _matrices.require_small(self.A)

    @part(lambda problem: _Dimension(1, min(problem.A.shape)))
    def rank(self) -> Scalar:
        return len(self.reduction.pivots)

    @rank.mistake(
        "The rank can be less than the number of rows or columns. Row reduce, and count only the "
        "rows that do not become all 0."
    )
    def full(self) -> int | None:
        return min(self.A.shape) if self.rank < min(self.A.shape) else None

    @rank.mistake("This counts the columns *without* a leading 1, which is the nullity.")
    def free_columns(self) -> int | None:
        free = len(self.reduction.free)
        return free if 0 < free < min(self.A.shape) and free != self.rank else None

    @part(lambda problem: _Dimension(*problem.nullities), follows=[rank])
    def nullity(self) -> Scalar:
        if abs(self.rank - len(self.reduction.pivots)) > 1 or self.rank > min(self.A.shape):
            raise ValueError("no one slip gives this rank, so nothing follows from it")
        return self.A.shape[1] - self.rank

    @nullity.mistake(
        "You counted the rows of zeros. The nullity counts the free unknowns, so it is the number "
        "of *columns* less the rank."
    )
    def zero_rows(self) -> Scalar | None:
        rows, columns = self.A.shape
        return rows - self.rank if rows != columns else None

    @property
    def nullities(self) -> tuple[int, int]:
        """The least and the most that a matrix of this shape can have, unless it is 0."""
        columns = self.A.shape[1]
        return columns - min(self.A.shape), columns - 1

    @cached_property
    def reduction(self) -> Reduction:
        return row_reduce(self.A)
