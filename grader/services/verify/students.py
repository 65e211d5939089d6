"""Simulated students: honest ones who slip once, and idle ones who do no work.

Their slips are made here from scratch, so that they test the marker's search and do not repeat it.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from random import Random
from typing import Any

import sympy

from exercises.exercise import Exercise
from exercises.mistakes import carry, own_results
from exercises.parts import Part
from exercises.printing import numeral
from exercises.quiz.problem import Problem
from solutions.entries import entries_of, with_entries
from solutions.matrices import diagonal
from solutions.values import Matrix, Vector, scalar

Values = dict[Part[Any], Any]

MISREADINGS: Mapping[str, Callable[[Any], list[Any]]] = {
    "a given misread in its sign": lambda number: [-number],
    "a given misread by one": lambda number: [number - 1, number + 1],
    "a term left out": lambda number: [0],
}


@dataclass(frozen=True)
class Student:
    habit: str  # what they did, for a message
    own: Values  # the answers that they slipped on, or made up
    later: Values  # those that they worked from them

    def answers(self, problem: Problem, digits: int | None = None) -> dict[str, str]:
        """What they type, by label: exact, or rounded to so many figures."""
        return {
            problem.labels[part.name]: problem.kind(part.name).write(
                value if digits is None else rounded(value, digits)
            )
            for part, value in {**self.own, **self.later}.items()
        }


def rounded(value: Any, digits: int) -> Any:
    """The value as decimals. Whole numbers stay whole, and others keep a decimal place."""

    def decimal(number: float) -> Any:
        return sympy.Float(numeral(number, max(digits, len(f"{abs(number):.0f}") + 1)), 15)

    def entry(exact: Any) -> Any:
        if isinstance(exact, int) or exact.is_Integer:
            return exact
        number = complex(exact)
        return decimal(number.real) + (sympy.I * decimal(number.imag) if number.imag else 0)

    return with_entries(value, map(entry, entries_of(value)))


def parts_of(problem: Problem) -> list[Part[Any]]:
    """The parts that are asked, in order."""
    return [problem.exercise.parts[name] for name in problem.labels]


def going_on(problem: Problem, part: Part[Any], value: Any, habit: str) -> Student:
    """The student who has this value for the part, and works each later part from it."""
    parts = parts_of(problem)
    later = {
        each: carry(problem.exercise, {part: value}, each)
        for each in parts[parts.index(part) + 1 :]
    }
    return Student(habit, {part: value}, {p: v for p, v in later.items() if v is not None})


def honest_students(problem: Problem, part: Part[Any], rng: Random) -> Iterator[Student]:
    """One for each sort of slip that makes this part wrong."""
    kind, truth = problem.kind(part.name), problem.truth(part.name)
    for habit, results in _slips(problem.exercise, part, truth, rng):
        wrong = (each for each in results if not kind.accepts(each, truth, problem.rules))
        if (value := next(wrong, None)) is not None:
            yield going_on(problem, part, value, habit)


def _slips(
    exercise: Exercise, part: Part[Any], truth: Any, rng: Random
) -> Iterator[tuple[str, Iterator[Any]]]:
    named = [result for _, result in own_results(exercise, part)]
    yield "a named mistake", iter(rng.sample(named, len(named)))
    for habit in MISREADINGS:
        yield habit, misread_results(exercise, part, habit, rng)
    if not isinstance(truth, Vector | Matrix) or len(entries := entries_of(truth)) < 2:
        return
    place = rng.randrange(len(entries))
    entries[place] += rng.choice((-3, -2, -1, 1, 2, 3))
    yield "one wrong entry", iter([with_entries(truth, entries)])
    factor = scalar(rng.choice((-2, 2, 3, 5))) ** rng.choice((1, -1))
    yield "a wrong common factor", iter([truth * factor])
    if isinstance(truth, Matrix) and len(truth) > 1:
        rows = list(truth)
        rows[place % len(rows)] = Vector(e + rng.randint(1, 4) for e in rows[place % len(rows)])
        yield "one wrong row", iter([type(truth)(rows)])


def misread_results(exercise: Exercise, part: Part[Any], habit: str, rng: Random) -> Iterator[Any]:
    """The part's value with each number of the givens misread in this way, in a random order."""
    givens = {name: value for name, value in exercise.given_values().items() if value is not None}
    numbers = entries_of(givens)
    changes = [(i, new) for i, old in enumerate(numbers) for new in MISREADINGS[habit](old)]
    for place, new in rng.sample(changes, len(changes)):
        with suppress(Exception):  # a reference owes nothing to givens that it never drew
            misread = with_entries(givens, [*numbers[:place], new, *numbers[place + 1 :]])
            if (value := carry(type(exercise)(**misread), {}, part)) is not None:
                yield value


def idle_students(problem: Problem) -> Iterator[Student]:
    """Those who make up each answer that needs the givens, and read the others off those."""
    exercise = problem.exercise
    for habit in _inventions(exercise, None):
        own: Values = {}
        later: Values = {}
        for part in parts_of(problem):
            if part.follows and not part.uses_givens:
                if own and (value := carry(exercise, own, part)) is not None:
                    later[part] = value
            elif (value := _inventions(exercise, problem.truth(part.name))[habit]) is not None:
                own[part] = value
        yield Student(habit, own, later)


def copying_students(problem: Problem) -> Iterator[Student]:
    """Those whose named mistake lets them copy a later answer from a given's diagonal."""
    givens = problem.exercise.given_values().values()
    diagonals = [Counter(diagonal(given)) for given in givens if isinstance(given, Matrix)]
    for part in parts_of(problem)[:-1]:
        for _, result in own_results(problem.exercise, part):
            student = going_on(problem, part, result, "a given's diagonal as a later answer")
            later = {
                each: value
                for each, value in student.later.items()
                if isinstance(value, Vector) and len(value) > 1 and Counter(value) in diagonals
            }
            if later:
                yield replace(student, later=later)


def _inventions(exercise: Exercise, truth: Any) -> Mapping[str, Any]:
    """Values of the truth's shape that take no work, by how they come about; or None for each."""
    count = len(entries_of(truth))
    givens = list(exercise.given_values().values())
    diagonals = [diagonal(given) for given in givens if isinstance(given, Matrix)]
    columns = [given.T[0] for given in givens if isinstance(given, Matrix)]
    identity = Matrix.identity(len(truth)) if isinstance(truth, Matrix) else None

    def shaped(*sources: Any) -> Any | None:
        fitting = (each for each in map(entries_of, sources) if 0 < count == len(each))
        entries = next(fitting, None)
        return None if entries is None else with_entries(truth, map(scalar, entries))

    return {
        "zeros": shaped((0,) * count),
        "ones": shaped((1,) * count),
        "the identity": shaped(identity),
        "a copy of a given": shaped(*givens),
        "a column of a given": shaped(*columns),
        "the diagonal of a given": shaped(*diagonals),
        "a negative number": shaped((-37,) * count),
        "a huge number": shaped((10**6, *(1,) * (count - 1))),
    }
