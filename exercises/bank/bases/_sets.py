"""Sets of vectors to draw from, and what pinned ones must be."""

from collections.abc import Sequence
from functools import cache
from itertools import chain, combinations_with_replacement
from math import gcd
from random import Random

from exercises.authoring import Vectors, require
from exercises.bank.drawing import nonzero
from exercises.bank.vectors._checks import require_real
from exercises.bank.vectors._drawing import dot

MAX_SIZE = 10  # vectors, and entries in each; more is no work for a pencil
_LONGEST = {2: 25, 3: 11, 4: 7}  # of a frame's vectors, by size
_TRIES = 30

Rows = list[list[int]]


def require_small(vectors: Vectors) -> None:
    require(
        max(vectors.shape) <= MAX_SIZE,
        f"give at most {MAX_SIZE} vectors, with at most {MAX_SIZE} entries each.",
    )


def require_small_and_real(vectors: Vectors) -> None:
    require_small(vectors)
    require_real(*vectors)


def combined(weights: Sequence[int], rows: Rows) -> list[int]:
    return [dot(weights, column) for column in zip(*rows, strict=True)]


def echelon_friendly(rng: Random, size: int) -> Rows:
    """A small basis that row reduces, as a matrix's columns, with no fractions."""
    # The matrix is LU, with 1 or -1 down both diagonals. A column of it is drawn until it fits.
    lower = [
        [0] * j + [rng.choice([1, -1])] + [nonzero(rng, 2) for _ in range(j + 1, size)]
        for j in range(size)
    ]
    vectors = []
    for j in range(size):
        for _ in range(_TRIES):
            weights = [nonzero(rng, 3) for _ in range(j)] + [rng.choice([1, -1])]
            vector = combined(weights, lower[: j + 1])
            if all(0 < abs(entry) <= 5 for entry in vector):
                break
        vectors.append(vector)
    return vectors


def frame(rng: Random, size: int, longest: int | None = None) -> tuple[Rows, int]:
    """Orthogonal vectors of nonzero whole numbers, and the whole length that they share."""
    reflections = _reflections(size, longest or _LONGEST[size])
    rows, length = rng.choice(reflections)
    order, signs = rng.sample(range(size), size), rng.choices([1, -1], k=size)
    shuffled = zip(rng.sample(rows, size), rng.choices([1, -1], k=size), strict=True)
    return [[sign * signs[j] * row[j] for j in order] for row, sign in shuffled], length


@cache
def _reflections(size: int, longest: int) -> list[tuple[Rows, int]]:
    """The reflection across the plane at right angles to u is I - 2uuᵀ/uᵀu, and is orthogonal."""
    found = {}
    for u in combinations_with_replacement(range(1, 5), size):
        square = dot(u, u)
        rows = [[square * (i == j) - 2 * a * b for j, b in enumerate(u)] for i, a in enumerate(u)]
        common = gcd(*chain(*rows))
        if all(chain(*rows)) and square <= longest * common:
            found[square // common] = [[entry // common for entry in row] for row in rows]
    return [(rows, length) for length, rows in found.items()]
