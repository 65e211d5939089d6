from random import Random
from typing import Literal, Self

from exercises.authoring import Exercise, Scalar, Vector, Vectors, kinds, part, require
from exercises.bank.least_squares import _systems
from exercises.bank.least_squares.least_squares import LeastSquares
from exercises.bank.vectors._checks import require_real
from exercises.caching import cached_property
from solutions import bases, least_squares
from solutions.vectors import combination, flattened, norm, squared_norm


class SubspaceProjection(Exercise):
    """Project a vector on a subspace, and find its distance from it.

    The subspace is spanned by `k` vectors, but always fewer than `size`, the number of entries.
    With `orthogonal`, they are orthogonal to each other. Pinned `vectors` may be dependent.
    """

    vectors: Vectors
    x: Vector

    @classmethod
    def draw(
        cls,
        rng: Random,
        *,
        size: Literal[2, 3, 4] = 3,
        k: Literal[1, 2] = 2,
        orthogonal: bool = False,
    ) -> Self | None:
        drawn = _systems.outside_a_span(rng, size, min(k, size - 1), orthogonal=orthogonal)
        return cls(vectors=Vectors(drawn[0]), x=drawn[1]) if drawn else None

    def validate(self) -> None:
        _systems.require_small_and_real(self.vectors.T)
        require_real(self.x)
        size = self.vectors.shape[1]
        require(len(self.x) == size, f"x must have {size} entries, as each of the vectors has.")
        require(not self.vectors.is_zero, "at least one of the vectors must not be zero.")

    @part(kinds.Vector())
    def projection(self) -> Vector:
        return Vector(self.x - self.split.remainder)

    @projection.mistake(
        "You added the projections on the separate vectors. That works only when they are "
        "orthogonal: make them so first, or solve the normal equations."
    )
    def as_if_orthogonal(self) -> Vector | None:
        spanning = [each for each in self.vectors if not each.is_zero]
        if spanning == self.basis:
            return None
        return combination(Vector(bases.share(self.x, a).coefficient for a in spanning), spanning)

    @projection.mistake(
        "The part of $x$ along $u$ is $(u^T x)u$ only when $u$ has length 1. Otherwise divide "
        "by $u^T u$."
    )
    def undivided(self) -> Vector:
        return combination(Vector(share.inner for share in self.split.shares), self.basis)

    @projection.mistake(
        "This is the part of $x$ that is orthogonal to $W$. The projection is what is left of "
        "$x$ without it."
    )
    def orthogonal_part(self) -> Vector:
        return self.split.remainder

    @projection.mistake(
        "This is the projection on the first vector alone. Add the part along the rest of $W$."
    )
    def first_only(self) -> Vector | None:
        return self.basis[0] * self.split.shares[0].coefficient if self.basis[1:] else None

    @part(kinds.Number(), follows=[projection], uses_givens=True)
    def distance(self) -> Scalar:
        return norm(self.gap)

    @distance.mistake("This is the square of the distance. Take its root.")
    def squared(self) -> Scalar:
        return squared_norm(self.gap)

    @distance.mistake(
        r"This is the length of the projection $p$. The distance is $\|x - p\|$, the length of "
        "what is left."
    )
    def length_of_projection(self) -> Scalar:
        return norm(self.projection)

    @cached_property
    def fit(self) -> LeastSquares:
        """The same problem as a system, whose working the solution shows."""
        return LeastSquares(A=self.vectors.T, b=self.x)

    @cached_property
    def basis(self) -> list[Vector]:
        return least_squares.orthogonal_basis(least_squares.stages(self.vectors))

    @cached_property
    def split(self) -> bases.Stage:
        return bases.split(self.x, self.basis)

    @property
    def gap(self) -> Vector:
        return self.x - self.projection

    @property
    def side_view(self) -> tuple[Vector, Vector]:
        """The projection and x, in the plane that holds both."""
        return flattened(self.projection, self.x)
