from math import sqrt
from random import Random
from typing import Literal, Self

from exercises.authoring import UNDEFINED, Exercise, Scalar, Undefined, Vector, kinds, part
from exercises.bank.vectors import _drawing as drawing
from exercises.bank.vectors._checks import require_real
from exercises.caching import cached_property
from solutions import statistics, vectors
from solutions.values import tidy

HIGH, ANTI, ZERO, NONE = STRENGTHS = (
    "highly correlated",
    "highly anti-correlated",
    "uncorrelated",
    "none of these",
)
# Drawn coefficients keep clear of the thresholds, so that rounding cannot cross one.
_RANGES = {HIGH: (0.82, 0.99), ANTI: (-0.99, -0.82), ZERO: (0, 0), NONE: (-0.75, 0.75)}


class Correlation(Exercise):
    """Find and interpret a correlation coefficient.

    The four strengths are drawn equally often. Pinned vectors that are constant, or differ in size,
    make both answers `undefined`.
    """

    a: Vector
    b: Vector

    @classmethod
    def draw(cls, rng: Random, *, size: Literal[4, 5] = 5) -> Self:
        strength = rng.choice(STRENGTHS)
        low, high = _RANGES[strength]

        def suits(a: drawing.Ints, b: drawing.Ints) -> bool:
            inner = drawing.dot(a, b)
            if (inner == 0) != (strength == ZERO) or inner * high < 0 < low * high:
                return False
            square = drawing.dot(a, a) * drawing.dot(b, b)
            return drawing.is_square(square) and low <= inner / sqrt(square) <= high

        deviations = drawing.pair(rng, drawing.zero_sum(size, 4), suits)
        means = rng.sample(range(4, 10), 2)
        a, b = (Vector(m + d for d in each) for m, each in zip(means, deviations, strict=True))
        return cls(a=a, b=b)

    def validate(self) -> None:
        require_real(self.a, self.b)

    @cached_property
    def means(self) -> Vector:
        return Vector(map(vectors.mean, (self.a, self.b)))

    @cached_property
    def centered(self) -> tuple[Vector, Vector]:
        return statistics.centered(self.a), statistics.centered(self.b)

    @cached_property
    def exists(self) -> bool:
        return len(self.a) == len(self.b) and not any(x.is_zero for x in self.centered)

    @cached_property
    def terms(self) -> Vector:
        return vectors.entrywise(*self.centered)

    @cached_property
    def entry_squares(self) -> list[Vector]:
        return [vectors.entrywise(x, x) for x in self.centered]

    @cached_property
    def dot(self) -> Scalar:
        return self.centered[0] @ self.centered[1]

    @cached_property
    def squared_norms(self) -> Vector:
        return Vector(map(vectors.squared_norm, self.centered))

    @cached_property
    def norm_product(self) -> Scalar:
        return vectors.norm_product(*self.centered)

    @part(kinds.Number())
    def correlation(self) -> Scalar | Undefined:
        return vectors.cosine(*self.centered) if self.exists else UNDEFINED

    @part(kinds.Word(*STRENGTHS), follows=[correlation])
    def strength(self) -> str | Undefined:
        if self.correlation is UNDEFINED:
            return UNDEFINED
        direction = vectors.sign(self.correlation)
        if vectors.sign(abs(self.correlation) - statistics.HIGH_CORRELATION) > 0:
            return HIGH if direction > 0 else ANTI
        return NONE if direction else ZERO

    @correlation.mistake("This is the cosine of $a$ and $b$ as they stand. De-mean each one first.")
    def not_centered(self) -> Scalar | None:
        if len(self.a) != len(self.b) or self.a.is_zero or self.b.is_zero:
            return None
        return vectors.cosine(self.a, self.b)

    @correlation.mistake("You divided by the squared norms. Take their square roots.")
    def no_roots(self) -> Scalar | None:
        return tidy(self.dot / self.norm_product**2) if self.exists and self.dot else None

    @correlation.mistake("This is the covariance. Divide it by both standard deviations.")
    def covariance(self) -> Scalar | None:
        return self.dot / len(self.a) if self.exists and self.dot else None
