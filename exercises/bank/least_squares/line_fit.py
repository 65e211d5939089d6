from random import Random
from typing import Literal, Self

from exercises.authoring import Exercise, Scalar, Vector, Vectors, kinds, part, require
from exercises.bank.least_squares import _systems
from exercises.bank.vectors._drawing import dot
from exercises.caching import cached_property
from solutions.least_squares import LineSums, line_sums
from solutions.values import tidy


class LineFit(Exercise):
    """Fit a straight line to points by least squares.

    There are `n` points, and the errors are measured vertically. Pinned `points` are pairs
    (x, y), with at least two different x.
    """

    decimals = True

    points: Vectors

    @classmethod
    def draw(cls, rng: Random, *, n: Literal[3, 4, 5] = 4) -> Self | None:
        xs = sorted(rng.sample(range(-3, 7), n))
        start, rise = rng.uniform(-5, 7), rng.choice((1, -1)) * rng.uniform(0.4, 2.2)
        ys = [round(start + rise * x + rng.uniform(-2.5, 2.5)) for x in xs]
        determinant = n * dot(xs, xs) - sum(xs) ** 2
        slope = n * dot(xs, ys) - sum(xs) * sum(ys)
        intercept = dot(xs, xs) * sum(ys) - sum(xs) * dot(xs, ys)
        # Tenths are tidy, and unlike whole numbers they cannot be read off the plot.
        tenths = all(10 * top % determinant == 0 < top % determinant for top in (slope, intercept))
        if not (tenths and sum(xs) != 0 and max(map(abs, ys)) <= 12):
            return None
        return cls(points=Vectors(zip(xs, ys, strict=True)))

    def validate(self) -> None:
        require(self.points.shape[1] == 2, "each of the points must be a pair, as in [1, 2].")
        _systems.require_small_and_real(self.points)
        require(len(set(self.xs)) > 1, "the points must have at least two different x.")

    @part(kinds.Number())
    def intercept(self) -> Scalar:
        return self.sums.intercept

    @intercept.mistake("This is the slope. The intercept is the height of the line at $x = 0$.")
    def gave_slope(self) -> Scalar:
        return self.sums.slope(self.sums.intercept)

    @intercept.mistake(
        "This is the mean of $y$, which is the height of the line at the mean of $x$. The "
        "intercept is its height at $x = 0$."
    )
    def mean_height(self) -> Scalar:
        return tidy(self.sums.y / self.sums.n)

    @intercept.mistake(
        "This is for the line through the first and last points. Least squares uses them all."
    )
    def end_points_intercept(self) -> Scalar | None:
        return sums.intercept if (sums := self._end_points) else None

    @intercept.mistake("You fitted $x$ as a function of $y$. Exchange their roles.")
    def exchanged_intercept(self) -> Scalar | None:
        return sums.intercept if (sums := self._exchanged) else None

    @part(kinds.Number(), follows=[intercept], uses_givens=True)
    def slope(self) -> Scalar:
        return self.sums.slope(self.intercept)

    @slope.mistake("This is the intercept. The slope is the number that multiplies $x$.")
    def gave_intercept(self) -> Scalar:
        return self.sums.intercept

    @slope.mistake(
        "This is for the best line through the origin. Give $A$ a column of ones, for the "
        "intercept."
    )
    def through_origin(self) -> Scalar:
        return tidy(self.sums.xy / self.sums.xx)

    @slope.mistake(
        "This is for the line through the first and last points. Least squares uses them all."
    )
    def end_points(self) -> Scalar | None:
        return _slope(self._end_points)

    @slope.mistake("You fitted $x$ as a function of $y$. Exchange their roles.")
    def exchanged(self) -> Scalar | None:
        return _slope(self._exchanged)

    @property
    def xs(self) -> Vector:
        return self.points.T[0]

    @property
    def ys(self) -> Vector:
        return self.points.T[1]

    @cached_property
    def sums(self) -> LineSums:
        return line_sums(self.xs, self.ys)

    @property
    def fitted(self) -> Vectors:
        """The point of the line at each x."""
        return Vectors((x, self.intercept + self.slope * x) for x in self.xs)

    @property
    def _end_points(self) -> LineSums | None:
        return _if_sloped(line_sums(*Vectors([self.points[0], self.points[-1]]).T))

    @property
    def _exchanged(self) -> LineSums | None:
        return _if_sloped(line_sums(self.ys, self.xs))


def _if_sloped(sums: LineSums) -> LineSums | None:
    return None if sums.determinant.is_zero else sums


def _slope(sums: LineSums | None) -> Scalar | None:
    return sums.slope(sums.intercept) if sums else None
