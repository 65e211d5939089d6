"""Values that show no work: impossible, copied from the givens, or written without reading them."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from random import Random
from typing import Any

from exercises.exercise import Exercise
from exercises.parts import Part
from grader.marking.follow_through.rounding import numbers
from grader.marking.follow_through.slips import can_recompute, is_multiple
from solutions.entries import entries_of, with_entries
from solutions.matrices import diagonal
from solutions.values import UNDEFINED, Matrix, scalar

_SWAMPING = 100  # times too large or too small
_OTHER_PROBLEMS = 32  # tried before a value is called impossible
_NOISE = 1e-9


def is_stock(value: Any) -> bool:
    """Whether it is `undefined`, or made of 0, 1 and -1 alone, as the identity is."""
    entries = entries_of(value)
    return value is UNDEFINED or (bool(entries) and all(each in (0, 1, -1) for each in entries))


def spares_work(value: Any) -> bool:
    """Whether it is all 0, or a matrix such as the identity, which takes no work to multiply by."""
    if type(value) is Matrix and is_stock(value):
        return all(sum(map(abs, column)) <= 1 for column in value.T)
    return is_stock(value) and value is not UNDEFINED and not any(entries_of(value))


def copies_a_given(value: Any, problem: Exercise) -> bool:
    """Whether a vector or a matrix is a given, a row or a column of one, or its diagonal."""
    if len(entries := entries_of(value)) < 2:
        return False
    givens = problem.given_values().values()
    matrices = [given for given in givens if isinstance(given, Matrix)]
    # Two numbers are some row of some given too often by chance.
    lines = [line for matrix in matrices for line in (*matrix, *matrix.T) if len(line) > 2]
    return any(entries == entries_of(each) for each in (*givens, *lines)) or any(
        Counter(entries) == Counter(diagonal(matrix)) for matrix in matrices
    )


def scales_a_given(value: Any, problem: Exercise, tolerances: list[float]) -> bool:
    """Whether a vector or a matrix is a multiple of a given."""
    givens = problem.given_values().values()
    return len(tolerances) > 1 and any(is_multiple(value, each, tolerances) for each in givens)


def leaves_nothing_to_do(value: Any, result: Any) -> bool:
    """Whether a 0 in the earlier value makes the result one that can be written at a glance."""
    at_a_glance = is_stock(result) if isinstance(result, tuple) else entries_of(result) == [0]
    return at_a_glance and 0 in entries_of(value)


def is_plausible(value: Any, truth: Any) -> bool:
    """Whether its size is a slip's, and not that of a number picked to swamp the others."""
    size, true_size = (max(map(abs, numbers(each)), default=0) for each in (value, truth))
    return size <= _SWAMPING * (true_size + 10) and true_size <= _SWAMPING * (size + 1)


def is_saturated(value: Any) -> bool:
    """Whether it is a share that one large entry has pushed to all but 1, as anyone could guess."""
    entries = numbers(value)
    return len(entries) == 1 and 0 < abs(abs(entries[0]) - 1) < 1e-3


def is_impossible(value: Any, problem: Exercise, part: Part[Any]) -> bool:
    """Whether the value crosses a bound that the reference keeps whatever the givens are.

    So no author need say that a length is never negative, or that a cosine is at most 1.
    """
    truth = getattr(problem, part.attribute)
    crossed = _bounds_crossed(value) - _bounds_crossed(truth)
    if not crossed or truth is UNDEFINED or not can_recompute(problem):
        return False
    varying: set[int] = set()  # an entry that is always 0, as in a reduced form, shows no bound
    for other in _other_problems(problem):
        with suppress(Exception):  # a reference owes nothing to givens that it never drew
            if (result := getattr(other, part.attribute)) is not UNDEFINED:
                crossed -= _bounds_crossed(result)
                varying |= {place for place, entry in enumerate(numbers(result)) if entry}
        if not crossed:
            return False
    return any(place in varying for _, place in crossed)


def _bounds_crossed(value: Any) -> set[tuple[str, int]]:
    """Each entry that is negative or not real, and a lone number that is more than 1 in size."""
    entries = numbers(value)
    crossed = {("negative", place) for place, each in enumerate(entries) if each.real < -_NOISE}
    crossed |= {("complex", place) for place, each in enumerate(entries) if each.imag}
    if len(entries) == 1 and abs(entries[0]) > 1 + _NOISE:
        crossed.add(("large", 0))
    return crossed


def _other_problems(problem: Exercise) -> Iterator[Exercise]:
    """The problem with other numbers for its givens, the same ones at every call."""
    rng, givens = Random(0), problem.given_values()

    def other(entry: Any) -> Any:
        if isinstance(entry, int):  # a count or an index, so it stays in its range
            return entry if rng.random() < 0.5 else rng.randint(min(1, entry), max(1, entry))
        return scalar(rng.choice((-1, 1)) * rng.randint(1, 9)) * (1 if entry.is_real else entry)

    for _ in range(_OTHER_PROBLEMS):
        yield problem.with_givens(
            {name: with_entries(v, map(other, entries_of(v))) for name, v in givens.items()}
        )
