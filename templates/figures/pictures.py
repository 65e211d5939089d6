"""Greyscale images, side by side."""

from base64 import b64encode
from collections.abc import Iterable, Mapping
from struct import pack
from typing import Any
from zlib import compress, crc32

from templates.figures import svg

_SIDE, _GAP, _CAPTION = 168, 14, 22


def images(description: str, pictures: Mapping[str, Iterable[Iterable[Any]]]) -> str:
    """The pictures, by caption, as one Markdown image. Each is rows from 0 (black) to 1 (white)."""
    import numpy as np

    left, tallest, body = float(_GAP), 0.0, []
    for caption, picture in pictures.items():
        levels = np.rint(255 * np.array(picture, dtype=float).clip(0, 1)).astype(np.uint8)
        rows = [row.tobytes() for row in levels]
        scale = _SIDE / max(len(rows), len(rows[0]))
        width, height = len(rows[0]) * scale, len(rows) * scale
        room = max(width, svg.text_width(caption))
        box = (
            f'x="{left + (room - width) / 2:.0f}" y="{_GAP + _CAPTION}" '
            f'width="{width:.0f}" height="{height:.0f}"'
        )
        body += [
            svg.text(complex(left + room / 2, _GAP + 6), caption),
            f'<image {box} preserveAspectRatio="none" style="image-rendering:pixelated" '
            f'href="data:image/png;base64,{b64encode(_png(rows)).decode()}"/>',
            f'<rect {box} fill="none" stroke="{svg.GREY}"/>',
        ]
        left, tallest = left + room + _GAP, max(tallest, height)
    return svg.image(description, left, tallest + _CAPTION + 2 * _GAP, "".join(body))


def _png(rows: list[bytes]) -> bytes:
    """Rows of grey levels as a PNG, which is a hundredth the size of a square for each pixel."""
    chunks = (
        b"IHDR" + pack(">IIBBBBB", len(rows[0]), len(rows), 8, 0, 0, 0, 0),
        b"IDAT" + compress(b"".join(b"\0" + row for row in rows)),
        b"IEND",
    )
    framed = (pack(">I", len(chunk) - 4) + chunk + pack(">I", crc32(chunk)) for chunk in chunks)
    return b"\x89PNG\r\n\x1a\n" + b"".join(framed)
