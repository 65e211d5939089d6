from collections.abc import Iterator
from random import Random
from typing import Literal, Self

from exercises.authoring import Exercise, Matrix, Vector, Vectors, kinds, part
from exercises.bank.systems import _matrices
from exercises.caching import cached_property
from solutions.elimination import Reduction, row_reduce


class NullSpace(Exercise):
    """Find a basis for a matrix's null space.

    Any basis is right. A drawn matrix has one row more than its `rank`, so its shape does not show
    the `nullity`. For the zero space of a pinned one, the answer is `none` or `{0}`.
    """

    A: Matrix

    @classmethod
    def draw(cls, rng: Random, *, rank: Literal[2, 3] = 2, nullity: Literal[1, 2, 3] = 2) -> Self:
        pivots = _matrices.some_pivots(rng, rank, rank + (nullity > 1))
        return cls(A=_matrices.with_pivots(rng, rank + 1, rank + nullity, pivots))

    def validate(self) -> None:
        _matrices.require_small(self.A)

    @part(kinds.Basis())
    def basis(self) -> Vectors:
        return self.vectors

    @basis.mistake(
        "A term changes sign when it moves to the other side of its equation. Check by "
        "multiplying: $Ax$ must be 0."
    )
    def sign_kept(self) -> Vectors | None:
        pivots = self.reduction.pivots
        changed = Vectors(
            Vector(-entry if j in pivots else entry for j, entry in enumerate(vector))
            for vector in self.vectors
        )
        return None if changed == self.vectors else changed

    @basis.mistake(
        "These solve $Ax = 0$, but they do not span all its solutions. A basis has one vector for "
        "each free unknown."
    )
    def too_few(self) -> Iterator[Vectors]:
        for place in range(len(self.vectors) if self.vectors[1:] else 0):
            yield Vectors([*self.vectors[:place], *self.vectors[place + 1 :]])

    @basis.mistake(
        "These span the *row* space. The rows are the equations, and the null space is made of "
        "their solutions."
    )
    def row_space(self) -> Vectors | None:
        return Vectors(self.reduction.result[: len(self.reduction.pivots)]) or None

    @cached_property
    def reduction(self) -> Reduction:
        return row_reduce(self.A)

    @cached_property
    def vectors(self) -> Vectors:
        """The basis, which is empty for the zero space."""
        return self.reduction.null_space
