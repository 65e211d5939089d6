"""Answers that are one number."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from random import Random
from typing import Any

from exercises.answers.kind import Verdict
from exercises.answers.kinds.entries import (
    all_fit,
    decimal_comma,
    entrywise,
    shown_vectors,
)
from exercises.answers.kinds.slips import TRIES, scalar_slip
from exercises.answers.kinds.typed import Read, Typed
from exercises.answers.notation.cleaning import without_stop
from exercises.answers.notation.cursor import Grammar
from exercises.answers.notation.grid import Entry, arrange
from exercises.answers.notation.parser import parse
from exercises.answers.notation.showing import as_latex, as_text
from exercises.answers.notation.spacing import Spacing
from exercises.answers.numbers import as_if_typed, exactly, target, usable
from exercises.answers.prose.pieces import Dialect
from exercises.answers.unreadable import Unreadable
from solutions import values
from solutions.values import Scalar, scalar

ITEM_WORDS = frozenset(
    word + ending
    for word in ("point", "doc", "document", "vector", "sample")
    for ending in ("", "s")
)
_ONE_VALUE = Grammar(Spacing.PARTS_NUMERALS)
_ABSOLUTE = re.compile(r"(?<!\|)\| ?([-+]? ?[\d./]+) ?\|")
_COMMA_NUMBER = re.compile(r"([-+]?[\d.]+,[\d,.]*\d(?:[eE][-+]?\d+)?)( ?%)?")


def entries_of(text: str) -> list[Entry]:
    """One, unless a list in brackets was typed."""
    if "," in text and (match := _COMMA_NUMBER.fullmatch(without_stop(text))):
        text = decimal_comma(match[1]) + (match[2] or "")
    grid = arrange(parse(_ABSOLUTE.sub(r"abs(\1)", text), _ONE_VALUE))
    grid.even_lines()
    bracketed = grid.is_vector and re.search(r"[])}>⟧]\W?T?$", text)
    if len(entries := grid.entries) > 1 and not bracketed:
        raise Unreadable(
            f"There are {len(entries)} values here, and one is asked for. Type one number, with "
            "no space or comma in it, such as 12500 or -0.25."
        )
    return entries


class Number(Typed[list[Entry]]):
    name = word = "number"

    @property
    def hint(self) -> str:
        return "A number, such as -3, 2/7, sqrt(5) or 0.286."

    def parse(self, text: str) -> Read[list[Entry]]:
        entries = entries_of(text)
        if len(entries) > 1:
            shown = shown_vectors([entries])
            return Read(entries, shown.text, shown.latex, shown.has_decimals)
        node = entries[0].node
        return Read(entries, as_text(node), as_latex(node), entries[0].decimal)

    def is_typical(self, content: list[Entry]) -> bool:
        return len(content) == 1

    def compare(self, content: list[Entry], truth: Any, digits: int) -> Verdict:
        truths = truth if isinstance(truth, tuple) else (truth,)
        if len(content) != len(truths):
            return Verdict(False, "It is a list.", "This is a list, and one number is asked for.")
        return entrywise(content, [target(each) for each in truths], digits)

    def agrees(self, content: list[Entry], truth: Any, digits: int) -> bool:
        return all_fit([content], [truth if isinstance(truth, tuple) else (truth,)], digits)

    def convert(self, value: Any) -> Any:
        """A wrong procedure may end in a vector."""
        return value if isinstance(value, values.Vector) else scalar(value)

    def to_value(self, content: list[Entry]) -> Scalar:
        if len(content) > 1:
            raise Unreadable("It is a list. Give one number, or another kind.")
        return exactly(content[0])

    def to_usable(self, content: list[Entry], truth: Any) -> Scalar | None:
        return usable(content[0]) if len(content) == 1 else None

    def to_content(self, value: Any) -> list[Entry]:
        return [as_if_typed(each) for each in (value if isinstance(value, tuple) else (value,))]

    def slips(self, truth: Any, rng: Random) -> Iterator[Any]:
        for _ in range(0 if isinstance(truth, tuple) else TRIES):
            slip = scalar_slip(truth, rng)
            if not (truth.is_positive and slip.is_nonpositive):  # it may be a length, say
                yield slip


class Ratio(Number):
    word = "ratio"
    dialect = Dialect(frozenset({"fold", "times", ":"}))

    @property
    def hint(self) -> str:
        return "A ratio, such as 7, 7X or 7:1."

    def prepared(self, text: str) -> str:
        return re.sub(r"(?<=[\d)]) to (?=[\d.]+$)", ":", text)

    def parse(self, text: str) -> Read[list[Entry]]:
        text = re.sub(r"(?i)(?<=[\d)} ])(?:[x×]|-?fold|times)$", "", without_stop(text))
        if match := re.fullmatch(r"([^:]*[\d)]) ?: ?([\d.]+)", text):
            text = match[1] if match[2] == "1" else f"{match[1]}/{match[2]}"
        return super().parse(text.strip())


@dataclass(frozen=True)
class Index(Number):
    """The number of one of `count` things, counted from 1."""

    count: int = 0
    word = "index"
    dialect = Dialect(ITEM_WORDS)
    guessable = True

    @property
    def hint(self) -> str:
        return "A whole number, counting from 1."

    def prepared(self, text: str) -> str:
        return re.sub(r"(?<=\d)(?:st|nd|rd|th)(?: point| one)?\b", "", text)

    def parse(self, text: str) -> Read[list[Entry]]:
        return super().parse(without_item_names(text))

    def slips(self, truth: Any, rng: Random) -> Iterator[Any]:
        return (scalar(each) for each in range(1, (self.count or max(4, int(truth))) + 1))

    def convert(self, value: Any) -> Any:
        return scalar(value)


def without_item_names(text: str) -> str:
    """`z_2`, `#2` and `point 2` are all 2, unless they label something."""
    name = r"(?:(?:point|doc|document|vector|sample)s? ?|[a-z]_?|#)"
    return re.sub(rf"(?i)(?<![\w.]){name}(?:(\d+)\b|\{{(\d+)\}})(?! ?[=:])", r"\1\2", text)
