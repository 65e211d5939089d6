from random import Random
from typing import Literal, Self

from exercises.authoring import Exercise, Matrix, Vectors, kinds, part, require
from exercises.bank.bases import _sets
from exercises.bank.drawing import nonzero
from exercises.bank.vectors._drawing import dot
from exercises.caching import cached_property
from solutions import bases, maps
from solutions.elimination import Reduction, row_reduce
from solutions.matrices import is_square

_LARGEST = {2: 15, 3: 30}  # entry of the answer, by size


class ChangeOfBasis(Exercise):
    """Find the matrix of a linear map in another basis.

    `A` is its matrix in the standard basis. A drawn basis has determinant 1 or -1, so the answer
    has no fractions.
    """

    A: Matrix
    basis: Vectors

    @classmethod
    def draw(cls, rng: Random, *, size: Literal[2, 3] = 2) -> Self | None:
        basis = _sets.echelon_friendly(rng, size)
        rows = [[nonzero(rng, 3) for _ in range(size)] for _ in range(size)]
        if not all(0 < abs(dot(row, vector)) <= 9 for row in rows for vector in basis):
            return None
        problem = cls(A=Matrix(rows), basis=Vectors(basis))
        is_tidy = all(0 < abs(entry) <= _LARGEST[size] for entry in problem.matrix.entries)
        return problem if is_tidy and problem.matrix != problem.A else None

    def validate(self) -> None:
        size = len(self.A)
        require(is_square(self.A), "A must be square.")
        _sets.require_small(self.basis)
        require(self.basis.shape == self.A.shape, f"give {size} basis vectors of {size} entries.")
        require(bases.is_independent(self.basis), "the basis vectors must be independent.")

    @part(kinds.Matrix())
    def matrix(self) -> Matrix:
        return maps.in_basis(self.A, self.P)

    @matrix.mistake(
        "This is $PAP^{-1}$. With the basis vectors as the columns of $P$, it is $P$ that turns "
        "new coordinates into standard ones, so it acts first: $P^{-1}AP$."
    )
    def wrong_way(self) -> Matrix:
        return self.P @ self.A @ self.P_inverse

    @matrix.mistake(
        "These columns are the images of the basis vectors, still in standard coordinates. Write "
        "each as a combination of the basis vectors."
    )
    def images_only(self) -> Matrix:
        return self.mapped

    @matrix.mistake(
        "This is $P^{-1}A$, which takes its input in standard coordinates. Apply $A$ to the "
        "*basis* vectors first."
    )
    def outputs_only(self) -> Matrix:
        return self.P_inverse @ self.A

    @matrix.mistake(
        "You used $P^T$ for $P^{-1}$. They are equal only when the basis is orthonormal."
    )
    def transpose_for_inverse(self) -> Matrix:
        return self.basis @ self.mapped

    @matrix.mistake("The basis vectors must be the *columns* of $P$, not its rows.")
    def basis_as_rows(self) -> Matrix:
        return maps.in_basis(self.A, self.basis)

    @matrix.mistake("The coordinates of each image make a *column* of the matrix, not a row.")
    def transposed(self) -> Matrix:
        return self.matrix.T

    @property
    def P(self) -> Matrix:
        return self.basis.T

    @cached_property
    def P_inverse(self) -> Matrix:
        return maps.coordinates(self.P, Matrix.identity(len(self.A)))

    @cached_property
    def mapped(self) -> Matrix:
        return self.A @ self.P

    @property
    def system(self) -> Matrix:
        return maps.beside(self.P, self.mapped)

    @property
    def reduction(self) -> Reduction:
        return row_reduce(self.system)
