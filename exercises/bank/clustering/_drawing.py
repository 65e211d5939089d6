"""Points with tidy means and no ties, found with plain numbers because that is quick."""

from collections.abc import Sequence
from functools import cache
from itertools import product
from math import dist
from random import Random

Point = tuple[int, ...]
Place = Sequence[float]


@cache
def grid(dimension: int) -> list[Point]:
    return list(product(range(10 if dimension > 1 else 25), repeat=dimension))


def sizes(rng: Random, count: int, clusters: int) -> list[int]:
    """Of the groups, each at least 2."""
    extra = rng.choices(range(clusters), k=count - 2 * clusters)
    return [2 + extra.count(j) for j in range(clusters)]


def nearest(point: Place, centers: Sequence[Place]) -> int | None:
    """From 0, or None in a tie."""
    return _least([dist(point, center) for center in centers])


def nearest_by_blocks(point: Point, centers: Sequence[Point]) -> int | None:
    """The same by the Manhattan distance."""
    return _least([sum(abs(a - b) for a, b in zip(point, c, strict=True)) for c in centers])


def mean(points: Sequence[Point]) -> Place:
    return tuple(sum(entries) / len(points) for entries in zip(*points, strict=True))


def spread(points: Sequence[Point], labels: Sequence[int | None]) -> float:
    """The sum of the squared distances from the points to the means of their groups."""
    labelled = list(zip(points, labels, strict=True))
    means = {j: mean([p for p, label in labelled if label == j]) for j in set(labels)}
    return sum(dist(point, means[label]) ** 2 for point, label in labelled)


def with_whole_mean(
    rng: Random, cells: Sequence[Point], size: int, *first: Point
) -> list[Point] | None:
    """So many distinct points: the first ones, and the rest from the cells."""
    cells = [cell for cell in cells if cell not in first]
    for _ in range(40 if len(cells) >= size else 0):
        group = [*first, *rng.sample(cells, size - len(first))]
        if not any(sum(entries) % size for entries in zip(*group, strict=True)):
            return group
    return None


@cache
def around(center: Point, reach: float) -> list[Point]:
    """The other points of the grid that are this close."""
    return [cell for cell in grid(len(center)) if 0 < dist(cell, center) <= reach]


def apart(rng: Random, dimension: int, count: int, gap: float) -> list[Point]:
    """Points of the grid, no two of them closer than the gap."""
    while True:
        points = rng.sample(grid(dimension), count)
        if all(dist(p, q) >= gap for i, p in enumerate(points) for q in points[:i]):
            return points


def _least(values: list[float]) -> int | None:
    first, second = sorted(values)[:2]
    return values.index(first) if second - first > 1e-9 else None
