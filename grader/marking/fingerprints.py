"""Short texts that are the same for the same value, so that answers can be looked up by value."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any

from exercises.answers.kind import Kind
from exercises.answers.numbers import target
from exercises.quiz.problem import Problem
from grader.marking.reading import reading_of
from grader.marking.results import Fingerprint


def fingerprints(problem: Problem, wrong: Mapping[str, str]) -> dict[str, Fingerprint]:
    """By label, those of the parts that say whose sheet they are from. `wrong` is by part name."""
    found: dict[str, Fingerprint] = {}
    if not problem.spec.is_drawn or problem.options or problem.is_code:
        return found
    for name, label in problem.labels.items():
        with suppress(Exception):  # an author's error is for marking to report
            if not (kind := problem.kind(name)).guessable:
                truth, typed = problem.truth(name), None
                if name in wrong:
                    typed = kind.value(reading_of(problem, name, wrong[name]), truth)
                found[label] = Fingerprint(_text(kind, truth), _text(kind, typed))
    return found


def _text(kind: Kind, value: Any) -> str:
    """The value to three figures, without the sign, scale or order that the kind leaves open."""
    try:
        numbers = list(_numbers(value))
    except (AttributeError, ArithmeticError, ValueError):  # nothing, a word, or a formula
        return "" if value is None else str(value)
    if kind.name == "multiset":
        numbers.sort(key=lambda number: (number.real, number.imag))
    elif kind.name in ("axis", "direction", "span"):
        lead = next(filter(None, numbers), 1)
        scale = lead / abs(lead) if kind.name == "axis" else lead
        numbers = [number / scale for number in numbers]
    return " ".join(f"{number if number.imag else number.real:z.3g}" for number in numbers)


def _numbers(value: Any) -> Iterator[complex]:
    if isinstance(value, tuple):
        for each in value:
            yield from _numbers(each)
    elif value.is_Rational:
        yield value.p / value.q
    elif value.free_symbols:
        raise ValueError("it has letters")
    else:
        yield complex(target(value).value)
