from random import Random

from exercises.authoring import Exercise, Matrix, kinds, part, random_matrix


class MyProduct(Exercise):
    """Multiply two matrices."""

    A: Matrix
    B: Matrix

    @classmethod
    def draw(cls, rng: Random) -> "MyProduct":
        return cls(A=random_matrix(rng, 2, 2), B=random_matrix(rng, 2, 2))

    @part(kinds.Matrix())
    def product(self) -> Matrix:
        return self.A @ self.B

    @product.mistake("This is $BA$. The order of a product matters.")
    def reversed(self) -> Matrix:
        return self.B @ self.A
