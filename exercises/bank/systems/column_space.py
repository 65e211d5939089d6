from random import Random
from typing import Literal, Self

from exercises.authoring import Exercise, Matrix, Vectors, kinds, part
from exercises.bank.systems import _matrices
from exercises.caching import cached_property
from solutions import systems
from solutions.elimination import Reduction, row_reduce


class ColumnSpace(Exercise):
    """Find a basis for a matrix's column space.

    Any basis is right, whether or not it is made of columns of `A`. A drawn matrix has `size` rows,
    and its rank is that or one or two less, so no fixed choice of columns pays. For a pinned zero
    matrix, the answer is `none` or `{0}`.
    """

    A: Matrix

    @classmethod
    def draw(cls, rng: Random, *, size: Literal[3, 4] = 4) -> Self:
        pivots = _matrices.some_pivots(rng, size - rng.randrange(3), size + 1)
        return cls(A=_matrices.with_pivots(rng, size, size + 1, pivots))

    def validate(self) -> None:
        _matrices.require_small(self.A)

    @part(kinds.Basis())
    def basis(self) -> Vectors:
        return self.vectors

    @basis.mistake(
        "These are columns of the *reduced* matrix. Row operations change the column space, so "
        "take the columns of $A$ itself that stand in the same places."
    )
    def reduced_columns(self) -> Vectors | None:
        return self._unless_right(systems.columns(self.reduction.result, self.reduction.pivots))

    @basis.mistake(
        "All the columns together span the space, but they are dependent. Keep those in which the "
        "reduced form has a leading 1."
    )
    def all_columns(self) -> Vectors | None:
        return Vectors(self.A.T) if self.vectors and self.reduction.free else None

    @basis.mistake(
        "The first columns need not be the pivot columns. Find where the leading 1s of the "
        "reduced form are."
    )
    def first_columns(self) -> Vectors | None:
        return self._unless_right(systems.columns(self.A, range(len(self.vectors))))

    @basis.mistake(
        "These are in the column space, but they do not span it. A basis has one vector for each "
        "leading 1."
    )
    def too_few(self) -> Vectors | None:
        return Vectors(self.vectors[:-1]) or None

    @cached_property
    def reduction(self) -> Reduction:
        return row_reduce(self.A)

    @cached_property
    def vectors(self) -> Vectors:
        """The pivot columns, of which a zero matrix has none."""
        return systems.columns(self.A, self.reduction.pivots)

    def _unless_right(self, vectors: Vectors) -> Vectors | None:
        is_right = vectors.is_zero or row_reduce(vectors).result == row_reduce(self.vectors).result
        return None if is_right else vectors
