from random import Random
from statistics import mode
from typing import Literal, Self

from exercises.authoring import Scalar, Vectors, kinds, part, require
from exercises.bank.clustering import _drawing as drawing
from exercises.bank.clustering._clustering import AVERAGED, SUMMED, UNSQUARED, Clustering, Measure
from exercises.caching import cached_property
from solutions import clustering
from solutions.clustering import Assignment
from solutions.values import total

_AS_GIVEN = "You put each point with its nearest center. Use the assignment that is given."


class ClusteringObjective(Clustering):
    """Read the groups off an assignment, and find the clustering objective.

    `assignment` has each point's group, counted from 1. In a drawn problem, one point is not with
    its nearest center. `measure` makes the objective the mean or the sum of the squared distances.
    """

    assignment: tuple[int, ...]

    @classmethod
    def draw(
        cls,
        rng: Random,
        *,
        clusters: Literal[2, 3] = 2,
        dimension: Literal[1, 2] = 2,
        measure: Measure = "mean",
    ) -> Self | None:
        centers = drawing.apart(rng, dimension, clusters, gap=4)
        labelled = [
            (point, j)
            for j, size in enumerate(drawing.sizes(rng, 3 * clusters - 1, clusters))
            for point in rng.sample(drawing.around(centers[j], 4.3), size)
        ]
        rng.shuffle(labelled)
        points = [point for point, _ in labelled]
        nearest = [drawing.nearest(point, centers) for point in points]
        strays = sum(j != near for (_, j), near in zip(labelled, nearest, strict=True))
        if strays != 1 or None in nearest or len({*points, *centers}) < len(points) + clusters:
            return None
        assignment = tuple(j + 1 for _, j in labelled)
        return cls(
            points=Vectors(points), assignment=assignment, centers=Vectors(centers), measure=measure
        )

    def validate(self) -> None:
        super().validate()
        require(
            len(self.assignment) == len(self.points),
            f"assignment must have one entry for each of the {len(self.points)} points.",
        )
        require(
            all(1 <= label <= len(self.centers) for label in self.assignment),
            f"assignment counts from 1, so each entry must be from 1 to {len(self.centers)}.",
        )

    @property
    def outcome(self) -> tuple[Assignment, Vectors]:
        """Groups come in any order, so each takes the center that most of its points were given."""
        found = clustering.labels(self.groups, len(self.points))
        given = dict[int, list[int]]()
        for group, label in zip(found, self.assignment, strict=True):
            given.setdefault(group, []).append(label)
        return tuple(mode(given[group]) for group in found), self.centers

    @cached_property
    def numbered_groups(self) -> list[list[int]]:
        return clustering.groups(self.assignment, len(self.centers))

    @cached_property
    def _nearest(self) -> Assignment:
        return clustering.assign(clustering.distances(self.points, self.centers))

    @part(kinds.Partition())
    def groups(self) -> list[list[int]]:
        return [group for group in self.numbered_groups if group]

    @groups.mistake(_AS_GIVEN)
    def regrouped(self) -> list[list[int]]:
        return [group for group in clustering.groups(self._nearest, len(self.centers)) if group]

    @part(kinds.Number(), follows=[groups], uses_givens=True)
    def objective(self) -> Scalar:
        return self.cost

    summed = objective.mistake(SUMMED, name="summed")(Clustering._summed)
    averaged = objective.mistake(AVERAGED, name="averaged")(Clustering._averaged)
    unsquared = objective.mistake(UNSQUARED, name="unsquared")(Clustering._unsquared)

    @objective.mistake(_AS_GIVEN)
    def reassigned(self) -> Scalar:
        return self._measured(total(clustering.errors(self.points, self._nearest, self.centers)))

    @objective.mistake("Divide by the number of points, not by the number of groups.")
    def over_groups(self) -> Scalar | None:
        return self.error_sum / len(self.centers) if self.measure == "mean" else None
