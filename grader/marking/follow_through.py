"""Follow-through: what a part's answer would be, given the student's own earlier answers."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from itertools import product
from typing import Any

from exercises.answers.numbers import target
from exercises.exercise import Exercise
from exercises.mistakes import carry
from exercises.parts import Part
from exercises.printing import numeral
from solutions.values import UNDEFINED, Matrix, Vector, scalar

_SWAMPING = 100


@dataclass(frozen=True)
class Earlier:
    """An answer that later parts may build on."""

    label: str
    values: tuple[Any, ...]  # as typed, and unrounded if known; none if it is just the true value
    accepted: bool
    earned: bool  # it came of work on this problem, and could not have been made up


@dataclass(frozen=True)
class Supposition:
    """The problem with some of the student's answers in place of the true ones."""

    problem: Exercise
    value: Any  # of the part in question
    used: tuple[Earlier, ...]

    @property
    def slips(self) -> list[str]:
        return [earlier.label for earlier in self.used if not earlier.accepted]


def suppositions(
    problem: Exercise, part: Part[Any], answered: Mapping[str, Earlier], digits: int
) -> list[Supposition]:
    """Each fair way to go on from the earlier answers, those with the fewest slips first."""
    sources = list(dict.fromkeys(_sources(part, answered)))
    ways = [[None, *answered[source.name].values] for source in sources]
    found = []
    for values in product(*ways):
        own = {s: value for s, value in zip(sources, values, strict=True) if value is not None}
        if not own:
            continue
        answers = {source: getattr(problem, source.attribute) for source in sources} | own
        used = tuple(answered[source.name] for source in own)
        value = carry(problem, answers, part)
        if value is None or (_saturated(value) and not all(each.accepted for each in used)):
            continue
        if part.kind_for(problem).guessable:
            # 12.3 and 12.4 may both be 3√17, so they are no ground for answering "not equal".
            evenly = {
                source: _rounded(getattr(problem, source.attribute), digits)
                for source in sources
                if answered[source.name].accepted
            }
            if carry(problem, answers | evenly, part) != value:
                continue
        if all(earlier.earned for earlier in used) or _takes_work(problem, part, value):
            found.append(Supposition(problem.supposing(answers), value, used))
    return sorted(found, key=lambda supposition: len(supposition.slips))


def _sources(part: Part[Any], answered: Mapping[str, Earlier]) -> Iterator[Part[Any]]:
    """The nearest earlier parts that have an answer, looking through those that have none."""
    for earlier in part.follows:
        if earlier.name in answered:
            yield earlier
        else:
            yield from _sources(earlier, answered)


def is_plausible(value: Any, truth: Any) -> bool:
    """A slip is not hundreds of times too large, but a number picked to swamp the others is."""
    return _size(value) <= _SWAMPING * (_size(truth) + 10)


def _size(value: Any) -> float:
    if isinstance(value, tuple):
        return max(map(_size, value), default=0)
    return abs(complex(target(value).value)) if getattr(value, "is_number", False) else 0


def _saturated(value: Any) -> bool:
    """A share that one large entry has pushed to all but 1, which anyone could then guess."""
    return getattr(value, "is_number", False) and value != 1 and abs(_size(value) - 1) < 1e-3


def _rounded(value: Any, digits: int) -> Any:
    if isinstance(value, Vector | Matrix):
        return type(value)([_rounded(entry, digits) for entry in value])
    if not getattr(value, "is_real", False):
        return value
    return scalar(Fraction(numeral(float(value), digits)))


def _takes_work(problem: Exercise, part: Part[Any], value: Any) -> bool:
    """Even after a made-up earlier answer? Not if that was picked to make this one trivial."""
    return (
        part.uses_givens
        and not part.kind_for(problem).guessable
        and value is not UNDEFINED
        and not getattr(value, "is_zero", False)
        and all(value != getattr(problem, given) for given in problem.givens)
    )
