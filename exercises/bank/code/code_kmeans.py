from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from exercises.bank.code import _inputs
from exercises.bank.code._inputs import Array
from exercises.code import CodeExercise, function, kinds
from solutions import numeric

_POINTS = [[0, 0], [1, 0], [5, 4], [7, 4]]
_EUCLIDEAN = "Use the Euclidean distance, not the sum of absolute differences."
_FLOATS = "The means were cut to whole numbers. Keep the centers in an array of floats."


@function(
    kinds.Vector(),
    inputs=_inputs.points_and_centers,
    examples=[(_POINTS, [[6, 6], [0, 1]])],
    reference=numeric.assign,
)
def assign(points: Array, centers: Array) -> Any:
    """For each row of `points`, the index of the nearest row of `centers`.

    Distances are Euclidean, and there are no ties.
    """
    distances = np.linalg.norm(points[:, None, :] - centers[None, :, :], axis=2)
    return distances.argmin(axis=1)


def _by_manhattan(points: Array, centers: Array) -> Any:
    return np.abs(points[:, None] - centers).sum(axis=2).argmin(axis=1)


assign.mistake(_EUCLIDEAN, name="manhattan")(_by_manhattan)


@assign.mistake("In code, indices start at 0.")
def counts_from_one(points: Array, centers: Array) -> Any:
    return assign(points, centers) + 1


@assign.mistake("That is each center's nearest point. Take the minimum along the other axis.")
def wrong_axis(points: Array, centers: Array) -> Any:
    return assign(centers, points)


@function(
    kinds.Matrix(),
    inputs=_inputs.groups,
    examples=[(_POINTS, [1, 1, 0, 0], 2)],
    reference=numeric.update,
)
def update(points: Array, assignment: Array, k: int) -> Any:
    """The k new centers, as rows: row j is the mean of the points that are assigned to j.

    No group is empty.
    """
    return np.array([points[assignment == j].mean(axis=0) for j in range(k)])


@update.mistake("Divide each group's sum by the number of its points.")
def sum_for_mean(points: Array, assignment: Array, k: int) -> Any:
    return [points[assignment == j].sum(axis=0) for j in range(k)]


@update.mistake("Average each coordinate separately, with `axis=0`.")
def no_axis(points: Array, assignment: Array, k: int) -> Iterator[Any]:
    yield (means := update(points, assignment, k).mean(axis=1))
    yield np.outer(means, np.ones(points.shape[1]))


@update.mistake(_FLOATS)
def truncated(points: Array, assignment: Array, k: int) -> Any:
    return update(points, assignment, k).astype(points.dtype)


@function(
    kinds.Number(),
    inputs=_inputs.assigned,
    examples=[(_POINTS, [1, 1, 0, 0], [[6, 6], [0, 1]])],
    reference=numeric.objective,
)
def objective(points: Array, assignment: Array, centers: Array) -> float:
    """The mean, over the points, of the squared distance to the center that each is assigned to."""
    gaps = points - centers[assignment]
    return float(np.mean(np.sum(gaps**2, axis=1)))


@objective.mistake("That is the sum. Divide by the number of points.", name="sum")
def summed(points: Array, assignment: Array, centers: Array) -> Any:
    return objective(points, assignment, centers) * len(points)


@objective.mistake("Square each distance.")
def unsquared(points: Array, assignment: Array, centers: Array) -> Any:
    return np.linalg.norm(points - centers[assignment], axis=1).mean()


@objective.mistake("Divide by the number of points, not by the number of entries.")
def over_entries(points: Array, assignment: Array, centers: Array) -> Any:
    return objective(points, assignment, centers) / points.shape[1]


@objective.mistake("Use the assignment that is given, even where another center is nearer.")
def reassigned(points: Array, assignment: Array, centers: Array) -> Any:
    return objective(points, assign(points, centers), centers)


@function(
    (kinds.Vector(), kinds.Matrix()),
    inputs=_inputs.starts,
    examples=[(_POINTS, [[0, 0], [1, 0]])],
    reference=numeric.kmeans,
)
def kmeans(points: Array, centers: Array) -> tuple[Any, Any]:
    """Run k-means from these centers until the assignment stops changing.

    Return (assignment, centers), with the centers in their original order. There are no ties, and
    no group becomes empty.
    """
    assignment = assign(points, centers)
    while True:
        centers = update(points, assignment, len(centers))
        previous, assignment = assignment, assign(points, centers)
        if np.array_equal(assignment, previous):
            return assignment, centers


def _rounds(
    points: Array,
    centers: Array,
    most: int,
    nearest: Callable[..., Any] = assign,
    dtype: Any = float,
) -> tuple[Any, Any]:
    for _ in range(most):
        assignment = nearest(points, centers)
        before, centers = centers, update(points, assignment, len(centers)).astype(dtype)
        if np.array_equal(before, centers) or np.isnan(centers).any():
            break
    return assignment, centers


@kmeans.mistake("That is one round. Repeat until the assignment stops changing.")
def one_round(points: Array, centers: Array) -> Iterator[Any]:
    assignment, moved = _rounds(points, centers, 1)
    yield from ((assignment, moved), (assign(points, moved), moved))


@kmeans.mistake("It stops too soon. Repeat until the assignment stops changing.")
def stops_early(points: Array, centers: Array) -> Iterator[Any]:
    for assignment, moved in list(numeric.kmeans_rounds(points, centers))[10::-1]:
        yield from ((assignment, moved), (assign(points, moved), moved))


@kmeans.mistake(_EUCLIDEAN)
def manhattan(points: Array, centers: Array) -> Any:
    return _rounds(points, centers, 50, nearest=_by_manhattan)


@kmeans.mistake(_FLOATS, name="truncated")
def whole_centers(points: Array, centers: Array) -> Any:
    return _rounds(points, centers, 50, dtype=centers.dtype)


@kmeans.mistake("Return the assignment first, and then the centers.")
def swapped(points: Array, centers: Array) -> Any:
    return numeric.kmeans(points, centers)[::-1]


class CodeKmeans(CodeExercise):
    """Write k-means in numpy, step by step."""
