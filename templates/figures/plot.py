"""A plot in the plane, built up one call at a time."""

import cmath
from collections.abc import Callable, Iterable
from typing import Any, Self, TypeAlias

from templates.figures import svg, symbols
from templates.figures.frame import Frame
from templates.figures.labels import Labels

Point: TypeAlias = Iterable[Any]  # of one or two real numbers
Names: TypeAlias = str | Iterable[str]  # one for each, or a letter to number: "x" gives x_1, x_2, …

MAX_NAMED = 30  # more labels than this would hide the points
_RANGE = 1e12  # numbers beyond it, or closer than its inverse, cannot be told apart on a page


class Figure:
    """A plot. It prints as a Markdown image, or as nothing if its data is not in the real plane.

    Symbols are drawn in the order given. In a label, `x_1` has a subscript.
    """

    def __init__(
        self, description: str, *, x: str = "", y: str = "", equal: bool = True, origin: bool = True
    ) -> None:
        """An empty plot. x and y name the axes, `equal` gives one scale, `origin` shows 0."""
        self._description, self._x, self._y, self._equal = description, x, y, equal
        self._extent = [0j] if origin else []
        self._symbols: list[Callable[[Frame, Labels], str]] = []
        self._dimension = 0
        self._fits = True

    def arrow(
        self, vector: Point, label: str = "", *, start: Point = (0,), dashed: bool = False
    ) -> Self:
        """Add the vector as an arrow from `start`."""
        tail = self._keep_in_view(self._point(start))
        tip = self._keep_in_view(tail + self._point(vector))
        return self._add(lambda at, labels: symbols.arrow(labels, at(tail), at(tip), label, dashed))

    def angle(self, a: Point, b: Point, label: str = "") -> Self:
        """Add an arc at the origin between two vectors. A right angle is not singled out."""
        corner, p, q = self._keep_in_view(0j), self._point(a), self._point(b)
        return self._add(lambda at, labels: symbols.arc(labels, at(corner), at(p), at(q), label))

    def points(
        self,
        points: Iterable[Point],
        labels: Names = "",
        *,
        groups: Iterable[Any] | None = None,
        hollow: bool = False,
    ) -> Self:
        """Add points. `groups` numbers their groups from 1, and each group has its own shape."""
        named = self._named(points, labels)
        styles = [0] * len(named) if groups is None else [int(group) - 1 for group in groups]
        return self._add(
            lambda at, labels: "".join(
                symbols.dot(labels, at(point), name, style, hollow)
                for (point, name), style in zip(named, styles, strict=True)
            )
        )

    def centers(self, points: Iterable[Point], labels: Names = "") -> Self:
        """Add points as crosses."""
        named = self._named(points, labels)
        return self._add(
            lambda at, labels: "".join(symbols.cross(labels, at(p), name) for p, name in named)
        )

    def line(
        self, direction: Point, label: str = "", *, through: Point = (0,), dashed: bool = False
    ) -> Self:
        """Add a line from edge to edge."""
        point, way = self._keep_in_view(self._point(through)), self._point(direction)

        def draw(at: Frame, labels: Labels) -> str:
            along = at(point + way) - at(point)
            if not along:
                return ""
            start, end = at.reach(at(point), -along), at.reach(at(point), along)
            labels.add(label, end - 16 * along / abs(along), along * 1j)
            return symbols.stroke(labels, start, end, dashed)

        return self._add(draw)

    def segment(self, start: Point, end: Point, label: str = "", *, dashed: bool = True) -> Self:
        """Add a line between two points."""
        p, q = self._keep_in_view(self._point(start)), self._keep_in_view(self._point(end))

        def draw(at: Frame, labels: Labels) -> str:
            labels.add(label, at((p + q) / 2), (at(q) - at(p)) * 1j)
            return symbols.stroke(labels, at(p), at(q), dashed)

        return self._add(draw)

    def segments(
        self, starts: Iterable[Point], ends: Iterable[Point], *, dashed: bool = True
    ) -> Self:
        """Add a segment from each start to its end."""
        for start, end in zip(starts, ends, strict=True):
            self.segment(start, end, dashed=dashed)
        return self

    def __str__(self) -> str:
        if not (self._fits and self._symbols and self._extent):
            return ""
        frame = Frame(self._extent, self._x, self._y, equal=self._equal, flat=self._dimension < 2)
        labels = Labels(frame)
        drawn = "".join([symbol(frame, labels) for symbol in self._symbols])
        body = frame.grid() + drawn + labels.svg()
        return svg.image(self._description, *frame.size, body)

    def _add(self, symbol: Callable[[Frame, Labels], str]) -> Self:
        self._symbols.append(symbol)
        return self

    def _keep_in_view(self, point: complex) -> complex:
        """Widen the plot to include the point, and return the point."""
        self._extent.append(point)
        return point

    def _point(self, entries: Point) -> complex:
        numbers = [_real(entry) for entry in entries]
        self._dimension = max(self._dimension, len(numbers))
        if len(numbers) > 2 or not all(abs(number) < _RANGE for number in numbers):
            self._fits = False
            return 0j
        return complex(*(round(number * _RANGE) / _RANGE for number in numbers))

    def _named(self, points: Iterable[Point], names: Names) -> list[tuple[complex, str]]:
        """Each point with its label. Points that coincide share one."""
        places = [self._keep_in_view(self._point(point)) for point in points]
        if not names or len(places) > MAX_NAMED:
            return [(place, "") for place in places]
        if isinstance(names, str):
            names = [f"{names}_{n}" for n in range(1, len(places) + 1)] if places[1:] else [names]
        shared: dict[complex, list[str]] = {}
        for place, name in zip(places, names, strict=True):
            shared.setdefault(place, []).append(str(name))
        return [(place, ", ".join(shared.pop(place, []))) for place in places]


def _real(number: Any) -> float:
    """The number as a float, or NaN if it is not real."""
    try:
        # sympy's own float() is ten times slower.
        return float(number.p / number.q if getattr(number, "is_Rational", False) else number)
    except (TypeError, OverflowError):
        return cmath.nan


figure = Figure
