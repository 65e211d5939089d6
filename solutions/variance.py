"""How much of the variance the first principal components keep."""

from collections.abc import Iterable
from itertools import accumulate
from typing import Any


def kept_shares(variances: Iterable[Any]) -> list[Any]:
    """The share of the total in the first variance, in the first two, and so on."""
    sums = list(accumulate(variances))
    return [each / sums[-1] for each in sums]


def rank_for(variances: Iterable[Any], share: Any) -> int:
    """The fewest of the variances, in this order, that make up at least this share of the total."""
    return next(r for r, kept in enumerate(kept_shares(variances), 1) if kept >= share)
