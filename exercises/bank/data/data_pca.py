from collections.abc import Iterator
from random import Random
from typing import Any, Literal, Self

import numpy as np

from exercises.authoring import Exercise, Scalar, Vector, data_file, kinds, new_seed, part, require
from exercises.bank.bounded import Count, Share
from exercises.bank.data import _generators as generators
from exercises.bank.data._checks import MOST_ROWS, has_clear_least, is_clear_of, require_between
from exercises.caching import cached_property
from solutions import numeric, variance
from solutions.numeric import Floats
from solutions.values import scalar

_NOT_CENTERED = "You used the data as it stands. Subtract the mean sample from every row first."
_STANDARDIZED = "Only subtract the mean. Do not divide the features by their standard deviations."
_SINGULAR = "A variance goes with the square of a singular value. Square them first."
_TRIES = 6  # data sets, for one rank
_SMALLEST_ENTRY = 0.02  # of a drawn component, so that four decimal places give three figures


class DataPca(Exercise):
    """Run PCA on hundreds of samples, choose a rank, and rebuild a sample.

    Each student has a file of measurements, made from `seed`. `percent` of the variance is to be
    kept, and `sample` is the number of the one to rebuild. No answer depends on a component's sign,
    or on whether the covariance is over n or n - 1.
    """

    seed: str
    samples: int = 300
    features: int = 8
    percent: int
    sample: int

    @classmethod
    def draw(
        cls, rng: Random, *, features: Literal[6, 8] = 8, samples: Literal[300, 500] = 300
    ) -> Self | None:
        rank, sample = rng.randint(2, features - 1), rng.randint(2, samples - 1)
        for _ in range(_TRIES):
            table = generators.measurements(seed := new_seed(rng), samples, features)
            shares = variance.kept_shares(numeric.variances(table))
            percent = min(99, round(100 * rng.uniform(shares[rank - 2], shares[rank - 1])))
            sizes = {"samples": samples, "features": features}
            problem = cls(seed=seed, percent=percent, sample=sample, **sizes)
            plain = min(map(abs, problem.component)) > _SMALLEST_ENTRY
            if plain and problem.rank == rank and problem._is_clear:
                return problem
        return None

    def validate(self) -> None:
        require_between("features", self.features, 2, 20)
        require_between("samples", self.samples, self.features + 2, MOST_ROWS)
        require_between("percent", self.percent, 1, 99)
        require_between("sample", self.sample, 1, self.samples)
        require(
            self._is_clear, "rounding could change the answers. Choose another percent or seed."
        )

    @data_file
    def measurements(self) -> list[Any]:
        return [[f"x{j + 1}" for j in range(self.features)], *self.X.tolist()]

    @property
    def X(self) -> generators.Table:
        return generators.measurements(self.seed, self.samples, self.features)

    @cached_property
    def variances(self) -> Floats:
        return numeric.variances(self.X)

    @cached_property
    def components(self) -> Floats:
        return numeric.components(self.X, self.features)

    @property
    def shares(self) -> list[float]:
        return variance.kept_shares(self.variances)

    @property
    def coordinates(self) -> Floats:
        """Of each sample, along each component."""
        return numeric.center(self.X) @ self.components.T

    @property
    def plane(self) -> Floats:
        return self.coordinates[:, :2]

    @property
    def _is_clear(self) -> bool:
        distinct = (has_clear_least(-self.variances[i:]) for i in range(self.features - 1))
        return all(distinct) and is_clear_of(self.shares, self.percent / 100)

    @property
    def _standardized(self) -> Floats:
        return np.asarray(self.X / self.X.std(axis=0))

    @part(kinds.Axis())
    def component(self) -> Vector:
        return Vector(self.components[0])

    @component.mistake(_NOT_CENTERED)
    def not_centered(self) -> Vector:
        return Vector(numeric.directions(self.X)[0])

    @component.mistake("This has the least variance. `eigh` puts the largest eigenvalue last.")
    def smallest(self) -> Vector:
        return Vector(self.components[-1])

    @component.mistake(_STANDARDIZED)
    def standardized(self) -> Vector:
        return Vector(numeric.components(self._standardized, 1)[0])

    @part(Share())
    def explained(self) -> Scalar:
        return scalar(self.shares[0])

    @explained.mistake(_SINGULAR)
    def singular_values(self) -> Scalar:
        return scalar(variance.kept_shares(np.sqrt(self.variances))[0])

    @explained.mistake(_NOT_CENTERED, name="not-centered")
    def share_not_centered(self) -> Scalar:
        return scalar(variance.kept_shares(np.linalg.svd(self.X, compute_uv=False) ** 2)[0])

    @explained.mistake(_STANDARDIZED, name="standardized")
    def share_standardized(self) -> Scalar:
        return scalar(variance.kept_shares(numeric.variances(self._standardized))[0])

    @part(lambda problem: Count(problem.features))
    def rank(self) -> Scalar:
        return scalar(variance.rank_for(self.variances, self.percent / 100))

    @rank.mistake("So many keep just too little. If this is an index from 0, add 1 to it.")
    def one_short(self) -> Scalar:
        return self.rank - 1

    @rank.mistake(_SINGULAR, name="singular-values")
    def rank_by_singular_values(self) -> Scalar | None:
        found = variance.rank_for(np.sqrt(self.variances), self.percent / 100)
        return scalar(found) if found != self.rank else None

    @rank.mistake("Fewer components already keep that share. Find the fewest that do.")
    def one_too_many(self) -> Scalar | None:
        return self.rank + 1 if self.rank < self.features else None

    def _error(self, number: int) -> Scalar:
        require(self.rank in range(1, self.features + 1), "no such rank")
        return scalar(np.linalg.norm(self.coordinates[number - 1, int(self.rank) :]) or 0)

    @part(kinds.Number(), follows=[rank], uses_givens=True)
    def error(self) -> Scalar:
        return self._error(self.sample)

    @error.mistake("This is the squared distance. Take its root.")
    def squared(self) -> Iterator[Scalar]:
        yield from (self.error**2, self._error(self.sample % self.samples + 1) ** 2)

    @error.mistake("Samples are numbered from 1 here, and arrays in Python from 0.")
    def counts_from_zero(self) -> Scalar:
        return self._error(self.sample % self.samples + 1)

    @error.mistake("This is the length of the projection. Find the length of what is left.")
    def kept_length(self) -> Scalar:
        return scalar(np.linalg.norm(self.coordinates[self.sample - 1, : int(self.rank)]))

    @error.mistake("Add the mean back, before you compare with the sample.")
    def mean_not_added(self) -> Scalar:
        rebuilt = numeric.reconstruct(self.X, int(self.rank)) - self.X.mean(axis=0)
        return scalar(np.linalg.norm((self.X - rebuilt)[self.sample - 1]))
