"""Numbers that are known only to within their rounding, for an author's condition to work on.

Each keeps how it moves with each typed entry, so that `x - x` is exactly 0. Two are equal if the
rounding could explain their difference, and one is less only if it could not.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from math import isqrt
from typing import Any

import sympy

_FIGURES = 40  # to which an irrational number is worked out
_PRECISION = Fraction(1, 10 ** (_FIGURES - 5))


@dataclass(frozen=True, eq=False)
class Source:
    """A typed decimal."""

    radius: Fraction  # it stands for a number less than this far away
    allows: Callable[[Fraction], bool]  # whether it is right for the number that is this far away


class Uncertain(sympy.Number):  # type: ignore[misc]
    """A value, its slope along each source, and a bound on any error that those leave out.

    It is one of sympy's numbers, so vectors, matrices and the references take it as it is.
    """

    __slots__ = ("rest", "slopes", "value")
    value: Fraction
    slopes: Mapping[Source, Fraction]
    rest: Fraction

    _op_priority = 15.0  # sympy's own numbers then leave arithmetic to this class,
    is_NumberSymbol = True  # and its fractions leave == to it too
    is_real = True

    def __new__(
        cls, value: Fraction, slopes: Mapping[Source, Fraction] = {}, rest: Fraction = Fraction()
    ) -> Uncertain:
        made: Uncertain = sympy.Expr.__new__(cls)
        made.value, made.slopes, made.rest = value, slopes, rest
        return made

    @classmethod
    def of(cls, number: Any) -> Uncertain:
        """Any real number as one of these. Raises `TypeError` for anything else."""
        if isinstance(number, Uncertain):
            return number
        if not isinstance(number, int | float | Fraction | sympy.Expr):
            raise TypeError(f"{number!r} is not a number")
        if (number := sympy.sympify(number, strict=True)).is_Rational:
            return cls(Fraction(number.p, number.q))
        if not number.is_real:
            raise TypeError(f"{number} is not real")
        value = Fraction(str(number.evalf(_FIGURES)))
        noise = Fraction(1, 10**12) if number.has(sympy.Float) else _PRECISION
        return cls(value, {}, abs(value) * noise)

    @property
    def slack(self) -> Fraction:
        """How far from its value the number may be."""
        return sum((abs(slope) * each.radius for each, slope in self.slopes.items()), self.rest)

    @property
    def sign(self) -> int:
        """0 if the number may be 0, and otherwise -1 or 1."""
        if len(self.slopes) == 1 and not self.rest:
            # The exact entries fix the one decimal, so the usual rule for numbers can judge it.
            ((source, slope),) = self.slopes.items()
            may_be_zero = source.allows(-self.value / slope)
        else:
            may_be_zero = not self.value or abs(self.value) < self.slack
        return 0 if may_be_zero else 1 if self.value > 0 else -1

    def _mapped(self, value: Fraction, slope: Fraction, rest: Fraction = Fraction()) -> Uncertain:
        """A function of this number, from its value and slope here, and a bound on its bend."""
        slopes = {each: slope * own for each, own in self.slopes.items() if slope}
        return Uncertain(value, slopes, abs(slope) * self.rest + rest)

    def __add__(self, other: Any) -> Uncertain:
        other, slopes = self.of(other), dict(self.slopes)
        for each, slope in other.slopes.items():
            slopes[each] = slopes.get(each, 0) + slope
        left = {each: slope for each, slope in slopes.items() if slope}
        return Uncertain(self.value + other.value, left, self.rest + other.rest)

    def __mul__(self, other: Any) -> Uncertain:
        if isinstance(other, tuple):
            return NotImplemented  # a vector scales itself
        other = self.of(other)
        bend = self.slack * other.slack if other.slopes or other.rest else Fraction()
        own = self._mapped(self.value * other.value, other.value, bend)
        return own.__add__(other._mapped(Fraction(), self.value))

    def __pow__(self, exponent: Any) -> Uncertain:
        power = sympy.Rational(exponent)
        if power.q > 2:
            raise TypeError("only whole powers and square roots keep track of rounding")
        base = self._root() if power.q == 2 else self
        base = base._reciprocal() if power < 0 else base
        result = self.of(1)
        for _ in range(abs(power.p)):
            result *= base
        return result

    def _reciprocal(self) -> Uncertain:
        size, slack = abs(self.value), self.slack
        if size <= slack:
            raise ZeroDivisionError("the number may be 0")
        return self._mapped(1 / self.value, -1 / size**2, slack**2 / size**2 / (size - slack))

    def _root(self) -> Uncertain:
        if self.sign < 0:
            raise ValueError("the number is negative")
        if self.sign == 0:
            return Uncertain(Fraction(), {}, _square_root(abs(self.value) + self.slack))
        root = _square_root(self.value)
        return self._mapped(root, 1 / (2 * root), self.slack**2 / (2 * root**3) + root * _PRECISION)

    def __neg__(self) -> Uncertain:
        return self._mapped(-self.value, Fraction(-1))

    def __abs__(self) -> Uncertain:
        return -self if self.value < 0 else self

    def __sub__(self, other: Any) -> Uncertain:
        return self.__add__(-self.of(other))

    def __rsub__(self, other: Any) -> Uncertain:
        return self.__neg__().__add__(other)

    def __truediv__(self, other: Any) -> Uncertain:
        return self.__mul__(self.of(other)._reciprocal())

    def __rtruediv__(self, other: Any) -> Uncertain:
        return self._reciprocal().__mul__(other)

    def _order(self, other: Any) -> int:
        """The sign of this number less the other."""
        other = self.of(other)
        difference = self.__sub__(other)
        # Large entries that cancel leave so much slack that they could pass for any number.
        exact = [abs(each.value) for each in (self, other) if not each.slopes]
        if any(0 < size < 2 * abs(difference.value) for size in exact):
            return 1 if difference.value > 0 else -1
        return difference.sign

    def __eq__(self, other: object) -> bool:
        try:
            return self._order(other) == 0
        except TypeError:
            return False

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __lt__(self, other: Any) -> bool:
        return self._order(other) < 0

    def __le__(self, other: Any) -> bool:
        return self._order(other) <= 0

    def __gt__(self, other: Any) -> bool:
        return self._order(other) > 0

    def __ge__(self, other: Any) -> bool:
        return self._order(other) >= 0

    def __bool__(self) -> bool:
        return self.sign != 0

    def __float__(self) -> float:
        return float(self.value)

    def __hash__(self) -> int:
        return id(self)  # so that sympy's caches never take one for another

    def _eval_is_zero(self) -> bool:
        return self.sign == 0

    def _eval_is_extended_positive(self) -> bool:
        return self.sign > 0

    def _eval_is_extended_negative(self) -> bool:
        return self.sign < 0

    def _as_mpf_val(self, precision: int) -> Any:
        return sympy.Rational(self.value if self.sign else 0)._as_mpf_val(precision)

    __radd__, __rmul__, _eval_power = __add__, __mul__, __pow__


def _square_root(square: Fraction) -> Fraction:
    scale = 10**_FIGURES
    top, bottom = square.as_integer_ratio()
    return Fraction(isqrt(top * bottom * scale**2), bottom * scale)
