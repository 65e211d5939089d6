"""What a plot of points in the plane shows. It is worked in floats, since it is read by eye."""

import math
import statistics
from collections.abc import Sequence
from itertools import combinations

from solutions.values import Matrix

Point = tuple[float, ...]


def as_floats(points: Matrix) -> list[Point]:
    return [tuple(e.p / e.q if e.is_Rational else float(e) for e in point) for point in points]


def correlation(points: Sequence[Point]) -> float:
    """The correlation of the points' two coordinates."""
    return statistics.correlation(*zip(*points, strict=True))


def mean(points: Sequence[Point]) -> Point:
    return tuple(map(statistics.fmean, zip(*points, strict=True)))


def variance_along(points: Sequence[Point], direction: Point) -> float:
    """The variance of the points' projections on a line with this direction, over n."""
    (x, y), (dx, dy) = mean(points), direction
    squares = (((px - x) * dx + (py - y) * dy) ** 2 for px, py in points)
    return statistics.fmean(squares) / (dx**2 + dy**2)


def separated_clusters(points: Sequence[Point], k: int) -> list[list[int]] | None:
    """The points' indices in k clusters, or None if they do not fall plainly in so many.

    They do if every distance within a cluster is less than every distance between two.
    """
    seeds = [points[0]]
    while len(seeds) < k:  # the point farthest from the seeds is in a cluster that has none yet
        seeds.append(max(points, key=lambda p: min(math.dist(p, seed) for seed in seeds)))
    labels = [seeds.index(min(seeds, key=lambda seed: math.dist(p, seed))) for p in points]
    within, between = [0.0], [math.inf]
    for (p, one), (q, other) in combinations(zip(points, labels, strict=True), 2):
        (within if one == other else between).append(math.dist(p, q))
    clusters = [[i for i, label in enumerate(labels) if label == j] for j in range(k)]
    return clusters if all(clusters) and max(within) < min(between) else None
