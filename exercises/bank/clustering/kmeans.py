from collections.abc import Sequence
from random import Random
from typing import Literal, Self

from exercises.authoring import Scalar, Vectors, kinds, part
from exercises.bank.clustering import _drawing as drawing
from exercises.bank.clustering._clustering import (
    AVERAGED,
    SUMMED,
    UNSQUARED,
    Clustering,
    Measure,
    Working,
)
from exercises.caching import cached_property
from solutions import clustering
from solutions.clustering import Assignment

_STARTS = 12  # tried on each set of points


class Kmeans(Clustering):
    """Run k-means until it converges.

    A drawn problem starts from data points, has no ties, and settles in its second round. In a
    pinned one, a tie goes to the lowest index, and an empty cluster keeps its center. `measure`
    makes the objective the mean or the sum of the squared distances.
    """

    @classmethod
    def draw(
        cls,
        rng: Random,
        *,
        clusters: Literal[2, 3] = 2,
        dimension: Literal[1, 2] = 2,
        measure: Measure = "mean",
    ) -> Self | None:
        sizes = drawing.sizes(rng, 2 * clusters + 2, clusters)
        groups = [
            drawing.with_whole_mean(rng, drawing.around(middle, 3), size) or []
            for middle, size in zip(drawing.apart(rng, dimension, clusters, 5), sizes, strict=True)
        ]
        points = [point for group in groups for point in group]
        goal = sorted(map(sorted, groups))
        if len(set(points)) < sum(sizes) or _regroup(points, groups) != goal:
            return None
        for _ in range(_STARTS):
            centers = rng.sample(points, clusters)
            first = _regroup(points, [[center] for center in centers])
            if first in (goal, []) or any(2 * x % 1 for g in first for x in drawing.mean(g)):
                continue
            if _regroup(points, first) == goal:
                rng.shuffle(points)
                return cls(points=Vectors(points), centers=Vectors(centers), measure=measure)
        return None

    @cached_property
    def _rounds(self) -> list[clustering.Round]:
        return list(clustering.rounds(self.points, self.centers))

    @property
    def rounds(self) -> list[Working]:
        return [self.working(step) for step in self._rounds]

    @cached_property
    def outcome(self) -> tuple[Assignment, Vectors]:
        """At convergence each center is the mean of its group, so the partition settles both."""
        labels = clustering.labels(self.partition, len(self.points))
        return labels, clustering.update(self.points, labels, self.centers)

    @part(kinds.Partition())
    def partition(self) -> list[list[int]]:
        return self._groups_after(self._rounds[-1])

    @partition.mistake(
        "These are the groups after one round. Go on until a round moves no point to another group."
    )
    def one_round(self) -> list[list[int]]:
        return self._groups_after(self._rounds[0])

    @part(kinds.Number(), follows=[partition], uses_givens=True)
    def objective(self) -> Scalar:
        return self.cost.evalf()

    summed = objective.mistake(SUMMED, name="summed")(Clustering._summed)
    averaged = objective.mistake(AVERAGED, name="averaged")(Clustering._averaged)
    unsquared = objective.mistake(UNSQUARED, name="unsquared")(Clustering._unsquared)

    def _groups_after(self, step: clustering.Round) -> list[list[int]]:
        return [group for group in clustering.groups(step.assignment, len(self.centers)) if group]


def _regroup(
    points: Sequence[drawing.Point], groups: Sequence[Sequence[drawing.Point]]
) -> list[list[drawing.Point]]:
    """The groups around these groups' means, sorted; or none, after a tie or an empty group."""
    centers = [drawing.mean(group) for group in groups]
    found: list[list[drawing.Point]] = [[] for _ in centers]
    for point in sorted(points):
        if (j := drawing.nearest(point, centers)) is None:
            return []
        found[j].append(point)
    return sorted(found) if all(found) else []
