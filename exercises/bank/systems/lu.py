from random import Random
from typing import Literal, Self

from exercises.authoring import UNDEFINED, Exercise, Matrix, Undefined, part
from exercises.bank.bases._sets import combined
from exercises.bank.drawing import nonzero
from exercises.bank.systems import _matrices
from exercises.bank.systems._factors import AnyLower, Lower, Upper
from exercises.caching import cached_property
from solutions import lu
from solutions.matrices import inverse

_LARGEST = {2: 12, 3: 15, 4: 20}  # entry of A, by size


class Lu(Exercise):
    """Factor a matrix as LU, with no exchange of rows.

    With `wide`, it has one column more than its `size`. A pinned matrix may be rectangular or
    singular. Then any valid `L` is right, and `U` is judged beside it. Both are `undefined` if the
    rows would have to be exchanged.
    """

    A: Matrix

    @classmethod
    def draw(cls, rng: Random, *, size: Literal[2, 3, 4] = 3, wide: bool = False) -> Self | None:
        upper = [[0] * i + [nonzero(rng, 4) for _ in range(i, size + wide)] for i in range(size)]
        rows = [
            combined([*(nonzero(rng, 3) for _ in range(i)), 1], upper[: i + 1]) for i in range(size)
        ]
        # With a first pivot of 1, the first column of L would be a copy of that of A.
        is_tidy = all(0 < abs(entry) <= _LARGEST[size] for row in rows for entry in row)
        return cls(A=Matrix(rows)) if is_tidy and abs(rows[0][0]) > 1 else None

    def validate(self) -> None:
        _matrices.require_small(self.A)

    @part(lambda problem: (Lower if problem.elimination.is_unique else AnyLower)(A=problem.A))
    def L(self) -> Matrix | Undefined:
        return self.elimination.L

    @L.mistake(
        r"The multipliers have the wrong signs. The step $R_i \leftarrow R_i - \ell R_j$ puts "
        r"$+\ell$ in $L$, since $L$ undoes the elimination."
    )
    def signs(self) -> Matrix | None:
        if self.L is UNDEFINED:
            return None
        return self._unless_right(Matrix.identity(len(self.A)) * 2 - self.L)

    @L.mistake(
        "This is the matrix that takes $A$ to $U$. Its inverse is $L$, which holds just the "
        "multipliers."
    )
    def inverted(self) -> Matrix | None:
        if self.L is UNDEFINED or (inverted := inverse(self.L)) is UNDEFINED:
            return None
        return self._unless_right(inverted)

    @L.mistake(
        "Each multiplier comes from the matrix as it is *after* the earlier columns are cleared, "
        "not from $A$ itself."
    )
    def from_the_original(self) -> Matrix | None:
        A, size = self.A, len(self.A)
        if self.L is UNDEFINED or size > A.shape[1] or not all(A[j][j] for j in range(size - 1)):
            return None
        rows = (
            [A[i][j] / A[j][j] if j < i else int(i == j) for j in range(size)] for i in range(size)
        )
        return self._unless_right(Matrix(rows))

    @part(lambda problem: Upper(A=problem.A, L=problem.L), follows=[L], uses_givens=True)
    def U(self) -> Matrix | Undefined:
        if self.L is UNDEFINED:
            return UNDEFINED
        is_idle = Matrix.identity(len(self.A)) == self.L and self._is_wrong(self.L)
        if is_idle or not lu.is_unit_lower(self.L):
            raise ValueError("no elimination has this L")
        return lu.upper_factor(self.A, self.L)

    @U.mistake("Do not scale the rows. The pivots stay in $U$, since it is $L$ that has the 1s.")
    def scaled(self) -> Matrix | None:
        if self.U is UNDEFINED:
            return None
        rows = Matrix(row / next(filter(None, row), 1) for row in self.U)
        return None if rows == self.U else rows

    @U.mistake("A row operation changes the *whole* row, and not just the entry that it makes 0.")
    def only_zeroed(self) -> Matrix | None:
        rows = lu.upper_factor(self.A, Matrix.identity(len(self.A)))
        return None if self.U is UNDEFINED or rows == self.U else rows

    @cached_property
    def elimination(self) -> lu.Elimination:
        return lu.eliminate(self.A)

    def _unless_right(self, L: Matrix) -> Matrix | None:
        return L if self._is_wrong(L) else None

    def _is_wrong(self, L: Matrix) -> bool:
        return bool(lu.mismatches(self.A, L, lu.upper_factor(self.A, L)))
