"""The kinds of result that a function may return, and checking a result against them."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from exercises.answers.kind import Kind
from exercises.code.comparing import COMPARISONS, Array, described

_PER_ROW = " per row"


@dataclass(frozen=True)
class Rows:
    """A matrix whose rows are judged one by one: with `kinds.Axis()`, each may have either sign."""

    kind: Kind


Returns = Kind | Rows | tuple[Kind | Rows, ...]


def spec_of(returns: Returns) -> str:
    """The kinds as a starter's example names them: "number", "axis per row", "vector, matrix"."""
    if isinstance(returns, tuple):
        return ", ".join(map(spec_of, returns))
    spec = returns.kind.name + _PER_ROW if isinstance(returns, Rows) else returns.name
    if not is_spec(spec):
        raise TypeError(f"code cannot return the kind {spec}; use {', '.join(COMPARISONS)}")
    return spec


def is_spec(text: str) -> bool:
    """Whether the text names only kinds that code can return."""
    return all(each.removesuffix(_PER_ROW) in COMPARISONS for each in text.split(", "))


def fault(spec: str, got: Any, true: Any) -> str:
    """What is wrong with a result, or an empty text if it is right."""
    if got is None:
        return "It returned None. Is a `return` missing?"
    if len(specs := spec.split(", ")) == 1:
        return _single(spec, got, true)
    if not isinstance(got, list | tuple) or len(got) != len(specs):
        return f"It should return {len(specs)} things."
    for number, each in enumerate(zip(specs, got, true, strict=True), 1):
        if found := _single(*each):
            return f"Result {number} of {len(specs)}: {found}"
    return ""


def is_finite(spec: str, value: Any) -> bool:
    """Whether a value is all finite real numbers, so that a result can be compared with it."""
    several = ", " in spec and isinstance(value, list | tuple)
    return all(numbers(each) is not None for each in (value if several else [value]))


def numbers(value: Any) -> Array | None:
    """The value as an array, if it is a regular one of finite real numbers."""
    try:
        array = np.asarray(value)
    except ValueError:
        return None
    return array.astype(float) if array.dtype.kind in "biuf" and np.isfinite(array).all() else None


def _single(spec: str, result: Any, truth: Any) -> str:
    got, true = numbers(result), np.asarray(truth, dtype=float)
    if got is None:
        return f"It should be {described(true.shape)}, with only finite real numbers."
    compare = COMPARISONS[spec.removesuffix(_PER_ROW)]
    with np.errstate(all="ignore"):
        if not spec.endswith(_PER_ROW):
            return compare(got, true)
        rows, true = np.atleast_2d(got), np.atleast_2d(true)
        if rows.shape != true.shape:
            return COMPARISONS["matrix"](got, true)
        faults = enumerate(map(compare, rows, true))
        return next((f"Row {row}: {found}" for row, found in faults if found), "")
