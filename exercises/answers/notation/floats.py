"""Quick floating-point values of a tree, and where they are zero.

These only choose the points at which expressions are compared. The comparison is precise.
"""

import math
import operator
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import islice, pairwise
from typing import TypeAlias

from exercises.answers.notation.tree import Node

Point: TypeAlias = Mapping[str, float]  # the value of each letter
Formula: TypeAlias = Callable[[Point], float]
Curve: TypeAlias = Callable[[float], float]

_CONSTANTS = {"π": math.pi, "e": math.e, "i": math.nan}
_UNARY: dict[str, Curve] = {
    "negative": operator.neg,
    "percent": lambda x: x / 100,
    "degrees": math.radians,
    "abs": abs,
    "sec": lambda x: 1 / math.cos(x),
    "csc": lambda x: 1 / math.sin(x),
    "cot": lambda x: 1 / math.tan(x),
    "coth": lambda x: 1 / math.tanh(x),
}
_MOST_ZEROS = 4  # of each sort, nearest to 0: a sine has no end of them
_STEPS = 60  # of a search


def formula(tree: Node) -> Formula:
    """The tree as a function of its letters, which gives NaN unless every step is real."""
    compiled = _compiled(tree)

    def value(point: Point) -> float:
        try:
            return compiled(point)
        except (ValueError, ArithmeticError):
            return math.nan

    return value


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


def _compiled(node: Node) -> Formula:
    operation = node.operation
    if operation == "name" and node.text not in _CONSTANTS:
        return operator.itemgetter(node.text)
    if not node.operands:
        constant = _CONSTANTS[node.text] if operation == "name" else float(node.text)
        return lambda _: constant
    operands = [_compiled(each) for each in node.operands]
    first, last = operands[0], operands[-1]
    match operation:
        case "sum":
            return lambda point: sum([each(point) for each in operands])
        case "product":
            return lambda point: first(point) * last(point)
        case "quotient":
            return lambda point: first(point) / last(point)
        case "power":
            return lambda point: _power(first(point), last(point))
    function: Curve = _UNARY.get(node.text or operation) or getattr(math, node.text)
    return lambda point: function(first(point))


def _power(base: float, exponent: float) -> float:
    """The real power: a negative base has whole powers, and odd roots."""
    if base < 0:
        for root in (1, 3, 5, 7, 9):
            if abs(exponent * root - (top := round(exponent * root))) < 1e-12:
                return math.pow(-base, exponent) * (-1 if top % 2 else 1)
    return math.pow(base, exponent)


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
