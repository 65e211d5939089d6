from random import Random
from typing import Literal, Self

from exercises.authoring import UNDEFINED, Exercise, Matrix, Undefined, Vector, kinds, part
from exercises.bank.drawing import random_matrix, random_vector
from solutions.values import total


class MatrixVector(Exercise):
    """Multiply a matrix by a vector.

    `size` is the number of entries in x. With `rectangular`, A has one row more than that.
    """

    A: Matrix
    x: Vector

    @classmethod
    def draw(cls, rng: Random, *, size: Literal[2, 3, 4] = 3, rectangular: bool = False) -> Self:
        return cls(A=random_matrix(rng, size + rectangular, size), x=random_vector(rng, size, 4))

    @part(kinds.Vector())
    def product(self) -> Vector | Undefined:
        return self.A @ self.x if self.A.shape[1] == len(self.x) else UNDEFINED

    @product.mistake("This is $A^T x$. Each entry of $Ax$ pairs a *row* of $A$ with $x$.")
    def transposed(self) -> Vector | None:
        return self.A.T @ self.x if len(self.A) == len(self.x) else None

    @product.mistake(
        "You multiplied a whole row of $A$ by one entry of $x$. Each row meets *all* of $x$: "
        "first entry with first, second with second, and so on."
    )
    def one_entry_a_row(self) -> Vector | None:
        if len(self.A) != len(self.x):
            return None
        return Vector(total(row * entry) for row, entry in zip(self.A, self.x, strict=True))

    @product.mistake("It is the number of *columns* of $A$ that must match the entries of $x$.")
    def counts_rows(self) -> Undefined | None:
        rows, columns = self.A.shape
        return UNDEFINED if rows != columns == len(self.x) else None
