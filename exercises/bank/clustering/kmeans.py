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

_LOCAL_OPTIMA = 1 / 3  # of the draws
_TRIES = 300  # sets of points, before the sort of ending is drawn again
_STARTS = 12  # tried on each set of points

Groups = list[list[drawing.Point]]


class Kmeans(Clustering):
    """Run k-means until it converges.

    A drawn problem starts from data points, has no ties, and settles in its second round. About a
    third end in a local optimum, which the solution points out. In a pinned problem, a tie goes to
    the lowest index, and an empty cluster keeps its center. `measure` makes the objective the mean
    or the sum of the squared distances.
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
        is_stuck = rng.random() < _LOCAL_OPTIMA
        for _ in range(_TRIES):
            goal = _final_groups(rng, clusters, dimension, is_stuck=is_stuck)
            points = [point for group in goal for point in group]
            if goal and (centers := _start(rng, points, goal)):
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
        """The final assignment, and the centers, which are the means of its groups."""
        labels = clustering.labels(self.partition, len(self.points))
        return labels, clustering.update(self.points, labels, self.centers)

    @property
    def improvement(self) -> tuple[int, Self] | None:
        """The number of a point that does better in another group, and the outcome then."""
        places = [tuple(map(float, point)) for point in self.points]
        groups = self._groups_after(self._rounds[-1])
        if not (move := drawing.better_move([[places[i - 1] for i in each] for each in groups])):
            return None
        number = places.index(tuple(move[0])) + 1
        moved = [[i for i in group if i != number] for group in groups]
        moved[move[1]].append(number)
        return number, self.supposing({self.parts["partition"]: list(map(sorted, moved))})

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


def _final_groups(rng: Random, clusters: int, dimension: int, *, is_stuck: bool) -> Groups:
    """Groups with whole means that k-means would leave as they are, or none on a failed try."""
    sizes = drawing.sizes(rng, 2 * clusters + 2, clusters)
    gap, reach = (3, 5) if is_stuck else (5, 3)
    middles = drawing.apart(rng, dimension, clusters, gap)
    groups = sorted(
        sorted(drawing.with_whole_mean(rng, drawing.around(middle, reach), size) or [])
        for middle, size in zip(middles, sizes, strict=True)
    )
    points = [point for group in groups for point in group]
    if len(set(points)) < sum(sizes) or _regroup(points, groups) != groups:
        return []
    return groups if bool(drawing.better_move(groups)) == is_stuck else []


def _start(rng: Random, points: list[drawing.Point], goal: Groups) -> list[drawing.Point]:
    """Points from which k-means reaches the goal in its second round, by tidy means, or none."""
    for _ in range(_STARTS):
        centers = rng.sample(points, len(goal))
        first = _regroup(points, [[center] for center in centers])
        if first in (goal, []) or any(2 * x % 1 for g in first for x in drawing.mean(g)):
            continue
        if _regroup(points, first) == goal:
            return centers
    return []


def _regroup(points: Sequence[drawing.Point], groups: Groups) -> Groups:
    """The groups around these groups' means, sorted; or none, after a tie or an empty group."""
    centers = [drawing.mean(group) for group in groups]
    found: Groups = [[] for _ in centers]
    for point in sorted(points):
        if (j := drawing.nearest(point, centers)) is None:
            return []
        found[j].append(point)
    return sorted(found) if all(found) else []
