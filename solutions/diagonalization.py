"""Diagonalizing a square matrix, and its powers."""

from functools import lru_cache, reduce
from itertools import groupby
from operator import matmul
from typing import NamedTuple

import sympy

from solutions import eigen, matrices
from solutions.elimination import Reduction, null_space, settled
from solutions.values import Matrix, Scalar, Vector, Vectors, tidy

N = sympy.Symbol("n")


class Eigenspace(NamedTuple):
    """An eigenvalue, how many times it is a root, and the row reduction of A - λI."""

    value: Scalar
    multiplicity: int
    reduction: Reduction

    @property
    def basis(self) -> Vectors:
        return self.reduction.null_space

    @property
    def is_full(self) -> bool:
        """Whether it has as many independent eigenvectors as its multiplicity."""
        return len(self.reduction.free) == self.multiplicity


class PowerTerm(NamedTuple):
    """The term C(n, order) value^(n - order) matrix, in a formula for Aⁿ."""

    value: Scalar
    order: int
    matrix: Matrix

    def weight(self, n: Scalar = N) -> Scalar:
        """What the matrix is multiplied by. For a number n, the power is left as a power."""
        choose = sympy.prod(n - j for j in range(self.order)) / sympy.factorial(self.order)
        exponent = n - self.order
        return choose * self.value ** (exponent if n == N else sympy.Symbol(str(exponent)))


@lru_cache(maxsize=256)
def eigenspaces(A: Matrix) -> tuple[Eigenspace, ...]:
    """One for each distinct eigenvalue, real or complex, largest first."""
    return tuple(
        Eigenspace(value, len(list(repeats)), eigen.eigenspace_reduction(A, value))
        for value, repeats in groupby(eigen.eigenvalues(A))
    )


def is_diagonalizable(A: Matrix) -> bool:
    """Whether A = PDP⁻¹ for a real P and a real diagonal D."""
    return all(each.value.is_real and each.is_full for each in eigenspaces(A))


def diagonal_matrix(entries: Vector) -> Matrix:
    size = len(entries)
    return Matrix([entry if i == j else 0 for j in range(size)] for i, entry in enumerate(entries))


def eigenvector_matrix(A: Matrix, values: Vector) -> Matrix:
    """Independent eigenvectors as columns, for these eigenvalues in this order."""
    unused = {each.value: list(each.basis) for each in eigenspaces(A)}
    return Matrix([unused[value].pop(0) for value in values]).T


def squarings(A: Matrix, k: int) -> dict[int, Matrix]:
    """A, A², A⁴ and so on, as far as the power k, by their exponents."""
    found = {1: A}
    while 2 * (last := max(found)) <= k:
        found[2 * last] = found[last] @ found[last]
    return found


def power(A: Matrix, k: int) -> Matrix:
    """A to a whole power that is not negative."""
    factors = [each for exponent, each in squarings(A, k).items() if exponent & k]
    return reduce(matmul, factors) if factors else Matrix.identity(len(A))


def generalized_basis(A: Matrix, space: Eigenspace) -> Vectors:
    """A basis of the vectors that some power of A - λI sends to 0."""
    if space.is_full:
        return space.basis
    return null_space(power(eigen.shifted(A, space.value), space.multiplicity))


def power_terms(A: Matrix) -> list[PowerTerm]:
    """The terms that add up to Aⁿ, for each n from `first_power`. The eigenvalues must be exact."""
    bases = [generalized_basis(A, space) for space in eigenspaces(A)]
    inverse = matrices.inverse(Matrix([vector for basis in bases for vector in basis]).T)
    assert isinstance(inverse, Matrix)
    rows, terms = iter(inverse), []
    for space, basis in zip(eigenspaces(A), bases, strict=True):
        matrix = basis.T @ Matrix([next(rows) for _ in basis])
        for order in range(space.multiplicity):
            if space.value != 0 and not matrix.is_zero:
                terms.append(PowerTerm(space.value, order, matrix))
            if order + 1 < space.multiplicity:
                matrix = Matrix(map(settled, row) for row in eigen.shifted(A, space.value) @ matrix)
    return terms


def first_power(A: Matrix) -> int:
    """The least n, from 1, at which the eigenvalue 0 has left no trace in Aⁿ."""
    count, n = eigen.eigenvalues(A).count(0), 1
    while count > 1 and len(null_space(power(A, n))) < count:
        n += 1
    return n


def power_formula(terms: list[PowerTerm], size: int, n: Scalar = N) -> Matrix:
    """The sum of the terms, with a formula in n for each entry."""
    weights = [term.weight(n) for term in terms]

    def entry(i: int, j: int) -> Scalar:
        return sympy.Add(*(t.matrix[i][j] * w for t, w in zip(terms, weights, strict=True)))

    return Matrix([entry(i, j) for j in range(size)] for i in range(size))


def powers_of(values: Vector, k: int | Scalar) -> Vector:
    """Each value to the power k, which may be the letter n."""
    if k == N:
        return Vector(value**N if value != 0 else 0 for value in values)
    return Vector(tidy(value**k) for value in values)
