"""Numbers"""

import sympy

from exercises.functions.checks import require_small
from exercises.givens import require
from solutions.values import Scalar, scalar, tidy


def sqrt(x: Scalar) -> Scalar:
    """The square root. `sqrt(-1)` is the imaginary unit."""
    return sympy.sqrt(scalar(x))


def exp(x: Scalar) -> Scalar:
    """e to the power x."""
    require_small(x)
    return sympy.exp(scalar(x))


def log(x: Scalar) -> Scalar:
    """The natural logarithm."""
    return sympy.log(scalar(x))


def sin(x: Scalar) -> Scalar:
    """The sine of x radians."""
    require_small(x)
    return sympy.sin(scalar(x))


def cos(x: Scalar) -> Scalar:
    """The cosine of x radians."""
    require_small(x)
    return sympy.cos(scalar(x))


def arccos(x: Scalar) -> Scalar:
    """The angle that has this cosine, in radians."""
    return sympy.acos(scalar(x))


def degrees(angle: Scalar) -> Scalar:
    """An angle in radians, as degrees."""
    return tidy(scalar(angle) * 180 / sympy.pi)


def radians(angle: Scalar) -> Scalar:
    """An angle in degrees, as radians."""
    return tidy(scalar(angle) * sympy.pi / 180)


def gcd(a: int, b: int) -> Scalar:
    """The greatest common divisor."""
    return sympy.gcd(scalar(a), scalar(b))


def letter(name: str) -> Scalar:
    """A letter that stands for a number, as in `letter("t")`, for the kind `expression`."""
    require(len(name) == 1 and name.isalpha(), 'a letter is one letter in quotes, such as "t".')
    return sympy.Symbol(name)
