"""Lengths, distances and averages."""

import sympy

from solutions.values import Matrix, Scalar, Vector, total


def squared_norm(x: Vector) -> Scalar:
    return x @ x


def norm(x: Vector) -> Scalar:
    return sympy.sqrt(squared_norm(x))


def unit(x: Vector) -> Vector:
    """The vector of length 1 in the same direction."""
    return x / norm(x)


def squared_distance(x: Vector, y: Vector) -> Scalar:
    return squared_norm(x - y)


def mean(x: Vector) -> Scalar:
    return total(x) / len(x)


def centroid(points: Matrix) -> Vector:
    """The mean of the rows."""
    return Vector(map(mean, points.T))
