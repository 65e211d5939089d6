"""A prompt or a solution: Markdown, with formulas in `{{ }}`."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from msgspec.structs import replace

from exercises.formulas.definition import Source
from exercises.formulas.formula import Formula

# The last two of a run of braces open a formula, so that \frac{{{ a }}}{2} has one.
_PIECE = re.compile(r"""\{\{(?!\{)((?:[^{}"]|"[^"\n]*"|\{"[^{}]*\})*+)\}\}|\\.|\$\$?""", re.DOTALL)
_TAKES_A_GROUP = re.compile(r"(?:[_^}]|\\(?:[dt]?frac|sqrt))\Z")
_LOGIC = re.compile(r"\{%-?\s*(?:if|for|set|block)\b")


@dataclass(frozen=True)
class Placeholder:
    """A place in the text for a formula's value."""

    formula: Formula
    in_mathematics: bool
    needs_braces: bool  # as an exponent does


class Text:
    """`pieces` has the Markdown between the placeholders, and the placeholders."""

    def __init__(self, source: Source, *, has_formulas: bool) -> None:
        self.pieces = list(_pieces(source)) if has_formulas else [source.text]
        self.formulas = [each.formula for each in self.pieces if isinstance(each, Placeholder)]


def _pieces(source: Source) -> Iterator[str | Placeholder]:
    text, start, in_mathematics = source.text, 0, False

    def at(offset: int, formula: str = "") -> Source:
        return replace(source, text=formula, line=source.line + text.count("\n", 0, offset))

    if found := _LOGIC.search(text):
        raise at(found.start()).error(
            'a quiz file has no {% %}. Choose words with {{ "this" if k > 0 else "that" }}.'
        )
    for piece in _PIECE.finditer(text):
        if piece[0][0] == "$":
            in_mathematics = not in_mathematics
        elif piece[1] is not None:
            yield text[start : piece.start()]
            grouped = _TAKES_A_GROUP.search(text, max(0, piece.start() - 6), piece.start())
            formula = Formula(at(piece.start(), piece[1].strip()))
            yield Placeholder(formula, in_mathematics, in_mathematics and bool(grouped))
            start = piece.end()
    yield text[start:]
