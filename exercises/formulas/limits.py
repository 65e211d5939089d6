"""How large a formula and its values may be. With these, no one step of a formula takes long."""

from collections.abc import Sequence
from functools import lru_cache
from math import comb, log2
from typing import Any

import sympy

from exercises.functions.checks import MAX_ENTRIES
from exercises.givens import Unfit, require
from solutions.values import Vector

MAX_LENGTH = 1_000  # characters of one formula
MAX_DEPTH = 40  # of operations within operations
MAX_DIGITS = 100
MAX_ALL_DIGITS = 2_000  # in one vector or matrix
MAX_TERMS = 200  # numbers, letters and operations in one entry
MAX_TEXT = 200_000  # characters, which may be a figure
MAX_DRAWS = 1_000  # in which `where` must hold once
MAX_CALLS = 600_000  # of Python functions, for one draw with all its answers: half a second
SLACK = 20  # times as many draws and calls, once a problem has passed its trial

_BITS_A_DIGIT = log2(10)
_HUGE = 10**MAX_DIGITS
_TOO_LONG = f"a number may have at most {MAX_DIGITS} digits."


class NoResult(Unfit):
    """A step has no result on this draw, as when it divides by zero."""


def checked(value: Any) -> Any:
    """The value, or raise `Unfit` if it is too large or is no number."""
    entries = _entries(value)
    if len(entries) > MAX_ENTRIES:
        raise Unfit(f"a vector, a matrix or a list may have at most {MAX_ENTRIES} entries.")
    if sum(map(_checked_bits, entries)) > MAX_ALL_DIGITS * _BITS_A_DIGIT:
        raise Unfit(f"a vector or a matrix may have at most {MAX_ALL_DIGITS:,} digits in all.")
    return value


def is_quick(value: Any) -> bool:
    """Whether no one step on the value can take long, as it can with several roots or letters."""
    if isinstance(value, tuple):
        return all(isinstance(entry, sympy.Number | str | bool) for entry in _entries(value))
    return not isinstance(value, sympy.Expr) or value.is_Atom or not value.has(sympy.Add)


def _entries(value: Any) -> Sequence[Any]:
    if isinstance(value, tuple) and value:
        return value if type(value) is Vector else [e for item in value for e in _entries(item)]
    return [value]


def _checked_bits(entry: Any) -> int:
    """The length of a fraction in bits, or else 0. Raises `Unfit` for an entry past a limit."""
    if isinstance(entry, sympy.Rational):
        if not (-_HUGE < entry.p < _HUGE and entry.q < _HUGE):
            raise Unfit(_TOO_LONG)
        return int(entry.p.bit_length() + entry.q.bit_length())
    if isinstance(entry, sympy.Expr):
        _check_expression(entry)
    elif isinstance(entry, str):
        require(len(entry) <= MAX_TEXT, f"a text may have at most {MAX_TEXT:,} characters.")
    return 0


@lru_cache(maxsize=4096)
def _check_expression(value: sympy.Expr) -> None:
    for count, term in enumerate(sympy.preorder_traversal(value)):
        require(count < MAX_TERMS, f"an entry may have at most {MAX_TERMS} terms and signs.")
        if term in (sympy.zoo, sympy.nan, sympy.oo, -sympy.oo):
            raise NoResult("it divides by zero.")
        if term.is_Rational:
            _checked_bits(term)
        if term.is_Pow and term.base.is_Add:  # multiplying it out is long work, in few calls
            power = int(abs(term.exp.as_coeff_Add()[0]))
            require(
                comb(power + len(term.base.args) - 1, power) <= MAX_TERMS,
                f"a power of a sum may multiply out to at most {MAX_TERMS} terms.",
            )
    require(not value.is_number or abs(value.evalf(2)) < _HUGE, _TOO_LONG)
