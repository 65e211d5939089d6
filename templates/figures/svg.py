"""The pieces of SVG that every figure is made of. A place on the page is a complex number."""

import re
from base64 import b64encode
from html import escape

INK, GREY, FAINT = "#111", "#666", "#e4e4e4"
FONT_SIZE = 13
_MARKDOWN = re.compile(r"[\\`*_\[\]<>&$]")
_SUBSCRIPT = re.compile(r"_(\w+)")


def image(description: str, width: float, height: float, body: str) -> str:
    """SVG as a Markdown image, on a white background so that it reads on a dark page too."""
    svg = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width:.0f}" height="{height:.0f}" '
        f'viewBox="0 0 {width:.0f} {height:.0f}" font-family="sans-serif" font-size="{FONT_SIZE}" '
        f'text-anchor="middle"><rect width="100%" height="100%" rx="6" fill="#fff"/>{body}</svg>'
    )
    alt = _MARKDOWN.sub(r"\\\g<0>", " ".join(description.split()))
    return f"![{alt}](data:image/svg+xml;base64,{b64encode(svg.encode()).decode()})"


def xy(place: complex) -> str:
    """A place as the two coordinates of a path."""
    return f"{place.real:.1f} {place.imag:.1f}"


def path(
    steps: str, stroke: str = INK, width: float = 1, fill: str = "none", dash: str = ""
) -> str:
    """A path element."""
    dashes = f' stroke-dasharray="{dash}"' if dash else ""
    return f'<path d="{steps}" stroke="{stroke}" stroke-width="{width}" fill="{fill}"{dashes}/>'


def text(place: complex, words: str, attributes: str = "") -> str:
    """A text element centered on the place. `x_1` has a subscript."""
    if not words:
        return ""
    lowered = _SUBSCRIPT.sub(
        r'<tspan font-size="10" baseline-shift="-3">\1</tspan>', escape(words, quote=False)
    )
    return f'<text x="{place.real:.1f}" y="{place.imag + 4:.1f}"{attributes}>{lowered}</text>'


def text_width(words: str) -> float:
    """A generous guess at the words' width in pixels, since the reader's font is unknown."""
    return 0.6 * FONT_SIZE * len(words.replace("_", ""))
