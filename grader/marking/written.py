"""Marking the written answers to one problem."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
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
from grader.marking.follow_through import Earlier, Supposition, is_plausible, suppositions
from grader.marking.mark import Mark, Status

NOT_YOUR_FAULT = "This could not be marked, through no fault of yours. Your answer is on record."


def mark_problem(problem: Problem, answers: Mapping[str, str]) -> dict[str, Mark]:
    """A mark for each part, by its name, from the answers by their labels."""
    marker = _Marker(problem)
    return {
        name: marker.mark(name, answers.get(label, "")) for name, label in problem.labels.items()
    }


class _Marker:
    """Takes the parts in order, and remembers what later ones may follow."""

    def __init__(self, problem: Problem) -> None:
        self._problem = problem
        self._answered: dict[str, Earlier] = {}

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
        try:
            reading = problem.typed_kind(name).read(text)
        except Unreadable as error:
            return Mark(Status.UNREADABLE, feedback=str(error), rule="It could not be read.")
        try:
            if problem.issued.options:
                mark = self._mark_choice(name, reading)
            else:
                mark = self._judge(name, reading, problem.rules)
        except Unreadable as error:
            mark = Mark(Status.UNREADABLE, feedback=str(error), rule="It must be exact.")
        return replace(mark, read_as=reading.text, read_as_latex=reading.latex)

    def _mark_choice(self, name: str, letter: Reading) -> Mark:
        """The option that the letter stands for is marked as if it had been typed."""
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
        part, kind = problem.exercise.parts[name], problem.kind(name)
        truth = problem.truth(name)
        verdict = kind.judge(reading, truth, rules)
        if verdict.right:
            self._remember(part, reading if verdict.rounded else None, accepted=True, earned=True)
            return Mark(Status.CORRECT, 1.0, rule=verdict.rule)

        credit = verdict.credit
        ways = suppositions(problem.exercise, part, self._answered, rules.digits)
        for way in ways:
            followed = kind.judge(reading, way.value, rules)
            if followed.right:
                self._remember(part, reading, way.value, accepted=not way.slips, earned=True)
                return self._followed(way, followed)
            credit = max(credit, followed.credit * (problem.follow_through if way.slips else 1))

        mistake, result = next(self._diagnoses(part, reading, ways), (None, None))
        one_slip = verdict.wrong_entries == 1 and verdict.credit > 0
        earned = (mistake is not None or one_slip) and not kind.guessable
        self._remember(part, reading, result, accepted=False, earned=earned)
        return Mark(
            Status.WRONG,
            credit if problem.partial else 0.0,
            verdict.feedback,
            mistake.name if mistake else None,
            mistake.advice if mistake else "",
            verdict.rule,
        )

    def _followed(self, way: Supposition, verdict: Verdict) -> Mark:
        if not way.slips:
            labels = " and ".join(earlier.label for earlier in way.used)
            rule = f"It is right given the accepted, rounded answer to {labels}. {verdict.rule}"
            return Mark(Status.CORRECT, 1.0, rule=rule)
        labels = " and ".join(way.slips)
        return Mark(
            Status.FOLLOWS,
            self._problem.follow_through,
            f"This follows from your answer to {labels}. The slip is there, not here.",
            rule=f"It is right given the student's answer to {labels}. {verdict.rule}",
        )

    def _diagnoses(
        self, part: Part[Any], reading: Reading, ways: list[Supposition]
    ) -> Iterator[tuple[Mistake, Any]]:
        """The named mistakes that lead to this answer, from true earlier values or their own."""
        kind, rules = self._problem.kind(part.name), self._problem.rules
        for mistake, result in all_results(self._problem.exercise, part, self._answered):
            if kind.matches(reading, result, rules):
                yield mistake, result
        for way in ways:
            found = []
            with suppress(Exception):  # a procedure owes nothing to a student's own values
                results = own_results(way.problem, part)
                found = [each for each in results if kind.matches(reading, each[1], rules)]
            yield from found

    def _remember(
        self,
        part: Part[Any],
        reading: Reading | None,
        unrounded: Any = None,
        *,
        accepted: bool,
        earned: bool,
    ) -> None:
        problem = self._problem
        if part.name == problem.issued.parts[-1]:
            return
        typed = None
        if reading is not None:
            typed = problem.kind(part.name).value(reading, truth := problem.truth(part.name))
            if not (accepted or unrounded is not None or is_plausible(typed, truth)):
                typed = None
        values = tuple(dict.fromkeys(each for each in (typed, unrounded) if each is not None))
        self._answered[part.name] = Earlier(problem.labels[part.name], values, accepted, earned)
