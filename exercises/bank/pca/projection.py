from random import Random
from typing import Literal, Self

from exercises.authoring import Matrix, Scalar, Vector, kinds, part, require
from exercises.bank.pca import _drawing as drawing
from exercises.bank.pca._data import Data
from exercises.bank.vectors._checks import require_real
from exercises.caching import cached_property
from solutions import pca, vectors
from solutions.values import tidy, total

_WHOLE_LENGTHS = {2: (3, 4), 3: (1, 2, 2)}


class Projection(Data):
    """Project samples on a direction, and measure their spread along it.

    `X` has one sample a row, and is used as it stands; a drawn one is centered. `v` need not be a
    unit vector, and a drawn one is not.
    """

    v: Vector

    @classmethod
    def draw(cls, rng: Random, *, size: Literal[2, 3] = 2) -> Self | None:
        v = tuple(rng.choice((1, -1)) * entry for entry in rng.sample(_WHOLE_LENGTHS[size], size))
        points = list(zip(*rng.sample(drawing.zero_sums(4, 4), size), strict=True))
        if len(set(points)) < len(points) or not all(drawing.dot(point, v) for point in points):
            return None
        return cls(X=Matrix(points), v=Vector(v))

    def validate(self) -> None:
        super().validate()
        require_real(self.v)
        require(
            len(self.v) == self.X.shape[1],
            f"v must have {self.X.shape[1]} entries, as many as a sample (a row of X) has.",
        )
        require(not self.v.is_zero, "v must not be zero, which has no direction.")

    @cached_property
    def length(self) -> Scalar:
        return vectors.norm(self.v)

    @cached_property
    def inner_products(self) -> Vector:
        return self.X @ self.v

    @property
    def feet(self) -> Matrix:
        return pca.projected(self.X, [self.v])

    @part(kinds.Vector())
    def coordinates(self) -> Vector:
        return Vector(self.inner_products / self.length)

    @coordinates.mistake("You used $v$ as it stands. Divide it by its length first.")
    def not_normalized(self) -> Vector:
        return self.inner_products

    @coordinates.mistake(r"You divided by $\|v\|^2$. A unit vector needs only $\|v\|$.")
    def squared_length(self) -> Vector:
        return Vector(self.coordinates / self.length)

    @part(kinds.Number(), follows=[coordinates])
    def variability(self) -> Scalar:
        return vectors.squared_norm(self.coordinates)

    @variability.mistake("Square each coordinate before you add.")
    def unsquared(self) -> Scalar:
        return total(map(abs, self.coordinates))

    @variability.mistake(r"This is $\|Xu\|$. Its square is asked for.")
    def rooted(self) -> Scalar:
        return vectors.norm(self.coordinates)

    @variability.mistake("This is the mean of the squares. Their sum is asked for.")
    def averaged(self) -> Scalar:
        return tidy(self.variability / len(self.X))
