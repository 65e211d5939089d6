from random import Random
from typing import Literal, Self

from exercises.authoring import UNDEFINED, Exercise, Scalar, Undefined, Vector, kinds, part
from exercises.bank.drawing import random_vector
from exercises.bank.vectors import _drawing as drawing
from exercises.bank.vectors._checks import require_real
from exercises.caching import cached_property
from solutions import vectors


class Norm(Exercise):
    """Find the length of a vector.

    With `whole = false` the norm is a root that does not come out whole, which gives many more
    problems of size 2 or 3. With `normalize`, the unit vector is asked for too.
    """

    x: Vector
    normalize: bool = False

    @classmethod
    def draw(
        cls,
        rng: Random,
        *,
        size: Literal[2, 3, 4, 5] = 5,
        whole: bool = True,
        normalize: bool = False,
    ) -> Self | None:
        if whole:
            bound = {2: 15, 3: 12, 4: 9, 5: 7}[size]
            return cls(x=Vector(drawing.whole_norm(rng, size, bound)), normalize=normalize)
        x = random_vector(rng, size, 9)
        return None if vectors.norm(x).is_Integer else cls(x=x, normalize=normalize)

    def validate(self) -> None:
        require_real(self.x)

    @cached_property
    def entry_squares(self) -> Vector:
        return vectors.entrywise(self.x, self.x)

    @cached_property
    def square(self) -> Scalar:
        return vectors.squared_norm(self.x)

    @part(kinds.Number())
    def norm(self) -> Scalar:
        return vectors.norm(self.x)

    @part(kinds.Vector(), follows=[norm], uses_givens=True, when=lambda problem: problem.normalize)
    def unit(self) -> Vector | Undefined:
        return UNDEFINED if self.x.is_zero else self.x / self.norm

    @norm.mistake("This is the sum of the squares. The norm is its square root.")
    def no_root(self) -> Scalar:
        return self.square

    @norm.mistake("You added the absolute values. Square the entries, add, and take the root.")
    def absolute_values(self) -> Scalar:
        return vectors.manhattan(self.x)

    @unit.mistake("Divide by the norm, not by its square.")
    def over_square(self) -> Vector | None:
        return None if self.x.is_zero else self.x / self.square
