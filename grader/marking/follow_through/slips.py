"""The slips that explain a wrong answer as the result of work on this problem."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any

import sympy

from exercises.answers.kind import Kind, Rules
from exercises.exercise import Exercise
from grader.marking.follow_through.free_choices import is_free, is_right, unrounded
from grader.marking.follow_through.rounding import numbers
from solutions.entries import entries_of, with_entries
from solutions.sums import with_a_term_left_out
from solutions.values import Matrix

Work = Callable[[Exercise], Any]

_MOST_NUMBERS = 36  # among the givens; nobody works a larger problem by hand


def can_recompute(problem: Exercise) -> bool:
    """Whether the problem is small enough to be worked again many times while it is marked."""
    return len(entries_of(problem.given_values())) <= _MOST_NUMBERS


def with_a_given_misread(problem: Exercise, work: Work) -> Iterator[tuple[Exercise, Any]]:
    """The problem with each given number misread in turn, and the result of `work` on it."""
    return _with_one_number_changed(problem, work, _misreadings)


def with_a_term_missed(problem: Exercise, work: Work) -> Iterator[Any]:
    """Each result of `work` with one term of a sum left out."""
    # A sum that is written with + cannot be watched, but a given of 0 leaves out its term too.
    for _, result in _with_one_number_changed(problem, work, lambda entry: [entry * 0]):
        if any(entries_of(result)):  # or it was the only term
            yield result
    if can_recompute(problem):
        yield from with_a_term_left_out(lambda: work(problem))


def _misreadings(entry: Any) -> list[Any]:
    """With the other sign, or off by one. In a fraction, the numerator may be off by one too."""
    steps = [1, sympy.Rational(1, entry.q)] if isinstance(entry, sympy.Rational) else [1]
    return [-entry, *(entry + sign * step for step in steps for sign in (1, -1))]


def _with_one_number_changed(
    problem: Exercise, work: Work, changes: Callable[[Any], list[Any]]
) -> Iterator[tuple[Exercise, Any]]:
    givens = problem.given_values()
    entries = entries_of(givens) if can_recompute(problem) else []
    for place, entry in enumerate(entries):
        for other in (each for each in dict.fromkeys(changes(entry)) if each != entry):
            changed = [*entries[:place], other, *entries[place + 1 :]]
            misread = problem.with_givens(with_entries(givens, changed))
            with suppress(Exception):  # a reference owes nothing to givens that it never drew
                yield misread, work(misread)


def has_one_wrong_line(typed: Any, right: Any, tolerances: list[float]) -> bool:
    """Whether all but one entry of a vector is right, or all but one row or column of a matrix.

    In a symmetric matrix, the student works out one entry and writes it twice.
    """
    entries, truths = numbers(typed), numbers(right)
    if len(entries) != len(truths):
        return False
    wrong = [i for i, each in enumerate(entries) if abs(each - truths[i]) >= tolerances[i]]
    if len(wrong) <= 1 or not isinstance(right, Matrix):
        return len(wrong) <= 1
    places = [divmod(i, right.shape[1]) for i in wrong]
    mirrored = places[1:] == [places[0][::-1]] and right == right.T and typed == typed.T
    lines = zip(zip(*places, strict=True), right.shape, strict=True)
    return mirrored or any(len(set(line)) == 1 < count for line, count in lines)


def is_one_entry_from_a_choice(
    kind: Kind, typed: Any, right: Any, tolerances: list[float], rules: Rules
) -> bool:
    """Whether mending one entry would make it right, in the student's own signs and order."""
    if not is_free(kind):
        return False
    entries = unrounded(typed, right, tolerances)
    missing = [abs(entry) for entry in entries_of(right)]
    for entry in entries:
        if entry is not None and abs(entry) in missing:
            missing.remove(abs(entry))
    if len(missing) > 1 or entries.count(None) > 1:
        return False
    for place in [entries.index(None)] if None in entries else range(len(entries)):
        size: Any = missing[0] if missing else entries[place]
        for mended in (size, -size):
            value = with_entries(typed, [*entries[:place], mended, *entries[place + 1 :]])
            if is_right(kind, value, right, rules):
                return True
    return False


def is_multiple(typed: Any, right: Any, tolerances: list[float]) -> bool:
    """Whether one factor turns every right entry into the typed one."""
    entries, truths = numbers(typed), numbers(right)
    if len(entries) != len(truths) or not any(truths):
        return False
    top = max(range(len(truths)), key=lambda place: abs(truths[place]))
    shares = [true / truths[top] for true in truths]
    return all(
        abs(entry - share * entries[top]) <= tolerance + abs(share) * tolerances[top]
        for entry, share, tolerance in zip(entries, shares, tolerances, strict=True)
    )
