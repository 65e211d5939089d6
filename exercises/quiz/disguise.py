"""Choosing wrong options so that the right one cannot be told by its looks.

Each look, such as length or roundness, ranks the options. The right option is given a random
rank in each, or better a tie, so a rule that goes by rank does no better than chance.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from math import inf, isclose
from operator import eq, getitem, itemgetter
from random import Random
from typing import Any, NamedTuple

from exercises.quiz.plausible import numbers_in

_DIGITS = re.compile(r"\d+")
_DENOMINATOR = re.compile(r"/(\d+)")
_SYMBOL = re.compile(r"[a-z]+|[/.]")

# Costs. A rank that is one away from its target costs 1, in most looks.
_TELLING_RANK = 2.5  # the same, in an amount or a likeness, which tell more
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
        self.looks = (  # the first two are amounts, which options cannot share
            self.total,
            sum(self.sizes),
            len(self.entries),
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


@dataclass(frozen=True)
class Pool:
    """What the options of one multiple choice are taken from."""

    right: Candidate
    fixed: list[Candidate]  # wrong options that are offered whatever happens
    candidates: list[Candidate]
    peers: list[Candidate]  # the answers of other draws, if this problem is a draw too


def disguising(
    pool: Pool,
    wanted: int,
    can_stand_together: Callable[[Sequence[Candidate]], bool],
    rng: Random,
) -> list[Candidate]:
    """So many wrong options among which the right one hides or, with no choice, the fixed ones."""
    candidates = rng.sample(pool.candidates, len(pool.candidates))
    if len(candidates) <= wanted:
        return [*pool.fixed]
    cost = _Cost(pool, wanted, rng)
    while len(candidates) >= wanted:
        chosen = _cheapest(pool.fixed, candidates, wanted, cost)
        unfit = (each for n, each in enumerate(chosen, 1) if not can_stand_together(chosen[:n]))
        if (dropped := next(unfit, None)) is None:
            return chosen
        candidates.remove(dropped)
    return [*pool.fixed]


def _cheapest(
    fixed: list[Candidate], candidates: list[Candidate], wanted: int, cost: "_Cost"
) -> list[Candidate]:
    """So many options, found by exchanging each that is not fixed for the one that costs least."""
    chosen, least = [*fixed, *candidates][:wanted], inf
    tried: set[tuple[object, ...]] = set()
    for place in [*range(len(fixed), wanted)] * 2:
        if (rest := (place, *chosen[:place], *chosen[place + 1 :])) in tried:
            continue  # the best option beside these is already in its place
        tried.add(rest)
        others = (each for each in candidates if each not in chosen)
        trials = [chosen, *([*chosen[:place], each, *chosen[place + 1 :]] for each in others)]
        for own, trial in sorted(((cost.of_looks(t), t) for t in trials), key=itemgetter(0)):
            if own >= least:
                break
            if (whole := own + cost.of_likeness(trial)) < least:
                chosen, least = trial, whole
    return chosen


class _Cost:
    """How far wrong options leave the right one from the ranks that were drawn for it."""

    def __init__(self, pool: Pool, wanted: int, rng: Random) -> None:
        self._right = right = pool.right
        self._likeness = cache(_likeness)
        self._standing = cache(lambda each: [*map(_standing, right.looks, each.looks)])
        # Beside a fixed option, a named mistake that looks it would leave a choice of two.
        self._none_named = 0 if pool.fixed else _NONE_NAMED
        model = rng.sample([right, *pool.candidates], wanted + 1)
        looks = [*zip(*(each.looks for each in model), strict=True)]
        if len(pool.peers) >= wanted:
            # Its rank among its peers is as random, and can be met even by the least of answers.
            named = [*filter(self._is_safely_named, pool.candidates)]
            group = [right, *(pool.fixed or rng.sample(named, min(1, len(named))))]
            group += rng.sample(pool.peers, wanted + 1 - len(group))
            looks[:2] = zip(*(each.looks[:2] for each in group), strict=True)
        self._own = [_table(_rank(look, rng), wanted, _TELLING_RANK, 0) for look in looks[:2]]
        self._own += [_table(_rank(look, rng), wanted, 1, _NO_TIE) for look in looks[2:]]
        gap, *likenesses = (_rank(look, rng) for look in self._mutual_looks(model))
        self._mutual = [_table(gap, wanted, 1, 0)]
        self._mutual += [_table(rank, wanted, _TELLING_RANK, _NO_TIE) for rank in likenesses]

    def of_looks(self, wrong: list[Candidate]) -> float:
        """The cost in what each option is by itself, which is quick to find."""
        standings = map(sum, zip(*map(self._standing, wrong), strict=True))
        return float(
            sum(map(getitem, self._own, standings))
            + _NOT_NAMED * sum([not each.is_named for each in wrong])
            + self._none_named * (not any(map(self._is_safely_named, wrong)))
        )

    def of_likeness(self, wrong: list[Candidate]) -> float:
        """The cost in how the options resemble each other."""
        looks = self._mutual_looks([self._right, *wrong])
        standings = (sum([_standing(own, other) for other in rest]) for own, *rest in looks)
        return float(sum(map(getitem, self._mutual, standings)))

    def _is_safely_named(self, wrong: Candidate) -> bool:
        """Whether it is a named mistake, but not the right one's square, multiple or the like."""
        is_rearranged = len(wrong.sizes) > 1 and wrong.sizes == self._right.sizes  # as slips are
        return wrong.is_named and (
            is_rearranged or not self._likeness(self._right, wrong).is_derived
        )

    def _mutual_looks(self, group: list[Candidate]) -> Iterator[tuple[float, ...]]:
        rows = []
        for own in group:
            pairs = [self._likeness(own, other) for other in group if other is not own]
            gaps, shared, derived = zip(*pairs, strict=True)
            rows.append((min(gaps), sum(shared), max(shared), any(derived)))
        return zip(*rows, strict=True)


