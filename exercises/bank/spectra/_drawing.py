"""Small whole-number matrices whose eigenvectors or singular vectors are tidy."""

from collections.abc import Callable
from functools import cache
from itertools import chain, product
from math import gcd
from random import Random
from typing import Literal

from exercises.authoring import Matrix
from exercises.bank.bases._sets import Rows, combined, frame
from exercises.bank.drawing import nonzero
from exercises.bank.eigen import _matrices
from exercises.bank.vectors._drawing import dot

Layout = Literal["square", "tall", "wide"]

_DIRECTIONS = [(1, 2), (2, 1), (1, 3), (3, 1), (1, 4), (4, 1), (2, 3), (3, 2), (3, 4), (4, 3)]
_SMALL_FRAMES = [
    [[1, 1, 1], [1, -1, 0], [1, 1, -2]],
    [[1, 2, 2], [2, 1, -2], [2, -2, 1]],
    [[1, 2, 2], [0, 1, -1], [-4, 1, 1]],
]
_LARGEST_SQUARE = 200  # of a drawn singular value


def diagonalizable(rng: Random, size: int, *, repeated: bool = False) -> Matrix:
    """With whole eigenvalues. With `repeated`, one is double."""

    def attempt() -> Matrix | None:
        values = _matrices.whole_eigenvalues(rng, size)
        return _matrices.with_eigenvalues(rng, [values[1], *values[1:]] if repeated else values)

    return _first(attempt)


def not_diagonalizable(rng: Random, size: int) -> Matrix:
    """With a double eigenvalue that has one line of eigenvectors, or with a complex pair."""

    def attempt() -> Matrix | None:
        double, other = _matrices.whole_eigenvalues(rng, size)[:2]
        if size == 3:
            block = [[double, nonzero(rng, 2), 0], [0, double, 0], [0, 0, other]]
            return _matrices.disguised(rng, block)
        if is_complex:
            return _matrices.with_conjugates(rng, size, real=False)
        return _matrices.with_eigenvalues(rng, [double, double])

    is_complex = rng.random() < 0.5
    return _first(attempt)


def orthogonal_rows(rng: Random, size: int) -> Rows:
    """Small whole vectors that are orthogonal to each other, in any order and signs."""
    if size == 2:
        p, q = rng.choice(_DIRECTIONS)
        rows = [[p, q], [-q, p]]
    else:
        rows = rng.choice(_SMALL_FRAMES)
    order, signs = rng.sample(range(size), size), rng.choices([1, -1], k=size)
    return [[signs[j] * row[j] for j in order] for row in rng.sample(rows, size)]


def symmetric(rows: Rows, eigenvalues: list[int]) -> Rows | None:
    """The matrix that has these orthogonal eigenvectors, if its entries are whole."""
    scale = 1
    for row in rows:
        scale *= dot(row, row)
    weights = [value * scale // dot(row, row) for value, row in zip(eigenvalues, rows, strict=True)]
    return _divided(_sum_of_outer_products(weights, rows, rows), scale)


def with_tidy_svd(rng: Random, layout: Layout, *, singular: bool = False) -> Matrix | None:
    """One with a side of 2, and two different singular values whose squares are whole."""
    v, w = (tuple(row) for row in orthogonal_rows(rng, 2))
    height = 2 if layout == "square" else 3
    if singular:
        rows = [combined([nonzero(rng, 3)], [list(v)]) for _ in range(height)]
    else:
        # Av and Aw are orthogonal if the rows' products (row · v)(row · w) add up to 0.
        by_product = _rows_by_product(v, w, 9 if height == 2 else 6)
        products = rng.choices(list(by_product), k=height - 1)
        if 0 in products or -sum(products) not in by_product or not sum(products):
            return None
        rows = [rng.choice(by_product[each]) for each in (*products, -sum(products))]
    squares = [sum(dot(row, each) ** 2 for row in rows) // dot(v, v) for each in (v, w)]
    if squares[0] == squares[1] or max(squares) > _LARGEST_SQUARE or (0 in squares) != singular:
        return None
    A = Matrix(rows)
    return None if A == A.T else A.T if layout == "wide" else A


def with_whole_svd(rng: Random) -> Matrix | None:
    """A 3 x 3 matrix with three different whole singular values, and thirds in U and V."""
    (left, length), (right, _) = frame(rng, 3, 3), frame(rng, 3, 3)
    values = [length * each for each in rng.sample(range(1, 11), 3)]
    rows = _divided(_sum_of_outer_products(values, left, right), length**2)
    return Matrix(rows) if rows and all(chain(*rows)) else None


def _first(attempt: Callable[[], Matrix | None]) -> Matrix:
    """The first success. Trying here keeps the share of each case as it was chosen."""
    while (A := attempt()) is None:
        pass
    return A


def _sum_of_outer_products(weights: list[int], left: Rows, right: Rows) -> Rows:
    scaled = [combined([weight], [row]) for weight, row in zip(weights, right, strict=True)]
    return [combined(column, scaled) for column in zip(*left, strict=True)]


def _divided(rows: Rows, divisor: int) -> Rows | None:
    if gcd(*chain(*rows)) % divisor:
        return None
    return [[entry // divisor for entry in row] for row in rows]


@cache
def _rows_by_product(v: tuple[int, ...], w: tuple[int, ...], bound: int) -> dict[int, Rows]:
    found: dict[int, Rows] = {}
    for row in product(range(-bound, bound + 1), repeat=2):
        if all(row):
            found.setdefault(dot(row, v) * dot(row, w), []).append(list(row))
    return found
