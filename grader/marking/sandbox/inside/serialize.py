"""Arguments and results as plain JSON data."""

import math
from collections.abc import Iterable, Iterator, Mapping
from itertools import islice
from numbers import Number
from typing import Any

import numpy as np

_MOST = 20_000  # numbers in one result
DEEPEST = 5  # lists within lists


class NotSerializable(Exception):
    """A result is not numbers, or is too large. The message completes "It returned …"."""


def encode_argument(argument: Any) -> Any:
    """An argument as JSON data, from which an array comes back with its type and shape."""
    if isinstance(argument, np.ndarray):
        return {"array": argument.tolist(), "dtype": argument.dtype.name, "shape": argument.shape}
    return {"value": serialized(argument)}


def decode_argument(data: Mapping[str, Any]) -> Any:
    """The argument that `encode_argument` was given."""
    if "array" in data:
        return np.array(data["array"], data["dtype"]).reshape(data["shape"])
    return data["value"]


def serialized(result: Any) -> Any:
    """A result as nested lists of numbers. A number that JSON lacks becomes text."""
    return _serialized(result, iter(range(_MOST)), DEEPEST)


def _serialized(value: Any, room: Iterator[int], depth: int) -> Any:
    size, axes = (value.size, value.ndim) if isinstance(value, np.ndarray) else (0, 0)
    if next(islice(room, size, None), None) is None or depth < axes:
        raise NotSerializable("far more than was asked for")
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
        return [_serialized(each, room, depth - 1) for each in value]
    raise NotSerializable(f"a {type(value).__name__[:50]}, not numbers")
