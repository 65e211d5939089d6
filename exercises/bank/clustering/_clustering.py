"""What the exercises on clustering share: points, centers, and the objective."""

import math
from typing import Literal, NamedTuple

from exercises.authoring import Exercise, Matrix, Scalar, Vector, Vectors, require
from exercises.bank.vectors._checks import require_real
from exercises.caching import cached_property
from solutions import clustering
from solutions.clustering import Assignment
from solutions.values import scalar, total
from solutions.vectors import least

Measure = Literal["mean", "sum"]  # of the squared distances

SUMMED = "This is the sum of the squared distances. Divide it by the number of points."
AVERAGED = "This is the mean of the squared distances. Here $J$ is their sum."
UNSQUARED = "You used the distances themselves. $J$ is made of their *squares*."


class Clustering(Exercise):
    points: Vectors
    centers: Vectors
    measure: Measure = "mean"

    def validate(self) -> None:
        require_real(*self.points, *self.centers)
        require(
            self.points.shape[1] == self.centers.shape[1],
            "points and centers must have the same number of entries each. Give one vector a row.",
        )

    @property
    def outcome(self) -> tuple[Assignment, Vectors]:
        """The assignment and the centers whose objective is asked for."""
        raise NotImplementedError

    @cached_property
    def own_centers(self) -> Vectors:
        return clustering.representatives(*self.outcome)

    @cached_property
    def errors(self) -> Vector:
        return clustering.errors(self.points, *self.outcome)

    @cached_property
    def error_sum(self) -> Scalar:
        return total(self.errors)

    @cached_property
    def cost(self) -> Scalar:
        return self._measured(self.error_sum)

    def working(self, step: clustering.Round) -> "Working":
        """A round, as the solution sets it out."""
        return Working(
            step,
            [Matrix(point - center for center in step.before) for point in self.points],
            [i for i, row in enumerate(step.distances, 1) if len(least(row)) > 1],
            clustering.groups(step.assignment, len(step.before)),
            clustering.members(self.points, step.assignment, len(step.before)),
        )

    def _measured(self, summed: Scalar) -> Scalar:
        return summed / len(self.points) if self.measure == "mean" else summed

    def _summed(self) -> Scalar | None:
        return self.error_sum if self.measure == "mean" else None

    def _averaged(self) -> Scalar | None:
        return self.error_sum / len(self.points) if self.measure == "sum" else None

    def _unsquared(self) -> Scalar:
        return self._measured(scalar(sum(map(math.sqrt, self.errors))))


class Working(NamedTuple):
    step: clustering.Round
    offsets: list[Matrix]  # from each center to each point
    tied: list[int]  # the points that have two nearest centers
    groups: list[list[int]]
    members: list[Vectors]
