"""Where the data falls on the page, and the grid behind it."""

import math
from collections.abc import Sequence

from templates.figures import svg

_WIDTH, _HEIGHT = 300, 240  # the most that the data takes, in pixels
_LEAST = 110  # and the least
_PADDING = 26  # around the data, for labels
_TICK_GAP = 22
_WIDE = 3  # units of data, across which whole-number ticks are enough


class Frame:
    """The plot's area and scales. Calling it gives a data point's place on the page."""

    def __init__(
        self, points: Sequence[complex], x: str, y: str, *, equal: bool, flat: bool
    ) -> None:
        """A frame around the points. With `flat`, the data has one dimension: a number line."""
        self._names, self.flat = (x, y), flat
        xs, ys = [p.real for p in points], [p.imag for p in points]
        self._middle = complex(max(xs) + min(xs), max(ys) + min(ys)) / 2
        across, up = max(xs) - min(xs), max(ys) - min(ys)
        spare = max(across, up) / 4 or 1  # stands in for an extent of 0
        self._x_scale, self._y_scale = _WIDTH / (across or spare), _HEIGHT / (up or spare)
        if equal:
            self._x_scale = self._y_scale = min(self._x_scale, self._y_scale)
        width = max(across * self._x_scale, _LEAST) + 2 * _PADDING
        height = max(up * self._y_scale, _LEAST / 3 if flat else _LEAST) + 2 * _PADDING
        whole = _suits_whole_ticks(xs), _suits_whole_ticks(ys)
        if equal:
            whole = (all(whole) or max(across, up) >= _WIDE,) * 2
        self._x_ticks = _ticks(self._middle.real, width, self._x_scale, whole=whole[0])
        self._y_ticks = _ticks(self._middle.imag, height, self._y_scale, whole=whole[1])
        self.left = (26 if y else 8) + max(svg.text_width(name) for _, name in self._y_ticks)
        self.top = 12.0
        self.right, self.bottom = self.left + width, self.top + height
        self.size = self.right + 14, self.bottom + (42 if x else 24)
        self._center = complex(self.left + self.right, self.top + self.bottom) / 2

    def __call__(self, point: complex) -> complex:
        offset = point - self._middle
        return self._center + complex(offset.real * self._x_scale, -offset.imag * self._y_scale)

    def reach(self, start: complex, direction: complex) -> complex:
        """Where a ray on the page leaves the frame."""
        limits = (
            (direction.real, self.left - start.real, self.right - start.real),
            (direction.imag, self.top - start.imag, self.bottom - start.imag),
        )
        return start + direction * min(max(low / d, high / d) for d, low, high in limits if d)

    def grid(self) -> str:
        """The grid, the axes where they are in view, and the numbers and names along the edges."""
        lines, axes, numbers = list[str](), list[str](), list[str]()
        room = max(svg.text_width(name) for _, name in self._x_ticks)
        every = 1 if room <= _TICK_GAP else 2 if room <= 2.2 * _TICK_GAP else 4
        for count, (value, name) in enumerate(self._x_ticks):
            x = self(value).real
            (lines if value else axes).append(f"M{x:.1f} {self.top:.0f}V{self.bottom:.0f}")
            if count % every == 0 and x + svg.text_width(name) / 2 < self.size[0]:
                numbers.append(svg.text(complex(x, self.bottom + 11), name))
        for value, name in self._y_ticks:
            y = self(value * 1j).imag
            if not (self.flat and value):
                (lines if value else axes).append(f"M{self.left:.0f} {y:.1f}H{self.right:.0f}")
            if not self.flat:
                numbers.append(svg.text(complex(self.left - 4, y), name, ' text-anchor="end"'))
        left, top, right, bottom = map(round, (self.left, self.top, self.right, self.bottom))
        border = f"M{left} {top}H{right}V{bottom}H{left}Z"
        x_name, y_name = self._names
        return (
            svg.path("".join(lines), svg.FAINT)
            + svg.path(border + "".join(axes), "#999")
            + f'<g font-size="11" fill="#555">{"".join(numbers)}</g>'
            + svg.text(complex(self._center.real, self.bottom + 29), x_name)
            + svg.text(complex(-self._center.imag, 13), y_name, ' transform="rotate(-90)"')
        )


def _suits_whole_ticks(values: list[float]) -> bool:
    return max(values) - min(values) >= _WIDE or not any(value % 1 for value in values)


def _ticks(middle: float, pixels: float, scale: float, *, whole: bool) -> list[tuple[float, str]]:
    """Round values along one side, each with its numeral."""
    least = max(_TICK_GAP / scale, 1 if whole else 0)
    power = 10.0 ** math.floor(math.log10(least))
    step = next(power * factor for factor in (1, 2, 5, 10) if power * factor >= least)
    half = pixels / scale / 2
    counts = range(math.ceil((middle - half) / step), math.floor((middle + half) / step) + 1)
    return [(n * step, f"{n * step:.10g}".replace("-", "\N{MINUS SIGN}")) for n in counts]
