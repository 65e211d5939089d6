from collections.abc import Iterator
from random import Random
from typing import Literal, Self

import sympy

from exercises.authoring import UNDEFINED, Exercise, Matrix, Scalar, Undefined, kinds, part, shown
from exercises.bank.drawing import random_matrix


class MatrixArithmetic(Exercise):
    """Add, subtract and scale matrices.

    It asks for cA + dB. A pinned `c` or `d` that is left out is 1, and without `B` it asks for cA.
    With `rectangular`, the matrices have one column more than `size`.
    """

    A: Matrix
    B: Matrix | None = None
    c: Scalar = sympy.S.One
    d: Scalar = sympy.S.One

    @classmethod
    def draw(cls, rng: Random, *, size: Literal[2, 3] = 2, rectangular: bool = False) -> Self:
        A, B = (random_matrix(rng, size, size + rectangular) for _ in range(2))
        c, d = rng.sample(range(2, 6), 2)
        return cls(A=A, B=B, c=c, d=rng.choice([d, -d]))

    @shown
    def terms(self) -> list[tuple[Scalar, str, Matrix]]:
        return [(self.c, "A", self.A), *([(self.d, "B", self.B)] if self.B else [])]

    @part(kinds.Matrix())
    def result(self) -> Matrix | Undefined:
        return self._combined(self.c, self.d)

    @result.mistake("You scaled only one of the matrices. Each has a number of its own in front.")
    def scales_one_term(self) -> Iterator[Matrix | Undefined]:
        if self.B:
            yield self._combined(self.c, -1 if self.d.is_negative else 1)
            yield self._combined(1, self.d)

    @result.mistake("Check the sign in front of $B$. It applies to every entry of $B$.")
    def wrong_sign(self) -> Matrix | Undefined | None:
        return self._combined(self.c, -self.d) if self.B else None

    @result.mistake("A number in front of a matrix multiplies *every* row, not just the first.")
    def scales_one_row(self) -> Matrix | None:
        rest = self._combined(1, -1 if self.d.is_negative else 1)
        if self.result is UNDEFINED or rest is UNDEFINED:
            return None
        return Matrix([self.result[0], *rest[1:]])

    @property
    def scaled(self) -> list[Matrix]:
        return [matrix * factor for factor, _, matrix in self.terms]

    def _combined(self, c: Scalar, d: Scalar) -> Matrix | Undefined:
        first: Matrix = self.A * c
        if self.B is None:
            return first
        return first + self.B * d if self.A.shape == self.B.shape else UNDEFINED
