"""Lengths, distances, angles and averages."""

import math
from collections.abc import Sequence
from functools import lru_cache

import sympy

from solutions.values import Matrix, Scalar, Vector, tidy, total

_VANISHING = 1e-25  # what is left of a disguised zero, worked out to 30 digits


def squared_norm(x: Vector) -> Scalar:
    return x @ x


def norm(x: Vector) -> Scalar:
    return sympy.sqrt(squared_norm(x))


def unit(x: Vector) -> Vector:
    """The vector of length 1 in the same direction."""
    square = squared_norm(x)
    if all(entry.is_Rational for entry in x):
        return Vector(_over_root(entry, square) for entry in x)
    return Vector(x / sympy.sqrt(square))


def squared_distance(x: Vector, y: Vector) -> Scalar:
    return squared_norm(x - y)


def mean(x: Vector) -> Scalar:
    return total(x) / len(x)


def centroid(points: Matrix) -> Vector:
    """The mean of the rows."""
    return Vector(map(mean, points.T))


def sign(value: Scalar) -> int:
    """-1, 0 or 1 for a real number, even a zero that is disguised by nested roots."""
    if value.is_Rational:
        return int(value.p > 0) - int(value.p < 0)
    number = float(value.evalf(30))
    return 0 if abs(number) < _VANISHING else 1 if number > 0 else -1


def least(values: Sequence[Scalar]) -> list[int]:
    """The index of the smallest value, and of each that ties with it, in order."""
    found = [0]
    for index, value in enumerate(values[1:], 1):
        if (order := sign(value - values[found[0]])) <= 0:
            found = [*found, index] if order == 0 else [index]
    return found


def combination(coefficients: Vector, vectors: Sequence[Vector]) -> Vector:
    return Matrix(vectors).T @ coefficients


def entrywise(x: Vector, y: Vector) -> Vector:
    return Vector(tidy(a * b) for a, b in zip(x, y, strict=True))


def outer(x: Vector, y: Vector) -> Matrix:
    return Matrix(y * entry for entry in x)


def manhattan(x: Vector) -> Scalar:
    """The sum of the absolute values."""
    return total(map(abs, x))


def distance(x: Vector, y: Vector) -> Scalar:
    return norm(x - y)


def norm_product(a: Vector, b: Vector) -> Scalar:
    """The bound of the Cauchy-Schwarz inequality."""
    return sympy.sqrt(tidy(squared_norm(a) * squared_norm(b)))


def cosine(a: Vector, b: Vector) -> Scalar:
    """Of the angle between two non-zero vectors."""
    inner, square = a @ b, tidy(squared_norm(a) * squared_norm(b))
    if inner.is_Rational and square.is_Rational:
        return _over_root(inner, square)
    bound = sympy.sqrt(square)
    return sympy.Integer(sign(inner)) if sign(abs(inner) - bound) == 0 else inner / bound


def flattened(a: Vector, b: Vector) -> tuple[Vector, Vector]:
    """Numeric, in a plane that holds both, with a along its first axis."""
    length = math.sqrt(squared_norm(a))
    along = float(a @ b) / length if length else 0.0
    across = math.sqrt(max(0.0, float(squared_norm(b)) - along**2))
    return Vector([length, 0]), Vector([along, across])


def arccos(value: Scalar) -> Scalar:
    """In radians."""
    if sign(abs(value) - 1) > 0:
        raise ValueError(f"no angle has the cosine {value}")
    return sympy.acos(value)


def degrees(radians: Scalar) -> Scalar:
    return radians * 180 / sympy.pi


def on_globe(latitude: Scalar, longitude: Scalar) -> Vector:
    """The numeric unit vector at these degrees north and east."""
    north, east = math.radians(latitude), math.radians(longitude)
    point = (math.cos(north) * math.cos(east), math.cos(north) * math.sin(east), math.sin(north))
    return Vector(round(entry, 15) for entry in point)


def angle_between_units(a: Vector, b: Vector) -> Scalar:
    """Numeric, in radians. The arccos would lose half its digits near 0 and π."""
    return sympy.Float(2 * math.atan2(norm(a - b), norm(a + b)))


def _over_root(top: Scalar, square: Scalar) -> Scalar:
    """top / √square for two fractions. sympy would take the root apart again for each product."""
    outside, root = _reciprocal_root(square)
    factor = top * outside
    if root is sympy.S.One or factor in (0, 1):
        return factor * root
    return sympy.Mul(factor, root, evaluate=False)


@lru_cache(maxsize=4096)
def _reciprocal_root(square: Scalar) -> tuple[Scalar, Scalar]:
    outside, root = sympy.sqrt(square).as_coeff_Mul()
    return outside / square, root
