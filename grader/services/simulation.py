"""Made-up students, who answer as real ones do: rightly, mistakenly, carelessly or not at all."""

from collections.abc import Iterator
from random import Random
from string import ascii_uppercase
from typing import Any

from exercises.mistakes import carry, own_results
from exercises.parts import Part
from exercises.quiz.key import Enrolment
from exercises.quiz.problem import Problem
from grader.built_quiz import BuiltQuiz


def simulated_file(built: BuiltQuiz, enrolment: Enrolment, rng: Random, skill: float) -> str:
    """An answers file in which about `skill` of the parts are worked correctly."""
    sheet = enrolment.sheet
    lines = [
        f"quiz: {built.key.quiz.id}",
        f"student: {enrolment.student.id}",
        f"sheet: {sheet.code}",
    ]
    for problem in built.problems.of(sheet):
        if not problem.is_code:
            lines += (f"{label}: {text}" for label, text in _answers(problem, rng, skill))
    return "\n".join([*lines, ""])


def _answers(problem: Problem, rng: Random, skill: float) -> Iterator[tuple[str, str]]:
    exercise = problem.exercise
    own: dict[Part[Any], Any] = {}
    for name, label in problem.labels.items():
        sound = rng.random() < skill
        if problem.options:
            guess = rng.choice(ascii_uppercase[: len(problem.options)])
            yield label, problem.model_answer(name) if sound else guess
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
        yield label, {"typo": f"({text}", "blank": ""}.get(trouble, text)
