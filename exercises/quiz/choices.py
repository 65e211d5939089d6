"""The options of a multiple choice: named mistakes and slips, none of which stands out."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import chain, combinations, islice
from random import Random
from typing import Any, get_args, get_type_hints

from exercises.answers.kind import Kind, Reading, Rules
from exercises.answers.unreadable import Unreadable
from exercises.errors import InputError
from exercises.exercise import Exercise
from exercises.mistakes import results_alone
from exercises.parts import Part
from exercises.quiz.disguise import Candidate, Pool, digits_in, disguising
from exercises.quiz.key import Option
from exercises.quiz.plausible import plausibility
from solutions.values import UNDEFINED, Undefined

OPTIONS = 4
_FAVORITE = 1 / 8  # of the draws at least, and twice as many as have any other answer
_SLIPS = 6  # near misses taken from the true value, and half as many from each wrong one
_CANDIDATES = 24  # other draws' answers make the candidates up to so many


def options_for(
    problem: Exercise,
    part: Part[Any],
    rules: Rules,
    rng: Random,
    sample: Sequence[Any],
    pinned: bool,
) -> list[Option]:
    """The right option and the wrong ones, unshuffled. `sample` has the answers of other draws."""
    kind, truth = part.kind_for(problem), getattr(problem, part.attribute)
    if kind.guessable:
        others = dict.fromkeys(kind.near_misses(truth, rng))
        wrong = [each for each in others if not kind.accepts(each, truth, rules)]
    else:
        alike = [each for each in sample if not pinned or _is_of_kind(each, kind)]
        wrong = _distractors(problem, part, rules, rng, alike, pinned)
    if not wrong:
        raise InputError(f'the part "{part.name}" has no wrong answers to offer as choices.')
    decimals = problem.decimals
    return [
        Option(kind.write(value, decimals=decimals), f"${kind.latex(value, decimals=decimals)}$")
        for value in (truth, *wrong)
    ]


def _is_of_kind(value: Any, kind: Kind) -> bool:
    """Whether another draw's answer suits this kind, which pinned givens may have changed."""
    try:
        return bool(kind.coerce(value) == value)
    except (TypeError, ValueError):
        return False


def _favorites(part: Part[Any], sample: Sequence[Any], pinned: bool) -> list[Any]:
    """The answer that is always offered, if any: one whose presence would say that it is right."""
    if UNDEFINED in sample or (pinned and _may_be_undefined(part)):
        return [UNDEFINED]
    common = Counter(() if pinned else sample).most_common(2)
    stands_out = len(common) == 2 and common[0][1] >= max(_FAVORITE * len(sample), 2 * common[1][1])
    return [common[0][0]] if stands_out else []


def _may_be_undefined(part: Part[Any]) -> bool:
    return Undefined in get_args(get_type_hints(part.reference).get("return"))


def _distractors(
    problem: Exercise,
    part: Part[Any],
    rules: Rules,
    rng: Random,
    sample: Sequence[Any],
    pinned: bool,
) -> list[Any]:
    """Up to three wrong values, which all differ. They are plausible, if enough are."""
    kind, truth = part.kind_for(problem), getattr(problem, part.attribute)
    is_plausible, givens = plausibility(truth, sample), set(digits_in(str(problem.to_data())))
    mistakes = [result for _, result in results_alone(problem, part) if result is not UNDEFINED]

    @cache
    def candidate(value: Any) -> Candidate:
        text = kind.write(value, decimals=problem.decimals)
        return Candidate(value, text, givens, is_named=value in named)

    named = dict.fromkeys(filter(is_plausible, mistakes))
    slips = [*_slips(kind, truth, [*named], rng)]
    favorites = _favorites(part, sample, pinned)
    taken = {truth, UNDEFINED, *favorites}
    others = [each for each in rng.sample(sample, len(sample)) if each not in taken]
    values = dict.fromkeys([*named, *filter(is_plausible, (*slips, *others))])
    size = _CANDIDATES + (0 if isinstance(truth, tuple) else len(others))
    can_stand_together = _Judge(kind, truth, rules, problem.decimals)
    pool = Pool(
        candidate(truth),
        [each for each in map(candidate, favorites) if can_stand_together([each])],
        [candidate(each) for each in [*values][:size] if each not in taken],
        [] if pinned else [*map(candidate, [*dict.fromkeys(others)][: OPTIONS - 1])],
    )
    chosen = disguising(pool, OPTIONS - 1, can_stand_together, rng)
    for spare in chain(pool.candidates, map(candidate, (*slips, *mistakes, *others))):
        if len(chosen) == OPTIONS - 1:
            break
        if can_stand_together([*chosen, spare]):
            chosen.append(spare)
    return [each.value for each in chosen]


def _slips(kind: Kind, truth: Any, mistakes: list[Any], rng: Random) -> Iterator[Any]:
    """Slips of the truth and of wrong values too, or all the others would resemble the truth."""
    own = [*islice(kind.near_misses(truth, rng), _SLIPS)]
    yield from own
    for wrong in (*own[:2], *rng.sample(mistakes, min(2, len(mistakes)))):
        yield from islice(kind.near_misses(wrong, rng), _SLIPS // 2)


class _Judge:
    """Says whether candidates are all wrong, and differ both as answers and on the page."""

    def __init__(self, kind: Kind, truth: Any, rules: Rules, decimals: bool) -> None:
        self._kind, self._truth, self._rules, self._decimals = kind, truth, rules, decimals
        self._reading, self._differ = cache(self._read), cache(self._compare)

    def __call__(self, group: Sequence[Candidate]) -> bool:
        return all(map(self._reading, group)) and all(
            self._differ(*pair) for pair in combinations(group, 2)
        )

    def _read(self, candidate: Candidate) -> Reading | None:
        """The candidate as it would be read, or None if it could not be, or might be right."""
        try:
            reading = self._kind.read(candidate.text)
        except Unreadable:
            return None
        is_right = self._kind.accepts(candidate.value, self._truth, self._rules)
        return None if is_right or self._look_alike(candidate.value, self._truth) else reading

    def _compare(self, first: Candidate, second: Candidate) -> bool:
        reading = self._reading(second)
        return not (
            reading is None
            or self._look_alike(first.value, second.value)
            or self._kind.matches(reading, first.value, self._rules)
        )

    def _look_alike(self, *values: Any) -> bool:
        return len({self._kind.latex(each, decimals=self._decimals) for each in values}) == 1
