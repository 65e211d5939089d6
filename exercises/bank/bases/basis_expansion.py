from collections.abc import Iterator
from random import Random
from typing import Literal, Self

from exercises.authoring import Exercise, Matrix, Undefined, Vector, Vectors, kinds, part, require
from exercises.bank.bases import _sets
from exercises.bank.drawing import nonzero
from exercises.caching import cached_property
from solutions import bases, elimination
from solutions.vectors import combination

_LARGEST = 15  # entry of x


class BasisExpansion(Exercise):
    """Expand a vector in a basis.

    A pinned `basis` may have fewer vectors than entries, and so span a subspace. The answer is
    `undefined` if `x` lies outside that subspace, or if the vectors are dependent.
    """

    basis: Vectors
    x: Vector

    @classmethod
    def draw(cls, rng: Random, *, size: Literal[2, 3, 4] = 3) -> Self | None:
        rows = _sets.echelon_friendly(rng, size)
        x = _sets.combined([nonzero(rng, 4) for _ in rows], rows)
        if not all(0 < abs(entry) <= _LARGEST for entry in x):
            return None
        return cls(basis=Vectors(rows), x=Vector(x))

    def validate(self) -> None:
        _sets.require_small(self.basis)
        size = self.basis.shape[1]
        require(len(self.x) == size, f"x must have {size} entries, as each basis vector does.")

    @part(lambda p: kinds.Vector().with_names(kinds.numbered("a", len(p.basis))))
    def coefficients(self) -> Vector | Undefined:
        return self.reduction.solution

    @coefficients.mistake(
        "Projecting $x$ on each vector in turn works only when they are orthogonal, and these "
        "are not. Solve a linear system for the coefficients.",
    )
    def as_orthogonal(self) -> Iterator[Vector]:
        shares = [bases.share(self.x, vector) for vector in self.basis]
        if bases.slanted_pairs(bases.inner_products(self.basis)):
            yield Vector(share.inner for share in shares)
            if all(share.squared_length for share in shares):
                yield Vector(share.coefficient for share in shares)

    @coefficients.mistake(
        "You used the entries of $x$ as the coefficients. The coefficients are the unknowns, and "
        "$x$ is what the combination must come to."
    )
    def multiplied(self) -> Vector | None:
        return combination(self.x, self.basis) if len(self.basis) == len(self.x) else None

    @coefficients.mistake("The vectors must be the *columns* of the system's matrix, not its rows.")
    def as_rows(self) -> Vector | None:
        if len(self.basis) != len(self.x):
            return None
        solution = elimination.solve(self.basis, self.x)
        return solution if isinstance(solution, Vector) else None

    @property
    def system(self) -> Matrix:
        return elimination.augmented(self.basis.T, self.x)

    @cached_property
    def reduction(self) -> elimination.Reduction:
        return elimination.row_reduce(self.system)
