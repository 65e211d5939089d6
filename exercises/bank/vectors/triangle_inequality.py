from random import Random
from typing import Literal, Self

import sympy

from exercises.authoring import Scalar, Vector, kinds, part
from exercises.bank.vectors import _drawing as drawing
from exercises.bank.vectors._checks import require_alike
from exercises.bank.vectors._pair import Pair
from exercises.caching import cached_property
from solutions.values import total
from solutions.vectors import norm, sign, squared_norm

_CLEAR_GAP = 0.8  # a squared cosine below this keeps the sides apart however they are rounded


class TriangleInequality(Pair):
    """Check the triangle inequality for two vectors.

    Half of the drawn problems have equality. Some of the rest have vectors that point in opposite
    directions. The two norms are always multiples of one root.
    """

    @classmethod
    def draw(cls, rng: Random, *, size: Literal[2, 3, 4] = 3) -> Self:
        def suits(a: drawing.Ints, b: drawing.Ints) -> bool:
            return drawing.have_whole_bound(a, b) and 0 < drawing.squared_cosine(a, b) < _CLEAR_GAP

        chance = rng.random()
        if chance < 0.65:
            a, b = drawing.multiples(rng, size, opposite=chance > 0.5)
        else:
            a, b = drawing.pair(rng, drawing.small(size, {2: 9, 3: 6, 4: 4}[size]), suits)
        return cls(a=Vector(a), b=Vector(b))

    def validate(self) -> None:
        require_alike(self.a, self.b)

    @cached_property
    def sum(self) -> Vector:
        return self.a + self.b

    @cached_property
    def squared_sum(self) -> Scalar:
        return squared_norm(self.sum)

    @cached_property
    def aligned(self) -> bool:
        return sign(self.dot - self.norm_product) == 0

    @cached_property
    def opposed(self) -> bool:
        return not self.aligned and sign(self.dot + self.norm_product) == 0

    @part(kinds.Number())
    def left(self) -> Scalar:
        return norm(self.sum)

    @part(kinds.Number())
    def right(self) -> Scalar:
        return total(self.norms)

    @part(kinds.Truth("equal"), follows=[left, right])
    def equality(self) -> bool:
        return sign(self.left - self.right) == 0

    @left.mistake(r"This is $\|a + b\|^2$. Take its square root.")
    def squared_norm(self) -> Scalar:
        return self.squared_sum

    @left.mistake("You added the norms. Add the vectors first, then take the norm of the sum.")
    def norms_added(self) -> Scalar | None:
        return None if self.aligned else total(self.norms)

    @right.mistake("You added the squared norms. Take each root, then add.", name="squared-norms")
    def no_roots(self) -> Scalar:
        return total(self.squared_norms)

    @right.mistake("The root of a sum is not the sum of the roots. Find each norm, then add.")
    def one_root(self) -> Scalar:
        return sympy.sqrt(total(self.squared_norms))

    @equality.mistake("Lying on one line is not enough: the vectors must point the same way.")
    def any_multiple(self) -> bool | None:
        return True if self.opposed else None
