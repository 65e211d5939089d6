from random import Random
from typing import Literal, Self

from exercises.authoring import UNDEFINED, Exercise, Matrix, Undefined, kinds, part
from exercises.bank.drawing import nonzero, random_matrix
from exercises.bank.matrices.matrix_product import ENTRY_BY_ENTRY
from exercises.caching import cached_property
from solutions import matrices

_SWAPPED = "This is the product in the other order. The rows come from the matrix on the left."


class Commutativity(Exercise):
    """Find AB and BA, and say whether they agree.

    Half of the drawn pairs commute, and the other half are one entry away from a pair that does.
    """

    A: Matrix
    B: Matrix

    @classmethod
    def draw(cls, rng: Random, *, size: Literal[2, 3] = 2) -> Self | None:
        # cA + dI commutes with A. Moving one diagonal entry spoils that, and is hard to see.
        A = random_matrix(rng, size, size, 4)
        rows = [list(row) for row in A * nonzero(rng, 2) + Matrix.identity(size) * nonzero(rng, 4)]
        if rng.random() < 0.5:
            place = rng.randrange(size)
            rows[place][place] += nonzero(rng, 2)
        B = Matrix(rows)
        if not all(B.entries):
            return None
        return cls(A=A, B=B) if rng.random() < 0.5 else cls(A=B, B=A)

    @part(kinds.Matrix())
    def AB(self) -> Matrix | Undefined:
        return matrices.product(self.A, self.B)

    @part(kinds.Matrix())
    def BA(self) -> Matrix | Undefined:
        return matrices.product(self.B, self.A)

    @part(kinds.Truth("commute"), follows=[AB, BA])
    def agree(self) -> bool:
        return self.AB is not UNDEFINED and self.AB == self.BA

    @AB.mistake(_SWAPPED, name="swapped")
    def BA_for_AB(self) -> Matrix | Undefined | None:
        return None if self.AB == self.BA else self.BA

    @BA.mistake(_SWAPPED, name="swapped")
    def AB_for_BA(self) -> Matrix | Undefined | None:
        return None if self.AB == self.BA else self.AB

    def entry_by_entry(self) -> Matrix | None:
        return matrices.entrywise_product(self.A, self.B) if self.A.shape == self.B.shape else None

    AB_entry_by_entry = AB.mistake(ENTRY_BY_ENTRY)(entry_by_entry)
    BA_entry_by_entry = BA.mistake(ENTRY_BY_ENTRY)(entry_by_entry)

    @cached_property
    def difference(self) -> tuple[int, int] | None:
        """The first row and column in which two products of one shape differ."""
        AB, BA = self.AB, self.BA
        if AB is UNDEFINED or BA is UNDEFINED or AB.shape != BA.shape:
            return None
        places = ((i, j) for i in range(len(AB)) for j in range(len(AB)))
        return next(((i, j) for i, j in places if AB[i][j] != BA[i][j]), None)
