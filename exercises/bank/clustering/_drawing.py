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
    """The size of each group, which is at least 2."""
    extra = rng.choices(range(clusters), k=count - 2 * clusters)
    return [2 + extra.count(j) for j in range(clusters)]


def nearest(point: Place, centers: Sequence[Place]) -> int | None:
    """The index of the nearest center, from 0, or None in a tie."""
    return _least([dist(point, center) for center in centers])


def nearest_by_blocks(point: Point, centers: Sequence[Point]) -> int | None:
    """The index of the nearest center by the Manhattan distance, or None in a tie."""
    return _least([sum(abs(a - b) for a, b in zip(point, c, strict=True)) for c in centers])


def mean(points: Sequence[Place]) -> Place:
    return tuple(sum(entries) / len(points) for entries in zip(*points, strict=True))


def spread(points: Sequence[Point], labels: Sequence[int | None]) -> float:
    """The sum of the squared distances from the points to the means of their groups."""
    labelled = list(zip(points, labels, strict=True))
    means = {j: mean([p for p, label in labelled if label == j]) for j in set(labels)}
    return sum(dist(point, means[label]) ** 2 for point, label in labelled)


def better_move(groups: Sequence[Sequence[Place]]) -> tuple[Place, int] | None:
    """A point, and another group for it (from 0) that would lower the `spread`, if there is one."""
    means = [mean(group) for group in groups]
    for own, group in enumerate(groups):
        for point in group if len(group) > 1 else ():
            # Leaving or joining a group moves its mean too, which these factors allow for.
            saved = dist(point, means[own]) ** 2 * len(group) / (len(group) - 1)
            for j, other in enumerate(groups):
                added = dist(point, means[j]) ** 2 * len(other) / (len(other) + 1)
                if j != own and added < 0.99 * saved:
                    return point, j
    return None


def with_whole_mean(
    rng: Random, cells: Sequence[Point], size: int, *first: Point
) -> list[Point] | None:
    """So many distinct points with a whole mean: the first ones, and the rest from the cells."""
    cells = [cell for cell in cells if cell not in first] if first else cells
    for _ in range(5 if len(cells) >= size else 0):
        group = [*first, *rng.sample(cells, size - len(first) - 1)]
        lacking = tuple([-sum(entries) % size for entries in zip(*group, strict=True)])
        fitting = _with_remainders(lacking, size).intersection(cells).difference(group)
        if fitting:
            return [*group, rng.choice(sorted(fitting))]
    return None


@cache
def _with_remainders(remainders: Point, divisor: int) -> frozenset[Point]:
    cells = grid(len(remainders))
    return frozenset(cell for cell in cells if tuple(x % divisor for x in cell) == remainders)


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
