from random import Random
from typing import Literal, Self

from exercises.authoring import UNDEFINED, Exercise, Undefined, Vector, kinds, part, require, shown
from exercises.bank.drawing import random_vector
from exercises.caching import cached_property
from solutions.vectors import combination


class VectorArithmetic(Exercise):
    """Scale, add and subtract vectors.

    Each of `vectors` is multiplied by the matching one of `coefficients`, and the results are
    added. If the vectors differ in size, the answer is `undefined`.
    """

    coefficients: Vector
    vectors: tuple[Vector, ...]

    @classmethod
    def draw(cls, rng: Random, *, size: Literal[2, 3, 4] = 3, terms: Literal[2, 3] = 2) -> Self:
        coefficients = rng.sample(range(2, 6), terms)
        coefficients[rng.randrange(1, terms)] *= -1
        vectors = tuple(random_vector(rng, size) for _ in range(terms))
        return cls(coefficients=Vector(coefficients), vectors=vectors)

    def validate(self) -> None:
        require(
            len(self.coefficients) == len(self.vectors), "give one coefficient for each vector."
        )

    @shown
    def names(self) -> list[str]:
        count = len(self.vectors)
        return list("xyz"[:count]) if count <= 3 else [f"x_{{{i + 1}}}" for i in range(count)]

    @cached_property
    def sizes(self) -> list[int]:
        return sorted(set(map(len, self.vectors)))

    @cached_property
    def scaled(self) -> list[Vector]:
        return [x * c for c, x in zip(self.coefficients, self.vectors, strict=True)]

    @part(kinds.Vector())
    def result(self) -> Vector | Undefined:
        return combination(self.coefficients, self.vectors) if len(self.sizes) == 1 else UNDEFINED

    @result.mistake("A coefficient multiplies *every* entry of its vector, not just the first.")
    def one_entry_scaled(self) -> Vector | None:
        if self.result is UNDEFINED:
            return None
        rest = self._with([-1 if c.is_negative else 1 for c in self.coefficients])
        return Vector([self.result[0], *(rest or ())[1:]])

    @result.mistake("You added a vector that is subtracted. The minus sign scales it too.")
    def sign_dropped(self) -> Vector | None:
        return self._with([abs(c) for c in self.coefficients])

    @result.mistake("Scale each vector by its own coefficient before you add or subtract.")
    def one_vector_scaled(self) -> Vector | None:
        first, *rest = self.coefficients
        return self._with([first, *(-1 if c.is_negative else 1 for c in rest)])

    def _with(self, coefficients: list[object]) -> Vector | None:
        return combination(Vector(coefficients), self.vectors) if len(self.sizes) == 1 else None
