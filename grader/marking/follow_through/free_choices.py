"""Parts that have several right answers, which differ in a sign, an order or a basis."""

from collections.abc import Iterator
from functools import cache
from itertools import islice, permutations, product
from typing import Any

import sympy

from exercises.answers import kinds
from exercises.answers.kind import Kind, Rules
from grader.marking.follow_through.rounding import number, numbers
from solutions.entries import entries_of, with_entries
from solutions.values import Matrix, Scalar, Vector

_MOST_ARRANGEMENTS = 24  # of signs, and of orders: all that four columns have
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


def other_choices(kind: Kind, truth: Any, rules: Rules) -> Iterator[Any]:
    """The right answers that differ from the truth in their signs alone, or their order alone."""
    for value in dict.fromkeys(_arrangements(truth)):
        if value != truth and is_right(kind, value, truth, rules):
            yield value


def _arrangements(value: Any) -> Iterator[Any]:
    if isinstance(value, Matrix):
        yield from map(type(value), _signs_and_orders(value))
        yield from (type(value)(Matrix(columns).T) for columns in _signs_and_orders(value.T))
        if value.shape[0] == value.shape[1]:  # as a diagonal is put in another order
            for order in islice(permutations(range(len(value))), _MOST_ARRANGEMENTS):
                yield type(value)([value[i][j] for j in order] for i in order)
    elif isinstance(value, Vector):
        yield -value
        yield from map(Vector, _signs_and_orders(value))
    elif isinstance(value, sympy.Expr):
        yield -value


def _signs_and_orders(items: tuple[Any, ...]) -> Iterator[tuple[Any, ...]]:
    yield from islice(product(*((item, -item) for item in items)), _MOST_ARRANGEMENTS)
    yield from islice(permutations(items), _MOST_ARRANGEMENTS)
