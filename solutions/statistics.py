"""How the entries of a vector spread."""

import sympy

from solutions.values import Scalar, Vector, tidy
from solutions.vectors import mean, sign, squared_norm

HIGH_CORRELATION = sympy.Rational(4, 5)


def shifted(x: Vector, amount: Scalar) -> Vector:
    """With the amount taken from every entry."""
    return Vector(entry - amount for entry in x)


def centered(x: Vector) -> Vector:
    return shifted(x, mean(x))


def mean_square(x: Vector) -> Scalar:
    return tidy(squared_norm(x) / len(x))


def rms(x: Vector) -> Scalar:
    """The root of the mean square."""
    return sympy.sqrt(mean_square(x))


def sample_std(x: Vector) -> Scalar:
    """Over n - 1."""
    return sympy.sqrt(tidy(squared_norm(centered(x)) / (len(x) - 1)))


def dominant(returns: Vector, risks: Vector) -> int | None:
    """The index of the asset that beats each other one on one count, and loses on neither."""

    def beats(i: int, j: int) -> bool:
        gains = sign(returns[i] - returns[j]), sign(risks[j] - risks[i])
        return min(gains) >= 0 and max(gains) > 0

    assets = range(len(returns))
    return next((i for i in assets if all(beats(i, j) for j in assets if j != i)), None)
