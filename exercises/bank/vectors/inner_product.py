from random import Random
from typing import Literal, Self

from exercises.authoring import UNDEFINED, Exercise, Scalar, Undefined, Vector, kinds, part
from exercises.bank.vectors import _drawing as drawing
from exercises.bank.vectors._checks import require_real
from exercises.caching import cached_property
from solutions.values import tidy, total
from solutions.vectors import entrywise, manhattan, sign


class InnerProduct(Exercise):
    """Find an inner product, and test for orthogonality.

    A quarter of the drawn pairs are orthogonal. If pinned vectors differ in size, both answers
    are `undefined`.
    """

    x: Vector
    y: Vector

    @classmethod
    def draw(cls, rng: Random, *, size: Literal[2, 3, 4] = 3) -> Self:
        orthogonal = rng.random() < 0.25

        def suits(x: drawing.Ints, y: drawing.Ints) -> bool:
            # Terms of both signs, or a glance would settle it.
            mixed = len({a * b > 0 for a, b in zip(x, y, strict=True)}) == 2
            # No slip may lead to the likeliest guess, or that would earn follow-through.
            guess = 1 if orthogonal else 0
            return mixed and (drawing.dot(x, y) == 0) == orthogonal and guess not in _slips(x, y)

        x, y = drawing.pair(rng, drawing.small(size, {2: 9, 3: 6, 4: 5}[size]), suits)
        return cls(x=Vector(x), y=Vector(y))

    def validate(self) -> None:
        require_real(self.x, self.y)

    @cached_property
    def terms(self) -> Vector | None:
        return entrywise(self.x, self.y) if len(self.x) == len(self.y) else None

    @part(kinds.Number(), points=1.75)
    def inner(self) -> Scalar | Undefined:
        return total(self.terms) if self.terms else UNDEFINED

    @part(kinds.Truth("orthogonal"), follows=[inner], points=0.25)
    def orthogonal(self) -> bool | Undefined:
        return UNDEFINED if self.inner is UNDEFINED else sign(self.inner) == 0

    @inner.mistake("An inner product is one number. Add up the products that you found.")
    def unsummed(self) -> Vector | None:
        return self.terms if len(self.x) > 1 else None

    @inner.mistake("A positive entry times a negative one is negative. Keep each product's sign.")
    def signs_dropped(self) -> Scalar | None:
        return self.terms and manhattan(self.terms)

    @inner.mistake("You added first and multiplied after. Multiply matching entries, then add.")
    def product_of_sums(self) -> Scalar | None:
        return self.terms and tidy(total(self.x) * total(self.y))


def _slips(x: drawing.Ints, y: drawing.Ints) -> set[int]:
    """The values that a slip gives: the product of the sums, or one term or entry wrong."""
    inner = drawing.dot(x, y)
    changes = ((-a * b, -2 * a * b, a, -a, b, -b) for a, b in zip(x, y, strict=True))
    return {sum(x) * sum(y), *(inner + change for each in changes for change in each)}
