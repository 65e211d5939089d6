"""Python's own functions, as formulas have them: exact, and within the limits."""

import builtins
from collections.abc import Sequence
from functools import reduce
from typing import Any

import sympy

from exercises.formulas import operators
from exercises.functions.checks import MAX_ENTRIES
from exercises.givens import require
from solutions.values import Scalar, Vector, scalar


def abs(x: Scalar) -> Scalar:
    """The absolute value."""
    return builtins.abs(x)


def len(items: Sequence[Any]) -> Scalar:
    """The number of entries of a vector, or of rows of a matrix."""
    return scalar(builtins.len(items))


def sum(items: Sequence[Any]) -> Any:
    """The sum of some numbers, vectors or matrices."""
    return reduce(operators.add, items) if items else scalar(0)


def min(*numbers: Any) -> Scalar:
    """The least of some numbers, or of a vector's entries."""
    return _sorted(numbers)[0]


def max(*numbers: Any) -> Scalar:
    """The greatest of some numbers, or of a vector's entries."""
    return _sorted(numbers)[-1]


def sorted(x: Vector) -> Vector:
    """The entries, least first."""
    return _sorted(x)


def all(conditions: Sequence[Any]) -> bool:
    """Whether every one holds, as in `all(t > 0 for t in x)`."""
    return builtins.all(conditions)


def any(conditions: Sequence[Any]) -> bool:
    """Whether at least one holds."""
    return builtins.any(conditions)


def range(*ends: int) -> Vector:
    """Whole numbers that stop before the end: `range(3)` is `[0, 1, 2]`, and `range(1, 3)` is
    `[1, 2]`."""
    numbers = builtins.range(*ends)
    require(not numbers[MAX_ENTRIES:], f"a range may have at most {MAX_ENTRIES} numbers.")
    return Vector(numbers)


def zip(*lists: Sequence[Any]) -> Any:
    """The first entries together, then the second ones, and so on."""
    require(builtins.len(set(map(builtins.len, lists))) == 1, "the lists differ in length.")
    return operators.listed([operators.listed([*row]) for row in builtins.zip(*lists, strict=True)])


def _sorted(numbers: Sequence[Any]) -> Vector:
    entries = (
        numbers[0] if builtins.len(numbers) == 1 and isinstance(numbers[0], Vector) else numbers
    )
    are_real = builtins.all(isinstance(each, sympy.Expr) and each.is_real for each in entries)
    require(entries and are_real, "it needs real numbers, or one vector of them.")
    return Vector(builtins.sorted(entries))
