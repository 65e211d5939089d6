"""How wide some LaTeX will be when typeset, and where it can be broken."""

import re
from functools import lru_cache

PHONE, PAPER = 36, 70  # the digits that fit across each

_AS_ZEROS = bytes.maketrans(b"123456789", b"0" * 9)
_UNSEEN = re.compile(r"\\(?:left|right|operatorname|,)|(?<=[_^])\{[^{}]*\}|(?<=[_^])\w")
_FRACTION = re.compile(r"\\frac\{([^{}]*)\}\{([^{}]*)\}")
_ROOT = re.compile(r"\\sqrt\{([^{}]*)\}")
_TABLE = re.compile(r"\\begin\{\w+\}(.*?)\\end\{\w+\}")
_COMMAND = re.compile(r"\\(?!cos|arccos|det|max)(?:[a-z]+|\|)")
_EXTRA = {" ": -1, "{": -1, "}": -1, "(": -0.3, ")": -0.3, "-": 0.4, " - ": 0.9, " + ": 1.3, "M": 1}
QUAD = re.compile(r"\\q?quad\b")
_ALIGNED = re.compile(r"\\begin\{aligned\}(.*)\\end\{aligned\}", re.DOTALL)
_SHORT_BRACKET = r"\([^(){}\\]{0,16}\)"
_BREAKS = re.compile(
    _SHORT_BRACKET + r"|\\[{}]|[{}]|\\(?:begin|end|left|right)\b|(, | (?:=|\\approx|[-+]) )"
)
_TALL_LIST = re.compile(r"\\left\(((?:(?!\\left|\\right).){60,})\\right\)")


def is_too_wide(latex: str) -> bool:
    """Whether a formula must wrap. Rows, and a display that stacks, are left while they fit."""
    return _is_form_too_wide(latex.encode().translate(_AS_ZEROS))


@lru_cache(maxsize=8192)
def _is_form_too_wide(form: bytes) -> bool:
    if _ALIGNED.fullmatch((latex := form.decode()).strip()):
        return widest_row(latex) > PAPER
    return max(map(width_of, QUAD.split(latex))) > PHONE


def widest_row(latex: str) -> float:
    """The rough width of a formula in digits. Only an `aligned` has more than one row."""
    if not (aligned := _ALIGNED.fullmatch(latex.strip())):
        return width_of(latex)
    rows = [row.partition("&") for row in aligned[1].split(r"\\ &")]
    return width_of(rows[0][0]) + max(map(width_of, [rows[0][2], *map("".join, rows[1:])]))


def breakable(latex: str) -> list[str]:
    """The LaTeX in pieces that a line may break between: after a comma, or before a sign."""
    pieces, start, depth = [], 0, 0
    latex = _TALL_LIST.sub(r"\\bigl(\1\\bigr)", latex)
    for found in _BREAKS.finditer(latex):
        depth += (found[0] in ("{", r"\begin", r"\left")) - (found[0] in ("}", r"\end", r"\right"))
        if found[1] and not depth:
            end = found.end() if found[1] == ", " else found.start()
            pieces.append(latex[start:end])
            start = end
    # The empty group keeps the space on both sides of a sign.
    return [f"{{}}{each}" if each[:1] == " " else each for each in (*pieces, latex[start:])]


def split_at(pattern: re.Pattern[str], text: str) -> list[tuple[str, str]]:
    """The text split at the signs outside every bracket: each piece, after the sign before it."""
    pieces, sign, start, depth = [], "", 0, 0
    for found in pattern.finditer(text):
        if not found[1]:
            depth += 1 if found[0] in ("{", "(", r"\begin") else -1
        elif depth == 0:
            pieces.append((sign, text[start : found.start()].strip()))
            sign, start = found[1], found.end()
    return [*pieces, (sign, text[start:].strip())]


def width_of(text: str) -> float:
    """The rough width of some LaTeX when typeset, in digits."""
    return _width_of_form(text.encode().translate(_AS_ZEROS))


@lru_cache(maxsize=8192)  # students' working differs in its digits, far more than in its form
def _width_of_form(form: bytes) -> float:
    def blank(width: float) -> str:
        return "0" * round(width)

    def table(found: re.Match[str]) -> str:
        columns = zip(*(row.split("&") for row in found[1].split(r"\\")), strict=False)
        return blank(sum(max(map(width_of, column)) + 1.6 for column in columns) + 1)

    text, changed = _UNSEEN.sub("", form.decode()), True
    while changed and "{" in text:
        text, roots = _ROOT.subn(r"00\1", text)
        text, fractions = _FRACTION.subn(
            lambda f: blank(max(map(width_of, f.groups())) + 0.6), text
        )
        changed = bool(roots or fractions)
    dots = text.count(r"\cdot")
    text = _COMMAND.sub("0", _TABLE.sub(table, text))
    return len(text) + dots / 2 + sum(text.count(found) * more for found, more in _EXTRA.items())
