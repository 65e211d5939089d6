"""Arguments and results as plain JSON data."""

import math
from collections.abc import Iterable, Iterator, Mapping
from itertools import islice
from numbers import Number
from typing import Any

import numpy as np

_MOST = 20_000  # numbers in one result
DEEPEST = 5  # lists within lists


class NotPlain(Exception):
    """The message completes "It returned …"."""


def packed(argument: Any) -> Any:
    if isinstance(argument, np.ndarray):
        return {"array": argument.tolist(), "dtype": argument.dtype.name, "shape": argument.shape}
    return {"value": plain(argument)}


def unpacked(data: Mapping[str, Any]) -> Any:
    if "array" in data:
        return np.array(data["array"], data["dtype"]).reshape(data["shape"])
    return data["value"]


def plain(result: Any) -> Any:
    """Nested lists of numbers, whatever held them. Those that JSON lacks become text."""
    return _plain(result, iter(range(_MOST)), DEEPEST)


def _plain(value: Any, room: Iterator[int], depth: int) -> Any:
    size, axes = (value.size, value.ndim) if isinstance(value, np.ndarray) else (0, 0)
    if next(islice(room, size, None), None) is None or depth < axes:
        raise NotPlain("far more than was asked for")
    if isinstance(value, np.ndarray | np.generic):
        if value.dtype.char in "?ilqfd" and np.isfinite(value).all():
            return value.tolist()
        value = (value.astype(complex) if value.dtype.kind in "fc" else value).tolist()
    if value is None or isinstance(value, bool):
        return value
    if isinstance(value, int) and value.bit_length() < 64:
        return value
    if isinstance(value, str):
        return value[:200]
    if isinstance(value, Number):
        number = complex(value)  # type: ignore[call-overload]
        if abs(number.imag) > 1e-9:  # np.linalg.eig may give a real result a complex type
            return str(number)
        return number.real if math.isfinite(number.real) else str(number.real)
    if isinstance(value, Iterable) and not isinstance(value, Mapping):
        return [_plain(each, room, depth - 1) for each in value]
    raise NotPlain(f"a {type(value).__name__[:50]}, not numbers")
