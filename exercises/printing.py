"""Values as LaTeX for pages, and as plain text that reads back as the same value.

Rationals and containers are printed here, because `sympy.latex` is too slow for a whole class.
"""

from decimal import Decimal
from functools import lru_cache
from typing import Any

import sympy

from solutions.values import Matrix, Scalar, Shape, Undefined, Vector, Vectors, scalar

SHOWN_DIGITS = 4  # of a numeric value, on a page
_SHORT_DECIMAL = 10**8  # a denominator that divides this gives a decimal worth printing
_NOISE = 1e-12


def latex(value: Any, *, decimals: bool = False) -> str:
    """LaTeX for a value. With `decimals`, 21/20 is shown as 1.05."""
    match value:
        case sympy.Integer():
            return str(value.p)
        case int() if value is not True and value is not False:
            return str(value)
        case sympy.Rational():
            return _rational_latex(value.p, value.q, decimals)
        case Vector():
            return _bracketed([latex(entry, decimals=decimals) for entry in value])
        case Vectors():
            return r",\ ".join(latex(vector, decimals=decimals) for vector in value)
        case Matrix():
            return _bracketed(
                [" & ".join([latex(entry, decimals=decimals) for entry in row]) for row in value]
            )
        case Shape():
            return r" \times ".join(
                f"({latex(side)})" if scalar(side).is_Add else latex(side) for side in value
            )
        case Undefined():
            return r"\text{undefined}"
        case bool():
            return r"\text{yes}" if value else r"\text{no}"
        case sympy.MatrixBase():
            return latex(Matrix(value), decimals=decimals)
        case tuple() | list():
            return ", ".join(latex(entry, decimals=decimals) for entry in value)
    return _expression_latex(scalar(value), decimals)


def plain(value: Any, *, decimals: bool = False) -> str:
    """The value as a student might type it."""
    match value:
        case sympy.Rational():
            return (decimals and _decimal(value.p, value.q)) or _fraction(value.p, value.q)
        case Shape():
            return " x ".join(
                f"({plain(side)})" if scalar(side).is_Add else plain(side) for side in value
            )
        case tuple() | list():
            return f"[{', '.join([plain(entry, decimals=decimals) for entry in value])}]"
        case Undefined():
            return "undefined"
        case bool():
            return "yes" if value else "no"
    return _expression_plain(scalar(value))


def numeral(number: float, digits: int) -> str:
    """The number as text, to so many significant digits, with no exponent and its whole part."""
    if abs(number) < _NOISE:
        return "0"
    digits = max(digits, len(str(int(abs(number)))))
    return format(Decimal(f"{number:.{digits}g}"), "f")


def _bracketed(rows: list[str]) -> str:
    return r"\begin{bmatrix} " + r" \\ ".join(rows) + r" \end{bmatrix}"


def _fraction(top: int, bottom: int) -> str:
    return str(top) if bottom == 1 else f"{top}/{bottom}"


def _decimal(top: int, bottom: int) -> str | None:
    if bottom == 1 or _SHORT_DECIMAL % bottom:
        return None
    whole, rest = divmod(abs(top) * (_SHORT_DECIMAL // bottom), _SHORT_DECIMAL)
    return f"{'-' if top < 0 else ''}{whole}.{rest:08}".rstrip("0")


def _rational_latex(top: int, bottom: int, decimals: bool) -> str:
    if bottom == 1:
        return str(top)
    sign = "-" if top < 0 else ""
    return (decimals and _decimal(top, bottom)) or rf"{sign}\frac{{{abs(top)}}}{{{bottom}}}"


@lru_cache(maxsize=4096, typed=True)
def _expression_latex(value: Scalar, decimals: bool) -> str:
    if value.is_Rational:
        return _rational_latex(value.p, value.q, decimals)
    if value.is_Float:
        return numeral(float(value), SHOWN_DIGITS)
    rounded = value.xreplace({n: sympy.Float(n, SHOWN_DIGITS) for n in value.atoms(sympy.Float)})
    return str(sympy.latex(rounded, inv_trig_style="full", ln_notation=True))


@lru_cache(maxsize=4096, typed=True)
def _expression_plain(value: Scalar) -> str:
    if value.is_Float:
        return numeral(float(value), 12)
    return str(sympy.sstr(value, full_prec=False)).replace("**", "^")
