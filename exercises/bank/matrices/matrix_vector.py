from random import Random
from typing import Literal, Self

from exercises.authoring import UNDEFINED, Exercise, Matrix, Undefined, Vector, kinds, part
from exercises.bank.drawing import random_matrix, random_vector


class MatrixVector(Exercise):
    """Multiply a matrix by a vector."""

    A: Matrix
    x: Vector

    @classmethod
    def draw(cls, rng: Random, *, size: Literal[2, 3, 4] = 3) -> Self:
        return cls(A=random_matrix(rng, size, size), x=random_vector(rng, size, 4))

    @part(kinds.Vector())
    def product(self) -> Vector | Undefined:
        return self.A @ self.x if self.A.shape[1] == len(self.x) else UNDEFINED

    @product.mistake("This is $A^T x$. Each entry of $Ax$ pairs a *row* of $A$ with $x$.")
    def transposed(self) -> Vector | None:
        return self.A.T @ self.x if self.A.shape[0] == len(self.x) else None
