"""One example of a vector or a matrix with a given property, or `UNDEFINED` if none has it."""

from collections.abc import Iterator
from itertools import product

from solutions.elimination import null_space, without_fractions
from solutions.matrices import inverse
from solutions.values import UNDEFINED, Matrix, Undefined, Vector
from solutions.vectors import combination, outer

_TRIES = 30  # each entry is 0 for only a few of them, unless it always is


def orthogonal_to(a: Vector, *, dense: bool) -> Vector | Undefined:
    """A non-zero vector that is orthogonal to a. If `dense`, none of its entries is 0."""
    if not (basis := null_space(Matrix([a]))):
        return UNDEFINED
    weights = (Vector(t**i for i in range(len(basis))) for t in range(1, _TRIES))
    found = (without_fractions(combination(each, basis)) for each in weights)
    return next((x for x in found if not dense or 0 not in x), UNDEFINED)


def triangular(values: Vector, above: int) -> Matrix:
    """The upper triangular matrix with this diagonal, and one number everywhere above it."""
    size = len(values)
    return Matrix([*[0] * i, values[i], *[above] * (size - i - 1)] for i in range(size))


def dense_factors(values: Vector) -> Iterator[tuple[Matrix, Matrix, Matrix]]:
    """Each P, T and P⁻¹ whose product has no 0, where T is triangular with these eigenvalues."""
    for below, above in product(range(1, 6), repeat=2):
        P, T = triangular(Vector([1] * len(values)), below).T, triangular(values, above)
        if (undo := inverse(P)) is not UNDEFINED and 0 not in (P @ T @ undo).entries:
            yield P, T, undo


def with_eigenvalues(values: Vector, *, dense: bool) -> Matrix | Undefined:
    """A real matrix with these eigenvalues, which are real or else one conjugate pair.

    If `dense`, none of its entries is 0.
    """
    real, imaginary = values[0].as_real_imag()
    if imaginary:
        turn = Matrix([[real, -imaginary], [imaginary, real]])
        return turn if real or not dense else Matrix([[1, -2], [1, -1]]) * imaginary
    if not dense:
        return triangular(values, 0)
    return next((P @ T @ undo for P, T, undo in dense_factors(values)), UNDEFINED)


def not_commuting_with(A: Matrix, *, zero_product: bool) -> Matrix | Undefined:
    """A matrix B with AB ≠ BA. If `zero_product`, AB is 0."""
    columns = rows = Matrix.identity(len(A))
    if zero_product:
        columns = null_space(A)
        rows = Matrix([t**i for i in range(len(A))] for t in range(1, len(A) + 1))  # a basis too
    found = (outer(u, v) for u, v in product(columns, rows))
    return next((B for B in found if A @ B != B @ A), UNDEFINED)
