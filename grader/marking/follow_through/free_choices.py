"""Parts that have several right answers, which differ in a sign, an order or a basis."""

from collections.abc import Callable, Iterator
from functools import cache, partial
from operator import neg
from typing import Any

import sympy

from exercises.answers import kinds
from exercises.answers.kind import Kind, Rules
from grader.marking.follow_through.rounding import number, numbers
from solutions.entries import entries_of, with_entries
from solutions.values import Matrix, Scalar, Vector

Move = Callable[[Any], Any]

_MOST_CHOICES = 48  # all the signs and orders of three columns
_ENTRY_BY_ENTRY = (
    kinds.Number,
    kinds.Angle,
    kinds.Vector,
    kinds.Matrix,
    kinds.Points,
    kinds.CharacteristicPolynomial,
    kinds.Partition,
    kinds.Truth,
)


def is_free(kind: Kind) -> bool:
    """Whether the kind may take several values as right. One that compares in its own way may."""
    return _compares_in_its_own_way(type(kind))


@cache
def _compares_in_its_own_way(kind: Any) -> bool:
    return all(getattr(kind, "compare", None) is not each.compare for each in _ENTRY_BY_ENTRY)


def is_right(kind: Kind, value: Any, truth: Any, rules: Rules) -> bool:
    """Whether the value would be marked right, by the kind's `compare` and no quicker test."""
    return Kind.accepts(kind, value, truth, rules)


def unrounded(typed: Any, truth: Any, tolerances: list[float]) -> list[Scalar | None]:
    """For each typed entry, the entry of the truth that it stands for, in either sign, or None."""
    known = {number(entry): entry for entry in entries_of(truth)}
    found: list[Scalar | None] = []
    for entry, tolerance in zip(numbers(typed), tolerances, strict=True):
        offs = ((abs(entry - sign * each), sign, each) for each in known for sign in (1, -1))
        off, sign, nearest = min(offs, key=lambda each: each[0], default=(tolerance, 1, 0j))
        found.append(sign * known[nearest] if off < tolerance else None)
    return found


def exact_choice(
    kind: Kind, typed: Any, truth: Any, tolerances: list[float], rules: Rules
) -> Any | None:
    """The truth in the signs and the order of a right answer, or None if it differs by more."""
    entries = unrounded(typed, truth, tolerances)
    if not entries or None in entries:
        return None
    choice = with_entries(typed, entries)
    return choice if choice == truth or is_right(kind, choice, truth, rules) else None


def other_choices(kind: Kind, truth: Any, rules: Rules) -> list[Any]:
    """The right answers that differ from the truth in their signs and their order alone."""

    def is_new(value: Any) -> bool:
        return value not in found and is_right(kind, value, truth, rules)

    found = [truth]
    moves = [move for move in _moves(truth) if is_new(move(truth))]
    for value in found:  # which grows meanwhile
        for move in moves:
            if len(found) < _MOST_CHOICES and is_new(moved := move(value)):
                found.append(moved)
    return found[1:]


def _moves(value: Any) -> Iterator[Move]:
    """Negating it, negating one entry, row or column, and exchanging two that are neighbors."""
    if isinstance(value, Vector | Matrix | sympy.Expr):
        yield neg
    if isinstance(value, Vector | Matrix):
        yield from _row_moves(len(value))
    if isinstance(value, Matrix):
        for move in _row_moves(value.shape[1]):
            yield partial(_on_columns, move)
        for place in range(1, min(value.shape)):
            yield partial(_on_both, partial(_exchanged, place))


def _row_moves(count: int) -> Iterator[Move]:
    yield from (partial(_negated, place) for place in range(count))
    yield from (partial(_exchanged, place) for place in range(1, count))


def _negated(place: int, rows: Any) -> Any:
    return type(rows)([*rows[:place], -rows[place], *rows[place + 1 :]])


def _exchanged(place: int, rows: Any) -> Any:
    return type(rows)([*rows[: place - 1], rows[place], rows[place - 1], *rows[place + 1 :]])


def _on_columns(move: Move, matrix: Matrix) -> Matrix:
    return type(matrix)(move(matrix.T).T)


def _on_both(move: Move, matrix: Matrix) -> Matrix:
    """The move made on rows and on columns, which puts a diagonal in another order."""
    return _on_columns(move, move(matrix))
