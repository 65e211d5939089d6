"""What every data exercise requires, so that each right method comes to the same answer."""

import numpy as np
from numpy.typing import ArrayLike

from exercises.authoring import require

MOST_ROWS = 2000
_MARGIN = 1e-4  # relative; single precision stays well within it


def require_between(name: str, value: int, low: int, high: int) -> None:
    require(low <= value <= high, f"{name} must be from {low} to {high}.")


def has_clear_least(values: ArrayLike) -> bool:
    """Whether no other value is so near the least that rounding could put it first."""
    least, second = np.sort(values)[:2]
    return bool(second - least > _MARGIN * abs(second))


def is_clear_of(values: ArrayLike, threshold: float) -> bool:
    """Whether no value is so near the threshold that rounding could put it on the other side."""
    return bool((np.abs(np.subtract(values, threshold)) > 20 * _MARGIN * threshold).all())
