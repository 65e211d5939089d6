"""The factorization A = LU, with ones on the diagonal of L and no exchange of rows."""

from typing import NamedTuple

from solutions.elimination import Operation, Step, settled
from solutions.values import UNDEFINED, Matrix, Scalar, Undefined, Vector


class Elimination(NamedTuple):
    """Forward elimination with no exchange of rows, as far as it goes."""

    steps: tuple[Step, ...]
    L: Matrix | Undefined
    stuck: tuple[int, int] | None = None  # an entry below the diagonal that no row above can clear
    is_unique: bool = False  # each row but the last has its pivot on the diagonal


def eliminate(A: Matrix) -> Elimination:
    """Clear below each pivot in turn. The multipliers make L, which is square."""
    rows, steps = list(A), list[Step]()
    lower = [list(row) for row in Matrix.identity(len(A))]
    unused, on_diagonal = list(range(len(A))), 0
    for column in range(A.shape[1]):
        if not (candidates := [i for i in unused if not rows[i][column].is_zero]):
            continue
        top, *below = candidates
        if top > column:
            return Elimination(tuple(steps), UNDEFINED, (top, column))
        unused.remove(top)
        on_diagonal += top == column < len(A) - 1
        for i in below:
            lower[i][top] = settled(rows[i][column] / rows[top][column])
            rows[i] = _less(rows[i], lower[i][top], rows[top])
        if below:
            operations = tuple(Operation("add", i, top, -lower[i][top]) for i in below)
            steps.append(Step(operations, Matrix(rows)))
    return Elimination(tuple(steps), Matrix(lower), is_unique=on_diagonal == len(A) - 1)


def upper_factor(A: Matrix, L: Matrix) -> Matrix:
    """The U that the multipliers in L lead to. Its entries below the diagonal are taken to be 0."""
    rows: list[Vector] = []
    for i, row in enumerate(A):
        for multiplier, above in zip(L[i], rows, strict=False):
            row = _less(row, multiplier, above)
        rows.append(Vector(0 if j < i else entry for j, entry in enumerate(row)))
    return Matrix(rows)


def mismatches(A: Matrix, L: Matrix, U: Matrix) -> list[tuple[int, int]]:
    """The row and column of each entry in which LU differs from A."""
    difference = L @ U - A
    return [
        (i, j) for i, row in enumerate(difference) for j, entry in enumerate(row) if settled(entry)
    ]


def is_unit_lower(L: Matrix) -> bool:
    """Whether it has ones on its diagonal and zeros above."""
    return all(
        entry == int(i == j) for i, row in enumerate(L) for j, entry in enumerate(row[i:], i)
    )


def _less(row: Vector, multiplier: Scalar, above: Vector) -> Vector:
    return Vector(settled(a - multiplier * b) if b else a for a, b in zip(row, above, strict=True))
