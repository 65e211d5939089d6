"""Turning one problem of a quiz into the data that a sheet keeps."""

from functools import lru_cache
from random import Random
from typing import Any, cast

import msgspec

from exercises.answers.kind import Rules
from exercises.drawing import draw, pin, settle
from exercises.errors import InputError, suggest
from exercises.exercise import Exercise, as_author_error
from exercises.quiz.choices import options_for
from exercises.quiz.key import Issued, Option
from exercises.quiz.model import Quiz, Spec
from exercises.quiz.model_answers import limited_effort
from exercises.quiz.problem import ExerciseLoader, Problem, rules_of

_SAMPLE = 30  # draws
_NO_GIVENS = msgspec.Raw(b"{}")


def issue(index: int, spec: Spec, quiz: Quiz, loader: ExerciseLoader, rng: Random) -> Issued:
    """A problem for the spec, which is at `index` in the key.

    A pinned or written-out problem is refused if no answer that can be typed earns its marks.
    """
    if spec.is_drawn:
        return _issued(index, spec, quiz, loader, rng)
    with limited_effort():
        issued = _issued(index, spec, quiz, loader, rng)
        Problem(1, issued, spec, quiz, loader).model_answers()
    return issued


def _issued(index: int, spec: Spec, quiz: Quiz, loader: ExerciseLoader, rng: Random) -> Issued:
    if not spec.exercise:
        return Issued(index, "", _NO_GIVENS, ("answer",))
    name = spec.exercise[0] if len(spec.exercise) == 1 else rng.choice(spec.exercise)
    exercise, rules = loader.of(spec).find(name), rules_of(spec, quiz)
    options = settle(exercise, options_of(spec, exercise))
    if spec.given is None:
        problem = draw(exercise, rng, options, rules)
    else:
        problem = pin(exercise, spec.given, options)
    with as_author_error(exercise.path):
        parts = _parts(spec, problem)
        is_whole, is_choice = list(parts) == problem.asked(), spec.style == "choice"
        if spec.is_drawn and len(parts) == 1 and not is_whole:
            problem = _evenly_answered(problem, parts[0], options, rules, rng)
        choices = options_for_part(spec, problem, parts[0], rules, rng) if is_choice else []
        given = msgspec.Raw(msgspec.json.encode(problem.to_data()))
    # Problems from a list of exercises keep 1 a part, so that they can be worth the same.
    is_weighted = is_whole and not is_choice and len(spec.exercise) == 1
    points = _own_points(exercise, parts) if is_weighted else ()
    return Issued(index, name, given, parts, tuple(choices), points)


def _evenly_answered(
    problem: Exercise, name: str, options: dict[str, Any], rules: Rules, rng: Random
) -> Exercise:
    """The problem, or another, so that a yes or no that is asked alone is as often either.

    An exercise may favor the answer that leaves its other parts more work.
    """
    exercise, part = type(problem), problem.parts[name]
    if part.kind_for(problem).guessable and exercise.givens:
        sample = _sample_answers(cast(Any, exercise), name, tuple(options.items()), rules)
        answer = rng.choice([*dict.fromkeys(sample)])
        while getattr(problem, part.attribute) != answer:
            problem = draw(exercise, rng, options, rules)
    return problem


def _own_points(exercise: type[Exercise], parts: tuple[str, ...]) -> tuple[float, ...]:
    """The points that the exercise gives these parts, or none if it gives each 1."""
    points = tuple(float(exercise.parts[name].points) for name in parts)
    return () if set(points) == {1} else points


def options_for_part(
    spec: Spec, problem: Exercise, name: str, rules: Rules, rng: Random
) -> list[Option]:
    """The options of a multiple choice on one part, shuffled."""
    exercise = type(problem)
    # Other draws are alike only if they share a given that is an option too.
    pinned = {k: value for k, value in (spec.given or {}).items() if k in exercise.options}
    alike = {k: value for k, value in pinned.items() if value in exercise.options[k].values}
    settings = tuple(settle(exercise, alike | options_of(spec, exercise)).items())
    sample = _sample_answers(cast(Any, exercise), name, settings, rules)
    options = options_for(problem, exercise.parts[name], rules, rng, sample, not spec.is_drawn)
    rng.shuffle(options)
    return options


def standalone_problem(spec: Spec, seed: int | str, number: int = 1) -> Problem:
    """A problem outside any quiz, to show, to practise on or to verify."""
    quiz, loader = Quiz(id="practice", title="Practice", seed=str(seed)), ExerciseLoader()
    return Problem(number, _issued(0, spec, quiz, loader, Random(quiz.seed)), spec, quiz, loader)


def options_of(spec: Spec, exercise: type[Exercise]) -> dict[str, Any]:
    """The spec's options for one exercise. Of several exercises, each gets those that it has."""
    if len(spec.exercise) == 1:
        return spec.options
    return {name: value for name, value in spec.options.items() if name in exercise.options}


def _parts(spec: Spec, problem: Exercise) -> tuple[str, ...]:
    """The names of the parts to ask."""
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


@lru_cache(maxsize=256)
def _sample_answers(
    exercise: type[Exercise], name: str, options: tuple[tuple[str, Any], ...], rules: Rules
) -> list[Any]:
    """The answers to a part in some other draws."""
    rng, attribute = Random(0), exercise.parts[name].attribute
    draws = range(_SAMPLE if hasattr(exercise, "draw") else 0)
    return [getattr(draw(exercise, rng, dict(options), rules), attribute) for _ in draws]
