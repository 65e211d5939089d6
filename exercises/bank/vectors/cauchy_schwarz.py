from random import Random
from typing import Literal, Self

from exercises.authoring import Scalar, Vector, kinds, part
from exercises.bank.vectors import _drawing as drawing
from exercises.bank.vectors._checks import require_alike
from exercises.bank.vectors._pair import Pair
from solutions.values import total
from solutions.vectors import entrywise, manhattan, sign


class CauchySchwarz(Pair):
    """Check the Cauchy-Schwarz inequality for two vectors.

    Half of the drawn problems have equality. In all of them the bound is whole and the inner
    product is negative, so that its absolute value matters.
    """

    @classmethod
    def draw(cls, rng: Random, *, size: Literal[2, 3, 4] = 3) -> Self:
        def suits(a: drawing.Ints, b: drawing.Ints) -> bool:
            return (
                drawing.have_whole_bound(a, b)
                and drawing.dot(a, b) < 0
                and drawing.squared_cosine(a, b) < 1
            )

        if rng.random() < 0.5:
            a, b = drawing.multiples(rng, size, opposite=True)
        else:
            a, b = drawing.pair(rng, drawing.small(size, {2: 9, 3: 6, 4: 4}[size]), suits)
        return cls(a=Vector(a), b=Vector(b))

    def validate(self) -> None:
        require_alike(self.a, self.b)

    @part(kinds.Number())
    def inner(self) -> Scalar:
        return abs(self.dot)

    @part(kinds.Number())
    def bound(self) -> Scalar:
        return self.norm_product

    @part(kinds.Truth("equal"), follows=[inner, bound])
    def equality(self) -> bool:
        return sign(self.inner - self.bound) == 0

    @inner.mistake("This is $a^T b$ itself. The inequality is about its absolute value.")
    def no_absolute_value(self) -> Scalar | None:
        return self.dot if sign(self.dot) < 0 else None

    @inner.mistake("Add the products with their signs first. The absolute value comes last.")
    def absolute_terms(self) -> Scalar | None:
        terms = entrywise(self.a, self.b)
        return manhattan(terms) if {-1, 1} <= set(map(sign, terms)) else None

    @bound.mistake(
        r"This is $\|a\|^2 \|b\|^2$. A norm is the square *root* of the sum of squares.",
        name="squared-norms",
    )
    def no_roots(self) -> Scalar:
        return self.squared_product

    @bound.mistake(r"This is $\|a\| + \|b\|$. The bound is the *product* of the norms.")
    def summed_norms(self) -> Scalar:
        return total(self.norms)
