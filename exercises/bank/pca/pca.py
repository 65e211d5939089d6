from random import Random
from typing import Literal, Self

from exercises.authoring import Matrix, Scalar, Vector, kinds, part
from exercises.bank.pca import _drawing as drawing
from exercises.bank.pca._data import LARGEST, NOT_UNIT, SMALLEST, Data, Spectrum
from exercises.bank.pca._ties import AnyComponent
from exercises.caching import cached_property
from solutions import matrices, pca
from solutions.values import total

Which = Literal["gram", "covariance"]
Divisor = Literal["n", "n-1"]

_NOT_CENTERED = "You used $X$ as it stands. Subtract the mean from every row first."
_OUTER = (
    "You multiplied in the other order, which pairs up the samples. "
    "The transpose goes on the left, to pair up the features."
)
_PARALLEL = 0.9999  # a cosine


class Pca(Data):
    """Find the first principal component, and its share of the variance.

    `X` has one sample a row, and need not be centered. `matrix` asks for the Gram matrix of the
    centered data, or for its covariance matrix over `divisor`. Drawn problems have whole
    eigenvalues. In a pinned one, irrational eigenvalues give numeric answers, and if the largest
    is repeated, any unit vector of its eigenspace is right.
    """

    matrix: Which = "gram"
    divisor: Divisor = "n"

    @classmethod
    def draw(
        cls,
        rng: Random,
        *,
        size: Literal[2, 3] = 2,
        matrix: Which = "gram",
        divisor: Divisor = "n",
    ) -> Self:
        samples = 5 if (matrix, divisor) == ("covariance", "n-1") else 4
        if size == 2:
            cloud = drawing.in_the_plane(rng, samples)
        else:
            cloud = drawing.from_components(rng, samples, size)
        return cls(X=cloud.moved(rng), matrix=matrix, divisor=divisor)

    def validate(self) -> None:
        super().validate()
        self._require_spread()

    @cached_property
    def centered(self) -> Matrix:
        return pca.shifted(self.X, -self.mean)

    @property
    def count(self) -> int:
        """What the covariance is divided by."""
        return len(self.X) - (self.divisor == "n-1")

    @cached_property
    def axes(self) -> tuple[pca.Axis, ...]:
        G = self.gram if self.matrix == "gram" else self.covariance * self.count
        if G.shape != (self.X.shape[1],) * 2:
            raise ValueError("the matrix must have a row and a column for each feature")
        return pca.axes(G)

    @property
    def spectrum(self) -> Spectrum:
        return Spectrum(self.gram)

    @cached_property
    def _variance(self) -> Scalar:
        """The sum of the eigenvalues."""
        if self.matrix == "gram":
            return matrices.trace(self.gram)
        return matrices.trace(self.covariance) * self.count

    @part(kinds.Vector())
    def mean(self) -> Vector:
        return self.center

    @mean.mistake("These are the sums of the columns. Divide by the number of samples.")
    def sum_for_mean(self) -> Vector:
        return Vector(map(total, self.X.T))

    @mean.mistake("You averaged each row. A row is one sample, so average each *column*.")
    def row_means(self) -> Vector:
        return Vector(total(row) / len(row) for row in self.X)

    @part(kinds.Matrix(), follows=[mean], uses_givens=True, when=lambda p: p.matrix == "gram")
    def gram(self) -> Matrix:
        return pca.gram(self.centered)

    @gram.mistake(_NOT_CENTERED)
    def not_centered(self) -> Matrix | None:
        return pca.gram(self.X) if self.matrix == "gram" else None

    @gram.mistake(_OUTER)
    def other_order(self) -> Matrix | None:
        asked = self.matrix == "gram" and len(self.X) <= LARGEST
        return pca.gram(self.centered.T) if asked else None

    @part(kinds.Matrix(), follows=[mean], uses_givens=True, when=lambda p: p.matrix != "gram")
    def covariance(self) -> Matrix:
        return self.gram / self.count

    @covariance.mistake(_NOT_CENTERED, name="not-centered")
    def covariance_not_centered(self) -> Matrix | None:
        return None if self.matrix == "gram" else pca.gram(self.X) / self.count

    @covariance.mistake(_OUTER, name="other-order")
    def covariance_other_order(self) -> Matrix | None:
        asked = self.matrix != "gram" and len(self.X) <= LARGEST
        return pca.gram(self.centered.T) / self.count if asked else None

    @covariance.mistake("Check whether the question divides by $n$ or by $n - 1$.")
    def other_divisor(self) -> Matrix | None:
        other = len(self.X) - (self.divisor == "n")
        return None if self.matrix == "gram" else self.gram / other

    @covariance.mistake("This is the Gram matrix. Divide it as the question says.")
    def undivided(self) -> Matrix | None:
        return None if self.matrix == "gram" else self.gram

    @part(lambda p: AnyComponent(lambda: pca.tied_with(p.axes, 0)), follows=[gram, covariance])
    def component(self) -> Vector:
        return self.axes[0].component

    @component.mistake(SMALLEST)
    def smallest(self) -> Vector:
        return self.axes[-1].component

    @component.mistake(NOT_UNIT)
    def not_normalized(self) -> Vector:
        return self.axes[0].direction

    @part(kinds.Number(), follows=[gram, covariance, component])
    def explained(self) -> Scalar:
        # Someone who took another eigenvector for the component goes on with its eigenvalue.
        own = (
            axis for axis in self.axes if pca.is_near(self.component, [axis.direction], _PARALLEL)
        )
        return next(own, self.axes[0]).value / self._variance

    @explained.mistake(SMALLEST, name="smallest")
    def smallest_share(self) -> Scalar:
        return self.axes[-1].value / self._variance

    @explained.mistake("This is the eigenvalue. Divide it by the sum of all the eigenvalues.")
    def eigenvalue(self) -> Scalar:
        return self.axes[0].value / (1 if self.matrix == "gram" else self.count)
