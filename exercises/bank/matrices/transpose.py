from collections.abc import Iterator
from random import Random
from typing import Literal, Self

from exercises.authoring import Exercise, Matrix, kinds, part
from exercises.bank.drawing import distinct_matrix


class Transpose(Exercise):
    """Transpose a matrix.

    `size` is the shorter side of A. With `rectangular`, the other side is one longer.
    """

    A: Matrix

    @classmethod
    def draw(cls, rng: Random, *, size: Literal[2, 3, 4] = 2, rectangular: bool = True) -> Self:
        return cls(A=distinct_matrix(rng, size, size + rectangular))

    @part(kinds.Matrix(plain=True))
    def transpose(self) -> Matrix:
        return self.A.T

    @transpose.mistake("This is $A$ itself. Transposing turns each row into a column.")
    def unchanged(self) -> Matrix:
        return self.A

    @transpose.mistake(
        "You poured the entries into a new shape in reading order. Each *row* of $A$ must stay "
        "together, as one column."
    )
    def reshaped(self) -> Matrix:
        entries, width = self.A.entries, len(self.A)
        return Matrix(entries[start : start + width] for start in range(0, len(entries), width))

    @transpose.mistake(
        "You turned the matrix instead of flipping it. The top left entry stays put, and the "
        "*first* row becomes the *first* column, in the same order."
    )
    def rotated(self) -> Iterator[Matrix]:
        yield Matrix(self.A[::-1]).T
        yield Matrix(self.A.T[::-1])

    @transpose.mistake("You flipped it over the wrong diagonal. The top left entry stays put.")
    def other_diagonal(self) -> Matrix:
        return Matrix(row[::-1] for row in self.A.T[::-1])
