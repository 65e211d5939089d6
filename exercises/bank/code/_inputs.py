"""Hidden inputs. None has a tie, an empty cluster, or eigenvalues that are close to each other.

Entries are short decimals or integers, so that a failing input can be shown and pasted in full.
"""

from collections.abc import Callable, Iterator
from itertools import pairwise
from typing import Any

import numpy as np

from exercises.code import Inputs, Rng
from solutions import numeric

Array = np.ndarray[Any, Any]

_TRIES = 10_000
_MARGIN = 0.01  # between squared distances, or objectives, that a solution must tell apart
_GAP = 0.4  # an eigenvalue that matters is at most this share of the one before it
_LENGTHS = (2, 3, 3, 4, 4, 5, 6, 8, 12, 25)
# points, dimensions, centers
_CLUSTERINGS = ((3, 1, 2), (4, 2, 2), (3, 3, 3), (6, 2, 3), (7, 3, 2), (12, 4, 3), (30, 2, 5))
# samples, features, components
_TABLES = ((3, 2, 1), (4, 2, 2), (3, 3, 1), (4, 3, 2), (3, 5, 2), (6, 3, 3), (8, 4, 2), (20, 5, 3))


def _entries(rng: Rng, whole: bool, *shape: int) -> Array:
    return rng.randint(-9, 10, shape) if whole else np.round(rng.uniform(-9, 9, shape), 2)


def _until(
    fits: Callable[..., Any], draw: Callable[..., tuple[Any, ...]], *settings: Any
) -> tuple[Any, ...]:
    for _ in range(_TRIES):
        if fits(*(drawn := draw(*settings))):
            return drawn
    raise ValueError(f"no input fits {settings[1:]}")


def _each(sizes: tuple[Any, ...]) -> Iterator[tuple[Any, bool]]:
    """In floats, and again in integers."""
    return ((size, whole) for whole in (False, True) for size in sizes)


def vectors(rng: Rng) -> Inputs:
    yield from (([7.0],), ([3.0, 3.0, 3.0],), ([0, 0],), ([1001.0, 1002.0, 1006.0],))
    for n, whole in _each(_LENGTHS):
        yield (_entries(rng, whole, n),)


def _pair(rng: Rng, n: int, whole: bool) -> tuple[Array, Array]:
    return _entries(rng, whole, n), _entries(rng, whole, n)


def pairs(rng: Rng) -> Inputs:
    # The parallel ones lie along an axis, where no rounding can push a cosine beyond 1.
    yield from (([32.0, 0.0], [64.0, 0.0]), ([0, 32, 0], [0, -64, 0]), ([1, 2], [-4, 2]))
    for n, whole in _each(_LENGTHS):
        yield _until(_oblique, _pair, rng, n, whole)


def _oblique(a: Array, b: Array) -> bool:
    return bool(a.any() and b.any()) and abs(numeric.cosine(a, b)) < 0.99


def series(rng: Rng) -> Inputs:
    yield from (([1, 2, 4], [12, 14, 18]), ([1, 2, 4], [9, 8, 6]), ([1, 2, 3], [5, 1, 5]))
    for n, whole in _each(_LENGTHS):
        yield _until(lambda a, b: min(a.std(), b.std()) > 1, _pair, rng, n, whole)


def _untied(points: Array, centers: Array) -> bool:
    distances = np.sort(numeric.squared_distances(points, centers))
    return bool((np.diff(distances[:, :2]) > _MARGIN).all())


def _clustering(rng: Rng, size: tuple[int, int, int], whole: bool) -> tuple[Array, Array]:
    n, d, k = size
    return _entries(rng, whole, n, d), _entries(rng, whole, k, d)


def searches(rng: Rng) -> Inputs:
    yield [1.0, 2.0], [[5.0, 5.0]]
    yield [2, 3], [[2, 4], [9, 9], [2, 3]]  # x is one of the points
    yield [0, 0], [[0, 4], [3, 2], [5, 5]]  # the Manhattan distance disagrees
    yield [0.0, 0.0], [[3.0, 3.0], [0.0, 4.0]]  # and so does the largest difference
    yield [0.0, 0.0], [[9000.0, 5000.0], [-4000.0, 7000.0]]  # all are far away
    for (n, d, _), whole in _each(_CLUSTERINGS):
        x, points = _until(_untied, _clustering, rng, (1, d, n), whole)
        yield x[0], points


