"""The options of a multiple choice: named mistakes first, chosen so that none stands out."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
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
_SLIPS = 5  # near misses taken from each value
_TRIALS = 60  # sets of options that are compared
_NUMBER = re.compile(r"-?\d+(?:\.\d+)?(?:/[1-9]\d*)?")


def options_for(
    problem: Exercise, part: Part[Any], rules: Rules, rng: Random, spare: Iterable[Any]
) -> list[Option]:
    """In no particular order. `spare` has other problems' answers, for when all else fails."""
    kind, truth = part.kind_for(problem), getattr(problem, part.attribute)
    pool = _Pool(kind, truth, rules, problem.decimals)
    if kind.guessable:
        return [pool.right, *pool.admit(kind.near_misses(truth, rng))]

    # Offered whenever it could be the answer, or its presence would say that it is.
    always = pool.admit([UNDEFINED] if _may_be_undefined(part) else [])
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
    """Lets in only what is wrong, and differs from every option so far."""

    def __init__(self, kind: Kind, truth: Any, rules: Rules, decimals: bool) -> None:
        self._kind, self._rules, self._decimals = kind, rules, decimals
        self.right = self._option(truth)
        self._truth = truth
        self._values = [truth]
        self._shown = {self.right.shown}

    def admit(self, values: Iterable[Any]) -> list[Option]:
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
    """Distractors among which the right option's rank, by each of its looks, is left to chance."""
    looks = {option: _Looks(option) for option in (right, *named, *slips)}
    targets = [rng.randint(0, wanted) for _ in range(4)]

    def trial() -> list[Option]:
        mistakes = rng.sample(
            named, min(len(named), max(rng.randint(1, wanted), wanted - len(slips)))
        )
        return mistakes + rng.sample(slips, min(len(slips), wanted - len(mistakes)))

    def miss(distractors: list[Option]) -> float:
        group = [looks[option] for option in (right, *distractors)]
        measures = zip(*(each.measures(group) for each in group), strict=True)
        off = sum(map(_distance, measures, targets))
        return off - 0.1 * sum(option in named for option in distractors)

    return min((trial() for _ in range(_TRIALS)), key=miss)


def _distance(measures: tuple[float, ...], target: int) -> float:
    """How far the first measure's rank is from the target. A tie hides it as well as any rank."""
    own, *others = measures
    lowest, highest = sum(m < own for m in others), sum(m <= own for m in others)
    return max(lowest - target, target - highest, 0)


class _Looks:
    """What a student who guesses can see in an option."""

    def __init__(self, option: Option) -> None:
        numbers = list(_numbers(option.text))
        self.length = len(option.shown)
        self.size = sum(map(abs, numbers))
        self.total = sum(numbers)
        self.pieces = Counter(chain(enumerate(numbers), map(abs, numbers)))

    def measures(self, group: list["_Looks"]) -> Iterator[float]:
        yield from (self.length, self.size, self.total)
        yield sum((self.pieces & other.pieces).total() for other in group if other is not self)


def _numbers(text: str) -> Iterator[float]:
    for number in _NUMBER.findall(text):
        top, _, bottom = number.partition("/")
        yield float(top) / float(bottom or 1)
