from random import Random
from typing import Literal, Self

from exercises.authoring import UNDEFINED, Matrix, Undefined, kinds, part
from exercises.bank.drawing import random_matrix
from exercises.bank.matrices._expansion import Term
from exercises.bank.matrices.determinant import OfDeterminant
from exercises.caching import cached_property
from solutions import matrices
from solutions.elimination import Reduction, row_reduce

_DETERMINANTS = range(2, 11)  # in size: 1 would leave nothing to divide, and more is untidy
_SINGULAR_SHARE = 1 / 3


class Inverse(OfDeterminant):
    """Invert a matrix.

    With `may_be_singular`, about a third of the drawn matrices have no inverse.
    """

    @classmethod
    def draw(cls, rng: Random, *, size: Literal[2, 3] = 2, may_be_singular: bool = False) -> Self:
        wanted = (0,) if may_be_singular and rng.random() < _SINGULAR_SHARE else _DETERMINANTS
        while True:
            A = random_matrix(rng, size, size, 9 if size == 2 else 3)
            if abs(int(matrices.determinant(A))) in wanted:
                return cls(A=A)

    @part(kinds.Matrix(), follows=[OfDeterminant.determinant], uses_givens=True)
    def inverse(self) -> Matrix | Undefined:
        return self._divided(self.adjugate) if self.is_invertible else UNDEFINED

    @inverse.mistake("This is the adjugate. Check the determinant, and divide every entry by it.")
    def undivided(self) -> Matrix | None:
        return self.adjugate if self.is_square else None

    @inverse.mistake(
        "The adjugate is the *transpose* of the matrix of cofactors. "
        r"In the $2 \times 2$ formula, the entries off the diagonal stay where they are."
    )
    def untransposed(self) -> Matrix | None:
        return self._divided(self.adjugate.T) if self.is_invertible else None

    @inverse.mistake(
        "You inverted each entry. The inverse is the matrix that gives $I$ when it multiplies $A$."
    )
    def reciprocals(self) -> Matrix:
        return Matrix([1 / entry if entry else entry for entry in row] for row in self.A)

    @inverse.mistake(
        "The cofactors' signs are missing. Negate each entry whose row and column numbers have an "
        "odd sum."
    )
    def unsigned(self) -> Matrix | None:
        return self._divided(matrices.checkered(self.adjugate)) if self.is_invertible else None

    @inverse.mistake(r"In the $2 \times 2$ formula, the entries on the main diagonal swap places.")
    def unswapped(self) -> Matrix | None:
        applies = self.is_invertible and len(self.A) == 2
        return self._divided(matrices.checkered(self.A)) if applies else None

    @property
    def is_invertible(self) -> bool:
        return self.determinant is not UNDEFINED and not self.determinant.is_zero

    @cached_property
    def adjugate(self) -> Matrix:
        return matrices.adjugate(self.A)

    @property
    def cofactors(self) -> list[Term]:
        places = range(1, len(self.A) + 1)
        return [self.expansion.term(row, column) for row in places for column in places]

    @property
    def beside_identity(self) -> Matrix:
        rows = zip(self.A, Matrix.identity(len(self.A)), strict=True)
        return Matrix((*left, *right) for left, right in rows)

    @property
    def reduction(self) -> Reduction:
        return row_reduce(self.beside_identity)

    def _divided(self, numerator: Matrix) -> Matrix:
        quotient: Matrix = numerator / self.determinant
        return quotient
