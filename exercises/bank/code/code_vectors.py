from collections.abc import Iterator
from typing import Any

import numpy as np

from exercises.bank.code import _inputs
from exercises.bank.code._inputs import Array
from exercises.code import CodeExercise, function, kinds
from solutions import numeric


@function(kinds.Number(), inputs=_inputs.vectors, examples=[([1, 3, 5, 7],)], reference=numeric.std)
def std(x: Array) -> float:
    """The standard deviation of the n entries of x: the root of their mean squared deviation.

    Divide by n, not by n - 1.
    """
    deviations = x - x.mean()
    return float(np.sqrt(np.mean(deviations**2)))


@std.mistake("Divide by $n$, not by $n - 1$.")
def n_minus_one(x: Array) -> float:
    return float(x.std(ddof=1))


@std.mistake("That is the variance. Take its square root.")
def variance(x: Array) -> float:
    return float(x.var())


@std.mistake("Subtract the mean before you square.", name="not-centered")
def root_mean_square(x: Array) -> float:
    return float(np.sqrt(np.mean(x**2)))


@std.mistake("Divide the sum of squares by $n$ before you take the root.")
def undivided(x: Array) -> float:
    return float(np.linalg.norm(x - x.mean()))


@function(kinds.Angle(), inputs=_inputs.pairs, examples=[([2, 0], [3, 3])], reference=numeric.angle)
def angle(a: Array, b: Array) -> float:
    """The angle between the non-zero vectors a and b, in radians, from 0 to pi."""
    cosine = a @ b / (np.linalg.norm(a) * np.linalg.norm(b))
    # Rounding can leave the cosine of parallel vectors just beyond 1.
    return float(np.arccos(np.clip(cosine, -1, 1)))


@angle.mistake("That is the cosine. Take its arccosine.", name="cosine")
def stops_at_cosine(a: Array, b: Array) -> float:
    return numeric.cosine(a, b)


@angle.mistake("Give the angle in radians, not in degrees.")
def degrees(a: Array, b: Array) -> float:
    return float(np.degrees(angle(a, b)))


@angle.mistake("Keep the sign of the inner product: an angle can be obtuse.")
def never_obtuse(a: Array, b: Array) -> float:
    return float(np.arccos(abs(numeric.cosine(a, b))))


@function(
    kinds.Number(),
    inputs=_inputs.series,
    examples=[([1, 2, 3], [4, 8, 6])],
    reference=numeric.correlation,
)
def correlation(a: Array, b: Array) -> float:
    """The correlation coefficient of the vectors a and b, neither of which is constant."""
    a, b = a - a.mean(), b - b.mean()
    return float(a @ b / (np.linalg.norm(a) * np.linalg.norm(b)))


@correlation.mistake("Subtract each vector's mean first.")
def not_centered(a: Array, b: Array) -> float:
    return numeric.cosine(a, b)


@correlation.mistake(
    "The covariance and the standard deviations must all be over $n$, or all over $n - 1$.",
    name="n-minus-one",
)
def mixed_divisors(a: Array, b: Array) -> Iterator[float]:
    yield correlation(a, b) * len(a) / (len(a) - 1)
    yield correlation(a, b) * (len(a) - 1) / len(a)


@correlation.mistake("That is the covariance. Divide by both standard deviations.")
def covariance(a: Array, b: Array) -> Iterator[float]:
    yield from (np.cov(a, b, ddof=ddof)[0, 1] for ddof in (0, 1))


@function(
    kinds.Number(),
    inputs=_inputs.searches,
    examples=[([1, 1], [[4, 5], [2, 0], [-3, 1]])],
    reference=numeric.nearest,
)
def nearest(x: Array, points: Array) -> int:
    """The index of the row of `points` that is nearest to x, by Euclidean distance.

    There are no ties.
    """
    return int(np.argmin(np.linalg.norm(points - x, axis=1)))


@nearest.mistake("Use the Euclidean distance, not the sum of absolute differences.")
def manhattan(x: Array, points: Array) -> int:
    return int(np.abs(points - x).sum(axis=1).argmin())


@nearest.mistake("The nearest point has the smallest distance, not the largest inner product.")
def inner_product(x: Array, points: Array) -> int:
    return int((points @ x).argmax())


@nearest.mistake("That is the farthest point. Take the smallest distance.")
def farthest(x: Array, points: Array) -> int:
    return int(np.linalg.norm(points - x, axis=1).argmax())


@nearest.mistake("In code, indices start at 0.")
def counts_from_one(x: Array, points: Array) -> int:
    return numeric.nearest(x, points) + 1


@nearest.mistake("Return the index of the point, not the point or its distance.")
def not_the_index(x: Array, points: Array) -> Iterator[Any]:
    yield (point := points[numeric.nearest(x, points)])
    yield np.linalg.norm(point - x)


class CodeVectors(CodeExercise):
    """Write standard deviation, angle, correlation and nearest neighbor in numpy."""
