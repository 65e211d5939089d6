"""Finding the zeros of a function of one number, in floating point."""

import math
from collections.abc import Callable, Iterator, Sequence
from itertools import islice, pairwise
from typing import TypeAlias

Curve: TypeAlias = Callable[[float], float]

_MOST_ZEROS = 4  # of each sort, nearest to 0: a sine has no end of them
_STEPS = 60  # of a search


def zeros(curve: Curve, grid: Sequence[float]) -> tuple[list[float], list[float]]:
    """Where the curve changes sign or touches 0, and where it only comes closest to 0.

    The search starts from an ascending grid.
    """
    samples = [(x, y) for x in grid if (y := curve(x))]
    touches, misses = [], []
    for low, high, height in islice(sorted(_dips(samples), key=_nearness), _MOST_ZEROS):
        x = _lowest(curve, low, high, math.copysign(1, height))
        if (y := curve(x)) * height < 0:  # it crosses twice between two samples
            samples.append((x, y))
        elif abs(y) <= 1e-9 * abs(height):
            touches.append(x)
        else:
            misses.append(x)
    crossings = [(a, b) for (a, y), (b, z) in pairwise(sorted(samples)) if y < 0 < z or z < 0 < y]
    nearest = sorted(crossings, key=_nearness)[:_MOST_ZEROS]
    return touches + [_crossing(curve, low, high) for low, high in nearest], misses


def _nearness(interval: tuple[float, ...]) -> float:
    return abs(interval[0] + interval[1])


def _dips(samples: list[tuple[float, float]]) -> Iterator[tuple[float, float, float]]:
    """The ends of each interval in which the curve turns back from 0, and its height there."""
    for (low, a), (_, b), (high, c) in zip(samples, samples[1:], samples[2:], strict=False):
        if (0 < b < a and b <= c) or (a < b < 0 and c <= b):
            yield low, high, max(a, c, key=abs)


def _lowest(curve: Curve, low: float, high: float, sign: float) -> float:
    for _ in range(_STEPS // 2):
        left, right = 0.51 * low + 0.49 * high, 0.49 * low + 0.51 * high
        low, high = (low, right) if sign * curve(left) < sign * curve(right) else (left, high)
    return (low + high) / 2


def _crossing(curve: Curve, low: float, high: float) -> float:
    rising = curve(low) < 0
    for _ in range(_STEPS):
        middle = (low + high) / 2
        if not (height := curve(middle)):
            break
        low, high = (middle, high) if (height < 0) == rising else (low, middle)
    return middle
