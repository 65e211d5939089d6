"""Choosing wrong options so that the right one cannot be told by its looks.

Each look, such as length or roundness, ranks the options. The right option is given the ranks that
a random member of a random group has, so a rule that goes by rank does no better than chance.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from math import inf
from operator import eq, getitem, itemgetter
from random import Random
from typing import Any, NamedTuple

from exercises.quiz.plausible import numbers_in

_DIGITS = re.compile(r"\d+")
_DENOMINATOR = re.compile(r"/(\d+)")
_SYMBOL = re.compile(r"[a-z]+|[/.]")

# Costs. A rank that is one away from its target costs 1, in a look that options may share.
_RANK_IN_AMOUNT = 1.5  # the same, in a look that they cannot share
_NO_TIE = 0.5  # for each option that differs from the right one in a look that they might share
_NOT_NAMED = 0.2  # for each option that is not a named mistake
_NONE_NAMED = 6.0  # if none is

_ABOVE = 4  # options below the right one count 1 each, and those above it so many


class Candidate:
    """A value that may be offered, and its looks."""

    def __init__(self, value: Any, text: str, givens: set[str], *, is_named: bool) -> None:
        self.value, self.text, self.is_named = value, text, is_named
        self.entries = [number.real for number in numbers_in(value)]
        self.sizes = sorted(map(abs, self.entries))
        self.total = sum(self.entries)
        self.digits = digits_in(text)
        self.looks = (
            self.total,
            sum(self.sizes),
            len(text),
            sum(len(each.strip("0")) for each in self.digits),
            text.count("-"),
            self.entries.count(0),
            len(set(_SYMBOL.findall(text))),
            max(map(int, _DENOMINATOR.findall(text)), default=1),
            len(givens.intersection(self.digits)),
        )


def digits_in(text: str) -> list[str]:
    """Each run of digits."""
    return _DIGITS.findall(text)


def disguising(
    right: Candidate,
    candidates: list[Candidate],
    wanted: int,
    can_stand_together: Callable[[Sequence[Candidate]], bool],
    rng: Random,
) -> list[Candidate]:
    """So many of the candidates, among which the right one hides, or none if there is no choice."""
    candidates = rng.sample(candidates, len(candidates))
    model = rng.sample([right, *candidates], min(wanted, len(candidates)) + 1)
    while len(candidates) > wanted:
        chosen = _cheapest(candidates, wanted, _Cost(right, model, rng))
        unfit = (each for n, each in enumerate(chosen, 1) if not can_stand_together(chosen[:n]))
        if (dropped := next(unfit, None)) is None:
            return chosen
        candidates.remove(dropped)
    return []


def _cheapest(candidates: list[Candidate], wanted: int, cost: "_Cost") -> list[Candidate]:
    """So many candidates, found by exchanging each in turn for the one that costs least."""
    chosen, least = candidates[:wanted], inf
    for place in [*range(wanted)] * 2:
        others = (each for each in candidates if each not in chosen)
        trials = [chosen, *([*chosen[:place], each, *chosen[place + 1 :]] for each in others)]
        for own, trial in sorted(((cost.of_looks(t), t) for t in trials), key=itemgetter(0)):
            if own >= least:
                break
            if (whole := own + cost.of_likeness(trial)) < least:
                chosen, least = trial, whole
    return chosen


class _Cost:
    """How far wrong options leave the right one from the ranks that the first of `model` has."""

    def __init__(self, right: Candidate, model: list[Candidate], rng: Random) -> None:
        self._right = right
        self._likeness = cache(_likeness)
        self._standing = cache(lambda each: [*map(_standing, right.looks, each.looks)])
        self._own = _tables(zip(*(each.looks for each in model), strict=True), 2, rng)
        self._mutual = _tables(self._mutual_looks(model), 1, rng)

    def of_looks(self, wrong: list[Candidate]) -> float:
        """The cost in what each option is by itself, which is quick to find."""
        standings = map(sum, zip(*map(self._standing, wrong), strict=True))
        named = [each for each in wrong if each.is_named]
        return float(
            sum(map(getitem, self._own, standings))
            + _NOT_NAMED * (len(wrong) - len(named))
            + _NONE_NAMED * all(map(self._points_at_right, named))
        )

    def of_likeness(self, wrong: list[Candidate]) -> float:
        """The cost in how the options resemble each other."""
        looks = self._mutual_looks([self._right, *wrong])
        standings = (sum([_standing(own, other) for other in rest]) for own, *rest in looks)
        return float(sum(map(getitem, self._mutual, standings)))

    def _points_at_right(self, named: Candidate) -> bool:
        """Whether it is the right number's square, say, which is offered only by chance."""
        return len(named.entries) == 1 and self._likeness(self._right, named).is_derived

    def _mutual_looks(self, group: list[Candidate]) -> Iterator[tuple[float, ...]]:
        rows = []
        for own in group:
            pairs = [self._likeness(own, other) for other in group if other is not own]
            gaps, shared, derived = zip(*pairs, strict=True)
            rows.append((min(gaps), sum(shared), max(shared), any(derived)))
        return zip(*rows, strict=True)


def _standing(own: float, other: float) -> int:
    return (other < own) + _ABOVE * (other > own)


def _tables(looks: Iterable[Sequence[float]], amounts: int, rng: Random) -> list[list[float]]:
    """For each look, the cost of each sum of standings. The first so many looks cannot tie."""
    tables = []
    for number, look in enumerate(looks):
        rank = sorted(look).index(look[0]) + rng.randrange(look.count(look[0]))
        tables.append(_table(rank, len(look) - 1 - rank, may_tie=number >= amounts))
    return tables


@cache
def _table(most_below: int, most_above: int, *, may_tie: bool) -> list[float]:
    costs = []
    for standing in range(_ABOVE**2):
        above, below = divmod(standing, _ABOVE)
        off = max(below - most_below, above - most_above, 0)
        costs.append(off + _NO_TIE * (below + above) if may_tie else _RANK_IN_AMOUNT * off)
    return costs


class _Likeness(NamedTuple):
    gap: float
    shared: int  # entries or, of two numbers, runs of digits
    is_derived: bool  # one comes from the other at a glance


def _likeness(a: Candidate, b: Candidate) -> _Likeness:
    pieces: Any = (a.entries, b.entries) if len(a.entries) > 1 else (a.digits, b.digits)
    small, large = sorted((abs(a.total), abs(b.total)))
    ratio = large / small if small else 0.5
    is_derived = a.sizes == b.sizes or (
        len(a.entries) == 1
        and min(abs(small * large - 1), abs(ratio - small), abs(ratio - round(ratio))) < 1e-9
    )
    return _Likeness(abs(a.total - b.total), sum(map(eq, *pieces)), is_derived)
