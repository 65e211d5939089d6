from collections.abc import Sequence
from random import Random
from typing import Literal, Self

from exercises.authoring import Exercise, Scalar, Vector, Vectors, kinds, part
from exercises.bank.vectors import _drawing as drawing
from exercises.bank.vectors._checks import require_alike, require_real
from exercises.caching import cached_property
from solutions.vectors import least, manhattan, squared_norm


class NearestNeighbor(Exercise):
    """Find which of several points is nearest to a vector.

    Points count from 1, and in a pinned tie the lowest number wins. In drawn problems, Manhattan
    distance and the largest inner product each pick a different, wrong point.
    """

    x: Vector
    points: Vectors

    @classmethod
    def draw(
        cls, rng: Random, *, size: Literal[2, 3] = 2, count: Literal[4, 5, 6] = 4
    ) -> Self | None:
        def misleads(near: drawing.Ints, decoy: drawing.Ints) -> bool:
            nearer = 0 < drawing.dot(near, near) < drawing.dot(decoy, decoy)
            return nearer and sum(map(abs, decoy)) < sum(map(abs, near))

        pool = drawing.small(size, 6, zeros=1)
        offsets = drawing.pair(rng, pool, misleads)
        near, decoy = offsets
        offsets += [
            offset
            for offset in rng.sample(pool, 40)
            if offset != decoy
            and drawing.dot(near, near) < drawing.dot(offset, offset)
            and sum(map(abs, decoy)) < sum(map(abs, offset))
        ][: count - 2]
        x = rng.choice(drawing.small(size, 4))
        *others, top = sorted(drawing.dot(x, offset) for offset in offsets)
        if len(offsets) < count or top in (others[-1], drawing.dot(x, near), drawing.dot(x, decoy)):
            return None
        rng.shuffle(offsets)
        return cls(x=Vector(x), points=Vectors(Vector(x) + Vector(offset) for offset in offsets))

    def validate(self) -> None:
        require_real(*self.points)
        require_alike(self.x, self.points[0], "x and the points")

    @cached_property
    def offsets(self) -> list[Vector]:
        return [self.x - point for point in self.points]

    @cached_property
    def squared_distances(self) -> list[Scalar]:
        return [squared_norm(offset) for offset in self.offsets]

    @cached_property
    def tied(self) -> list[int]:
        return [index + 1 for index in least(self.squared_distances)]

    @part(lambda problem: kinds.Index(len(problem.points)))
    def nearest(self) -> int:
        return self.tied[0]

    @nearest.mistake(
        "That point is nearest in Manhattan distance. Add the *squares* of the differences."
    )
    def manhattan(self) -> int:
        return _first_least([manhattan(offset) for offset in self.offsets])

    @nearest.mistake(
        "That point has the largest inner product with $x$, which a far point can have. "
        "Compare distances."
    )
    def largest_inner_product(self) -> int:
        return _first_least(-(self.points @ self.x))


def _first_least(values: Sequence[Scalar]) -> int:
    return least(values)[0] + 1
