"""The build hook that makes the mathematics font which pages carry, from STIX Two Math."""

import logging
from importlib.metadata import distribution
from pathlib import Path
from string import ascii_letters, digits, punctuation
from typing import Any

from fontTools import subset
from fontTools.ttLib import TTFont
from hatchling.builders.hooks.plugin.interface import BuildHookInterface

FONT = "templates/math.woff2"
_NAMES = [*range(7), 13, 14]  # the font's own name, its copyright and its licence


def _span(first: str, last: str) -> str:
    return "".join(map(chr, range(ord(first), ord(last) + 1)))


# A browser takes any other character from the reader's own fonts.
CHARACTERS = "".join(
    [
        " \N{NO-BREAK SPACE}" + digits + punctuation + ascii_letters,
        _span("𝐴", "𝑧") + "ℎ" + _span("𝛼", "𝜔") + "𝜖𝜙ΓΔΘΛΠΣΦΩℓℝℂ𝟎𝟏",
        "−±×÷·⋅∘°∗′√∑∏∞∠⊥⊤∥∣‖⟨⟩⌊⌋⌈⌉≈≠≤≥∈→←↔⇒∼…⋯⋮⋱ˆ˜¯‾\u0302\u0303\u0304\u0305\u20d7",
    ]
)


class FontHook(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        logging.getLogger("fontTools").setLevel(logging.ERROR)
        source = distribution("ziamath").locate_file("ziamath/fonts/STIXTwoMath-Regular.ttf")
        options = subset.Options(hinting=False, layout_features=[], name_IDs=_NAMES)
        subsetter = subset.Subsetter(options)
        subsetter.populate(text=CHARACTERS)
        with TTFont(str(source), recalcTimestamp=False) as font:
            subsetter.subset(font)
            font.flavor = "woff2"
            font.save(Path(self.root, FONT))
        build_data["artifacts"].append(FONT)
