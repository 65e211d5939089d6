"""The mathematics font that pages carry. Without one, a matrix's brackets are one line tall."""

import logging
from contextlib import suppress
from functools import cache
from hashlib import sha256
from io import BytesIO
from pathlib import Path
from string import digits, punctuation

from platformdirs import user_cache_path

from exercises.files import write_atomically


def _span(first: str, last: str) -> str:
    return "".join(map(chr, range(ord(first), ord(last) + 1)))


# A browser takes any other character from the reader's own fonts.
CHARACTERS = "".join(
    [
        " \N{NO-BREAK SPACE}" + digits + punctuation + _span("A", "Z") + _span("a", "z"),
        _span("𝐴", "𝑧") + "ℎ" + _span("𝛼", "𝜔") + "𝜖𝜙ΓΔΘΛΠΣΦΩℓℝℂ𝟎𝟏",
        "−±×÷·⋅∘°∗′√∑∏∞∠⊥⊤∥∣‖⟨⟩⌊⌋⌈⌉≈≠≤≥∈→←↔⇒…⋯⋮⋱ˆ˜¯‾\u0302\u0303\u0304\u0305\u20d7",
    ]
)


@cache
def woff2() -> bytes:
    """The part of STIX Two Math that sheets use. It is cached on disk, since making it is slow."""
    name = f"math-{sha256(CHARACTERS.encode()).hexdigest()[:12]}.woff2"
    kept = user_cache_path("linquiz") / name
    with suppress(OSError):
        font = kept.read_bytes()
        if font and int.from_bytes(font[8:12]) == len(font):  # the header states the length
            return font
    font = _subset()
    with suppress(OSError):
        write_atomically(kept, font)
    return font


def _subset() -> bytes:
    from importlib.metadata import distribution

    from fontTools import subset
    from fontTools.ttLib import TTFont

    logging.getLogger("fontTools").setLevel(logging.ERROR)
    source = distribution("ziamath").locate_file("ziamath/fonts/STIXTwoMath-Regular.ttf")
    options = subset.Options(hinting=False, layout_features=[])
    subsetter = subset.Subsetter(options)
    subsetter.populate(text=CHARACTERS)
    file = BytesIO()
    with TTFont(Path(str(source)), recalcTimestamp=False) as font:
        subsetter.subset(font)
        font.flavor = "woff2"
        font.save(file)
    return file.getvalue()
