from itertools import accumulate
from random import Random
from typing import Literal, Self

from exercises.authoring import Exercise, Scalar, Vector, kinds, part, require, shown
from exercises.bank.bounded import Count, Share
from exercises.caching import cached_property
from solutions import compression, variance
from solutions.values import scalar, total

_TOTALS = (200, 250, 400, 500)  # so that every share is a short decimal
_PERCENTS = (75, 80, 85, 90, 95)
_TRIES = 60


class ChooseRank(Exercise):
    """Choose how many principal components to keep, from their variances.

    `share` is the least share of the variance to keep, such as `0.9`. `variances` may be in any
    order, and `shuffled` draws them so. `ratio` is the compression ratio. With `samples`, as in
    drawn problems, it counts the components and the mean too. Without, it is that of one sample:
    its features over the components kept. The question has a scree plot.
    """

    variances: Vector
    share: Scalar
    samples: int | None = None
    decimals = True

    @classmethod
    def draw(
        cls, rng: Random, *, size: Literal[6, 8, 10] = 8, shuffled: bool = False
    ) -> Self | None:
        rank = rng.randint(2, size - 1)
        for _ in range(_TRIES):
            whole, percent, decay = rng.choice(_TOTALS), rng.choice(_PERCENTS), rng.uniform(0.2, 1)
            weights = [decay**i * rng.uniform(0.7, 1.3) + 0.01 for i in range(size)]
            values = sorted((round(whole * w / sum(weights)) for w in weights), reverse=True)
            values[0] += whole - sum(values)
            percents = [100 * each / whole for each in accumulate(values)]
            if percents[rank - 2] < percent < percents[rank - 1] and values[0] > values[1]:
                values = rng.sample(values, size) if shuffled else values
                share, samples = scalar(percent) / 100, rng.randrange(30, 200, 2)
                return cls(variances=Vector(values), share=share, samples=samples)
        return None

    def validate(self) -> None:
        require(
            all(each.is_nonnegative for each in self.variances) and not self.variances.is_zero,
            "variances must be real, none negative, and not all 0.",
        )
        require(
            self.share.is_positive and self.share <= 1,
            "share must be above 0 and at most 1. For 90%, write 0.9.",
        )
        require(self.samples is None or self.samples > 0, "samples must be at least 1.")

    @shown
    def descending(self) -> Vector:
        return Vector(sorted(self.variances, reverse=True))

    @cached_property
    def sums(self) -> list[Scalar]:
        return list(accumulate(self.descending))

    @cached_property
    def shares(self) -> list[Scalar]:
        return variance.kept_shares(self.descending)

    @part(lambda problem: Count(len(problem.variances)))
    def rank(self) -> Scalar:
        return scalar(variance.rank_for(self.descending, self.share))

    @rank.mistake("So many components keep just too little. The share must be reached.")
    def one_short(self) -> Scalar | None:
        return self.rank - 1 if self.rank > 1 else None

    @rank.mistake("Sort the variances first. The components with the most variance are kept.")
    def unsorted(self) -> Scalar | None:
        in_order = self.variances == self.descending
        return None if in_order else scalar(variance.rank_for(self.variances, self.share))

    @rank.mistake("Fewer components already keep that share. Find the fewest that do.")
    def one_too_many(self) -> Scalar | None:
        return self.rank + 1 if self.rank < len(self.variances) else None

    @part(Share(), follows=[rank], uses_givens=True)
    def explained(self) -> Scalar:
        return total(self._kept) / total(self.variances)

    @explained.mistake("This is the share that is lost. Add up the variances that are kept.")
    def lost(self) -> Scalar:
        return 1 - self.explained

    @explained.mistake("This is the last kept component's share alone. Add the earlier ones.")
    def last_alone(self) -> Scalar | None:
        return self._kept[-1] / total(self.variances) if self.rank > 1 else None

    @explained.mistake("This is the share that was wanted. Find the share that is in fact kept.")
    def target(self) -> Scalar:
        return self.share

    @property
    def original(self) -> int:
        """How many numbers are stored before compression."""
        return (self.samples or 1) * len(self.variances)

    @property
    def storage(self) -> compression.Storage:
        if not self.samples:
            return compression.Storage(len(self._kept), 0, 0)
        size = len(self.variances)
        return compression.pca_storage(self.samples, size, len(self._kept), mean=True)

    @part(kinds.Ratio(), follows=[rank])
    def ratio(self) -> Scalar:
        return compression.ratio(self.original, sum(self.storage))

    @ratio.mistake("The components and the mean are stored too. Count them.")
    def coordinates_alone(self) -> Scalar | None:
        return compression.ratio(self.original, self.storage.coordinates) if self.samples else None

    @ratio.mistake("The mean sample is stored too, since it must be added back.")
    def no_mean(self) -> Scalar | None:
        kept = self.storage.coordinates + self.storage.basis
        return compression.ratio(self.original, kept) if self.samples else None

    @ratio.mistake("The coordinates mean nothing without the components. Count those too.")
    def no_basis(self) -> Scalar | None:
        kept = self.storage.coordinates + self.storage.mean
        return compression.ratio(self.original, kept) if self.samples else None

    @property
    def _kept(self) -> tuple[Scalar, ...]:
        require(self.rank in range(1, len(self.variances) + 1), "no such rank")
        return self.descending[: int(self.rank)]