def points_and_centers(rng: Rng) -> Inputs:
    yield [[1.0, 2.0], [4.0, 0.0]], [[0.0, 0.0]]
    yield [[1.0, 2.0]], [[9.0, 9.0], [1.0, 2.0], [0.0, 0.0]]
    yield [[0, 0], [1, 5]], [[0, 4], [3, 2]]  # the Manhattan distance disagrees
    for size, whole in _each(_CLUSTERINGS):
        yield _until(_untied, _clustering, rng, size, whole)


def assigned(rng: Rng) -> Inputs:
    """No group is empty, and a point's center need not be its nearest."""
    yield [[1.0, 2.0], [4.0, 0.0]], [0, 0], [[0.0, 1.0]]
    for (n, d, k), whole in _each(_CLUSTERINGS):
        points, centers = _clustering(rng, (n, d, k), whole)
        yield points, rng.permutation(np.arange(n) % k if n < 7 else _uneven(rng, n, k)), centers


def _uneven(rng: Rng, n: int, k: int) -> Array:
    return np.concatenate([np.arange(k), rng.randint(0, k, n - k)])


def groups(rng: Rng) -> Inputs:
    for points, assignment, centers in assigned(rng):
        yield points, assignment, len(centers)


def _clear_rounds(points: Array, centers: Array) -> int:
    """How many rounds k-means takes, or 0 if any of them is a matter of convention."""
    rounds = list(numeric.kmeans_rounds(points, centers))
    objectives = [numeric.objective(points, *each) for each in rounds]
    clear = (
        _untied(points, centers)
        and all(_untied(points, moved) and len(set(group)) == len(moved) for group, moved in rounds)
        and all(before - after > _MARGIN for before, after in pairwise(objectives))
    )
    return len(rounds) if clear else 0


def starts(rng: Rng) -> Inputs:
    yield [[0.0], [2.0], [9.0]], [[1.0], [9.0]]  # already converged
    yield [[0, 0], [3, 2], [0, 5], [4, 2]], [[0, 4], [3, 2]]  # the Manhattan distance disagrees
    for size, whole in _each(_CLUSTERINGS):
        least = 1 if size[0] < 6 else 2
        yield _until(
            lambda *start, n=least: _clear_rounds(*start) >= n, _clustering, rng, size, whole
        )
    yield _until(lambda *start: _clear_rounds(*start) > 11, _lopsided, rng)


def _lopsided(rng: Rng) -> tuple[Array, Array]:
    """All of the centers start at one end of a line of points, so they have far to go."""
    points = np.round(np.arange(36.0)[:, None] * 3 + rng.uniform(-1, 1, (36, 1)), 2)
    return rng.permutation(points), points[:5]


def _table(rng: Rng, size: tuple[int, int, int], whole: bool) -> tuple[Array, int]:
    n, d, r = size
    turn = np.linalg.qr(rng.normal(size=(d, d))).Q
    X = rng.normal(size=(n, d)) * 8 * 0.5 ** np.arange(d) @ turn + rng.uniform(-9, 9, d)
    return (np.round(X).astype(int) if whole else np.round(X, 2)), r


def _distinct(X: Array, r: int) -> bool:
    spread = np.append(numeric.variances(X), 0)
    return bool(spread[r - 1] > 0.2 and (spread[1 : r + 1] < _GAP * spread[:r]).all())


def tables(rng: Rng) -> Inputs:
    yield [[1.0, 7.0], [3.0, 11.0]], 1  # on a line
    yield [[5, 1, 2], [5, 4, 4], [5, 9, 3], [5, 2, 1]], 2  # a feature that never varies
    for size, whole in _each(_TABLES):
        yield _until(_distinct, _table, rng, size, whole)


def samples(rng: Rng) -> Inputs:
    yield from (([[2.0, 5.0]],), ([[1.0], [4.0]],))
    for X, _ in tables(rng):
        yield (X,)
