from random import Random
from typing import Literal, Self

from exercises.authoring import (
    Exercise,
    Matrix,
    Scalar,
    Shape,
    Vector,
    kinds,
    part,
    require,
    shown,
)
from exercises.bank.drawing import distinct_matrix


class MatrixEntry(Exercise):
    """Index a matrix, and multiply it by I and by a basis vector.

    `i` and `j` are the row and column of the entry, counting from 1. The last part multiplies A by
    standard basis vector `k`, or `j` if no `k` is pinned. `size` is the shorter side of A, and the
    other side is one longer.
    """

    A: Matrix
    i: int = 1
    j: int = 1
    k: int | None = None

    @classmethod
    def draw(cls, rng: Random, *, size: Literal[2, 3, 4] = 3) -> Self:
        i, j = rng.sample(range(1, size + 1), 2)
        k = rng.choice([index for index in range(1, size + 1) if index != j])
        return cls(A=distinct_matrix(rng, size, size + 1), i=i, j=j, k=k)

    def validate(self) -> None:
        rows, columns = self.A.shape
        require(1 <= self.i <= rows, f"i must be a row of A, from 1 to {rows}.")
        for name, index in (("j", self.j), ("k", self.picked)):
            require(1 <= index <= columns, f"{name} must be a column of A, from 1 to {columns}.")

    @shown
    def picked(self) -> int:
        return self.j if self.k is None else self.k

    @part(kinds.Shape(), points=0.5)
    def shape(self) -> Shape:
        return Shape(*Vector(self.A.shape))

    @shape.mistake("Rows come first and columns second. You have them the other way round.")
    def reversed(self) -> Shape:
        return Shape(*Vector(self.A.T.shape))

    @part(kinds.Number(), points=0.5)
    def entry(self) -> Scalar:
        return self.A[self.i - 1][self.j - 1]

    @entry.mistake("The first index is the row, and the second is the column.")
    def row_for_column(self) -> Scalar | None:
        return self._at(self.j - 1, self.i - 1)

    @entry.mistake("Rows and columns are counted from 1 here, not from 0 as in Python.")
    def counts_from_zero(self) -> Scalar | None:
        return self._at(self.i, self.j)

    @part(kinds.Matrix(plain=True), points=0.5)
    def identity(self) -> Matrix:
        return Matrix.identity(len(self.A))

    @identity.mistake(
        "This identity fits on the right of $A$. On the left, its columns meet the *rows* of $A$."
    )
    def other_side(self) -> Matrix:
        return Matrix.identity(self.A.shape[1])

    @identity.mistake(
        "A matrix full of ones adds the rows of $A$ together. Each row of the identity must pick "
        "out just one of them."
    )
    def all_ones(self) -> Matrix:
        return Matrix([1] * len(self.A) for _ in self.A)

    @part(kinds.Vector(), points=0.5)
    def column(self) -> Vector:
        return self.A @ self.basis_vector

    @column.mistake(
        "You copied a row of $A$. Multiply it out: which entry of each row meets the $1$?",
        name="row-for-column",
    )
    def copies_row(self) -> Vector | None:
        return self.A[self.picked - 1] if self.picked <= len(self.A) else None

    @property
    def basis_vector(self) -> Vector:
        return Vector(int(place == self.picked) for place in range(1, self.A.shape[1] + 1))

    def _at(self, row: int, column: int) -> Scalar | None:
        rows, columns = self.A.shape
        return self.A[row][column] if row < rows and column < columns else None
