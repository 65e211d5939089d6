"""Choosing wrong options so that the right one cannot be told by its looks.

Each look, such as length or roundness, ranks the options. The right option is given the ranks that
a random member of a random group has, so a rule that goes by rank does no better than chance.
"""

import re
from collections.abc import Callable, Sequence
from functools import cache
from operator import eq
from random import Random
from typing import Any, NamedTuple

from exercises.quiz.plausible import numbers_in

_DIGITS = re.compile(r"\d+")
_DENOMINATOR = re.compile(r"/(\d+)")
_SYMBOL = re.compile(r"[a-z]+|[/.]")

# What it costs, beside one rank away from the target, that…
_NO_NAMED_MISTAKE = 6.0  # …no option is a named mistake
_NOT_NAMED = 0.2  # …an option is not one
_AMOUNT = 1.5  # …the rank is off in a look that they cannot share
_NO_TIE = 0.5  # …an option differs from the right one in a look that they might share


class Candidate:
    """A value that may be offered, and its looks."""

    def __init__(self, value: Any, text: str, givens: str, *, is_named: bool) -> None:
        self.value, self.text, self.is_named = value, text, is_named
        self.entries = [number.real for number in numbers_in(value)]
        self.sizes = sorted(map(abs, self.entries))
        self.total = sum(self.entries)
        self.digits = _DIGITS.findall(text)
        self.amounts = (self.total, sum(self.sizes))
        self.form = (
            len(text),
            sum(len(each.strip("0")) for each in self.digits),
            text.count("-"),
            self.entries.count(0),
            len(set(_SYMBOL.findall(text))),
            max(map(int, _DENOMINATOR.findall(text)), default=1),
            len(set(self.digits).intersection(_DIGITS.findall(givens))),
        )


class _Likeness(NamedTuple):
    shared: int  # entries or, of two numbers, runs of digits
    gap: float
    is_derived: bool  # one comes from the other at a glance


def disguising(
    right: Candidate,
    candidates: list[Candidate],
    wanted: int,
    can_stand_together: Callable[[Sequence[Candidate]], bool],
    rng: Random,
) -> list[Candidate]:
    """Up to so many of the candidates, among which the right one does not stand out."""
    candidates = rng.sample(candidates, len(candidates))
    chosen: list[Candidate] = []
    for each in candidates:
        if len(chosen) < wanted and can_stand_together([*chosen, each]):
            chosen.append(each)
    if len(chosen) < wanted:
        return chosen
    cost = _costing(right, rng.sample([right, *candidates], wanted + 1), rng)
    for place in [*range(wanted)] * 2:
        others = (each for each in candidates if each not in chosen)
        trials = [chosen, *([*chosen[:place], each, *chosen[place + 1 :]] for each in others)]
        chosen = next(filter(can_stand_together, sorted(trials, key=cost)))
    return chosen


def _costing(
    right: Candidate, model: list[Candidate], rng: Random
) -> Callable[[list[Candidate]], float]:
    """The cost of a set of wrong options, where the first of `model` has the ranks to aim at."""
    likeness = cache(_likeness)

    def looks(group: list[Candidate]) -> list[tuple[float, ...]]:
        """Each look, of each option. The amounts come last, since they can never tie."""
        rows = []
        for own in group:
            pairs = [likeness(own, other) for other in group if other is not own]
            shared, gaps, derived = zip(*pairs, strict=True)
            rows.append((*own.form, sum(shared), max(shared), any(derived), min(gaps), *own.amounts))
        return list(zip(*rows, strict=True))

    targets = [rng.randint(*_ranks(look)) for look in looks(model)]
    may_tie = len(targets) - 3

    def cost(wrong: list[Candidate]) -> float:
        named = [each for each in wrong if each.is_named]
        # A number's square or reciprocal points at it, so those are offered only by chance.
        is_met = any(len(e.entries) > 1 or not likeness(right, e).is_derived for e in named)
        total = _NO_NAMED_MISTAKE * (not is_met) - _NOT_NAMED * len(named)
        for number, look in enumerate(looks([right, *wrong])):
            (lowest, highest), target = _ranks(look), targets[number]
            off = lowest - target if target < lowest else max(target - highest, 0)
            total += off - _NO_TIE * (highest - lowest) if number < may_tie else _AMOUNT * off
        return total

    return cost


def _ranks(look: tuple[float, ...]) -> tuple[int, int]:
    """The lowest and the highest rank of the first option, which differ if it ties."""
    lowest = sorted(look).index(look[0])
    return lowest, lowest + look.count(look[0]) - 1


def _likeness(a: Candidate, b: Candidate) -> _Likeness:
    pieces: Any = (a.entries, b.entries) if len(a.entries) > 1 else (a.digits, b.digits)
    small, large = sorted((abs(a.total), abs(b.total)))
    ratio = large / small if small else 0.5
    is_derived = a.sizes == b.sizes or (
        len(a.entries) == 1
        and min(abs(small * large - 1), abs(ratio - small), abs(ratio - round(ratio))) < 1e-9
    )
    return _Likeness(sum(map(eq, *pieces)), abs(a.total - b.total), is_derived)
