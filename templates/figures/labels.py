"""Placing each label of a plot beside its symbol, where it covers the least."""

import cmath
from typing import NamedTuple

from templates.figures import svg
from templates.figures.frame import Frame

_HALF_HEIGHT = 8
_TURNS = [cmath.rect(1, cmath.pi * eighths / 4) for eighths in (0, 1, -1, 2, -2, 3, -3, 4)]
_GAPS = (7, 18, 32)
_HALO = ' stroke="#fff" stroke-width="3" paint-order="stroke"'


class Box(NamedTuple):
    """A rectangle on the page that a label should not cover."""

    center: complex
    half_width: float
    half_height: float


class Labels:
    """A plot's labels, and the boxes and strokes that they keep clear of."""

    def __init__(self, frame: Frame) -> None:
        self._frame = frame
        self.boxes: list[Box] = []
        self.strokes: list[tuple[complex, complex]] = []
        self._wanted: list[tuple[str, complex, complex]] = []

    def add(self, words: str, place: complex, side: complex = 1 - 1j) -> None:
        """Ask for a label near a place, in the direction `side` if there is room."""
        if self._frame.flat:
            side = 1j if side.imag > 0 else -1j
        if words:
            self._wanted.append((words, place, side / abs(side) if side else 1))

    def svg(self) -> str:
        """All the labels, placed, as SVG."""
        texts = []
        for words, place, side in self._wanted:
            box = self._clearest(svg.text_width(words) / 2 + 1, place, side)
            self.boxes.append(box)
            texts.append(svg.text(box.center, words))
        return f'<g fill="{svg.INK}"{_HALO}>{"".join(texts)}</g>'

    def _clearest(self, half_width: float, place: complex, side: complex) -> Box:
        tried = []
        for gap in _GAPS:
            for turn in _TURNS:
                way = side * turn
                offset = complex(way.real * (half_width + gap), way.imag * (_HALF_HEIGHT + gap))
                box = Box(place + offset, half_width, _HALF_HEIGHT)
                if not (cost := self._covers(box)) and gap == _GAPS[0]:
                    return box
                tried.append((cost + gap / 8, box))
            if (best := min(tried, key=lambda each: each[0]))[0] < 4:
                break
        return best[1]

    def _covers(self, box: Box) -> int:
        """The cost of what a box covers. A line costs less than a symbol or another label."""
        (center, w, h), frame = box, self._frame
        inside = frame.left + w <= center.real <= frame.right - w
        cost = 0 if inside and frame.top + h <= center.imag <= frame.bottom - h else 20
        for other, other_w, other_h in self.boxes:
            apart = other - center
            if abs(apart.real) < w + other_w and abs(apart.imag) < h + other_h:
                cost += 10
        for start, end in self.strokes:
            along, apart = (end - start) / 2, (end + start) / 2 - center
            dx, dy = abs(along.real), abs(along.imag)
            if abs(apart.real) < w + dx and abs(apart.imag) < h + dy:
                cost += abs((apart * along.conjugate()).imag) < w * dy + h * dx
        return cost
