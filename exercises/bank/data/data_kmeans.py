from collections.abc import Iterator
from functools import lru_cache
from random import Random
from typing import Any, Literal, NamedTuple, Self

import numpy as np

from exercises.authoring import Exercise, Vector, data_file, kinds, new_seed, part, require
from exercises.bank.data import _generators as generators
from exercises.bank.data._checks import MOST_ROWS, has_clear_least, require_between
from exercises.caching import cached_property
from solutions import numeric
from solutions.numeric import Floats, Indices

_RUNS = 3
_TRIES = 24  # starts, before another data set is tried
_ROUNDS = range(3, 10)  # scipy stops at 10
_TOLERANCE = 1e-4  # scikit-learn stops once the centers move less, beside the variance
_APART = 1.03  # the least ratio of two drawn objectives


class Run(NamedTuple):
    """k-means from one start."""

    assignment: Indices
    centers: Floats
    objectives: list[float]  # after each round
    is_clear: bool  # of ties and empty clusters, which programs settle in different ways
    is_brisk: bool  # enough that no library's default stops it early

    @property
    def sizes(self) -> Indices:
        return np.bincount(self.assignment)


class DataKmeans(Exercise):
    """Run k-means on hundreds of points from several starts, and keep the best.

    Each student has a file of points in the plane, made from `seed`. Each of `starts` lists the
    numbers of the points that are the first centers. Drawn starts end at different local optima,
    with no tie or empty cluster on the way, so numpy, scipy and scikit-learn all agree.
    """

    seed: str
    count: int = 300
    starts: tuple[tuple[int, ...], ...]

    @classmethod
    def draw(
        cls, rng: Random, *, k: Literal[4, 5] = 4, count: Literal[300, 500] = 300
    ) -> Self | None:
        seed, found = new_seed(rng), dict[tuple[int, ...], float]()
        for _ in range(_TRIES):
            start = tuple(sorted(rng.sample(range(1, count), k)))
            run = _run(seed, count, start)
            objective = run.objectives[-1]
            new = all(not 1 / _APART < objective / other < _APART for other in found.values())
            if run.is_clear and run.is_brisk and new:
                found[start] = objective
            if len(found) == _RUNS:
                problem = cls(seed=seed, count=count, starts=tuple(rng.sample(list(found), _RUNS)))
                return problem if has_clear_least(-problem.best.sizes) else None
        return None

    def validate(self) -> None:
        require_between("count", self.count, 20, MOST_ROWS)
        require_between("the number of starts", len(self.starts), 2, 10)
        require_between("the number of centers", k := len(self.starts[0]), 2, 10)
        for number, start in enumerate(self.starts, 1):
            valid = len(start) == len(set(start) & set(range(1, self.count + 1))) == k
            require(valid, f"each start must list {k} different points, from 1 to {self.count}.")
            clear = _run(self.seed, self.count, start).is_clear
            require(clear, f"start {number} meets a tie or an empty cluster. Choose another.")
        require(
            has_clear_least(-self.best.sizes),
            "the best clustering has two largest clusters. Choose another seed.",
        )

    @data_file
    def points(self) -> list[Any]:
        return [("x", "y"), *self.X.tolist()]

    @property
    def X(self) -> generators.Table:
        return generators.blobs(self.seed, self.count, len(self.starts[0]))

    @cached_property
    def runs(self) -> list[Run]:
        return [_run(self.seed, self.count, start) for start in self.starts]

    @part(kinds.Vector())
    def objectives(self) -> Vector:
        return Vector(run.objectives[-1] for run in self.runs)

    @objectives.mistake("These are sums, as `inertia_` is. Divide by the number of points.")
    def undivided(self) -> Vector:
        return self.objectives * self.count

    @objectives.mistake("You stopped after one round. Go on until no point changes cluster.")
    def one_round(self) -> Vector:
        return Vector(run.objectives[0] for run in self.runs)

    @objectives.mistake("You averaged the distances. Square each of them first.")
    def not_squared(self) -> Vector:
        gaps = (self.X - run.centers[run.assignment] for run in self.runs)
        return Vector(np.linalg.norm(each, axis=1).mean() for each in gaps)

    @objectives.mistake("Points are numbered from 1 here, and arrays in Python from 0.")
    def counts_from_zero(self) -> Vector:
        shifted = (tuple(each % self.count + 1 for each in start) for start in self.starts)
        return Vector(_run(self.seed, self.count, start).objectives[-1] for start in shifted)

    @property
    def winner(self) -> int:
        """The index of the run with the least objective."""
        return self.objectives.index(min(self.objectives))

    @property
    def best(self) -> Run:
        return self.runs[self.winner]

    def _others(self) -> Iterator[Run]:
        return (run for index, run in enumerate(self.runs) if index != self.winner)

    @part(kinds.Multiset(), follows=[objectives], uses_givens=True)
    def sizes(self) -> Vector:
        return Vector(self.best.sizes.tolist())

    @sizes.mistake("These are from another start. The best has the least objective.")
    def worse_start(self) -> Iterator[Vector]:
        return (Vector(run.sizes.tolist()) for run in self._others())

    @part(kinds.Vector(), follows=[objectives], uses_givens=True)
    def center(self) -> Vector:
        return Vector(self.best.centers[self.best.sizes.argmax()])

    @center.mistake("This is the center of another cluster. Take the one with the most points.")
    def smaller_cluster(self) -> Iterator[Vector]:
        return map(Vector, np.delete(self.best.centers, self.best.sizes.argmax(), axis=0))

    @center.mistake("This is from another start. The best has the least J.", name="worse-start")
    def center_of_worse_start(self) -> Iterator[Vector]:
        return (Vector(run.centers[run.sizes.argmax()]) for run in self._others())


@lru_cache(maxsize=256)
def _run(seed: str, count: int, start: tuple[int, ...]) -> Run:
    points = generators.blobs(seed, count, len(start)).astype(float)
    before = points[np.subtract(start, 1)]
    objectives, is_clear, least_move = [], True, np.inf
    for assignment, centers in numeric.kmeans_rounds(points, before):
        objectives.append(numeric.objective(points, assignment, centers))
        is_clear &= _has_no_tie(points, before) and len(np.unique(assignment)) == len(start)
        least_move, before = min(least_move, ((centers - before) ** 2).sum()), centers
    is_brisk = len(objectives) in _ROUNDS and least_move > _TOLERANCE * points.var(axis=0).mean()
    return Run(assignment, centers, objectives, is_clear and _has_no_tie(points, centers), is_brisk)


def _has_no_tie(points: Floats, centers: Floats) -> bool:
    distances = np.sort(numeric.squared_distances(points, centers))
    return bool((distances[:, 1] - distances[:, 0] > 0.5).all())
