"""Many spellings of one character become one, and what merely wraps an answer goes."""

import re
import unicodedata

from exercises.answers.notation import limits
from exercises.answers.notation.latex import GREEK, without_latex

_SIGNS = {
    "-": "−–—‒―‐‑˗﹣➖",
    "*": "·⋅∙∗•",
    "×": "✕✖⨯",
    "/": "÷⁄∕",
    "'": "’‘′´ʹʼ",
    '"': "“”„",
    "°": "º˚∘",
    "=": "≈≃≅≔∈",
    "<": "⟨〈〈‹",
    ">": "⟩〉〉›",
    "[": "⎡⎢⎣⎛⎜⎝【",
    "]": "⎤⎥⎦⎞⎟⎠】",
    "|": "∣│",
    ",": "、",
    ".": "。",
    "^": "ˆ",
    "\n": "\r\v\f\x85\u2028\u2029",
}
_TABLE = {ord(each): sign for sign, spellings in _SIGNS.items() for each in spellings}
_SUPERSCRIPT = re.compile("[⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁽⁾ᵃᵇᶜᵈᵉᶠᵍʰⁱʲᵏˡᵐⁿᵖʳˢᵗᵘᵛʷˣʸᶻ]+")
_SUBSCRIPT = re.compile("[₀-₉]+(?:,[₀-₉]+)*")
_FRACTION = re.compile(r"(?:(?<![\d.])(\d+) ?)?([¼-¾⅐-⅞])")
_TRANSPOSE = re.compile(r"\^?[ᵀ⊤⊺]|\^ᵗ")
_GREEK_CAPITAL = re.compile(r"\\(Gamma|Delta|Theta|Lambda|Sigma|Phi|Omega)(?![A-Za-z])")
_BLANK_ROW = re.compile(r"\n\[ +\](?=\n)")  # between the rows that sympy draws
_RAISED_POINT = re.compile(r"(?<![\d.])0·(?=\d)")
_ABOUT = re.compile(r"^(?:=|~(?= ?[-.\d])) *")
_WRAPPED = re.compile(r"```(?:[a-z]+\n)?(.*)```|`(.*)`|\*\*(.*)\*\*|\"(.*)\"|'(.*)'", re.DOTALL)


def clean(text: str) -> str:
    limits.within(len(text), limits.LENGTH, "characters")
    text = _RAISED_POINT.sub("0.", text.replace("\r\n", "\n")).translate(_TABLE)
    if not text.isascii():
        text = _plain_characters(text)
        limits.within(len(text), limits.LENGTH, "characters")
    if "\\" in text or "$" in text:
        text = without_latex(_GREEK_CAPITAL.sub(lambda m: GREEK[m[1].lower()].upper(), text))
    text = _BLANK_ROW.sub("", text).replace("{,}", ",").strip()
    if wrapped := _WRAPPED.fullmatch(text):
        text = wrapped[wrapped.lastindex or 0].strip()
    return _ABOUT.sub("", text)


def without_stop(text: str) -> str:
    """The end of a sentence is no part of its last word."""
    last, before = text[-1:], text[-2:-1]
    stops = (last == "." and before != ".") or (last == "!" and text[-3:-1].isalpha())
    return text[:-1].rstrip() if stops else text


def _plain_characters(text: str) -> str:
    # Normalizing would run these into the digits beside them: 7² is not 72.
    text = _FRACTION.sub(lambda m: f"({m[1]}+{m[2]})" if m[1] else f"({m[2]})", text)
    text = _SUPERSCRIPT.sub(r"^(\g<0>)", _TRANSPOSE.sub("^T", text))
    text = _SUBSCRIPT.sub(r"_{\g<0>}", text)
    text = unicodedata.normalize("NFKC", text).translate(_TABLE)
    return "".join(map(_visible, text))


def _visible(character: str) -> str:
    category = unicodedata.category(character)
    if category == "Nd":
        return str(unicodedata.digit(character))
    return "" if category == "Cf" or character == "\ufe0f" else character
