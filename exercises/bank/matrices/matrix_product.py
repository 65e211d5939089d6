from random import Random
from typing import Literal, Self

from exercises.authoring import UNDEFINED, Exercise, Matrix, Undefined, kinds, part
from exercises.bank.drawing import random_matrix
from solutions import matrices

ENTRY_BY_ENTRY = (
    "You multiplied the entries that sit in the same place. Each entry of a matrix product is the "
    "inner product of a row of the left matrix with a column of the right one."
)


class MatrixProduct(Exercise):
    """Multiply two matrices.

    `size` is the number of rows of A. With `rectangular`, A has one column more than that, and B
    has the shape of its transpose.
    """

    A: Matrix
    B: Matrix

    @classmethod
    def draw(cls, rng: Random, *, size: Literal[2, 3, 4] = 2, rectangular: bool = False) -> Self:
        inner, bound = size + rectangular, 7 - size
        return cls(
            A=random_matrix(rng, size, inner, bound), B=random_matrix(rng, inner, size, bound)
        )

    @part(kinds.Matrix())
    def product(self) -> Matrix | Undefined:
        return matrices.product(self.A, self.B)

    @product.mistake("This is $BA$. Order matters: $AB$ pairs the rows of $A$ with columns of $B$.")
    def reversed(self) -> Matrix | None:
        return self.B @ self.A if self.B.shape[1] == len(self.A) else None

    @product.mistake(ENTRY_BY_ENTRY)
    def entry_by_entry(self) -> Matrix | None:
        return matrices.entrywise_product(self.A, self.B) if self.A.shape == self.B.shape else None

    @product.mistake("This is $AB^T$. Pair each row of $A$ with the *columns* of $B$.")
    def rows_by_rows(self) -> Matrix | None:
        return self.A @ self.B.T if self.A.shape[1] == self.B.shape[1] else None

    @product.mistake(
        "Two matrices need not have the same shape to be multiplied. Compare the number of columns "
        "of $A$ with the number of rows of $B$."
    )
    def expects_same_shape(self) -> Undefined | None:
        fits = self.A.shape[1] == len(self.B)
        return UNDEFINED if fits and self.A.shape != self.B.shape else None
