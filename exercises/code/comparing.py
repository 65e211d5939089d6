"""Comparing a function's result with the true one, for each kind of answer.

A kind accepts what it accepts when typed, but with a tighter tolerance.
"""

from collections.abc import Callable
from typing import Any

import numpy as np

# Of the largest true entry, or of 1. Single precision or an iteration passes; n - 1 for n does not.
TOLERANCE = 1e-4

Array = np.ndarray[Any, Any]
Comparison = Callable[[Array, Array], str]  # what is off, or nothing


def _close(got: Array, true: Array) -> bool:
    return bool(np.abs(got - true).max(initial=0) <= TOLERANCE * np.abs(true).max(initial=1))


def described(shape: tuple[int, ...]) -> str:
    """An array's shape in words."""
    if len(shape) < 2:
        return f"a vector of length {shape[0]}" if shape else "one number"
    return f"a {' × '.join(map(str, shape))} array"


def _misshapen(got: Array, true: Array) -> str:
    return f"It should be {described(true.shape)}, not {described(got.shape)}."


def _flat(same: Callable[[Array, Array], bool], complaint: str) -> Comparison:
    """A comparison for which a row, a column and a list are the same vector."""

    def compare(got: Array, true: Array) -> str:
        if got.squeeze().shape != true.squeeze().shape:
            return _misshapen(got, true)
        return "" if same(got.ravel(), true.ravel()) else complaint

    return compare


def _matrix(got: Array, true: Array) -> str:
    if np.atleast_2d(got).shape != np.atleast_2d(true).shape:
        return _misshapen(got, true)
    return "" if _close(got, true) else "Some entries are wrong."


def _either_sign(got: Array, true: Array) -> bool:
    return _close(got, true) or _close(-got, true)


def _parallel(got: Array, true: Array) -> bool:
    sizes = np.abs(got).max(initial=0), np.abs(true).max(initial=0)
    return all(sizes) and _either_sign(got / sizes[0], true / sizes[1])


def _axis(got: Array, true: Array) -> str:
    fault = _flat(_either_sign, "It points the wrong way.")(got, true)
    if fault and not _direction(got, true):
        return "It points the right way, but its length is not 1."
    return fault


def _span(got: Array, true: Array) -> str:
    got, true = np.atleast_2d(got), np.atleast_2d(true)
    if got.size == true.size == 0:
        return ""
    if got.shape != true.shape:
        return _misshapen(got, true)
    sizes = np.abs(got).max(axis=1, keepdims=True)
    if not sizes.all() or np.linalg.matrix_rank(got / sizes, tol=1e-8) < len(got):
        return "Its rows are dependent."
    ours, theirs = np.linalg.qr(true.T).Q, np.linalg.qr((got / sizes).T).Q
    return "" if _close(theirs @ theirs.T, ours @ ours.T) else "Its rows span another subspace."


def _same_groups(got: Array, true: Array) -> bool:
    """Whether two lists of labels, one for each point, make the same groups."""
    return len(set(got)) == len(set(true)) == len(set(zip(got, true, strict=True)))


_number = _flat(_close, "The value is wrong.")
_direction = _flat(_parallel, "It points the wrong way.")

COMPARISONS: dict[str, Comparison] = {
    "number": _number,
    "angle": _number,
    "truth": _number,
    "vector": _flat(_close, "Some entries are wrong."),
    "matrix": _matrix,
    "multiset": _flat(lambda got, true: _close(np.sort(got), np.sort(true)), "Some are wrong."),
    "direction": _direction,
    "axis": _axis,
    "span": _span,
    "partition": _flat(_same_groups, "The groups are wrong."),
}
