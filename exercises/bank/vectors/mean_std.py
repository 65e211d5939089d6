from random import Random
from typing import Literal, Self

import sympy

from exercises.authoring import Exercise, Scalar, Vector, kinds, part
from exercises.bank.vectors import _advice as advice
from exercises.bank.vectors import _drawing as drawing
from exercises.bank.vectors._checks import require_real
from exercises.caching import cached_property
from solutions import statistics, vectors
from solutions.values import total


class MeanStd(Exercise):
    """Find a vector's mean and standard deviation.

    The standard deviation is over n, as the question says. Drawn answers are whole.
    """

    x: Vector

    @classmethod
    def draw(cls, rng: Random, *, size: Literal[4, 5, 6] = 6) -> Self:
        mean = rng.choice([-6, -5, -4, -3, -2, *range(2, 13)])
        return cls(x=Vector(mean + deviation for deviation in drawing.deviations(rng, size, 1)[0]))

    def validate(self) -> None:
        require_real(self.x)

    @cached_property
    def sum(self) -> Scalar:
        return total(self.x)

    @cached_property
    def square(self) -> Scalar:
        return vectors.squared_norm(self.centered)

    @cached_property
    def variance(self) -> Scalar:
        return statistics.mean_square(self.centered)

    @part(kinds.Number())
    def mean(self) -> Scalar:
        return vectors.mean(self.x)

    @part(kinds.Vector(), follows=[mean], uses_givens=True)
    def centered(self) -> Vector:
        return statistics.shifted(self.x, self.mean)

    @part(kinds.Number(), follows=[centered])
    def std(self) -> Scalar:
        return statistics.rms(self.centered)

    @mean.mistake(advice.UNDIVIDED)
    def undivided(self) -> Scalar:
        return self.sum

    @centered.mistake("The signs are reversed. Take the mean from each entry, not the other way.")
    def reversed(self) -> Vector:
        return -self.centered

    @centered.mistake("You added the mean to each entry. Subtract it.")
    def mean_added(self) -> Vector:
        return statistics.shifted(self.x, -self.mean)

    @std.mistake(advice.N_MINUS_ONE)
    def n_minus_one(self) -> Scalar | None:
        return sympy.sqrt(self.square / (len(self.x) - 1)) if len(self.x) > 1 else None

    @std.mistake(advice.VARIANCE, name="variance")
    def no_root(self) -> Scalar:
        return self.variance

    @std.mistake(advice.NOT_CENTERED)
    def not_centered(self) -> Scalar:
        return statistics.rms(self.x)

    @std.mistake("This is the norm of the de-meaned vector. Divide by $n$ under the root.")
    def norm_only(self) -> Scalar:
        return vectors.norm(self.centered)
