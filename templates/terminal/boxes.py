"""Rectangles of text, and ways to put them together."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from unicodedata import combining

TALL = {
    "[": "⎡⎢⎣",
    "]": "⎤⎥⎦",
    "(": "⎛⎜⎝",
    ")": "⎞⎟⎠",
    "{": "⎧⎪⎩",
    "}": "⎫⎪⎭",
    "|": "│││",
    "‖": "‖‖‖",
}


@dataclass(frozen=True, slots=True)
class Box:
    """Lines of one width. The one at `axis` is level with the text beside the box."""

    lines: tuple[str, ...]
    axis: int = 0

    @property
    def width(self) -> int:
        return width_of(self.lines[0])

    @property
    def flat(self) -> str | None:
        """The box's text if it is one line, or else None."""
        return self.lines[0] if len(self.lines) == 1 else None


def text_box(characters: str) -> Box:
    """A box of one line."""
    return Box((characters,))


def beside(boxes: Iterable[Box]) -> Box:
    """The boxes side by side, with their axes level."""
    boxes = list(boxes) or [text_box("")]
    above = max(box.axis for box in boxes)
    below = max(len(box.lines) - box.axis for box in boxes)
    columns = []
    for box in boxes:
        blank = [" " * box.width]
        under = below - len(box.lines) + box.axis
        columns.append([*blank * (above - box.axis), *box.lines, *blank * under])
    return Box(tuple(map("".join, zip(*columns, strict=True))), above)


def padded_to(box: Box, width: int, right: bool) -> Box:
    """The box widened with spaces, and aligned to the right or the left."""
    space = text_box(" " * (width - box.width))
    return beside([space, box] if right else [box, space])


def grid_of(cells: list[list[Box]], gap: int, left: Sequence[bool] = ()) -> Box:
    """Rows of boxes as a table. Columns align to the right, except where `left` says."""
    columns = range(max(map(len, cells), default=0))
    cells = [row + [text_box("")] * (len(columns) - len(row)) for row in cells]
    widths = [max(row[column].width for row in cells) for column in columns]
    lines: list[str] = []
    for row in cells:
        padded = [padded_to(row[c], widths[c], not (left and left[c])) for c in columns]
        lines += beside([box for cell in padded for box in (text_box(" " * gap), cell)][1:]).lines
    return Box(tuple(lines or [""]), max(len(lines) - 1, 0) // 2)


def fenced(box: Box, opening: str, closing: str) -> Box:
    """The box between brackets as tall as it is."""

    def side(bracket: str) -> Box:
        top, middle, bottom = list(TALL.get(bracket, "")) or [bracket] * 3
        return Box((top, *[middle] * (len(box.lines) - 2), bottom), box.axis)

    return beside([side(opening), text_box(" "), box, text_box(" "), side(closing)])


def in_brackets(box: Box) -> Box:
    """The box in round brackets."""
    return fenced(box, "(", ")") if box.flat is None else text_box(f"({box.flat})")


def wrap(boxes: Iterable[Box], width: int, hang: int = 0) -> list[str]:
    """The boxes as lines within a width, with lines after the first indented by `hang`."""
    rows: list[list[Box]] = [[]]
    used = 0
    for box in boxes:
        if used > hang and used + max(width_of(line.rstrip()) for line in box.lines) > width:
            rows.append([text_box(" " * hang)])
            used = hang
        rows[-1].append(box)
        used += box.width
    lines: list[str] = []
    tall = False
    for joined in map(beside, rows):
        was_tall, tall = tall, joined.flat is None
        lines += ["", *joined.lines] if lines and (tall or was_tall) else joined.lines
    return lines


def indented(lines: Iterable[str], margin: str) -> list[str]:
    """The lines, each after the margin."""
    return [margin + line for line in lines]


def width_of(line: str) -> int:
    """The columns that a line takes, in which an accent takes none."""
    return sum(not combining(character) for character in line)
