from random import Random
from string import ascii_lowercase
from typing import Literal, Self

from exercises.authoring import Exercise, Vector, kinds, part, require, shown
from exercises.bank.vectors import _advice as advice
from exercises.bank.vectors import _drawing as drawing
from exercises.bank.vectors._checks import require_real
from exercises.caching import cached_property
from solutions import statistics
from solutions.values import total
from solutions.vectors import least, mean, squared_norm

NONE = "none"


class RiskReturn(Exercise):
    """Compare investments by mean return and risk.

    `returns` has one series for each asset, in percent, and the assets are called a, b, c and so
    on. Risk is the standard deviation over n. In drawn problems each asset, and `none`, is equally
    likely to be the one that dominates.
    """

    returns: tuple[Vector, ...]

    @classmethod
    def draw(cls, rng: Random, *, assets: Literal[2, 3] = 2, periods: Literal[4, 5, 6] = 4) -> Self:
        swings = drawing.deviations(rng, periods, assets)
        spreads = [drawing.dot(swing, swing) for swing in swings]
        means = sorted(rng.sample(range(1, 9), assets))
        best = means.pop()
        rng.shuffle(means)
        # The safest asset dominates exactly when it is the one with the best return.
        safest, *riskier = sorted(range(assets), key=spreads.__getitem__)
        means.insert(safest if rng.randrange(assets + 1) else rng.choice(riskier), best)
        pairs = zip(means, swings, strict=True)
        return cls(returns=tuple(Vector(m + d for d in swing) for m, swing in pairs))

    def validate(self) -> None:
        require_real(*self.returns)
        require(len(self.returns) <= 12, "give the returns of at most 12 assets.")

    @shown
    def names(self) -> list[str]:
        return list(ascii_lowercase[: len(self.returns)])

    @cached_property
    def deviations(self) -> list[Vector]:
        return [statistics.centered(series) for series in self.returns]

    @property
    def squared_deviations(self) -> Vector:
        return Vector(map(squared_norm, self.deviations))

    @cached_property
    def variances(self) -> Vector:
        return Vector(map(statistics.mean_square, self.deviations))

    @part(lambda p: kinds.Percentages().with_names(p.names), name="return")
    def means(self) -> Vector:
        return Vector(map(mean, self.returns))

    @part(lambda p: kinds.Percentages().with_names(p.names), follows=[means], uses_givens=True)
    def risk(self) -> Vector:
        pairs = zip(self.returns, self.means, strict=True)
        return Vector(statistics.rms(statistics.shifted(series, m)) for series, m in pairs)

    @part(lambda problem: kinds.Word(*problem.names, NONE, verb="dominates"), follows=[means, risk])
    def dominant(self) -> str:
        index = statistics.dominant(self.means, self.risk)
        return NONE if index is None else self.names[index]

    @means.mistake(advice.UNDIVIDED)
    def undivided(self) -> Vector:
        return Vector(map(total, self.returns))

    @risk.mistake(advice.N_MINUS_ONE)
    def n_minus_one(self) -> Vector | None:
        if min(map(len, self.returns)) == 1:
            return None
        return Vector(map(statistics.sample_std, self.returns))

    @risk.mistake(advice.VARIANCE)
    def variance(self) -> Vector:
        return self.variances

    @risk.mistake(advice.NOT_CENTERED)
    def not_centered(self) -> Vector:
        return Vector(map(statistics.rms, self.returns))

    @dominant.mistake("That asset has the highest return, but compare the risks too.")
    def ignores_risk(self) -> str:
        return self.names[least(-self.means)[0]]
