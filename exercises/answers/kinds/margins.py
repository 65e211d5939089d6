"""Equations between typed vectors, such as orthogonality, that need hold only within rounding.

A decimal stands for any number less than one unit of its last required figure away. Other entries
stand for themselves.
"""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from math import floor, log10, sqrt
from operator import mul
from typing import Any, NamedTuple

from exercises.answers.notation.grid import Entry
from exercises.answers.numbers import NOISE, target
from solutions.values import Matrix, Vector

_FLOAT_ERROR = 1e-13  # as a share of a product


class Interval(NamedTuple):
    """The numbers within `margin` of `middle`."""

    middle: float
    margin: float = 0.0

    def meets(self, other: "Interval") -> bool:
        return abs(self.middle - other.middle) <= self.margin + other.margin


ZERO, ONE = Interval(0.0), Interval(1.0)


def typed(entries: Iterable[Entry], digits: int) -> list[Interval]:
    """What each real entry may stand for."""
    return [_interval(entry, digits) for entry in entries]


@lru_cache(maxsize=1024)
def known(values: Vector) -> list[Interval]:
    """Real true values, of which only the numeric ones have a margin."""
    targets = map(target, values)
    return [Interval(float(each.value), float(NOISE) * each.numeric) for each in targets]


def inner(x: Sequence[Interval], y: Sequence[Interval]) -> Interval:
    """An interval that holds every inner product of two vectors in these intervals."""
    middle = margin = 0.0
    for (a, r), (b, s) in zip(x, y, strict=True):
        middle += a * b
        margin += abs(a) * s + abs(b) * r + r * s + _FLOAT_ERROR * abs(a * b)
    return Interval(middle, margin)


def _interval(entry: Entry, digits: int) -> Interval:
    value = float(entry.value)
    if not entry.decimal:
        return Interval(value)
    last = min(1, 10.0 ** (floor(log10(abs(value))) + 1 - digits)) if value else 0
    if abs(value) == 1:  # 1.00 may be 1.008, but not 0.992, whose last figure is further on
        return Interval(value * (1 + 0.45 * last), 0.55 * last)
    return Interval(value, max(float(NOISE), last))


def are_near(
    columns: Sequence[Sequence[Entry]],
    truth: Matrix,
    labels: Sequence[Any],
    digits: int,
    *,
    ordered: bool,
) -> bool:
    """Whether each real column is roughly in the span of the true columns that share a label.

    With `ordered`, that is the label in its own place. A column past the labels has one of its own.
    """
    spans = _spans(truth, tuple(labels))
    if len(columns[0]) != len(truth) or len(columns) > len(spans):
        return False
    outside = (2 * 10.0 ** (1 - digits)) ** 2 + _FLOAT_ERROR  # the share that rounding explains
    for column, own in zip(columns, spans, strict=False):
        x = [float(entry.value) for entry in column]
        inside = (sum(_dot(x, q) ** 2 for q in span) for span in ([own] if ordered else spans))
        if max(inside) < (1 - outside) * _dot(x, x):
            return False
    return True


@lru_cache(maxsize=256)
def _spans(truth: Matrix, labels: tuple[Any, ...]) -> list[list[list[float]]]:
    """For each true column, an orthonormal basis of the span of those that have its label."""
    bases: dict[Any, list[list[float]]] = {}
    spans = []
    for j, column in enumerate(truth.T):
        basis = bases.setdefault(labels[j] if j < len(labels) else (j,), [])
        x = [each.middle for each in known(column)]
        for q in basis:
            share = _dot(x, q)
            x = [a - share * b for a, b in zip(x, q, strict=True)]
        if length := sqrt(_dot(x, x)):
            basis.append([a / length for a in x])
        spans.append(basis)
    return spans


def _dot(x: Sequence[float], y: Sequence[float]) -> float:
    return float(sum(map(mul, x, y)))
