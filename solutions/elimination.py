"""Row reduction with its steps, and what it finds: null spaces and the solutions of systems."""

from math import gcd, lcm
from typing import Literal, NamedTuple

import sympy

from solutions.values import UNDEFINED, Matrix, Scalar, Undefined, Vector, Vectors, tidy

_ZERO, _ONE = sympy.S.Zero, sympy.S.One
_TRUSTED = 0.6  # the share of a numeric entry's bits that outlast an elimination


class Operation(NamedTuple):
    """Swap `row` with `pivot`, scale it by `factor`, or add `factor` times `pivot` to it."""

    action: Literal["swap", "scale", "add"]
    row: int
    pivot: int
    factor: Scalar = _ONE


class Step(NamedTuple):
    """The operations that clear one column, in order, and the matrix after them."""

    operations: tuple[Operation, ...]
    result: Matrix


class Reduction(NamedTuple):
    """A matrix in reduced row echelon form, and the way there."""

    steps: tuple[Step, ...]
    result: Matrix
    pivots: tuple[int, ...]  # the column of each row's leading 1

    @property
    def free(self) -> list[int]:
        """The columns that have no leading 1."""
        return [j for j in range(self.result.shape[1]) if j not in self.pivots]

    @property
    def swaps(self) -> int:
        return sum(each.action == "swap" for step in self.steps for each in step.operations)

    @property
    def divisors(self) -> Vector:
        """What rows were divided by. Their product is the determinant, but for the swaps."""
        operations = (each for step in self.steps for each in step.operations)
        return Vector(tidy(1 / each.factor) for each in operations if each.action == "scale")

    @property
    def special_solutions(self) -> Vectors:
        """For each free unknown, the solution of Ax = 0 that has it at 1 and the others at 0."""
        rows = dict(zip(self.pivots, self.result, strict=False))
        columns = range(self.result.shape[1])
        return Vectors(
            Vector(-rows[j][free] if j in rows else int(j == free) for j in columns)
            for free in self.free
        )

    @property
    def null_space(self) -> Vectors:
        return Vectors(map(without_fractions, self.special_solutions))

    @property
    def solution(self) -> Vector | Undefined:
        """Of the system whose right side was the last column, if it has exactly one."""
        if self.free != [self.result.shape[1] - 1]:
            return UNDEFINED
        return Vector(row[-1] for row in self.result[: len(self.pivots)])


def settled(value: Scalar) -> Scalar:
    """Tidy, and plainly 0 if it is 0, which multiplying out misses under nested roots."""
    if value.is_Atom:
        return value
    value = tidy(value)
    hidden = not value.is_Atom and not value.has(sympy.Float) and abs(value.evalf(20)) < 1e-60
    return _ZERO if hidden else value


def noise(A: Matrix) -> float:
    """The size below which rounding error passes for a number. An exact matrix has none."""
    irrational = [entry for row in A for entry in row if not entry.is_Rational]
    bits = [number._prec for entry in irrational for number in entry.atoms(sympy.Float)]
    if not bits:
        return 0.0
    return float(max(map(_size, A.entries)) * 0.5 ** (_TRUSTED * min(bits)))


def row_reduce(A: Matrix, tolerance: float | None = None) -> Reduction:
    """Gauss-Jordan elimination. A numeric entry within the tolerance of 0 is no pivot."""
    small = noise(A) if tolerance is None else tolerance
    rows, steps, pivots = list(A), [], list[int]()
    for column in range(A.shape[1]):
        top = len(pivots)
        if small:
            rows[top:] = [_denoised(row, small) for row in rows[top:]]
        candidates = [i for i in range(top, len(rows)) if not rows[i][column].is_zero]
        if not candidates:
            continue
        chosen = min(candidates, key=lambda i: _awkwardness(rows[i][column], bool(small)))
        if operations := _clear(rows, column, top, chosen):
            if small:
                rows[top + 1 :] = [_denoised(row, small) for row in rows[top + 1 :]]
            steps.append(Step(operations, Matrix(rows)))
        pivots.append(column)
    return Reduction(tuple(steps), Matrix(rows), tuple(pivots))


def null_space(A: Matrix) -> Vectors:
    """A basis of the solutions of Ax = 0. It is empty if only 0 is one."""
    return row_reduce(A).null_space


def augmented(A: Matrix, b: Vector) -> Matrix:
    return Matrix((*row, entry) for row, entry in zip(A, b, strict=True))


def solve(A: Matrix, b: Vector) -> Vector | Undefined:
    """The x with Ax = b, if there is exactly one."""
    return row_reduce(augmented(A, b)).solution


def without_fractions(x: Vector) -> Vector:
    """The least positive multiple that clears an exact vector's denominators."""
    if any(not entry.is_Rational and entry.has(sympy.Float) for entry in x):
        return x
    contents = [entry if entry.is_Rational else entry.primitive()[0] for entry in x]
    top, bottom = gcd(*(each.p for each in contents)), lcm(*(each.q for each in contents))
    return x if top in (0, bottom) else x * sympy.Rational(bottom, top)


def _clear(rows: list[Vector], column: int, top: int, chosen: int) -> tuple[Operation, ...]:
    """Bring the chosen row up to `top`, and make its entry a 1 that is alone in the column."""
    operations = []
    if chosen != top:
        rows[top], rows[chosen] = rows[chosen], rows[top]
        operations.append(Operation("swap", top, chosen))
    if rows[top][column] is not _ONE:
        factor = tidy(1 / rows[top][column])
        rows[top] = Vector(
            _ONE if j == column else settled(entry * factor) for j, entry in enumerate(rows[top])
        )
        operations.append(Operation("scale", top, top, factor))
    for i, row in enumerate(rows):
        if i != top and not row[column].is_zero:
            factor = -row[column]
            rows[i] = Vector(
                a if b is _ZERO else settled(a + factor * b)
                for a, b in zip(row, rows[top], strict=True)
            )
            operations.append(Operation("add", i, top, factor))
    return tuple(operations)


def _awkwardness(pivot: Scalar, numeric: bool) -> float:
    """By hand the best pivot is 1 or -1, and any fraction beats a root. Else it is the largest."""
    if numeric:
        return -_size(pivot)
    return abs(pivot.p * pivot.q) != 1 if pivot.is_Rational else 2


def _size(entry: Scalar) -> float:
    return abs(complex(entry))


def _denoised(row: Vector, small: float) -> Vector:
    return Vector(_ZERO if _size(entry) <= small else entry for entry in row)
