from collections.abc import Sequence
from random import Random
from typing import Literal, Self

import sympy

from exercises.authoring import Matrix, Scalar, Vector, kinds, part, require
from exercises.bank.pca import _drawing as drawing
from exercises.bank.pca._data import SMALLEST, Data, Spectrum
from exercises.bank.pca._ties import AnyReconstruction
from exercises.caching import cached_property
from solutions import pca
from solutions.values import total

Measure = Literal["sum", "mean"]  # of the samples' squared errors


class PcaReconstruction(Data):
    """Rebuild data from its first principal components, and find the error.

    `X` has one sample a row, and need not be centered. `r` components are kept. `measure` makes
    the error the sum or the mean of the samples' squared errors. Drawn problems have whole-number
    reconstructions, and more than `r` features whatever `size` is. Where a repeated eigenvalue
    leaves a choice of components, the reconstruction from any valid ones is right.
    """

    r: int = 1
    measure: Measure = "sum"

    @classmethod
    def draw(
        cls,
        rng: Random,
        *,
        size: Literal[2, 3] = 2,
        r: Literal[1, 2] = 1,
        measure: Measure = "sum",
    ) -> Self:
        cloud = drawing.from_components(rng, 4, max(size, r + 1))
        return cls(X=cloud.moved(rng), r=r, measure=measure)

    def validate(self) -> None:
        super().validate()
        self._require_spread()
        size = self.X.shape[1]
        require(1 <= self.r <= size, f"r must be from 1 to {size}, the number of columns of X.")

    @cached_property
    def centered(self) -> Matrix:
        return pca.centered(self.X)

    @cached_property
    def spectrum(self) -> Spectrum:
        return Spectrum(pca.gram(self.centered))

    @cached_property
    def directions(self) -> list[Vector]:
        return [axis.direction for axis in self.spectrum.axes]

    @property
    def weights(self) -> list[Vector]:
        return [pca.weights(self.centered, each) for each in self.directions[: self.r]]

    @property
    def pieces(self) -> list[Matrix]:
        """The centered data's part along each component that is kept."""
        return [pca.projected(self.centered, [each]) for each in self.directions[: self.r]]

    @cached_property
    def residual(self) -> Matrix:
        return self.X - self.reconstruction

    @property
    def errors(self) -> Vector:
        return Vector(row @ row for row in self.residual)

    @cached_property
    def error_sum(self) -> Scalar:
        return pca.sum_of_squares(self.residual)

    @cached_property
    def loss(self) -> Scalar:
        return self._measured(self.error_sum)

    def closest(self, attempt: Matrix) -> Matrix | None:
        """Where there is a choice of reconstructions, the one that is most like the attempt."""
        axes = self.spectrum.axes
        cut = axes[self.r - 1].value
        above = [axis.direction for axis in axes if axis.value > cut]
        tied = pca.tied_with(axes, self.r - 1)
        if len(above) + len(tied) == self.r or attempt.shape != self.X.shape:
            return None
        chosen = pca.leading_within(pca.shifted(attempt, -self.center), tied, self.r - len(above))
        return self._rebuilt([*above, *chosen])

    @part(lambda problem: AnyReconstruction(closest=problem.closest))
    def reconstruction(self) -> Matrix:
        return self._rebuilt(self.directions[: self.r])

    @reconstruction.mistake("This rebuilds the centered data. Add the mean back to every row.")
    def mean_not_added(self) -> Matrix:
        return pca.shifted(self.reconstruction, -self.center)

    @reconstruction.mistake("You projected $X$ as it stands. Subtract the mean first.")
    def not_centered(self) -> Matrix:
        return pca.projected(self.X, self.directions[: self.r])

    @reconstruction.mistake(SMALLEST)
    def smallest(self) -> Matrix:
        return self._rebuilt(self.directions[-self.r :])

    @part(kinds.Number(), follows=[reconstruction])
    def error(self) -> Scalar:
        return self.loss.evalf()

    @error.mistake("The error is made of *squared* distances, so take no root.")
    def rooted(self) -> Scalar:
        return sympy.sqrt(self.error)

    @error.mistake("This is what the components keep. The error is what they leave out.")
    def kept(self) -> Scalar:
        return self._measured(total(self.spectrum.values[: self.r]))

    @error.mistake("Check whether the question asks for the sum over the samples, or the mean.")
    def other_measure(self) -> Scalar:
        return self.error_sum if self.measure == "mean" else self.error_sum / len(self.X)

    def _rebuilt(self, directions: Sequence[Vector]) -> Matrix:
        return pca.shifted(pca.projected(self.centered, directions), self.center)

    def _measured(self, summed: Scalar) -> Scalar:
        return summed / len(self.X) if self.measure == "mean" else summed
