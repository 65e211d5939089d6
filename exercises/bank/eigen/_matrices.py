"""Small whole-number matrices with the eigenvalues that were chosen for them."""

from math import isqrt
from random import Random

from exercises.authoring import Matrix, require
from exercises.bank.drawing import nonzero

MAX_SIZE = 8  # the cofactor expansion doubles with each row; textbooks stop at about 6
_LARGEST = {2: 9, 3: 7}  # entry, by size
_SHEARS = 12

Rows = list[list[int]]


def require_small(A: Matrix) -> None:
    require(len(A) <= MAX_SIZE, f"A may have at most {MAX_SIZE} rows.")


def whole_eigenvalues(rng: Random, size: int) -> list[int]:
    """Distinct, and none of them 0."""
    return rng.sample(
        [*range(-6, 0), *range(1, 10)] if size == 2 else [*range(-4, 0), *range(1, 7)], size
    )


def with_eigenvalues(rng: Random, values: list[int]) -> Matrix | None:
    """A 2 x 2 has one line of eigenvectors for a repeated value, and a 3 x 3 has a plane."""
    if len(values) == 2:
        return _from_block(rng, sum(values), values[0] * values[1], [])
    return disguised(rng, diagonal(values))


def with_conjugates(rng: Random, size: int, *, real: bool) -> Matrix | None:
    """Two eigenvalues are m ± √n or m ± ni, and any third is whole."""
    middle = rng.randint(-3, 4)
    square = rng.choice([2, 3, 5, 6, 7] if real else [-1, -4, -9])
    others = [nonzero(rng, 4) for _ in range(size - 2)]
    return _from_block(rng, 2 * middle, middle**2 - square, others)


def diagonal(values: list[int]) -> Rows:
    return [[value * (i == j) for j in range(len(values))] for i, value in enumerate(values)]


def triangular(rng: Random, values: list[int]) -> Matrix:
    size = len(values)
    upper = Matrix(
        [0] * i + [value] + [nonzero(rng, 7) for _ in range(i + 1, size)]
        for i, value in enumerate(values)
    )
    return upper if rng.random() < 0.5 else upper.T


def _from_block(rng: Random, trace: int, determinant: int, others: list[int]) -> Matrix | None:
    """From a 2 x 2 block with this trace and determinant, and the other eigenvalue if any."""
    a = nonzero(rng, 4 if others else 9)
    d = trace - a
    bc = a * d - determinant
    if bc == 0:
        return None
    b = rng.choice([n for n in range(1, isqrt(abs(bc)) + 1) if bc % n == 0]) * rng.choice([1, -1])
    b, c = rng.sample([b, bc // b], 2)
    if others:
        return disguised(rng, [[a, b, 0], [c, d, 0], [0, 0, *others]])
    return Matrix([[a, b], [c, d]]) if _is_fair([[a, b], [c, d]]) else None


def disguised(rng: Random, rows: Rows) -> Matrix | None:
    """A similar matrix: each shear adds a row to another, and undoes that on the columns."""
    for _ in range(_SHEARS):
        i = rng.randrange(3)
        j, sign = (i + rng.choice([1, 2])) % 3, rng.choice([1, -1])
        sheared = [list(row) for row in rows]
        sheared[i] = [a + sign * b for a, b in zip(rows[i], rows[j], strict=True)]
        for row in sheared:
            row[j] -= sign * row[i]
        if max(abs(entry) for row in sheared for entry in row) <= _LARGEST[3]:
            rows = sheared
        if _is_fair(rows):
            return Matrix(rows)
    return None


def _is_fair(rows: Rows) -> bool:
    """Small, and without the zeros that would spare one student work that others must do."""
    entries = [abs(entry) for row in rows for entry in row]
    return max(entries) <= _LARGEST[len(rows)] and entries.count(0) <= len(rows) - 2
