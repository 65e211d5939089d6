from collections.abc import Iterator
from math import prod
from random import Random
from typing import Literal, Self

from exercises.authoring import UNDEFINED, Exercise, Matrix, Scalar, Undefined, kinds, part, require
from exercises.bank.drawing import random_matrix
from exercises.bank.matrices._expansion import Expansion
from exercises.caching import cached_property
from solutions import matrices
from solutions.values import tidy, total

MAX_SIZE = 10  # rows; textbooks stop at about 6


class OfDeterminant(Exercise):
    """What the exercises that ask for a determinant share."""

    A: Matrix

    def validate(self) -> None:
        require(len(self.A) <= MAX_SIZE, f"A may have at most {MAX_SIZE} rows.")

    @part(kinds.Number())
    def determinant(self) -> Scalar | Undefined:
        return matrices.determinant(self.A) if self.is_square else UNDEFINED

    @determinant.mistake("You added the products along the two diagonals. One is *subtracted*.")
    def added(self) -> Scalar | None:
        if self.A.shape != (2, 2):
            return None
        (a, b), (c, d) = self.A
        return tidy(a * d + b * c)

    @determinant.mistake(
        "You subtracted in the wrong order. The product along the main diagonal, from top left to "
        "bottom right, comes first."
    )
    def backwards(self) -> Scalar | None:
        # Zero has no sign to get wrong, and a draw on which a mistake is right is passed over.
        return (-matrices.determinant(self.A) or None) if self.A.shape == (2, 2) else None

    @determinant.mistake(
        "The signs in a cofactor expansion alternate like a checkerboard, with $+$ at the top left."
    )
    def cofactor_signs(self) -> Iterator[Scalar]:
        if self.is_square and len(self.A) > 2:
            terms = self.expansion.terms
            yield total(term.entry * term.minor.value for term in terms)
            if self.expansion.line != ("row", 1):
                yield self.A[0] @ matrices.minors(self.A, 0)
            if negated := -total(term.value for term in terms):
                yield negated

    @determinant.mistake(
        "This is the product of the diagonal entries. That shortcut is for triangular matrices."
    )
    def diagonal_only(self) -> Scalar | None:
        return tidy(prod(matrices.diagonal(self.A))) if self.is_square else None

    @property
    def is_square(self) -> bool:
        return matrices.is_square(self.A)

    @cached_property
    def expansion(self) -> Expansion:
        return Expansion(self.A)


class Determinant(OfDeterminant):
    """Find a determinant.

    A drawn 4 × 4 matrix has two zeros in one row, which halve the work. A pinned one may be up to
    10 × 10, and beyond 4 × 4 its solution uses row operations.
    """

    @classmethod
    def draw(cls, rng: Random, *, size: Literal[2, 3, 4] = 3) -> Self:
        rows = [list(row) for row in random_matrix(rng, size, size, {2: 9, 3: 4, 4: 3}[size])]
        if size == 4:
            row = rng.choice(rows)
            for column in rng.sample(range(size), 2):
                row[column] = 0
        return cls(A=Matrix(rows))
