"""The options of a multiple choice: named mistakes first, chosen so that none stands out."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from random import Random
from typing import Any, get_args, get_type_hints

from exercises.answers.kind import Kind, Rules
from exercises.answers.unreadable import Unreadable
from exercises.errors import InputError
from exercises.exercise import Exercise
from exercises.mistakes import all_results
from exercises.parts import Part
from exercises.quiz.key import Option
from solutions.values import UNDEFINED, Undefined

OPTIONS = 4
_SLIPS = 6  # near misses taken from each value
_NUMBER = re.compile(r"-?\d+(?:\.\d+)?(?:/[1-9]\d*)?")


def options_for(
    problem: Exercise,
    part: Part[Any],
    rules: Rules,
    rng: Random,
    spare: Sequence[Any],
    pinned: bool,
) -> list[Option]:
    """The right option and the wrong ones, unshuffled.

    `spare` has the answers of other draws, to offer when there are too few mistakes and slips.
    """
    kind, truth = part.kind_for(problem), getattr(problem, part.attribute)
    pool = _Pool(kind, truth, rules, problem.decimals)
    if kind.guessable:
        return [pool.right, *pool.admit(kind.near_misses(truth, rng))]

    # Offered whenever it could be the answer, or its presence would say that it is.
    always = pool.admit(
        [UNDEFINED] if UNDEFINED in spare or (pinned and _may_be_undefined(part)) else []
    )
    results = [result for _, result in all_results(problem, part)]
    named = pool.admit(results)
    # Slips of the mistakes too, or the right option would be the one that all others resemble.
    bases = [value for value in (truth, *results[:3]) if value is not UNDEFINED]
    slips = pool.admit(chain(*(islice(kind.near_misses(base, rng), _SLIPS) for base in bases)))
    wanted = OPTIONS - 1 - len(always)
    if len(named) + len(slips) < wanted:
        slips += pool.admit(spare)
    if not (always or named or slips):
        raise InputError(f'the part "{part.name}" has no wrong answers to offer as choices.')
    return [pool.right, *always, *_inconspicuous(pool.right, named, slips, wanted, rng)]


class _Pool:
    """The options so far, which all differ, and of which only one is right."""

    def __init__(self, kind: Kind, truth: Any, rules: Rules, decimals: bool) -> None:
        self._kind, self._rules, self._decimals = kind, rules, decimals
        self.right = self._option(truth)
        self._truth = truth
        self._values = [truth]
        self._shown = {self.right.shown}

    def admit(self, values: Iterable[Any]) -> list[Option]:
        """Add each value that is wrong and new. Returns the options for those."""
        admitted = []
        for value in values:
            option = self._option(value)
            if option.shown not in self._shown and self._is_new(value, option):
                self._shown.add(option.shown)
                self._values.append(value)
                admitted.append(option)
        return admitted

    def _is_new(self, value: Any, option: Option) -> bool:
        try:
            reading = self._kind.read(option.text)
        except Unreadable:
            return False
        return not self._kind.accepts(value, self._truth, self._rules) and not any(
            self._kind.matches(reading, other, self._rules) for other in self._values
        )

    def _option(self, value: Any) -> Option:
        return Option(
            self._kind.write(value, decimals=self._decimals),
            f"${self._kind.latex(value, decimals=self._decimals)}$",
        )


def _may_be_undefined(part: Part[Any]) -> bool:
    return Undefined in get_args(get_type_hints(part.reference).get("return"))


def _inconspicuous(
    right: Option, named: list[Option], slips: list[Option], wanted: int, rng: Random
) -> list[Option]:
    """Wrong options among which the right one's rank in length, size and total is random."""
    looks = {option: _Looks(option) for option in (right, *named, *slips)}
    # Length, size and total rise together. Separate ranks for them would meet in the middle.
    rank = rng.randint(0, wanted)
    signed = rank if looks[right].total >= 0 else wanted - rank
    targets = [rank, rank, signed, rng.randint(0, wanted)]

    def miss(distractors: list[Option]) -> float:
        group = [looks[option] for option in (right, *distractors)]
        measures = zip(*(each.measures(group) for each in group), strict=True)
        off = sum(map(_distance, measures, targets))
        return off - 0.1 * sum(option in named for option in distractors)

    # One named mistake stays, whatever else is exchanged for a better disguise.
    named = rng.sample(named, len(named))
    chosen = [*named, *slips][:wanted]
    for place in [*range(len(chosen))] * 2:
        pool = named if named and place == 0 else [*named, *slips]
        others = [option for option in pool if option not in chosen]
        trials = ([*chosen[:place], option, *chosen[place + 1 :]] for option in others)
        chosen = min([chosen, *trials], key=miss)
    return chosen


def _distance(measures: tuple[float, ...], target: int) -> float:
    """How far the first measure's rank is from the target. A tie hides it as well as any rank."""
    own, *others = measures
    lowest, highest = sum(m < own for m in others), sum(m <= own for m in others)
    return max(lowest - target, target - highest, 0)


class _Looks:
    """The features of an option that a student who guesses can see."""

    def __init__(self, option: Option) -> None:
        numbers = list(_numbers(option.text))
        self.length = len(option.shown)
        self.size = sum(map(abs, numbers))
        self.total = sum(numbers)
        self.pieces = {*enumerate(numbers), *map(abs, numbers)}

    def measures(self, group: list["_Looks"]) -> Iterator[float]:
        yield from (self.length, self.size, self.total)
        yield sum(len(self.pieces & other.pieces) for other in group if other is not self)


def _numbers(text: str) -> Iterator[float]:
    for number in _NUMBER.findall(text):
        top, _, bottom = number.partition("/")
        yield float(top) / float(bottom or 1)
