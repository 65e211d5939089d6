"""Characteristic polynomials, eigenvalues and eigenvectors."""

from functools import cache
from typing import NamedTuple

from sympy import Float

from solutions import polynomials
from solutions.elimination import Reduction, noise, row_reduce, settled, solve
from solutions.values import UNDEFINED, Matrix, Scalar, Undefined, Vector, Vectors


class Term(NamedTuple):
    """One term of det(λI - A) expanded along a row. Entries and minors are polynomials."""

    sign: int
    entry: Vector
    submatrix: list[list[Vector]]
    minor: Vector
    product: Vector  # of the entry and its minor, before the sign


def characteristic_matrix(A: Matrix) -> list[list[Vector]]:
    """λI - A."""
    return [
        [Vector([1, -entry] if i == j else [-entry]) for j, entry in enumerate(row)]
        for i, row in enumerate(A)
    ]


def characteristic_terms(A: Matrix) -> list[Term]:
    """det(λI - A) along its first row, leaving out the entries that are 0."""
    entries = characteristic_matrix(A)

    def terms(columns: tuple[int, ...]) -> list[Term]:
        first, *below = entries[len(A) - len(columns) :]
        found = []
        for place, column in enumerate(columns):
            if not (entry := first[column]).is_zero:
                others = columns[:place] + columns[place + 1 :]
                submatrix = [[row[j] for j in others] for row in below]
                product = polynomials.multiply(entry, minor(others))
                found.append(Term((-1) ** place, entry, submatrix, minor(others), product))
        return found

    @cache
    def minor(columns: tuple[int, ...]) -> Vector:
        if len(columns) > 1:
            return sum_of(terms(columns))
        return entries[-1][columns[0]] if columns else Vector([1])

    return terms(tuple(range(len(A))))


def sum_of(terms: list[Term]) -> Vector:
    return polynomials.add(term.product if term.sign > 0 else -term.product for term in terms)


def characteristic_coefficients(A: Matrix) -> Vector:
    """Of det(λI - A), highest power first."""
    return sum_of(characteristic_terms(A))


def eigenvalues(A: Matrix) -> Vector:
    """With repeats, largest first: exact where a tidy form exists, and otherwise numeric."""
    if not noise(A):
        return polynomials.roots(characteristic_coefficients(A))
    import numpy as np

    array = np.real_if_close(np.array(A, dtype=complex))
    symmetric = np.allclose(array, array.conj().T, rtol=0, atol=noise(A))
    return polynomials.descending(
        Vector((np.linalg.eigvalsh if symmetric else np.linalg.eigvals)(array))
    )


def shifted(A: Matrix, value: Scalar) -> Matrix:
    """A - value I. With a numeric value, roots in A become numeric too."""
    if value.has(Float):
        A = Matrix([e if e.is_Rational else e.evalf(polynomials.DIGITS) for e in row] for row in A)
    return Matrix((*row[:i], settled(row[i] - value), *row[i + 1 :]) for i, row in enumerate(A))


def eigenspace_reduction(A: Matrix, value: Scalar) -> Reduction:
    """The row reduction of A - value I."""
    return row_reduce(shifted(A, value), noise(Matrix([*A, [value] * len(A)])))


def eigenspace(A: Matrix, value: Scalar) -> Vectors:
    """A basis, in whole numbers where it can be. It is empty if the value is no eigenvalue."""
    return eigenspace_reduction(A, value).null_space


def stretch(v: Vector, image: Vector) -> Scalar | Undefined:
    """The λ with image = λv, if there is exactly one."""
    return solution[0] if (solution := solve(Matrix([v]).T, image)) is not UNDEFINED else UNDEFINED
