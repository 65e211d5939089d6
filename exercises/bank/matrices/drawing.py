"""Matrices for the exercises that ask where an entry is."""

from random import Random

from solutions.values import Matrix


def distinct_matrix(rng: Random, side: int, other: int) -> Matrix:
    """Either way up. No entry is repeated, so looking in the wrong place never pays."""
    rows, columns = rng.sample([side, other], 2)
    entries = iter(rng.sample(range(-9, 13), rows * columns))
    return Matrix([next(entries) for _ in range(columns)] for _ in range(rows))
