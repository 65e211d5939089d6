"""The SVG of each symbol in a plot. Each also tells the labels where it is."""

import cmath

from templates.figures import svg
from templates.figures.labels import Box, Labels

# Groups differ in shape as well as in color, so that they read in greyscale.
_COLORS = ("#0b5394", "#c55a00", "#1b7a43", "#8e3b8e", "#555")
_SHAPES = (
    "m-4.5 0a4.5 4.5 0 1 0 9 0a4.5 4.5 0 1 0-9 0",
    "m-4-4h8v8h-8z",
    "m0-6l5.5 10h-11z",
    "m0-6l5.5 6l-5.5 6l-5.5-6z",
    "m0 6l5.5-10h-11z",
)
_DASH = "5 4"
_ARC = 26


def dot(labels: Labels, place: complex, label: str, group: int, hollow: bool) -> str:
    """A point, in its group's shape and color."""
    labels.boxes.append(Box(place, 5, 5))
    labels.add(label, place)
    color, shape = _COLORS[group % len(_COLORS)], _SHAPES[group % len(_SHAPES)]
    return svg.path(f"M{svg.xy(place)}{shape}", color, 1.3, "#fff" if hollow else color)


def cross(labels: Labels, place: complex, label: str) -> str:
    """A cross, as for a cluster's center."""
    labels.boxes.append(Box(place, 6, 6))
    labels.add(label, place, -1 + 1j)
    return svg.path(f"M{svg.xy(place)}m-6-6l12 12m0-12l-12 12", svg.INK, 2.2)


def stroke(labels: Labels, start: complex, end: complex, dashed: bool, width: float = 1.2) -> str:
    """A straight line between two places."""
    labels.strokes.append((start, end))
    color, dash = (svg.GREY, _DASH) if dashed else (svg.INK, "")
    return svg.path(f"M{svg.xy(start)}L{svg.xy(end)}", color, width, dash=dash)


def arrow(labels: Labels, tail: complex, tip: complex, label: str, dashed: bool) -> str:
    """An arrow, or a dot if it has no length."""
    if tip == tail:
        return dot(labels, tip, label, 0, hollow=False)
    labels.boxes.append(Box(tip, 3, 3))
    labels.add(label, tip, tip - tail)
    head = (tip - tail) * min(11 / abs(tip - tail), 0.7)
    barbs = f"L{svg.xy(tip - head * (1 + 0.38j))}L{svg.xy(tip - head * (1 - 0.38j))}Z"
    color = svg.GREY if dashed else svg.INK
    shaft = stroke(labels, tail, tip - head, dashed, 2)
    return shaft + svg.path(f"M{svg.xy(tip)}{barbs}", "none", fill=color)


def arc(labels: Labels, corner: complex, a: complex, b: complex, label: str) -> str:
    """An arc over the smaller angle at the corner, between the rays to a and b."""
    if corner in (a, b):
        return ""
    a, b = a - corner, b - corner
    radius, turn = min(_ARC, 0.6 * abs(a), 0.6 * abs(b)), cmath.phase(b / a)
    start, middle, end = (cmath.rect(radius, cmath.phase(a) + turn * t) for t in (0, 0.5, 1))
    labels.add(label, corner + middle, middle)
    bend = f"A{radius:.1f} {radius:.1f} 0 0 {int(turn > 0)} {svg.xy(corner + end)}"
    return svg.path(f"M{svg.xy(corner + start)}{bend}", _COLORS[0], 1.6)
