"""Hidden inputs for least squares. All are well conditioned, so any sound method passes."""

from collections.abc import Iterator

import numpy as np

from exercises.bank.code._inputs import Array, _each, _entries, _until
from exercises.code import Inputs, Rng

_SHAPES = ((2, 2), (3, 2), (3, 3), (4, 2), (4, 3), (6, 4), (12, 5), (30, 3))
_WORST_CONDITION = 20


def _system(rng: Rng, shape: tuple[int, int], whole: bool) -> tuple[Array, Array]:
    return _entries(rng, whole, *shape), _entries(rng, whole, shape[0])


def _triangular(rng: Rng, size: int, whole: bool) -> tuple[Array, Array]:
    R, b = _system(rng, (size, size), whole)
    return np.triu(R), b


def _is_well_conditioned(A: Array, b: Array) -> bool:
    return bool(np.linalg.cond(A) < _WORST_CONDITION)


def tall_systems(rng: Rng) -> Inputs:
    yield [[3.0], [-4.0]], [1.0, 2.0]  # one column
    yield [[1, 0], [1, 1], [1, 2]], [1, 3, 5]  # an exact fit
    yield [[0.0, 2.0], [0.0, 1.0], [3.0, 1.0]], [1.0, 0.0, 2.0]  # the top square is singular
    for shape, whole in _each(_SHAPES):
        yield _until(_is_well_conditioned, _system, rng, shape, whole)


def tall_matrices(rng: Rng) -> Iterator[tuple[Array]]:
    return ((A,) for A, _ in tall_systems(rng))


def triangular_systems(rng: Rng) -> Inputs:
    yield [[-4.0]], [2.0]
    yield [[2, 0], [0, 4]], [1, 0]
    for size, whole in _each((2, 3, 3, 4, 6)):
        yield _until(_is_well_conditioned, _triangular, rng, size, whole)
