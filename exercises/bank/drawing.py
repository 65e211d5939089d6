"""Small random numbers, vectors and matrices, for exercises to draw from."""

from random import Random

from solutions.values import Matrix, Vector


def nonzero(rng: Random, bound: int) -> int:
    """From -bound to bound. Zeros would make one student's problem less work than another's."""
    number = rng.randrange(-bound, bound)
    return number + 1 if number >= 0 else number


def random_vector(rng: Random, size: int, bound: int = 5) -> Vector:
    return Vector([nonzero(rng, bound) for _ in range(size)])


def random_matrix(rng: Random, rows: int, columns: int, bound: int = 5) -> Matrix:
    return Matrix([random_vector(rng, columns, bound) for _ in range(rows)])
