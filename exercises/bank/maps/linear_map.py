from collections.abc import Callable, Iterator
from functools import reduce
from math import gcd
from random import Random
from typing import Literal, Self

from exercises.authoring import Exercise, Matrix, kinds, part, require, shown
from exercises.bank.drawing import nonzero
from exercises.bank.maps._maps import Map, described
from solutions.maps import complement, reflection

_ANGLES = [
    angle for angle in range(-330, 360, 15) if angle % 90 and not (angle % 30 and angle % 45)
]
_SECOND_MAPS = ("rotation 90", "rotation -90", "reflection [1, 1]", "reflection [1, -1]")
_MOST_MAPS = 4


class LinearMap(Exercise):
    """Find the matrix of a rotation, a reflection, a projection or a shear.

    `maps` lists the maps in the order that they act. Each is one of:

    - `"rotation 30"`, in degrees counterclockwise, or in space `"rotation 90 about [0, 0, 1]"`;
    - `"reflection [1, 2]"` or `"projection [1, 2]"`, for the line with that direction;
    - `"reflection normal [1, 2, 2]"` or `"projection normal [1, 2, 2]"`, for the plane or line
      orthogonal to that vector;
    - `"horizontal shear 3"`, `"vertical shear 3"` or `"scaling [2, 3]"`.

    With `picture`, the first map's line, angle or factor is to be read from a plot. With
    `composed`, a quarter turn or a reflection across a diagonal comes after it.
    """

    maps: tuple[str, ...]
    picture: bool = False

    @classmethod
    def draw(
        cls,
        rng: Random,
        *,
        map: Literal["reflection", "projection", "rotation", "shear"] = "reflection",
        picture: bool = False,
        composed: bool = False,
    ) -> Self | None:
        if map == "rotation":
            first = f"rotation {rng.choice([a for a in _ANGLES if abs(a) < 180 or not picture])}"
        elif map == "shear":
            factor = rng.choice([-1, 1]) * rng.randint(2, 5)
            first = f"{rng.choice(['horizontal', 'vertical'])} shear {factor}"
        else:
            x, y = rng.randint(1, 5), nonzero(rng, 5)
            if gcd(x, y) > 1 or x == abs(y):
                return None
            first = f"{map} [{x}, {y}]"
        return cls(
            maps=(first, rng.choice(_SECOND_MAPS)) if composed else (first,), picture=picture
        )

    def validate(self) -> None:
        require(len(self.maps) <= _MOST_MAPS, f"give at most {_MOST_MAPS} maps.")
        first = self.stages[0]
        require(all(each.size == first.size for each in self.stages), "the maps differ in size.")
        if self.picture:
            require(
                first.size == 2 and not first.is_normal and first.name != "scaling",
                "a picture can show a rotation, a shear or a line's direction, in the plane.",
            )
            require(
                all(each.is_Integer and abs(each) <= 9 for each in first.vector)
                and (
                    abs(first.amount) < 180 if first.name == "rotation" else first.amount.is_Integer
                ),
                "a picture needs small whole numbers, or an angle between -180 and 180.",
            )

    @part(kinds.Matrix())
    def matrix(self) -> Matrix:
        return _composed([each.matrix for each in self.stages])

    @matrix.mistake("The map that acts first goes on the *right* of the product, next to $x$.")
    def wrong_order(self) -> Matrix | None:
        return self._unless_right(_composed([each.matrix for each in reversed(self.stages)]))

    @matrix.mistake(
        "This turns the other way. The first *column* is where $(1, 0)$ goes: check which side of "
        "the $x$-axis that is on."
    )
    def other_way(self) -> Iterator[Matrix]:
        yield from self._with("rotation", lambda each: each.matrix.T)

    @matrix.mistake(
        r"The sine and the cosine are exchanged. $(1, 0)$ goes to $(\cos\theta, \sin\theta)$."
    )
    def sine_for_cosine(self) -> Iterator[Matrix]:
        def exchanged(each: Map) -> Matrix:
            cosine, sine = each.matrix.T[0][:2]
            return each.matrix if each.vector else Matrix([[sine, -cosine], [cosine, sine]])

        yield from self._with("rotation", exchanged)

    @matrix.mistake(
        "This is the projection $P$, which stops at the mirror. A reflection goes as far again: "
        "$2P - I$."
    )
    def projected(self) -> Iterator[Matrix]:
        yield from self._with("reflection", lambda each: each.projection)

    @matrix.mistake(
        "You used the perpendicular direction. Check that a vector along the given line or plane "
        "stays where it is."
    )
    def perpendicular(self) -> Iterator[Matrix]:
        yield from self._with("reflection", lambda each: -each.matrix)
        yield from self._with("projection", lambda each: complement(each.matrix))

    @matrix.mistake(
        "The line's $x$ and $y$ are exchanged. Check that its direction stays where it is."
    )
    def slope_inverted(self) -> Iterator[Matrix]:
        def exchanged(each: Map) -> Matrix:
            return Matrix(row[::-1] for row in each.matrix[::-1]) if each.size == 2 else each.matrix

        yield from self._with("reflection", exchanged)
        yield from self._with("projection", exchanged)

    @matrix.mistake("$uu^T$ is a projection only if $u$ has length 1. Divide it by $u^T u$.")
    def not_normalized(self) -> Iterator[Matrix]:
        def unscaled(each: Map) -> Matrix:
            return each.projection * (1 if each.is_normal else each.squared_length)

        yield from self._with("reflection", lambda each: reflection(unscaled(each)))
        yield from self._with("projection", unscaled)

    @matrix.mistake(
        "This shears along the other axis. The images of $(1, 0)$ and $(0, 1)$ are the *columns* "
        "of the matrix, not its rows."
    )
    def other_axis(self) -> Iterator[Matrix]:
        yield from self._with("shear", lambda each: each.matrix.T)

    @shown
    def stages(self) -> list[Map]:
        return [described(text) for text in self.maps]

    def _with(self, name: str, mistaken: Callable[[Map], Matrix]) -> Iterator[Matrix]:
        """The product with a wrong matrix for each map of this name in turn, where that matters."""
        matrices = [each.matrix for each in self.stages]
        for place, each in enumerate(self.stages):
            if each.name.endswith(name):
                changed = [*matrices[:place], mistaken(each), *matrices[place + 1 :]]
                if result := self._unless_right(_composed(changed)):
                    yield result

    def _unless_right(self, result: Matrix) -> Matrix | None:
        return None if result == self.matrix else result


def _composed(matrices: list[Matrix]) -> Matrix:
    return reduce(lambda first, then: then @ first, matrices)
