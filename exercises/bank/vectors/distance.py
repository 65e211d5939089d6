from collections.abc import Iterator
from random import Random
from typing import Literal, Self

from exercises.authoring import UNDEFINED, Exercise, Scalar, Undefined, Vector, kinds, part
from exercises.bank.vectors import _drawing as drawing
from exercises.bank.vectors._checks import require_real
from exercises.caching import cached_property
from solutions import vectors

_ENTRIES = [*range(-9, 0), *range(1, 10)]


class Distance(Exercise):
    """Find the distance between two feature vectors.

    Drawn distances are whole. If pinned vectors differ in size, the answer is `undefined`.
    """

    x: Vector
    y: Vector

    @classmethod
    def draw(cls, rng: Random, *, size: Literal[2, 3, 4] = 3) -> Self:
        gaps = drawing.whole_norm(rng, size, {2: 15, 3: 10, 4: 7}[size])
        x = Vector(rng.choice([n for n in _ENTRIES if n + gap in _ENTRIES]) for gap in gaps)
        return cls(x=x, y=x + Vector(gaps))

    def validate(self) -> None:
        require_real(self.x, self.y)

    @cached_property
    def difference(self) -> Vector | None:
        return self.x - self.y if len(self.x) == len(self.y) else None

    @cached_property
    def square(self) -> Scalar | None:
        return self.difference and vectors.squared_norm(self.difference)

    @part(kinds.Number())
    def distance(self) -> Scalar | Undefined:
        return vectors.norm(self.difference) if self.difference else UNDEFINED

    @distance.mistake(
        "This is the Manhattan distance. Square the differences, add them, and take the root."
    )
    def manhattan(self) -> Scalar | None:
        return self.difference and vectors.manhattan(self.difference)

    @distance.mistake("You subtracted the norms. Subtract the vectors first, then take one norm.")
    def difference_of_norms(self) -> Iterator[Scalar]:
        gap = vectors.norm(self.x) - vectors.norm(self.y)
        yield from (gap, -gap)

    @distance.mistake("This is the squared distance. Take its square root.")
    def no_root(self) -> Scalar | None:
        return self.square

    @distance.mistake(r"This is $\|x + y\|$. The distance is the norm of the *difference*.")
    def added(self) -> Scalar | None:
        return self.difference and vectors.norm(self.x + self.y)
