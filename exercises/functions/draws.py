"""Random draws"""

from collections.abc import Callable, Sequence
from math import gcd, isqrt
from random import Random
from typing import Any, TypeVar

from exercises.bank import drawing
from exercises.functions.checks import require_size
from exercises.functions.matrix import diagonal_matrix
from exercises.givens import require
from solutions import bases, matrices
from solutions.elimination import without_fractions
from solutions.values import Matrix, Scalar, Vector, scalar

_T = TypeVar("_T")
_TRIES = 12  # for a tidy matrix, before the tidiest so far is taken
_TIDY = 9  # the largest entry of a tidy matrix


def random_integer(rng: Random, low: int, high: int) -> Scalar:
    """A whole number from `low` to `high`, both included."""
    require(low <= high, "give the lower end first.")
    return scalar(rng.randint(low, high))


def random_nonzero(rng: Random, bound: int = 5) -> Scalar:
    """A whole number from −`bound` to `bound`, but not 0."""
    return random_vector(rng, 1, bound)[0]


def random_choice(rng: Random, options: Sequence[_T]) -> _T:
    """One of a list of numbers, vectors, matrices or words."""
    require(options, "there is nothing to choose from.")
    return rng.choice(options)


def random_sample(rng: Random, options: Vector, count: int) -> Vector:
    """So many of these numbers, none twice, as in `random_sample(range(-3, 4), 2)`."""
    require(1 <= count <= len(options), f"the count must be from 1 to {len(options)}.")
    return Vector(rng.sample(options, count))


def random_vector(rng: Random, size: int, bound: int = 5) -> Vector:
    """Whole entries from −`bound` to `bound`, none of them 0."""
    return random_matrix(rng, 1, size, bound)[0]


def random_matrix(rng: Random, rows: int, columns: int, bound: int = 5) -> Matrix:
    """Whole entries from −`bound` to `bound`, none of them 0."""
    require_size(rows, columns)
    require(bound >= 1, "the bound must be at least 1.")
    return drawing.random_matrix(rng, rows, columns, bound)


def random_whole_length(rng: Random, size: int) -> Vector:
    """A vector of whole entries, none of them 0, whose length is a whole number too."""
    require_size(size)
    bound = 15 if size == 2 else 8
    while True:
        entries = [drawing.nonzero(rng, bound) for _ in range(size)]
        if isqrt(square := sum(entry * entry for entry in entries)) ** 2 == square:
            return Vector(entries)


def random_symmetric(rng: Random, size: int, bound: int = 5) -> Matrix:
    """A symmetric matrix of whole entries, none of them 0."""
    A = random_matrix(rng, size, size, bound)
    return Matrix([A[min(i, j)][max(i, j)] for j in range(size)] for i in range(size))


def random_triangular(rng: Random, size: int, bound: int = 5) -> Matrix:
    """An upper triangular matrix, with no 0 on or above the diagonal."""
    A = random_matrix(rng, size, size, bound)
    return Matrix([A[i][j] * (i <= j) for j in range(size)] for i in range(size))


def random_invertible(rng: Random, size: int, bound: int = 3) -> Matrix:
    """Small whole entries, and a determinant from −`bound` to `bound` that is not 0.

    With a bound of 1, the inverse has whole entries too.
    """
    scales = diagonal_matrix(Vector([*[1] * (size - 1), random_nonzero(rng, bound)]))
    return _tidiest(lambda: _product(rng, size, size, scales))


def random_of_rank(rng: Random, rows: int, columns: int, rank: int) -> Matrix:
    """Small whole entries and this rank. The reduced form has whole entries, and pivots first."""
    require_size(rows, columns)
    require(1 <= rank <= min(rows, columns), f"the rank must be from 1 to {min(rows, columns)}.")
    return _tidiest(lambda: _product(rng, rows, columns, Matrix.identity(rank)))


def random_with_eigenvalues(rng: Random, values: Vector) -> Matrix:
    """A diagonalizable matrix with these eigenvalues, and small whole eigenvectors."""
    D = diagonal_matrix(values)

    def similar() -> Matrix:
        P = _product(rng, len(D), len(D), Matrix.identity(len(D)))
        return Matrix(P @ D @ matrices.adjugate(P) / matrices.determinant(P))

    return _tidiest(similar)


def random_orthogonal_columns(rng: Random, rows: int, columns: int) -> Matrix:
    """Small whole entries, in columns that are orthogonal and not zero."""
    require(columns <= rows, "there cannot be more orthogonal columns than rows.")

    def orthogonalized() -> Matrix:
        stages = bases.gram_schmidt_stages(random_of_rank(rng, columns, rows, columns))
        return Matrix(_reduced(without_fractions(stage.remainder)) for stage in stages).T

    return _tidiest(orthogonalized)


def random_orthogonal(rng: Random, size: int) -> Matrix:
    """An orthogonal matrix of fractions that have one small denominator."""
    require_size(size, size)
    v = random_vector(rng, size, 2)
    while size == 2 and abs(v[0]) == abs(v[1]):  # that would only exchange the axes
        v = random_vector(rng, size, 4)
    mirror = Matrix.identity(size) - Matrix(v * entry for entry in v) * (2 / (v @ v))
    return Matrix(row * rng.choice((-1, 1)) for row in rng.sample(mirror, size))


def _product(rng: Random, rows: int, columns: int, middle: Matrix) -> Matrix:
    """L times `middle` times U, with its rows shuffled. L and U have 1 or -1 on the diagonal."""

    def upper(width: int) -> Matrix:
        return Matrix(
            [0 if j < i else drawing.nonzero(rng, 1 if i == j else bound) for j in range(width)]
            for i in range(len(middle))
        )

    bound = 3 if len(middle) < 3 else 2
    return Matrix(rng.sample(upper(rows).T @ middle @ upper(columns), rows))


def _tidiest(draw: Callable[[], Matrix]) -> Matrix:
    """The first draw with small entries and few zeros, or else the nearest to that."""
    tried: list[tuple[Any, Matrix]] = []
    for _ in range(_TRIES):
        entries = (A := draw()).entries
        spare_zeros = max(0, entries.count(0) - len(entries) // 5)
        if not (excess := max(0, max(map(_size, entries)) - _TIDY) + _TIDY * spare_zeros):
            return A
        tried.append((excess, A))
    return min(tried, key=lambda each: each[0])[1]


def _size(entry: Scalar) -> float:
    return abs(entry.p / entry.q if entry.is_Rational else complex(entry))


def _reduced(x: Vector) -> Vector:
    return x / gcd(*map(int, x))
