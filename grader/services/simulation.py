"""Made-up students, who answer as real ones do: rightly, mistakenly, carelessly or not at all."""

from collections.abc import Iterator
from math import lcm
from random import Random
from string import ascii_uppercase
from typing import Any

from exercises.answers import kinds
from exercises.answers.kind import Kind
from exercises.mistakes import carry, own_results
from exercises.parts import Part
from exercises.printing import numeral
from exercises.quiz.key import Enrolment
from exercises.quiz.problem import Problem
from grader.built_quiz import BuiltQuiz
from solutions.entries import entries_of

_SHOWING_WORKING = 0.4  # of the students
_REMARKS = ("{} (checked twice)", "{} (by hand)", "the answer is {}")


def simulated_file(built: BuiltQuiz, enrolment: Enrolment, rng: Random, skill: float) -> str:
    """An answers file in which about `skill` of the parts are worked correctly.

    Some students put working or a remark around their answers.
    """
    sheet = enrolment.sheet
    lines = [
        f"quiz: {built.key.quiz.id}",
        f"student: {enrolment.student.id}",
        f"sheet: {sheet.code}",
    ]
    shows_working = rng.random() < _SHOWING_WORKING
    for problem in built.problems.of(sheet):
        if not problem.is_code:
            answers = _answers(problem, rng, skill, shows_working)
            lines += (f"{label}: {text}" for label, text in answers)
    return "\n".join([*lines, ""])


def _answers(
    problem: Problem, rng: Random, skill: float, shows_working: bool
) -> Iterator[tuple[str, str]]:
    """Each label, and what the student types there. They go on from their own earlier values."""
    exercise = problem.exercise
    own: dict[Part[Any], Any] = {}
    for name, label in problem.labels.items():
        sound = rng.random() < skill
        if problem.options:
            guess = rng.choice(ascii_uppercase[: len(problem.options)])
            yield label, problem.model_answer(name) if sound else guess
            continue
        if problem.kind(name).is_for_staff:
            yield label, "It follows from the definition." if sound else ""
            continue
        part, kind, truth = exercise.parts[name], problem.kind(name), problem.truth(name)
        value = carry(exercise, own, part) if part.follows else None
        value = truth if value is None else value
        trouble = "" if sound else rng.choices(["method", "slip", "typo", "blank"], [6, 2, 1, 1])[0]
        if trouble == "method":
            value = rng.choice([result for _, result in own_results(exercise, part)] or [value])
        elif trouble == "slip":
            value = next(kind.near_misses(truth, rng), value)
        own[part] = value
        text = kind.write(value, decimals=exercise.decimals)
        if shows_working:
            text = with_working(kind, value, text, rng)
        yield label, {"typo": f"({text}", "blank": ""}.get(trouble, text)


def with_working(kind: Kind, value: Any, text: str, rng: Random) -> str:
    """The text of an answer, after a step that leads to it or else with a remark."""
    entries = entries_of(value)
    if type(kind) is kinds.Number and entries == [value]:
        if value.is_Integer:
            term = rng.randint(2, 9)
            return f"{value - term} + {term} = {text}"
        if value.is_Rational:
            return f"{2 * value.p}/{2 * value.q} = {text}"
        if value.is_real:
            return f"{text} ≈ {numeral(float(value), 4)}"
    elif type(kind) in (kinds.Vector, kinds.Matrix) and all(each.is_Rational for each in entries):
        divisor = lcm(*(each.q for each in entries))
        if divisor > 1:
            return f"1/{divisor} {kind.write(value * divisor)} = {text}"
    return rng.choice(_REMARKS).format(text)
