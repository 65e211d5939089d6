"""Whether a value could be a part's answer on its face, going by the answers of other draws."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from math import isclose, pi
from typing import Any, NamedTuple, TypeAlias

from solutions.entries import entries_of
from solutions.values import UNDEFINED, Matrix

Rows: TypeAlias = list[list[complex]]

_ROOM = 3  # times the largest true entry: a larger one is out of scale


class _Face(NamedTuple):
    shape: tuple[int, ...]
    size: float  # of its largest entry
    traits: frozenset[int]  # their places in _TRAITS


def _every(holds: Callable[[complex], bool]) -> Callable[[Rows], bool]:
    return lambda rows: all(holds(entry) for row in rows for entry in row)


def _at_most(most: float) -> Callable[[Rows], bool]:
    return _every(lambda entry: abs(entry) <= most)


def _are_ones(numbers: Sequence[complex]) -> bool:
    return all(isclose(abs(number), 1, rel_tol=1e-6) for number in numbers)


# What a student may know of an answer beforehand: of a share, a length, a Gram matrix and so on.
_TRAITS: list[Callable[[Rows], bool]] = [
    _every(lambda entry: not entry.imag),
    _every(lambda entry: entry.real >= 0),
    _every(lambda entry: entry.real >= 1),
    *map(_at_most, (1, pi, 100, 180)),
    lambda rows: _are_ones([sum(abs(entry) ** 2 for entry in row) for row in rows]),
    lambda rows: _are_ones([sum(row) for row in rows]),
    lambda rows: _are_ones([1 + sum(row) for row in rows]),
    lambda rows: rows == [list(column) for column in zip(*rows, strict=False)],
    lambda rows: not any(any(row[:i]) for i, row in enumerate(rows)),
    lambda rows: not any(any(row[i + 1 :]) for i, row in enumerate(rows)),
    lambda rows: any(map(any, rows)),
]


def plausibility(truth: Any, sample: Sequence[Any]) -> Callable[[Any], bool]:
    """A test of whether a value has the shape, the scale and each trait that all true ones have."""
    drawn = [_face(each) for each in sample if each is not UNDEFINED]
    own = [_face(truth)] if sample and truth is not UNDEFINED else []
    if not (faces := drawn + own):
        return lambda value: True
    shared = frozenset.intersection(*(each.traits for each in faces))
    shapes = {each.shape for each in drawn}
    if own and own[0].shape not in shapes:  # it was pinned at another size
        shapes = {own[0].shape}
    largest = _ROOM * max(each.size for each in faces)

    def is_plausible(value: Any) -> bool:
        shape, size, traits = _face(value)
        return shape in shapes and size <= largest and traits >= shared

    return is_plausible


@lru_cache(maxsize=4096, typed=True)
def _face(value: Any) -> _Face:
    rows = [numbers_in(row) for row in (value if isinstance(value, Matrix) else [value])]
    size = max((abs(entry) for row in rows for entry in row), default=0.0)
    traits = frozenset(number for number, holds in enumerate(_TRAITS) if holds(rows))
    return _Face((isinstance(value, tuple), *map(len, rows)), size, traits)


def numbers_in(value: Any) -> list[complex]:
    """The value's entries, as Python numbers."""
    return [
        complex(entry.p / entry.q) if getattr(entry, "is_Rational", False) else _evaluated(entry)
        for entry in entries_of(value)
    ]


@lru_cache(maxsize=4096)
def _evaluated(entry: Any) -> complex:
    return complex(entry)
