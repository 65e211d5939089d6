"""Model answers that a student could type, for problems whose numbers an instructor chose."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import sympy

from exercises.answers.kind import Kind, Rules
from exercises.answers.unreadable import Unreadable
from exercises.effort import TooMuchWork, limited_calls
from exercises.errors import InputError

_MOST_CALLS = 4_000_000  # a few seconds
_DIGITS = 15


def typable(kind: Kind, truth: Any, rules: Rules, *spellings: str) -> str:
    """The first spelling of a true value that earns full marks, or else the value in decimals.

    It raises `InputError`, with the cause, if none does.
    """
    causes = []
    for text in spellings:
        if not (cause := _why_refused(kind, text, truth, rules)):
            return text
        causes.append(cause)
    if not _why_refused(kind, text := kind.write(_in_decimals(truth)), truth, rules):
        return text
    cure = "Choose simpler numbers" + (", or remove exact = true." if rules.exact else ".")
    raise InputError(f"its own answer would not earn the mark: “{causes[0]}” {cure}")


@contextmanager
def limited_effort() -> Iterator[None]:
    """Raise `InputError` in place of work that would make a command seem to hang."""
    try:
        with limited_calls(_MOST_CALLS):
            yield
    except TooMuchWork:
        raise InputError(
            "its exact answer takes too long to work out. Choose simpler numbers, such as fewer "
            "different roots, or write them as decimals."
        ) from None


def _why_refused(kind: Kind, text: str, truth: Any, rules: Rules) -> str:
    """What a student who typed the text would be told, or nothing if it is right."""
    try:
        verdict = kind.judge(kind.read(text), truth, rules)
    except Unreadable as error:
        return str(error)
    return "" if verdict.right else verdict.feedback or verdict.rule or "It is wrong."


def _in_decimals(value: Any) -> Any:
    if isinstance(value, tuple):
        return tuple.__new__(type(value), map(_in_decimals, value))
    if isinstance(value, sympy.Expr) and value.is_number and not value.is_Integer:
        return value.evalf(_DIGITS)
    return value
