from random import Random
from typing import Literal, Self

import sympy

from exercises.authoring import UNDEFINED, Scalar, Undefined, Vector, kinds, part
from exercises.bank.vectors import _drawing as drawing
from exercises.bank.vectors._checks import require_real
from exercises.bank.vectors._pair import Pair
from exercises.caching import cached_property
from solutions import vectors
from solutions.values import tidy, total

Unit = Literal["radians", "degrees"]

_TYPES = {1: "acute", 0: "right", -1: "obtuse"}  # by the sign of the cosine
_RIGHT_ANGLES = 0.2  # of the draws


class Angle(Pair):
    """Find the angle between two vectors.

    Drawn angles are multiples of 30° or 45°. With `calculator`, the cosine is a fraction and the
    angle is whatever it gives. Pinned vectors that are zero, or differ in size, make every answer
    `undefined`. An angle of 0 counts as acute and one of 180° as obtuse, as the question says.
    """

    unit: Unit = "radians"

    @classmethod
    def draw(
        cls,
        rng: Random,
        *,
        size: Literal[2, 3, 4] = 3,
        unit: Unit = "radians",
        calculator: bool = False,
    ) -> Self:
        right = rng.random() < _RIGHT_ANGLES
        # In the plane, whole numbers make no angle of 30° or 60°.
        wanted = rng.choice((0.25, 0.5, 0.75)) if size > 2 else 0.5

        def suits(a: drawing.Ints, b: drawing.Ints) -> bool:
            if right:
                return drawing.dot(a, b) == 0
            square = drawing.squared_cosine(a, b)
            if calculator:
                return 0.01 < square < 0.9 and drawing.have_whole_bound(a, b)
            return square == wanted

        pool = drawing.small(size, {2: 9, 3: 5, 4: 3}[size], zeros=int(size > 2))
        a, b = drawing.pair(rng, pool, suits)
        return cls(a=Vector(a), b=Vector(b), unit=unit)

    def validate(self) -> None:
        require_real(self.a, self.b)

    @cached_property
    def exists(self) -> bool:
        return len(self.a) == len(self.b) and not (self.a.is_zero or self.b.is_zero)

    @cached_property
    def radians(self) -> Scalar:
        return vectors.arccos(self.cosine)

    @part(kinds.Number())
    def cosine(self) -> Scalar | Undefined:
        return vectors.cosine(self.a, self.b) if self.exists else UNDEFINED

    @part(lambda problem: kinds.Angle(problem.unit), follows=[cosine])
    def angle(self) -> Scalar | Undefined:
        if self.cosine is UNDEFINED or abs(self.cosine) > 1:  # as it may be after a slip
            return UNDEFINED
        return self._in_unit(self.radians)

    @part(kinds.Word(*_TYPES.values()), follows=[cosine])
    def type(self) -> str | Undefined:
        return UNDEFINED if self.cosine is UNDEFINED else _TYPES[vectors.sign(self.cosine)]

    @cosine.mistake("This is the inner product. Divide it by the product of the norms.")
    def undivided(self) -> Scalar | None:
        return self.dot if self._oblique else None

    @cosine.mistake("You divided by the squared norms. Take their square roots.")
    def no_roots(self) -> Scalar | None:
        return tidy(self.dot / self.squared_product) if self._oblique else None

    @cosine.mistake("Divide by the *product* of the norms, not by their sum.")
    def summed_norms(self) -> Scalar | None:
        return self.dot / total(self.norms) if self._oblique else None

    @angle.mistake(r"This is the cosine. The angle is its $\arccos$.")
    def gave_cosine(self) -> Scalar | None:
        return self.cosine if self.exists else None

    @angle.mistake("The angle is right, but it is not in the unit that was asked for.")
    def other_unit(self) -> Scalar | None:
        if not self.exists:
            return None
        return self.radians if self.unit == "degrees" else vectors.degrees(self.radians)

    @angle.mistake(
        "Keep the sign of the cosine: it decides which side of a right angle you are on."
    )
    def supplement(self) -> Scalar | None:
        return self._in_unit(sympy.pi - self.radians) if self._oblique else None

    @property
    def _oblique(self) -> bool:
        return self.exists and vectors.sign(self.dot) != 0

    def _in_unit(self, radians: Scalar) -> Scalar:
        if self.unit == "radians":
            return radians
        degrees = vectors.degrees(radians)
        return degrees.evalf() if degrees.has(sympy.acos) else degrees
