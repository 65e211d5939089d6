from collections.abc import Iterator
from random import Random
from typing import Literal, Self

from exercises.answers.kind import Kind
from exercises.authoring import UNDEFINED, Exercise, Matrix, kinds, part
from exercises.bank.systems import _matrices
from exercises.caching import cached_property
from solutions import lu
from solutions.elimination import Reduction, row_reduce
from solutions.parameters import Numbers
from solutions.values import scalar

_COLUMNS = 5


class RowReduction(Exercise):
    """Find a matrix's reduced row echelon form, and its pivot columns.

    With `working`, the answer to `rref` is every matrix on the way, by any route and with any
    number of row operations to a step. The student is told the first matrix that does not follow
    from the one before, and after one slip, `pivots` follows from their own last matrix. With
    `zero_row`, the matrix has one row more than its `rank`.
    """

    A: Matrix
    working: bool = False

    @classmethod
    def draw(
        cls, rng: Random, *, rank: Literal[2, 3] = 3, zero_row: bool = False, working: bool = False
    ) -> Self:
        pivots = _matrices.some_pivots(rng, rank, _COLUMNS - 1)
        return cls(A=_matrices.with_pivots(rng, rank + zero_row, _COLUMNS, pivots), working=working)

    def validate(self) -> None:
        _matrices.require_small(self.A)

    def rref_kind(self) -> Kind:
        return self.steps if self.working else kinds.Reduced()

    @part(rref_kind)
    def rref(self) -> Matrix:
        return self.reduction.result

    @rref.mistake(
        "This is an echelon form, but not the *reduced* one. Clear the entries above each leading "
        "1 as well."
    )
    def not_cleared_above(self) -> Matrix | None:
        if (L := lu.eliminate(self.A).L) is UNDEFINED:
            return None
        rows = lu.upper_factor(self.A, L)
        return self._unless_right(Matrix(row / next(filter(None, row), 1) for row in rows))

    @rref.mistake("Each row's first entry other than 0 must be 1. Divide the row by that entry.")
    def not_scaled(self) -> Iterator[Matrix]:
        for i, row in enumerate(self.rref[: len(self.reduction.pivots)]):
            yield Matrix([*self.rref[:i], -row, *self.rref[i + 1 :]])

    @rref.mistake(
        "The entries outside the pivot columns have the wrong signs. They change sign only when "
        "you go on to solve for the unknowns."
    )
    def signs_moved(self) -> Matrix | None:
        pivots = self.reduction.pivots
        rows = ((e if j in pivots else -e for j, e in enumerate(row)) for row in self.rref)
        return self._unless_right(Matrix(rows))

    @part(lambda problem: kinds.Pivots(problem.A.shape[1]), follows=[rref])
    def pivots(self) -> Numbers:
        leads = (next((j for j, e in enumerate(row, 1) if e), None) for row in self.rref)
        return Numbers(map(scalar, sorted(set(filter(None, leads)))))

    @pivots.mistake("Count the columns from 1, not from 0.")
    def from_zero(self) -> Numbers | None:
        return Numbers(column - 1 for column in self.pivots) or None

    @pivots.mistake(
        "These are the *rows* that have a leading 1. Give the column that each leading 1 is in."
    )
    def rows(self) -> list[int] | None:
        numbers = list(range(1, len(self.pivots) + 1))
        return None if numbers == list(self.pivots) else numbers

    @pivots.mistake("These are the columns *without* a leading 1.")
    def free_columns(self) -> list[int] | None:
        return [j for j in range(1, self.A.shape[1] + 1) if j not in self.pivots] or None

    @cached_property
    def reduction(self) -> Reduction:
        return row_reduce(self.A)

    @cached_property
    def steps(self) -> Kind:
        return kinds.RowSteps(start=self.A)

    def _unless_right(self, result: Matrix) -> Matrix | None:
        return None if result == self.rref else result
