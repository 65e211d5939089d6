"""What the exercises on two vectors and their lengths share."""

from exercises.authoring import Exercise, Scalar, Vector
from exercises.caching import cached_property
from solutions import vectors
from solutions.values import tidy


class Pair(Exercise):
    a: Vector
    b: Vector

    @cached_property
    def dot(self) -> Scalar:
        return self.a @ self.b

    @cached_property
    def squared_norms(self) -> Vector:
        return Vector(map(vectors.squared_norm, (self.a, self.b)))

    @cached_property
    def norms(self) -> Vector:
        return Vector(map(vectors.norm, (self.a, self.b)))

    @cached_property
    def norm_product(self) -> Scalar:
        return vectors.norm_product(self.a, self.b)

    @cached_property
    def squared_product(self) -> Scalar:
        return tidy(self.squared_norms[0] * self.squared_norms[1])

    @property
    def flattened(self) -> tuple[Vector, Vector]:
        """To draw: the two in a plane of their own, with the same lengths and angle."""
        return (self.a, self.b) if len(self.a) == 2 else vectors.flattened(self.a, self.b)

    @cached_property
    def multiple(self) -> Scalar:
        """Where b is a multiple of a non-zero a, which multiple."""
        return tidy(self.dot / self.squared_norms[0])
