import re
from collections.abc import Iterator
from random import Random
from string import ascii_lowercase
from typing import Any, Literal, Self

from exercises.answers.kind import Reading
from exercises.authoring import Exercise, Scalar, Vectors, kinds, part, require, shown
from exercises.bank.bounded import Among
from exercises.bank.understanding import _plots
from exercises.caching import cached_property
from solutions import plots, statistics
from solutions.values import scalar
from solutions.vectors import least

Plot = Literal["all", "correlation", "dominant", "component", "clusters"]

NONE = "none"
_LEVELS = tuple(scalar(percent) / 100 for percent in (-95, -60, 0, 60, 95))
_MOST_POINTS = 26  # that carry a label
_MARGIN = 1e-9


class _LineName(kinds.Word):
    """A line's letter, which may be typed as `line b`."""

    def read(self, text: str) -> Reading:
        return super().read(re.sub(r"(?i)\bline\s+", "", text))


class ReadPlot(Exercise):
    """Read a correlation, a dominant asset, a first component and clusters from plots.

    Each part has its own plot, and is asked if its given is there: `scatter` for `correlation`,
    `assets` (risk, then return) for `dominant`, `cloud` and the directions of some `lines` for
    `component`, and `points` in `k` well-separated clusters for `clusters`. `plot` draws just one.
    A plot's text alternative lists its points.
    """

    scatter: Vectors | None = None
    assets: Vectors | None = None
    cloud: Vectors | None = None
    lines: Vectors = Vectors([[1, 0], [1, 1], [0, 1], [-1, 1]])
    points: Vectors | None = None
    k: int = 3
    decimals = True

    @classmethod
    def draw(cls, rng: Random, *, plot: Plot = "all") -> Self:
        givens: dict[str, Any] = {}
        if plot in ("all", "correlation"):
            givens["scatter"] = _plots.scatter(rng, float(rng.choice(_LEVELS)))
        if plot in ("all", "dominant"):
            givens["assets"] = _plots.assets(rng, 5)
        if plot in ("all", "component"):
            givens["lines"] = _plots.lines(rng)
            givens["cloud"] = _plots.cloud(rng, givens["lines"])
        if plot in ("all", "clusters"):
            givens["points"] = _plots.clustered(rng)
        return cls(**givens)

    def validate(self) -> None:
        require(self.asked(), "give at least one of scatter, assets, cloud and points.")
        for name in ("scatter", "assets", "cloud", "lines", "points"):
            if points := getattr(self, name):
                real = points.shape[1] == 2 and all(each.is_real for each in points.entries)
                require(real and len(points) > 1, f"{name} must be two or more pairs of numbers.")
                labelled = name not in ("scatter", "cloud")
                too_many = labelled and len(points) > _MOST_POINTS
                require(not too_many, f"{name} may have at most {_MOST_POINTS} pairs.")
        if self.scatter:
            varied = all(len(set(each)) > 1 for each in self.scatter.T)
            require(varied, "both coordinates of scatter must vary.")
            nearest, next_nearest, *_ = sorted(self._misses)
            require(
                next_nearest - nearest > _MARGIN, "scatter's correlation is between two levels."
            )
        if self.cloud:
            require(not any(each.is_zero for each in self.lines), "no line's direction may be 0.")
            *_, second, first = sorted(self.spreads.values())
            require(first - second > _MARGIN, "two of the lines fit cloud equally well.")
        if self.points:
            require(
                1 <= self.k <= len(self.points) and self._groups,
                f"points must fall in k = {self.k} clusters, each narrower than the gaps between.",
            )

    @shown
    def levels(self) -> tuple[Scalar, ...]:
        return _LEVELS

    @shown
    def asset_names(self) -> list[str]:
        return list(ascii_lowercase[: len(self.assets or ())])

    @shown
    def line_names(self) -> list[str]:
        return list(ascii_lowercase[: len(self.lines)])

    @shown
    def middle(self) -> plots.Point:
        return plots.mean(_floats(self.cloud))

    @cached_property
    def coefficient(self) -> float:
        return plots.correlation(_floats(self.scatter))

    @property
    def _misses(self) -> list[float]:
        return [abs(self.coefficient - level.p / level.q) for level in _LEVELS]

    @part(Among(_LEVELS), when=lambda problem: problem.scatter is not None)
    def correlation(self) -> Scalar:
        return _LEVELS[self._misses.index(min(self._misses))]

    @correlation.mistake("The size is right. The sign is positive where the points rise.")
    def wrong_sign(self) -> Scalar:
        return -self.correlation

    @correlation.mistake("Near $\\pm 1$ the points hug a line. These are more scattered.")
    def too_strong(self) -> Iterator[Scalar]:
        return (x for x in _LEVELS if x * self.correlation >= 0 and abs(x) > abs(self.correlation))

    @correlation.mistake("The points follow a line more closely than that.")
    def too_weak(self) -> Iterator[Scalar]:
        return (x for x in _LEVELS if x * self.correlation >= 0 and abs(x) < abs(self.correlation))

    @cached_property
    def extremes(self) -> tuple[str, str]:
        """The asset with the least risk, and the one with the highest return."""
        assert self.assets
        risks, returns = self.assets.T
        return self.asset_names[least(risks)[0]], self.asset_names[least(-returns)[0]]

    @part(
        lambda problem: kinds.Word(*problem.asset_names, NONE, verb="dominates"),
        when=lambda problem: problem.assets is not None,
    )
    def dominant(self) -> str:
        assert self.assets
        risks, returns = self.assets.T
        index = statistics.dominant(returns, risks)
        return NONE if index is None else self.asset_names[index]

    @dominant.mistake("That asset has the highest return, but compare the risks too.")
    def ignores_risk(self) -> str:
        return self.extremes[1]

    @dominant.mistake("That asset has the least risk, but compare the returns too.")
    def ignores_return(self) -> str:
        return self.extremes[0]

    @cached_property
    def spreads(self) -> dict[str, float]:
        """The cloud's variance along each line, by its name."""
        cloud, pairs = _floats(self.cloud), zip(self.line_names, _floats(self.lines), strict=True)
        return {name: plots.variance_along(cloud, way) for name, way in pairs}

    @part(
        lambda problem: _LineName(*problem.line_names),
        when=lambda problem: problem.cloud is not None,
    )
    def component(self) -> str:
        return max(self.spreads, key=self.spreads.__getitem__)

    @component.mistake("The points spread least along that line. The first has the most spread.")
    def least_variance(self) -> str:
        return min(self.spreads, key=self.spreads.__getitem__)

    @cached_property
    def _groups(self) -> list[list[int]] | None:
        return plots.separated_clusters(_floats(self.points), self.k)

    @part(kinds.Partition(), when=lambda problem: problem.points is not None)
    def clusters(self) -> list[list[int]]:
        return [[index + 1 for index in group] for group in self._groups or ()]

    @property
    def assignment(self) -> list[int]:
        """Each point's cluster, counted from 1."""
        numbers = {i: number for number, group in enumerate(self.clusters, 1) for i in group}
        return [numbers[i] for i in sorted(numbers)]


def _floats(points: Vectors | None) -> list[plots.Point]:
    return plots.as_floats(points or Vectors([]))
