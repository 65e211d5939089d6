"""Marking the written answers to one problem."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from itertools import chain
from string import ascii_uppercase
from typing import Any

from msgspec.structs import replace

from exercises.answers.kind import Reading, Rules, Verdict
from exercises.answers.unreadable import Unreadable
from exercises.errors import InputError
from exercises.exercise import as_author_error
from exercises.mistakes import all_results, own_results
from exercises.parts import Mistake, Part
from exercises.quiz.problem import Problem
from grader.marking.follow_through.answers import Answer, FollowingAnswer, WrongAnswer
from grader.marking.follow_through.search import (
    deeper_suppositions,
    own_choices,
    suppositions,
    with_right_values,
)
from grader.marking.follow_through.supposition import Supposition
from grader.marking.mark import Mark, Status
from grader.marking.reading import reading_of

NOT_YOUR_FAULT = "This could not be marked, through no fault of yours. Your answer is on record."
_FOR_STAFF = Mark(
    Status.UNMARKED, None, "Staff will mark this.", rule="It waits for staff.", is_for_staff=True
)


def mark_problem(problem: Problem, answers: Mapping[str, str]) -> dict[str, Mark]:
    """A mark for each part, by its name, from the answers by their labels."""
    marker = _Marker(problem)
    return {
        name: marker.mark(name, answers.get(label, "")) for name, label in problem.labels.items()
    }


class _Marker:
    """Marks a problem's parts in order, and keeps each answer for the later ones to follow."""

    def __init__(self, problem: Problem) -> None:
        self._problem = problem
        self._answers: dict[Part[Any], Answer] = {}

    def mark(self, name: str, text: str) -> Mark:
        if not text.strip():
            return Mark(Status.BLANK, rule="No answer was given.")
        try:
            with as_author_error(self._problem.exercise.path):
                return self._read_and_mark(name, text)
        except InputError as error:
            return Mark(Status.UNMARKED, None, NOT_YOUR_FAULT, rule=str(error))

    def _read_and_mark(self, name: str, text: str) -> Mark:
        problem = self._problem
        if problem.kind(name).is_for_staff:
            return _FOR_STAFF
        try:
            reading = reading_of(problem, name, text)
        except Unreadable as error:
            return Mark(Status.UNREADABLE, feedback=str(error), rule="It could not be read.")
        try:
            if problem.issued.options:
                mark = self._mark_choice(name, reading)
            else:
                mark = self._judge(name, reading, problem.rules)
        except Unreadable as error:
            mark = Mark(Status.UNREADABLE, feedback=str(error), rule="It must be exact.")
        return replace(
            mark, read_as=reading.text, read_as_latex=reading.latex, set_aside=reading.set_aside
        )

    def _mark_choice(self, name: str, letter: Reading) -> Mark:
        """The mark that the chosen option would get if typed, with no partial credit."""
        problem = self._problem
        problem.model_answer(name)  # fails if a change to the reference has left no option right
        choice, rules = problem.typed_kind(name), Rules(problem.rules.digits)
        for each, option in zip(ascii_uppercase, problem.issued.options, strict=False):
            if choice.judge(letter, choice.truth(each), rules).right:
                mark = self._judge(name, problem.kind(name).read(option.text), rules)
                return replace(
                    mark,
                    credit=float(mark.status is Status.CORRECT),
                    feedback="",
                    rule=f"Option {each} is {option.text}. {mark.rule}",
                )
        return Mark(Status.WRONG, feedback="Choose one option.", rule="One option is right.")

    def _judge(self, name: str, reading: Reading, rules: Rules) -> Mark:
        problem = self._problem
        part, label = problem.exercise.parts[name], problem.labels[name]
        start = own_choices(problem.exercise, part, self._answers)
        verdict = start.judge(reading, rules)
        if verdict.right:
            self._answers[part] = Answer(label, start, rules, reading, verdict)
            return _right(start, verdict)

        credit = verdict.credit
        ways = list(suppositions(start, self._answers, rules))
        for way in chain(ways, deeper_suppositions(ways, reading)):
            followed = way.judge(reading, rules)
            share = problem.follow_through if way.slips else 1.0
            if followed.right and way.earns_the_mark:
                made = FollowingAnswer if way.slips else Answer
                self._answers[part] = made(label, way, rules, reading, followed)
                return _follows(way, followed, share) if way.slips else _right(way, followed)
            if problem.partial and followed.credit * share > credit and way.earns_the_mark:
                credit = followed.credit * share

        mistake, result = next(self._diagnoses(start, reading, ways), (None, None))
        starts = [with_right_values(start, self._answers), *ways]
        self._answers[part] = WrongAnswer(label, start, rules, reading, verdict, starts, result)
        return Mark(
            Status.WRONG,
            credit if problem.partial else 0.0,
            verdict.feedback,
            mistake.name if mistake else None,
            mistake.advice if mistake else "",
            verdict.rule,
        )

    def _diagnoses(
        self, start: Supposition, reading: Reading, ways: list[Supposition]
    ) -> Iterator[tuple[Mistake, Any]]:
        """The named mistakes that lead to this answer, from right earlier values or their own."""
        part, kind, rules = start.part, start.kind, self._problem.rules
        for mistake, result in all_results(start.supposed, part, self._answers):
            if kind.matches(reading, result, rules):
                yield mistake, result
        for way in ways:
            found = []
            with suppress(Exception):  # a procedure owes nothing to a student's own values
                results = own_results(way.supposed, part)
                found = [each for each in results if kind.matches(reading, each[1], rules)]
            if found and way.earns_the_mark:
                yield from found


def _right(way: Supposition, verdict: Verdict) -> Mark:
    """The mark for an answer that is right, perhaps given the student's own choice or rounding."""
    if not way.used:
        return Mark(Status.CORRECT, 1.0, rule=verdict.rule)
    labels = " and ".join(answer.label for answer in way.used)
    rule = f"It is right given the accepted answer to {labels}. {verdict.rule}"
    return Mark(Status.CORRECT, 1.0, rule=rule)


def _follows(way: Supposition, verdict: Verdict, credit: float) -> Mark:
    """The mark for an answer that is right given an earlier slip."""
    labels = " and ".join(answer.label for answer in way.slips)
    return Mark(
        Status.FOLLOWS,
        credit,
        f"This follows from your answer to {labels}. The slip is there, not here.",
        rule=f"It is right given the student's answer to {labels}. {verdict.rule}",
    )
