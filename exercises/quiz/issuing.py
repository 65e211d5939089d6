"""Turning one problem of a quiz into the data that a sheet keeps."""

from collections.abc import Iterator
from random import Random
from typing import Any

import msgspec

from exercises.answers.kind import Rules
from exercises.drawing import draw, pin, settle
from exercises.errors import InputError, suggest
from exercises.exercise import Exercise, blamed
from exercises.quiz.choices import options_for
from exercises.quiz.key import Issued, Option
from exercises.quiz.model import Quiz, Spec
from exercises.quiz.problem import Problem, Shelf, rules_of

_NO_GIVENS = msgspec.Raw(b"{}")


def issue(index: int, spec: Spec, quiz: Quiz, shelf: Shelf, rng: Random) -> Issued:
    """A problem for the spec, which is at `index` in the key."""
    if not spec.exercise:
        return Issued(index, "", _NO_GIVENS, ("answer",))
    name = spec.exercise[0] if len(spec.exercise) == 1 else rng.choice(spec.exercise)
    exercise, rules = shelf.find(name), rules_of(spec, quiz)
    options = settle(exercise, options_of(spec, exercise))
    if spec.given is None:
        problem = draw(exercise, rng, options, rules)
    else:
        problem = pin(exercise, spec.given, options)
    with blamed(exercise.path):
        parts = _parts(spec, problem)
        choices: list[Option] = []
        if spec.style == "choice":
            choices = _choices(problem, parts[0], options, rules, rng)
            rng.shuffle(choices)
        given = msgspec.Raw(msgspec.json.encode(problem.to_data()))
    return Issued(index, name, given, parts, tuple(choices))


def alone(spec: Spec, seed: int | str, number: int = 1) -> Problem:
    """A problem outside any quiz, to show, to practise on or to verify."""
    quiz, shelf = Quiz(id="practice", title="Practice", seed=str(seed)), Shelf()
    return Problem(number, issue(0, spec, quiz, shelf, Random(quiz.seed)), spec, quiz, shelf)


def options_of(spec: Spec, exercise: type[Exercise]) -> dict[str, Any]:
    """Where a problem draws one of several exercises, each takes the options that it has."""
    if len(spec.exercise) == 1:
        return spec.options
    return {name: value for name, value in spec.options.items() if name in exercise.options}


def _parts(spec: Spec, problem: Exercise) -> tuple[str, ...]:
    available = problem.asked()
    for name in spec.parts:
        if name not in available:
            raise InputError(f'{problem.name} has no part "{name}". {suggest(name, available)}')
    parts = [name for name in available if name in spec.parts] or available
    if spec.style == "written":
        return tuple(parts)
    if problem.is_code:
        raise InputError(f'{problem.name} asks for code. Remove style = "choice".')
    if len(spec.parts) > 1:
        raise InputError('style = "choice" asks one part. Name just one in `parts`.')
    return (parts[-1],)


def _choices(
    problem: Exercise, name: str, options: dict[str, Any], rules: Rules, rng: Random
) -> list[Option]:
    part = problem.parts[name]

    def other_answers() -> Iterator[Any]:
        for _ in range(20 if hasattr(problem, "draw") else 0):
            yield getattr(draw(type(problem), rng, options, rules), part.attribute)

    return options_for(problem, part, rules, rng, other_answers())
