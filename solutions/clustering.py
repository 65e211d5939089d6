"""k-means. Groups and points are numbered from 1, as students number them."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from solutions.values import Matrix, Scalar, Vector, Vectors
from solutions.vectors import centroid, least, squared_distance

Assignment = tuple[int, ...]  # the group of each point


class Round(NamedTuple):
    """Points go to their nearest center, and then each center goes to the mean of its points."""

    before: Vectors
    distances: Matrix  # squared, from each point (a row) to each center
    assignment: Assignment
    after: Vectors


def distances(
    points: Vectors,
    centers: Vectors,
    measure: Callable[[Vector, Vector], Scalar] = squared_distance,
) -> Matrix:
    return Matrix([measure(point, center) for center in centers] for point in points)


def assign(table: Matrix) -> Assignment:
    """From a table of distances. In a tie, the lowest index wins."""
    return tuple(least(row)[0] + 1 for row in table)


def groups(assignment: Sequence[int], k: int) -> list[list[int]]:
    """The points in each of the k groups, some of which may be empty."""
    if not all(1 <= label <= k for label in assignment):
        raise ValueError(f"the groups are numbered from 1 to {k}")
    return [[i for i, label in enumerate(assignment, 1) if label == j] for j in range(1, k + 1)]


def labels(partition: Iterable[Iterable[int]], count: int) -> Assignment:
    """The assignment of `count` points that has these groups."""
    pairs = sorted((int(i), j) for j, group in enumerate(partition, 1) for i in group)
    if [i for i, _ in pairs] != list(range(1, count + 1)):
        raise ValueError("each point must be in exactly one group")
    return tuple(j for _, j in pairs)


def members(points: Vectors, assignment: Sequence[int], k: int) -> list[Vectors]:
    if len(assignment) != len(points):
        raise ValueError("each point must have a group")
    return [Vectors(points[i - 1] for i in group) for group in groups(assignment, k)]


def update(points: Vectors, assignment: Sequence[int], centers: Vectors) -> Vectors:
    """The mean of each group. An empty group keeps its center."""
    clusters = zip(members(points, assignment, len(centers)), centers, strict=True)
    return Vectors(centroid(group) if group else center for group, center in clusters)


def representatives(assignment: Sequence[int], centers: Vectors) -> Vectors:
    """Each point's own center."""
    by_number = dict(enumerate(centers, 1))
    return Vectors(by_number[label] for label in assignment)


def errors(points: Vectors, assignment: Sequence[int], centers: Vectors) -> Vector:
    """The squared distance from each point to its own center."""
    return Vector(row @ row for row in points - representatives(assignment, centers))


def rounds(points: Vectors, centers: Vectors) -> Iterator[Round]:
    """Up to and including the first round that changes no point's group."""
    previous = None
    while True:
        table = distances(points, centers)
        assignment = assign(table)
        moved = centers if assignment == previous else update(points, assignment, centers)
        yield Round(centers, table, assignment, moved)
        if assignment == previous:
            return
        previous, centers = assignment, moved
