"""What the functions require of their arguments, with messages that name the shapes."""

from typing import Any

import sympy

from exercises.givens import require
from solutions.values import UNDEFINED, Matrix, Scalar, Vector, Vectors, scalar

MAX_EXPONENT = 100
MAX_ENTRIES = 100  # of one vector or matrix
MAX_MODEST_SIDE, MAX_MODEST_DIGITS = 8, 150


def described(value: Any) -> str:
    """What sort of value this is, such as `a 2 × 3 matrix`."""
    match value:
        case Vectors():
            return f"a list of {len(value)} vectors"
        case Matrix():
            return "a {} × {} matrix".format(*value.shape)
        case Vector():
            return f"a vector of {len(value)} entries"
        case bool():
            return "a yes or no"
        case sympy.Expr():
            return "a number" if value.is_number else "an expression in letters"
        case str():
            return "text"
        case tuple():
            return "a list"
    return "an undefined result" if value is UNDEFINED else f"a {type(value).__name__.lower()}"


def require_fit(fits: object, *values: Any) -> None:
    """Refuse values whose shapes do not fit together."""
    if not fits:
        require(False, f"the shapes do not fit: {' and '.join(map(described, values))}.")


def require_square(A: Matrix) -> None:
    """Refuse a matrix that is not square."""
    require(A.shape[0] == A.shape[1], f"it needs a square matrix, not {described(A)}.")


def require_size(*sides: int) -> None:
    """Refuse the sides of a vector or a matrix that is empty or too large."""
    require(
        min(sides) >= 1 and sides[0] * (sides[1] if sides[1:] else 1) <= MAX_ENTRIES,
        f"a vector or a matrix has from 1 to {MAX_ENTRIES} entries.",
    )


def require_modest(A: Matrix) -> None:
    """Refuse a matrix whose eigenvalues or lengths would have roots of very long numbers."""
    fractions = (entry for row in A for entry in row if entry.is_Rational)
    digits = sum(len(str(abs(each.p) * each.q)) for each in fractions)
    require(
        max(A.shape) <= MAX_MODEST_SIDE and digits <= MAX_MODEST_DIGITS,
        f"the matrix may have {MAX_MODEST_SIDE} rows and columns, and {MAX_MODEST_DIGITS} digits.",
    )


def require_small(x: Scalar) -> None:
    """Refuse an exponent or an angle that would take long to work with."""
    value = scalar(x)
    sizes = [value] if value.is_number else value.atoms(sympy.Number)
    require(
        all(abs(complex(size)) <= MAX_EXPONENT for size in sizes),
        f"an exponent, or an angle in radians, may be at most {MAX_EXPONENT} in size.",
    )
