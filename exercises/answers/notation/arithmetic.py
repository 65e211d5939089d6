"""Numbers while marking: whole numbers and fractions exactly, and all else to 256 digits.

Typed values are held within 10^±100, so two that agree to 120 digits are taken to be the same.
"""

from fractions import Fraction
from math import log10
from typing import Any, TypeAlias

import mpmath

from exercises.answers.notation import limits
from exercises.answers.unreadable import Unreadable

Value: TypeAlias = Any  # an int or a Fraction, or else mpmath's real or complex number

precise = mpmath.mp.clone()
precise.dps = 256

_PLACES = 120
_SAME = precise.mpf(10) ** -_PLACES
_DUST = precise.mpf(10) ** -200  # what rounding leaves of an exact zero
_LARGEST = 10**limits.EXPONENT
_SMALLEST = precise.mpf(10) ** -limits.EXPONENT * (1 - _SAME)
_HIGHEST_POWER = 10_000


def is_rational(value: Value) -> bool:
    return type(value) is int or type(value) is Fraction


def lifted(value: Value) -> Value:
    if type(value) is Fraction:
        return precise.mpf(value.numerator) / value.denominator
    return precise.mpf(value) if type(value) is int else value


def alike(a: Value, b: Value) -> tuple[Value, Value]:
    """In forms that Python's operators combine with no loss."""
    return (a, b) if is_rational(a) and is_rational(b) else (lifted(a), lifted(b))


def same(a: Value, b: Value) -> bool:
    if is_rational(a) and is_rational(b):
        return bool(a == b)
    a, b = lifted(a), lifted(b)
    gap = abs(a - b)
    return bool(gap <= _SAME or gap <= _SAME * abs(b))


def parts(value: Value) -> tuple[Fraction, Fraction]:
    """Real and imaginary, with what is a short decimal but for rounding made exactly that."""
    if is_rational(value):
        return Fraction(value), Fraction(0)
    real, imaginary = (int(precise.nint(part * 10**_PLACES)) for part in (value.real, value.imag))
    return Fraction(real, 10**_PLACES), Fraction(imaginary, 10**_PLACES)


def numeral(text: str) -> Value:
    if text.isdigit():
        return int(text)
    if abs(int(text.lower().partition("e")[2] or 0)) > 2 * limits.EXPONENT:
        raise limits.out_of_range()
    return checked(Fraction(text))


def add(a: Value, b: Value) -> Value:
    a, b = alike(a, b)
    return checked(a + b)


def multiply(a: Value, b: Value) -> Value:
    a, b = alike(a, b)
    return checked(a * b)


def divide(a: Value, b: Value) -> Value:
    if b == 0:
        raise Unreadable("This divides by zero. If the result does not exist, type undefined.")
    a, b = alike(a, b)
    return checked(Fraction(a, b) if is_rational(a) else a / b)


def power(base: Value, exponent: Value) -> Value:
    if base == 0:
        if exponent.real <= 0:
            raise Unreadable("0 to this power has no value. If none exists, type undefined.")
        return 0
    if abs(exponent) > 1:
        scale = float(abs(exponent)) * abs(log10(abs(base)))
        if abs(exponent) > _HIGHEST_POWER or scale > limits.EXPONENT + 1:
            raise limits.out_of_range()
    if type(exponent) is int:
        exact = is_rational(base) and abs(exponent) * base.denominator.bit_length() < 1000
        return checked((Fraction(base) if exact else lifted(base)) ** exponent)
    if type(exponent) is Fraction:
        if exponent.denominator == 2:
            return checked(precise.sqrt(lifted(base)) ** exponent.numerator)
        if exponent.denominator % 2 and base.imag == 0 and base.real < 0:  # the real root
            return power(-base, exponent) * (-1 if exponent.numerator % 2 else 1)
    return checked(precise.power(lifted(base), lifted(exponent)))


def apply(function: str, value: Value) -> Value:
    if function in ("sqrt", "cbrt"):
        return power(value, Fraction(1, 2 if function == "sqrt" else 3))
    if function == "abs":
        return abs(value)
    if function != "log" and abs(value) > 10**6:
        raise limits.out_of_range()
    result = getattr(precise, function)(lifted(value))
    if function in ("tan", "log") and not abs(result) < _LARGEST:
        raise Unreadable(f"This {function} has no value. If no result exists, type undefined.")
    return checked(result)


def checked(value: Value) -> Value:
    """In its simplest type, and within the limits."""
    if type(value) is Fraction:
        top, bottom = abs(value.numerator), value.denominator
        if bottom == 1:
            return checked(value.numerator)
        if top > _LARGEST or bottom > _LARGEST:
            return checked(lifted(value)) if top * _LARGEST >= bottom else _refuse()
        return value
    if type(value) is int:
        return value if abs(value) <= _LARGEST else _refuse()
    size = abs(value)
    if size < _DUST:
        return 0
    if not _SMALLEST <= size <= _LARGEST:
        return _refuse()
    return value.real if abs(value.imag) < _DUST else value


def _refuse() -> Value:
    raise limits.out_of_range()
