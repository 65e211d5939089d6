"""Matrices that row reduce with no fractions, and what pinned ones must be."""

from collections.abc import Collection
from itertools import combinations
from math import hypot
from operator import mul
from random import Random

from exercises.authoring import Matrix, require
from exercises.bank.bases._sets import MAX_SIZE, Rows, combined
from exercises.bank.drawing import nonzero
from exercises.drawing import MAX_TRIES

_LARGEST = 9  # entry
_TRIES = 30
_LEAST_VOLUME = 0.03  # with less, the pivot columns could be dependent once they are rounded


def require_small(A: Matrix) -> None:
    require(max(A.shape) <= MAX_SIZE, f"A may have at most {MAX_SIZE} rows and {MAX_SIZE} columns.")


def with_pivots(rng: Random, rows: int, columns: int, pivots: Collection[int]) -> Matrix:
    """A matrix with these pivot columns, counted from 0, and no zeros or parallel rows."""
    # The pivots stay the same from try to try, or those that are easier to draw could be guessed.
    tries = (_attempt(rng, rows, columns, pivots) for _ in range(MAX_TRIES))
    return next(filter(None, tries))


def _attempt(rng: Random, rows: int, columns: int, pivots: Collection[int]) -> Matrix | None:
    # It is LU, with 1 or -1 on the diagonal of L and at the pivots of U. The last pivot is
    # larger, so that there is a row to divide, but that makes no fractions.
    # Only the multipliers of rank 1, which shows anyway, may tell anything about the rank.
    bounds = [2, *[2 if rows < 4 else 1] * (len(pivots) - 1)] if len(pivots) > 1 else [4]
    lower = [
        [0] * j + [rng.choice([1, -1])] + [nonzero(rng, bound) for _ in range(j + 1, rows)]
        for j, bound in enumerate(bounds)
    ]
    made: Rows = []
    basis: Rows = []
    for j in range(columns):
        leads = [-3, -2, 2, 3] if 0 < j == max(pivots) else [-1, 1]
        for _ in range(_TRIES):
            weights = [nonzero(rng, 2 if j in pivots else 3) for _ in basis]
            if j in pivots:
                column = combined([*weights, rng.choice(leads)], lower[: len(basis) + 1])
            else:
                column = combined(weights, basis)
            if all(0 < abs(entry) <= (5 if j in pivots else _LARGEST) for entry in column):
                break
        else:
            return None
        made.append(column)
        basis += [column] * (j in pivots)
    matrix = list(zip(*made, strict=True))
    for one, other in combinations(matrix, 2):
        # With rank 1 all rows are parallel, but they need not be the same.
        if _are_parallel(one, other) if len(pivots) > 1 else abs(one[0]) == abs(other[0]):
            return None
    return Matrix(matrix) if _volume(basis) >= _LEAST_VOLUME else None


def some_pivots(rng: Random, rank: int, columns: int) -> list[int]:
    """The first column, and others at random among so many."""
    return [0, *sorted(rng.sample(range(1, columns), rank - 1))]


def _volume(vectors: Rows) -> float:
    """The volume that independent vectors span at length 1, from 0 if parallel to 1."""
    volume, directions = 1.0, list[list[float]]()
    for vector in vectors:
        rest = [entry / hypot(*vector) for entry in vector]
        for direction in directions:
            share = sum(map(mul, rest, direction))
            rest = [a - share * b for a, b in zip(rest, direction, strict=True)]
        volume *= (length := hypot(*rest))
        directions.append([entry / length for entry in rest])
    return volume


def _are_parallel(one: tuple[int, ...], other: tuple[int, ...]) -> bool:
    return all(a * other[0] == b * one[0] for a, b in zip(one, other, strict=True))
