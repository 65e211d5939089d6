"""The rule for numbers: when a typed entry is right for a true value."""

from dataclasses import dataclass
from enum import IntEnum
from fractions import Fraction
from functools import lru_cache
from math import floor, log10

import sympy

from exercises.answers.notation import arithmetic
from exercises.answers.notation.arithmetic import Value
from exercises.answers.notation.evaluating import CONSTANTS, evaluate
from exercises.answers.notation.grid import Entry
from exercises.answers.notation.symbolic import from_sympy, to_sympy
from exercises.answers.notation.tree import Node
from solutions.values import Scalar, scalar

NOISE = Fraction(1, 10**9)  # what floating point may leave on a result
TRUE_CONSTANTS = {**CONSTANTS, "I": CONSTANTS["i"]}
WORKED_OUT = Node("row")  # stands for the tree of an entry that was not typed as such


class Fit(IntEnum):
    OFF = 0
    COARSE = 1  # a rounding of the true value, with too few digits
    CLOSE = 2
    EQUAL = 3

    @property
    def is_right(self) -> bool:
        return self >= Fit.CLOSE


_RULES = {
    Fit.EQUAL: "It equals the true value.",
    Fit.CLOSE: "It is the true value to {} significant figures, or but for float noise.",
    Fit.COARSE: "It is rounded to fewer than {} significant figures, or before the decimal point.",
    Fit.OFF: "It is neither the true value nor a rounding of it that the rule allows.",
}


@dataclass(slots=True)
class Target:
    value: Value
    numeric: bool = False  # it came from floating point

    def __neg__(self) -> "Target":
        return Target(-self.value, self.numeric)


def target(truth: Scalar) -> Target:
    if truth.is_Rational:
        return Target(truth.p if truth.q == 1 else Fraction(truth.p, truth.q))
    return _irrational_target(truth)


def fit(entry: Entry, truth: Target, digits: int) -> Fit:
    if arithmetic.same(entry.value, truth.value):
        return Fit.EQUAL
    if _far(entry.value, truth.value) or not (truth.numeric or entry.may_be_rounded):
        return Fit.OFF
    pairs = zip(arithmetic.parts(entry.value), arithmetic.parts(truth.value), strict=True)
    return min(_fit(typed, true, entry, truth.numeric, digits) for typed, true in pairs)


def unit(value: Fraction, digits: int) -> Fraction:
    """One unit of the last significant figure that the rule looks at."""
    size = abs(value)
    leading = Fraction(10) ** floor(log10(size))
    if not leading <= size < 10 * leading:  # the logarithm was rounded
        leading = leading * 10 if size > leading else leading / 10
    return leading / 10 ** (digits - 1)  # type: ignore[no-any-return]


def allowed(truth: Scalar, digits: int) -> tuple[Fraction, Fraction]:
    """A real true value, and how far from it a decimal may be and still be right."""
    aim = target(truth)
    true = arithmetic.parts(aim.value)[0]
    if _must_be_matched(true, aim.numeric, digits):
        return true, Fraction(0)
    return true, min(unit(true, digits), Fraction(1)) * (1 - Fraction(1, 10**6))


def _must_be_matched(true: Fraction, numeric: bool, digits: int) -> bool:
    """Whether the value is whole, or exact and short enough to be typed in full."""
    return true.denominator == 1 or (not numeric and (true / unit(true, digits)).denominator == 1)


def rule(fitted: Fit, digits: int) -> str:
    return _RULES[fitted].format(digits)


def as_if_typed(value: Scalar) -> Entry:
    """What a student who arrived at this value, and perhaps wrote it as a decimal, would have."""
    if value.is_Integer:
        return Entry(value.p, WORKED_OUT, False)
    return Entry(target(value).value, WORKED_OUT, True)


def exactly(entry: Entry) -> Scalar:
    return scalar(entry.value) if arithmetic.is_rational(entry.value) else to_sympy(entry.node)


def usable(entry: Entry) -> Scalar:
    """For later parts to build on: exact, unless sympy could take long over it."""
    value = entry.value
    if arithmetic.is_rational(value):
        if max(abs(value.numerator), value.denominator) < 10**18:
            return scalar(value)
    elif entry.node is not WORKED_OUT and _is_small(entry.node):
        return to_sympy(entry.node)
    return scalar(complex(value) if value.imag else float(value))


def _is_small(tree: Node) -> bool:
    nodes = list(tree.walk())
    calls = sum(node.operation in ("call", "power") for node in nodes)
    return len(nodes) <= 20 and calls <= 2 and all(len(node.text) <= 6 for node in nodes)


@lru_cache(maxsize=4096, typed=True)
def _irrational_target(truth: Scalar) -> Target:
    if not truth.has(sympy.Float):
        return Target(evaluate(from_sympy(truth), TRUE_CONSTANTS))
    approximate = complex(truth)
    real, imaginary = (_denoised(part) for part in (approximate.real, approximate.imag))
    if imaginary:
        real = arithmetic.precise.mpc(arithmetic.lifted(real), arithmetic.lifted(imaginary))
    return Target(real, numeric=True)


def _denoised(value: float) -> Fraction:
    if abs(value - round(value)) <= NOISE:
        return Fraction(round(value))
    return Fraction(f"{value:.13g}" if abs(value) < 1e9 else repr(value))


def _far(typed: Value, true: Value) -> bool:
    """A quick way out for most wrong answers."""
    if type(typed) is type(true) is int:
        return True  # a whole number must be matched
    return abs(complex(typed) - complex(true)) > 1e-8 + 0.6 * abs(complex(true))


def _fit(typed: Fraction, true: Fraction, entry: Entry, numeric: bool, digits: int) -> Fit:
    off, decimal = abs(typed - true), entry.decimal
    if true.denominator == 1:
        return Fit.CLOSE if off <= (NOISE if decimal or numeric else 0) else Fit.OFF
    last = unit(true, digits)
    if _must_be_matched(true, numeric, digits):
        right = off == 0 or (decimal and off <= NOISE and off < last)
    else:
        right = off < last and (off < 1 or entry.is_scientific)
    if right:
        return Fit.CLOSE
    places = [unit(true, fewer) for fewer in range(1 if decimal else 2, digits + 1)]
    coarse = typed and any((typed / place).denominator == 1 and off < place for place in places)
    return Fit.COARSE if coarse else Fit.OFF
