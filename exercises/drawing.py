"""Making one problem of an exercise: drawn at random, or pinned by its givens."""

from collections.abc import Mapping
from random import Random
from typing import Any

from exercises.answers.kind import Rules
from exercises.errors import AuthorError, InputError, suggest
from exercises.exercise import Exercise, as_author_error
from exercises.givens import Unfit
from exercises.mistakes import is_lucky

MAX_TRIES = 5000  # of `draw`, for one problem
MAX_LUCKY = 100  # after so many, the exercise is taken to allow nothing better


def settle(exercise: type[Exercise], options: Mapping[str, Any]) -> dict[str, Any]:
    """The exercise's options, checked and converted to their types."""
    settled = {}
    for name, value in options.items():
        if name not in exercise.options:
            raise InputError(
                f'{exercise.name} has no option "{name}". {suggest(name, exercise.options)}'
            )
        try:
            settled[name] = exercise.options[name].convert(value)
        except Unfit as error:
            raise InputError(f"{exercise.name}, option {name}: {error}") from None
    return settled


def draw(
    exercise: type[Exercise], rng: Random, options: Mapping[str, Any], rules: Rules
) -> Exercise:
    """A problem on which no named mistake is right by luck, wherever there is one."""
    if not exercise.givens:
        return exercise()
    if not (method := getattr(exercise, "draw", None)):
        raise InputError(f"{exercise.path} has no `draw` method. Add one, or pin its givens.")
    lucky: list[Exercise] = []
    with as_author_error(exercise.path):
        for _ in range(MAX_TRIES):
            problem: Exercise | None = method(rng, **options)
            if problem is None:
                continue
            if not is_lucky(problem, rules):
                return problem
            lucky.append(problem)
            if len(lucky) == MAX_LUCKY:
                break
    if not lucky:
        raise AuthorError(f"{exercise.path}: `draw` returned None {MAX_TRIES} times in a row.")
    return lucky[0]


def pin(exercise: type[Exercise], given: Mapping[str, Any], options: Mapping[str, Any]) -> Exercise:
    """The problem with these givens. Of the options, only those that name a given matter."""
    named = {name: value for name, value in options.items() if name in exercise.givens}
    with as_author_error(exercise.path):
        try:
            problem = exercise.from_data({**named, **given})
            problem.validate()
        except Unfit as error:
            raise InputError(f"{exercise.name}: {error}") from None
    return problem