def _standing(own: float, other: float) -> int:
    return (other < own) + _ABOVE * (other > own)


def _rank(look: Sequence[float], rng: Random) -> int:
    """How many options are below the first. Ties are broken at random."""
    return sorted(look).index(look[0]) + rng.randrange(look.count(look[0]))


@cache
def _table(rank: int, wanted: int, per_rank: float, per_difference: float) -> list[float]:
    """The cost of each sum of standings, where the right option should have this rank."""
    splits = (divmod(standing, _ABOVE) for standing in range(_ABOVE**2))
    return [
        per_rank * max(below - rank, above - (wanted - rank), 0) + per_difference * (below + above)
        for above, below in splits
    ]


class _Likeness(NamedTuple):
    gap: float
    shared: int  # entries or, of two numbers, runs of digits
    is_derived: bool  # one comes from the other at a glance


def _likeness(a: Candidate, b: Candidate) -> _Likeness:
    pieces: Any = (a.entries, b.entries) if len(a.entries) > 1 else (a.digits, b.digits)
    is_derived = a.sizes == b.sizes or _is_multiple(a.sizes, b.sizes) or _is_power(a.sizes, b.sizes)
    return _Likeness(abs(a.total - b.total), sum(map(eq, *pieces)), is_derived)


def _is_multiple(a: list[float], b: list[float]) -> bool:
    """Whether one list of sizes, in order, is a whole multiple of the other."""
    small, large = sorted((a, b), key=sum)
    if len(a) != len(b) or not any(small):
        return False
    factor = round(large[-1] / small[-1])
    return all(isclose(factor * x, y) for x, y in zip(small, large, strict=True))


def _is_power(a: list[float], b: list[float]) -> bool:
    """Whether these are single numbers, and one is the other's square or reciprocal."""
    if not len(a) == len(b) == 1:
        return False
    (x,), (y,) = a, b
    return isclose(x * y, 1) or isclose(x * x, y) or isclose(y * y, x)
