"""The ways in which a student may have gone on from their earlier answers."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from itertools import product
from typing import Any

from exercises.answers.kind import Reading, Rules
from exercises.exercise import Exercise
from exercises.mistakes import carry
from exercises.parts import Part
from exercises.printing import numeral
from grader.marking.follow_through.answers import Answer, FollowingAnswer, WrongAnswer
from grader.marking.follow_through.free_choices import is_free, other_choices
from grader.marking.follow_through.rounding import number
from grader.marking.follow_through.supposition import Supposition
from solutions.entries import entries_of, with_entries
from solutions.values import scalar

Answers = Mapping[Part[Any], Answer]


def own_choices(problem: Exercise, part: Part[Any], answers: Answers) -> Supposition:
    """The part as the student's own signs, orders and bases make it: what is right for them."""
    given = [answers[each] for each in part.ancestors if each in answers]
    chosen = [answer for answer in given if answer.is_own_choice or _must_match(part, answer)]
    return Supposition(problem, part, {answer.part: answer.exact for answer in chosen}, chosen)


def _must_match(part: Part[Any], answer: Answer) -> bool:
    """Whether it is a right factor that the part is judged beside, whichever one it is."""
    is_right = not isinstance(answer, FollowingAnswer)
    return is_right and part.beside is not None and answer.part is part.follows[-1]


def with_right_values(start: Supposition, answers: Answers) -> Supposition:
    """The same, with each answer that the part reads fixed, so that no later slip reworks it."""
    sources = _sources(start.part, answers)
    right = {source: getattr(start.supposed, source.attribute) for source in sources}
    return replace(start, values={**start.values, **right})


def suppositions(start: Supposition, answers: Answers, rules: Rules) -> Iterator[Supposition]:
    """Each other way to go on from the earlier answers that leads somewhere, fewest slips first."""
    found = [*_with_open_choices(start, answers, rules), *_with_own_values(start, answers)]
    for each in sorted(found, key=lambda supposition: len(supposition.slips)):
        if _leads_somewhere(each) and not _rests_on_uneven_rounding(each, rules.digits):
            yield each


def deeper_suppositions(ways: list[Supposition], reading: Reading) -> Iterator[Supposition]:
    """Variants of those ways that take a search, each made only where it could explain the reading.

    The student may have gone on from a slip's unrounded result, or have misread a given throughout.
    """
    for way in ways:
        for answer in way.slips:
            if not isinstance(answer, WrongAnswer) or way.kind.guessable:
                continue
            variants = []
            if way.part.uses_givens:
                for misread, exact in answer.misreadings:
                    variants += [(misread, exact), (misread, way.values[answer.part])]
            if answer.is_rounded and way.is_near(way.kind.value(reading, way.result)):
                results = [exact for _, exact in answer.misreadings] or [answer.missed_term]
                variants += [(way.problem, exact) for exact in results if exact is not None]
            for problem, value in dict.fromkeys(variants):
                variant = replace(way, problem=problem, values={**way.values, answer.part: value})
                if _leads_somewhere(variant):
                    yield variant


def _sources(part: Part[Any], answers: Answers) -> Iterator[Part[Any]]:
    """The nearest earlier parts that have an answer, looking through those that have none."""
    for earlier in part.follows:
        if earlier in answers:
            yield earlier
        else:
            yield from _sources(earlier, answers)


def _with_own_values(start: Supposition, answers: Answers) -> Iterator[Supposition]:
    """Each mix of right values and the student's own, for the answers that the part reads."""
    right = with_right_values(start, answers)
    sources = list(dict.fromkeys(_sources(start.part, answers)))
    for values in product(*([None, *answers[source].values()] for source in sources)):
        pairs = zip(sources, values, strict=True)
        if own := {source: value for source, value in pairs if value is not None}:
            used = [answers[part] for part in {**start.values, **own}]
            yield replace(right, values={**right.values, **own}, used=used)


def _with_open_choices(start: Supposition, answers: Answers, rules: Rules) -> Iterator[Supposition]:
    """Where no right answer to a free part shows what the student chose, any choice will do."""
    for part in () if start.part.beside else start.part.ancestors:  # whose kind takes any choice
        answer = answers.get(part)
        if answer is None or isinstance(answer, FollowingAnswer) or answer.typed is None:
            with suppress(Exception):  # a part that is not asked may have no value
                if is_free(kind := part.kind_for(start.supposed)):
                    truth = getattr(start.supposed, part.attribute)
                    for choice in other_choices(kind, truth, rules):
                        values = {**start.values, part: choice}
                        yield Supposition(start.problem, start.part, values, start.used)


def _leads_somewhere(way: Supposition) -> bool:
    try:
        # A division by zero raises nothing in sympy, but its result cannot be typed.
        return way.kind.accepts(way.result, way.result, Rules())
    except Exception:  # a reference owes nothing to a student's own values
        return False


def _rests_on_uneven_rounding(way: Supposition, digits: int) -> bool:
    """Whether a yes or no turns on it: 12.3 and 12.4 may both be 3√17, so they may be equal."""
    right = [answer for answer in way.used if not isinstance(answer, FollowingAnswer)]
    if not (way.kind.guessable and any(answer.verdict.rounded for answer in right)):
        return False
    slipped = {answer.part for answer in way.slips}
    exact = {**way.values, **{a.part: a.exact for a in right}}
    evenly = {part: _rounded(v, digits) for part, v in exact.items() if part not in slipped}
    return bool(carry(way.problem, exact | evenly, way.part) != way.result)


def _rounded(value: Any, digits: int) -> Any:
    entries = (
        entry if (n := number(entry)).imag else scalar(Fraction(numeral(n.real, digits)))
        for entry in entries_of(value)
    )
    return with_entries(value, entries)
