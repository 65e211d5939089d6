"""Products, determinants and inverses, exact and for any size."""

from collections.abc import Iterable
from operator import mul

import sympy

from solutions.values import UNDEFINED, Matrix, Scalar, Undefined, Vector, tidy, total

_LARGEST_EXPANDED = 4  # the work of a cofactor expansion grows as the factorial of the size


def is_square(A: Matrix) -> bool:
    return A.shape[0] == A.shape[1]


def is_triangular(A: Matrix) -> bool:
    return any(not any(any(row[:i]) for i, row in enumerate(rows)) for rows in (A, A.T))


def product(A: Matrix, B: Matrix) -> Matrix | Undefined:
    return A @ B if A.shape[1] == B.shape[0] else UNDEFINED


def entrywise_product(A: Matrix, B: Matrix) -> Matrix:
    return Matrix(map(tidy, map(mul, a, b)) for a, b in zip(A, B, strict=True))


def diagonal(A: Matrix) -> Vector:
    return Vector(A[i][i] for i in range(min(A.shape)))


def trace(A: Matrix) -> Scalar:
    return total(diagonal(A))


def alternating(entries: Iterable[Scalar], start: int = 0) -> Vector:
    """With the signs of row `start` of the checkerboard, where row 0 has + - +."""
    return Vector(-entry if place % 2 else entry for place, entry in enumerate(entries, start))


def checkered(A: Matrix) -> Matrix:
    """Minors as cofactors, or cofactors as minors."""
    return Matrix(alternating(row, i) for i, row in enumerate(A))


def minors(A: Matrix, i: int) -> Vector:
    """Those of the entries in row i."""
    return Vector(determinant(A.without(i, j)) for j in range(len(A)))


def determinant(A: Matrix) -> Scalar:
    """Of a square matrix. Its entries may hold letters."""
    if len(A) < 2:
        return A[0][0] if A else sympy.S.One
    if len(A) == 2:
        (a, b), (c, d) = A
        return tidy(a * d - b * c)
    if len(A) <= _LARGEST_EXPANDED:
        return A[0] @ alternating(minors(A, 0))
    return A[0] @ adjugate(A).T[0]


def adjugate(A: Matrix) -> Matrix:
    """The transpose of the matrix of cofactors."""
    size = len(A)
    if size <= _LARGEST_EXPANDED:
        return Matrix(alternating(minors(A, i), i) for i in range(size)).T
    # The Faddeev-LeVerrier recurrence. It has no pivots, so it never asks whether an entry is 0.
    result = identity = Matrix.identity(size)
    for step in range(1, size):
        multiplied = A @ result
        result = identity * (trace(multiplied) / step) - multiplied
    return result


def inverse(A: Matrix) -> Matrix | Undefined:
    """Undefined unless the matrix is square and its determinant is not 0."""
    if not is_square(A) or (divisor := determinant(A)).is_zero:
        return UNDEFINED
    inverted: Matrix = adjugate(A) / divisor
    return inverted
