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


def distinct_matrix(rng: Random, side: int, other: int) -> Matrix:
    """Either way up. No entry is repeated, so looking in the wrong place never pays."""
    rows, columns = rng.sample([side, other], 2)
    entries = iter(rng.sample(range(-9, 13), rows * columns))
    return Matrix([next(entries) for _ in range(columns)] for _ in range(rows))
