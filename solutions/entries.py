"""The numbers inside a value of any type, taken out in order and put back."""

from collections.abc import Iterable, Iterator
from typing import Any

import sympy

from solutions.values import Shape


def entries_of(value: Any) -> list[Any]:
    """The value's numbers, row after row. Words, shapes and formulas in letters have none."""
    if isinstance(value, tuple | dict) and not isinstance(value, Shape):
        items = value.values() if isinstance(value, dict) else value
        return [entry for item in items for entry in entries_of(item)]
    return [value] if _is_number(value) else []


def with_entries(value: Any, entries: Iterable[Any]) -> Any:
    """A value of the same type and shape that has these numbers, as many as it had."""
    return _refilled(value, iter(entries))


def _refilled(value: Any, entries: Iterator[Any]) -> Any:
    if isinstance(value, dict):
        return {name: _refilled(item, entries) for name, item in value.items()}
    if isinstance(value, tuple) and not isinstance(value, Shape):
        return type(value)([_refilled(item, entries) for item in value])
    if not _is_number(value):
        return value
    entry = next(entries)
    return int(entry) if type(value) is int else entry


def _is_number(value: Any) -> bool:
    return type(value) is int or (isinstance(value, sympy.Expr) and value.is_number)
