"""The results of an exercise's named mistakes."""

from collections.abc import Container, Iterator, Mapping
from functools import lru_cache
from types import GeneratorType
from typing import Any

from exercises.answers.kind import Rules
from exercises.exercise import Exercise
from exercises.parts import Mistake, Part


def own_results(problem: Exercise, part: Part[Any]) -> Iterator[tuple[Mistake, Any]]:
    """Each result of each mistake that is named on this part."""
    kind = part.kind_for(problem)
    for mistake in problem.mistakes[part.name]:
        outcome = mistake.procedure(problem)
        for result in outcome if isinstance(outcome, GeneratorType) else [outcome]:
            if result is not None:
                yield mistake, kind.coerce(result)


def all_results(
    problem: Exercise, part: Part[Any], answered: Container[Part[Any]] = ()
) -> Iterator[tuple[Mistake, Any]]:
    """The results of this part's mistakes, then of those on earlier parts that have no answer."""
    yield from own_results(problem, part)
    if part.kind_for(problem).guessable:
        return  # a wrong yes or no is no evidence of how it came about
    for earlier in part.follows:
        if earlier not in answered:
            for mistake, result in all_results(problem, earlier, answered):
                if (carried := carry(problem, {earlier: result}, part)) is not None:
                    yield mistake, carried


@lru_cache(maxsize=8)  # options are made from them, and then given their advice
def results_alone(problem: Exercise, part: Part[Any]) -> tuple[tuple[Mistake, Any], ...]:
    """`all_results`, for a part that is asked with no answer before it."""
    return tuple(all_results(problem, part))


def carry(problem: Exercise, answers: Mapping[Part[Any], Any], part: Part[Any]) -> Any | None:
    """The part's value given these earlier answers, or None if it cannot be worked out."""
    try:
        value = getattr(problem.supposing(answers), part.attribute)
        kind = part.kind_for(problem)
        # A division by zero raises nothing in sympy, but its result cannot be typed.
        return value if kind.accepts(value, value, Rules()) else None
    except Exception:  # a reference owes nothing to an answer of the wrong size, say
        return None


def is_lucky(problem: Exercise, rules: Rules) -> bool:
    """Whether a named mistake would earn a mark on this problem."""
    for name in problem.asked():
        part = problem.parts[name]
        kind, truth = part.kind_for(problem), getattr(problem, part.attribute)
        if not kind.guessable and any(
            kind.accepts(result, truth, rules) for _, result in own_results(problem, part)
        ):
            return True
    return False
