"""What the decimals in an earlier answer may stand for."""

from math import floor, log10
from typing import Any

from exercises.answers.numbers import target
from solutions.entries import entries_of
from solutions.values import Scalar

_NOISE = 1e-9
_MOST_PLACES = 15


def number(entry: Scalar | int) -> complex:
    """The entry in floating point."""
    return complex(entry if isinstance(entry, int) else target(entry).value)


def numbers(value: Any) -> list[complex]:
    """The value's entries in floating point, row after row."""
    return [number(entry) for entry in entries_of(value)]


def last_figure(entry: complex, digits: int) -> float:
    """One unit of the last significant figure that the rule for numbers looks at."""
    return min(1, 10.0 ** (floor(log10(abs(entry))) + 1 - digits)) if entry else 0


def tolerances(value: Any, digits: int, *, rounded: bool) -> list[float]:
    """For each typed entry, how far away the number that it stands for may be."""
    entries = entries_of(value)
    if not rounded:
        return [_NOISE] * len(entries)
    return [max(_NOISE, last_figure(number(e), digits), _last_place(e) / 2) for e in entries]


def _last_place(entry: Scalar | int) -> float:
    """One unit of a decimal's last place, or 0 for any other number."""
    if isinstance(entry, int) or not entry.is_Rational or entry.is_Integer:
        return 0
    return next((0.1**places for places in range(_MOST_PLACES) if 10**places % entry.q == 0), 0)
