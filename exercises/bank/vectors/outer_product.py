from random import Random
from typing import Literal, Self

from exercises.authoring import Exercise, Matrix, Vector, kinds, part
from exercises.bank.drawing import random_vector
from solutions.vectors import entrywise, outer


class OuterProduct(Exercise):
    """Find the outer product of two vectors.

    `size` is that of the longer vector. The other has one entry fewer, unless `square` is set.
    """

    x: Vector
    y: Vector

    @classmethod
    def draw(cls, rng: Random, *, size: Literal[3, 4] = 3, square: bool = False) -> Self:
        x, y = rng.sample([size, size if square else size - 1], 2)
        return cls(x=random_vector(rng, x, 6), y=random_vector(rng, y, 6))

    @part(kinds.Matrix())
    def product(self) -> Matrix:
        return outer(self.x, self.y)

    @product.mistake("This is $y x^T$. In $x y^T$, each *row* belongs to one entry of $x$.")
    def transposed(self) -> Matrix:
        return outer(self.y, self.x)

    @product.mistake("This is the inner product, $x^T y$. In $x y^T$ the column comes first.")
    def inner(self) -> Matrix | None:
        return Matrix([[self.x @ self.y]]) if len(self.x) == len(self.y) else None

    @product.mistake("Multiply every entry of $x$ by *every* entry of $y$, not only its match.")
    def entry_by_entry(self) -> Matrix | None:
        return Matrix([entrywise(self.x, self.y)]).T if len(self.x) == len(self.y) else None
