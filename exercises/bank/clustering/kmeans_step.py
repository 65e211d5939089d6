from collections.abc import Iterator
from itertools import islice, product
from math import dist
from random import Random
from typing import Literal, Self

from exercises.authoring import Scalar, Vector, Vectors, kinds, part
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
from solutions.values import total
from solutions.vectors import centroid, least, manhattan, squared_distance

_REACH = 5.7  # from a drawn point to its center


class KmeansStep(Clustering):
    """Do one round of k-means.

    Drawn problems have whole-number means and no ties. In a pinned one, a tie goes to the lowest
    index, and an empty cluster keeps its center. `measure` makes the objective the mean or the sum
    of the squared distances.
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
        centers = drawing.apart(rng, dimension, clusters, gap=4)
        cells = [
            [p for p in drawing.around(center, _REACH) if drawing.nearest(p, centers) == j]
            for j, center in enumerate(centers)
        ]
        # One point for which the Manhattan distance picks another center.
        traps = [
            (j, p)
            for j, own in enumerate(cells)
            for p in own
            if dimension == 1 or drawing.nearest_by_blocks(p, centers) not in (j, None)
        ]
        if not traps:
            return None
        trapped, trap = rng.choice(traps)
        points, labels, moved = [], [], 0.0
        for j, size in enumerate(drawing.sizes(rng, 2 * clusters + 2, clusters)):
            group = drawing.with_whole_mean(rng, cells[j], size, *[trap] * (j == trapped))
            if group is None or drawing.mean(group) in (*group, centers[j]):
                return None
            points += group
            labels += [j] * size
            moved += dist(drawing.mean(group), centers[j]) ** 2
        # A mistake in an earlier part must also show in the objective, which may be asked alone.
        blocks = [drawing.nearest_by_blocks(point, centers) for point in points]
        change = drawing.spread(points, blocks) - drawing.spread(points, labels)
        if moved < 5 or None in blocks or (dimension > 1 and abs(change) < 1):
            return None
        rng.shuffle(points)
        return cls(points=Vectors(points), centers=Vectors(centers), measure=measure)

    @cached_property
    def _labels(self) -> Assignment:
        if not all(label == int(label) for label in self.assignment):
            raise ValueError("groups have whole numbers")
        return tuple(map(int, self.assignment))

    @cached_property
    def _members(self) -> list[Vectors]:
        return clustering.members(self.points, self._labels, len(self.centers))

    @property
    def outcome(self) -> tuple[Assignment, Vectors]:
        return self._labels, self.new_centers

    @property
    def first(self) -> Working:
        return self.working(next(clustering.rounds(self.points, self.centers)))

    @part(lambda p: kinds.Indices().with_names(kinds.numbered("x", len(p.points))))
    def assignment(self) -> Vector:
        return Vector(clustering.assign(clustering.distances(self.points, self.centers)))

    @assignment.mistake(
        "You added the absolute differences, which is the Manhattan distance. "
        "Compare the sums of the *squared* differences.",
        name="manhattan",
    )
    def by_blocks(self) -> Vector | None:
        if self.points.shape[1] == 1:
            return None
        table = clustering.distances(self.points, self.centers, lambda x, z: manhattan(x - z))
        return Vector(clustering.assign(table))

    @assignment.mistake("The groups are right, but they are numbered from 1, not from 0.")
    def from_zero(self) -> Vector:
        return Vector(label - 1 for label in self.assignment)

    @part(
        lambda p: kinds.Points().with_names(kinds.numbered("z", len(p.centers))),
        name="centers",
        follows=[assignment],
        uses_givens=True,
    )
    def new_centers(self) -> Vectors:
        return clustering.update(self.points, self._labels, self.centers)

    @new_centers.mistake("These are the sums. Divide each by the number of points in its group.")
    def sum_for_mean(self) -> Vectors:
        pairs = zip(self.new_centers, self._members, strict=True)
        return Vectors(center * (len(group) or 1) for center, group in pairs)

    @new_centers.mistake("A center is the mean of its group. It need not be one of the points.")
    def data_point(self) -> Iterator[Vectors]:
        closest = [
            [group[i] for i in least([squared_distance(x, z) for x in group])] if group else [z]
            for z, group in zip(self.new_centers, self._members, strict=True)
        ]
        yield from map(Vectors, islice(product(*closest), 8))

    @new_centers.mistake("The old center is not a data point, so leave it out of the mean.")
    def counts_old_center(self) -> Vectors:
        pairs = zip(self.centers, self._members, strict=True)
        return Vectors(centroid(Vectors([center, *group])) for center, group in pairs)

    @part(kinds.Number(), follows=[assignment, new_centers], uses_givens=True)
    def objective(self) -> Scalar:
        return self.cost

    summed = objective.mistake(SUMMED, name="summed")(Clustering._summed)
    averaged = objective.mistake(AVERAGED, name="averaged")(Clustering._averaged)
    unsquared = objective.mistake(UNSQUARED, name="unsquared")(Clustering._unsquared)

    @objective.mistake("You measured to the old centers. Use the new ones.")
    def old_centers(self) -> Scalar:
        return self._measured(total(clustering.errors(self.points, self._labels, self.centers)))
