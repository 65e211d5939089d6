from itertools import combinations
from random import Random
from typing import Literal, Self

from exercises.authoring import (
    UNDEFINED,
    Exercise,
    Matrix,
    Undefined,
    Vector,
    Vectors,
    kinds,
    part,
    shown,
)
from exercises.bank.bases import _sets
from exercises.bank.bases._witness import Witness
from exercises.bank.drawing import nonzero
from exercises.caching import cached_property
from solutions import bases
from solutions.elimination import Reduction, row_reduce

_PAIRS = (
    "No vector is a multiple of another, but that settles it only for two vectors. One may still "
    "be a combination of several others."
)


class Independence(Exercise):
    """Decide whether vectors are linearly independent.

    `k` vectors have `size` entries each. Three in four drawn sets are dependent, or all of them
    when `k` exceeds `size`. Any coefficients that show dependence are right as the `witness`, which
    is `undefined` for an independent set.
    """

    vectors: Vectors

    @classmethod
    def draw(
        cls, rng: Random, *, size: Literal[2, 3, 4] = 3, k: Literal[2, 3, 4] = 3
    ) -> Self | None:
        rows = [[nonzero(rng, 3) for _ in range(size)] for _ in range(k - 1)]
        rows[0][0] = rng.choice([1, -1])
        # Both outcomes start from a combination, so that the numbers look alike.
        last = _sets.combined([nonzero(rng, 2 if k > 2 else 4) for _ in rows], rows)
        dependent = k > size or rng.random() < 0.75
        nudged = [*last[:-1], last[-1] + nonzero(rng, 2)]
        if not all(0 < abs(entry) <= 9 for entry in last + nudged):
            return None
        problem = cls(vectors=Vectors([*rows, last if dependent else nudged]))
        if k > 2 and problem.has_dependent_pair:
            return None
        return problem if problem.rank == min(size, k - dependent) else None

    def validate(self) -> None:
        _sets.require_small(self.vectors)

    @part(kinds.Truth("independent"), points=0.25)
    def independent(self) -> bool:
        return not self.reduction.free

    @independent.mistake(_PAIRS)
    def pairs_only(self) -> bool | None:
        return True if self.hides_dependence else None

    @part(lambda problem: Witness(problem.vectors), points=2.5)
    def witness(self) -> Vector | Undefined:
        return next(iter(self.reduction.null_space), UNDEFINED)

    @witness.mistake(_PAIRS, name="pairs-only")
    def no_witness(self) -> Undefined | None:
        return UNDEFINED if self.hides_dependence else None

    @witness.mistake(
        "Coefficients that are all 0 give the zero vector for any set, so they show nothing."
    )
    def all_zero(self) -> Vector:
        return Vector([0] * len(self.vectors))

    @witness.mistake(
        "You wrote one vector in terms of the others. Its coefficient changes sign when it moves "
        "to their side of the equation."
    )
    def sign_kept(self) -> Vector | None:
        if self.witness is UNDEFINED:
            return None
        free = self.reduction.free[0]
        return Vector(-entry if j == free else entry for j, entry in enumerate(self.witness))

    @part(kinds.Truth("basis"), points=0.25)
    def basis(self) -> bool:
        return self.independent and len(self.vectors) == self.vectors.shape[1]

    @basis.mistake(
        "A basis must pass two tests: its vectors are independent, and there are as many of them "
        "as each has entries."
    )
    def one_condition(self) -> bool | None:
        square = len(self.vectors) == self.vectors.shape[1]
        return True if self.independent != square else None

    @cached_property
    def reduction(self) -> Reduction:
        return row_reduce(self.vectors.T)

    @property
    def rank(self) -> int:
        return len(self.reduction.pivots)

    @cached_property
    def has_dependent_pair(self) -> bool:
        return not all(bases.is_independent(Matrix(pair)) for pair in combinations(self.vectors, 2))

    @property
    def hides_dependence(self) -> bool:
        return len(self.vectors) > 2 and not self.independent and not self.has_dependent_pair

    @shown
    def field(self) -> str:
        return "R" if all(entry.is_real for entry in self.vectors.entries) else "C"
