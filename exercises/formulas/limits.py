"""How large a formula and its values may be. With these, no one step of a formula takes long."""

from functools import lru_cache
from math import comb
from typing import Any

import sympy

from exercises.functions.checks import MAX_ENTRIES
from exercises.givens import Unfit, require

MAX_LENGTH = 1_000  # characters of one formula
MAX_DEPTH = 40  # of operations within operations
MAX_DIGITS = 100
MAX_TERMS = 200  # numbers, letters and operations in one entry
MAX_TEXT = 200_000  # characters, which may be a figure
MAX_DRAWS = 1_000  # in which `where` must hold once
MAX_CALLS = 600_000  # of Python functions, for one draw with all its answers: half a second
SLACK = 20  # times as many draws and calls, once a problem has passed its trial

_HUGE = 10**MAX_DIGITS
_TOO_LONG = f"a number may have at most {MAX_DIGITS} digits."


class NoResult(Unfit):
    """A step has no result on this draw, as when it divides by zero."""


def checked(value: Any) -> Any:
    """The value, or raise `Unfit` if it is too large or is no number."""
    if _count(value) > MAX_ENTRIES:
        raise Unfit(f"a vector, a matrix or a list may have at most {MAX_ENTRIES} entries.")
    return value


def _count(value: Any) -> int:
    """How many entries the value has, each of which is checked."""
    if isinstance(value, sympy.Rational):
        if not (-_HUGE < value.p < _HUGE and value.q < _HUGE):
            raise Unfit(_TOO_LONG)
    elif isinstance(value, tuple):
        return sum(map(_count, value)) or 1
    elif isinstance(value, sympy.Expr):
        _check_expression(value)
    elif isinstance(value, str):
        require(len(value) <= MAX_TEXT, f"a text may have at most {MAX_TEXT:,} characters.")
    return 1


@lru_cache(maxsize=4096)
def _check_expression(value: sympy.Expr) -> None:
    for count, term in enumerate(sympy.preorder_traversal(value)):
        require(count < MAX_TERMS, f"an entry may have at most {MAX_TERMS} terms and signs.")
        if term in (sympy.zoo, sympy.nan, sympy.oo, -sympy.oo):
            raise NoResult("it divides by zero.")
        if term.is_Rational:
            _count(term)
        if term.is_Pow and term.base.is_Add:  # multiplying it out is long work, in few calls
            power = int(abs(term.exp.as_coeff_Add()[0]))
            require(
                comb(power + len(term.base.args) - 1, power) <= MAX_TERMS,
                f"a power of a sum may multiply out to at most {MAX_TERMS} terms.",
            )
    require(not value.is_number or abs(value.evalf(2)) < _HUGE, _TOO_LONG)
