"""Parsing the links of working as values of one kind, each once, and within a budget."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import dropwhile
from typing import Any, Protocol

from exercises.answers.notation import limits
from exercises.answers.prose import remarks
from exercises.answers.prose.chains import Chain
from exercises.answers.prose.pieces import Dialect, Piece, Pieces, cut, split, text_of
from exercises.answers.reading import Read
from exercises.answers.unreadable import Unreadable
from solutions.values import UNDEFINED

INDEX = re.compile(r"(?<=[^\W\d])_?\{?\d+|\^[{(]?-?\d")  # or an exponent


class Reader(Protocol):
    """What `find_answer` needs to know about a kind of answer."""

    @property
    def dialect(self) -> Dialect: ...

    @property
    def names(self) -> Sequence[str]: ...

    def parse(self, text: str) -> Read[Any]: ...

    def parse_labelled(self, values: Sequence[str], stem: str) -> Read[Any]: ...

    def is_typical(self, content: Any) -> bool: ...

    def is_rounding(self, last: Any, before: Any) -> bool: ...


@dataclass
class Budget:
    """Bounds how much working is parsed, beyond the first value that is tried."""

    links: int = limits.LINKS
    characters: int | None = None

    def spend(self, text: str) -> None:
        self.links -= 1
        self.characters = limits.WORKING if self.characters is None else self.characters - len(text)
        if self.links < 0 or self.characters < 0:
            raise Unreadable("There is too much here to find the answer in. Type just the result.")


@dataclass
class Value:
    """A link as text for a kind to parse, without its words."""

    text: str
    phrases: list[remarks.Phrase]

    @property
    def pieces(self) -> list[Piece]:
        return [piece for phrase in self.phrases for piece in phrase.value]


@dataclass
class Found:
    """An answer, and where in the working it stands."""

    read: Read[Any]
    values: list[Value]
    chains: list[Chain]  # that they came from
    earlier: list[str] = field(default_factory=list)  # the links before, from last to first


class Links:
    """The links of one text. `search` finds the answer in working that is inside brackets."""

    def __init__(
        self, text: str, reader: Reader, budget: Budget, search: Callable[[str], Read[Any]]
    ) -> None:
        self.text, self.reader, self.dialect = text, reader, reader.dialect
        self._budget, self._search = budget, search
        self._parsed: dict[tuple[str, ...], Read[Any] | Unreadable] = {}

    def is_words(self, value: Value) -> bool:
        """Whether a link is a clause. One with a number in it is refused, as it may be a value."""
        strange = [phrase for phrase in value.phrases if not phrase.is_introduced]
        if strange and re.search(r"\d", INDEX.sub("", value.text)):
            raise remarks.changes(text_of(strange[0].lead))
        return bool(strange)

    def is_rounding(self, last: Read[Any], before: Read[Any] | None) -> bool:
        """Whether `last` is `before`, perhaps rounded."""
        return before is not None and self.reader.is_rounding(last.content, before.content)

    def value(self, link: Pieces) -> Value:
        """The link without its leading words and its remarks."""
        phrases = [remarks.phrase_of(each, self.dialect) for each in split(link, "separator")]
        words = [piece for each in phrases for piece in (*each.lead, *each.trail)]
        spans = _outside(words, link[0].start, link[-1].end) if link else ()
        text = "".join(self.text[start:end] for start, end in spans).strip(" ,\n")
        return Value(text if any(each.value for each in phrases) else "", phrases)

    def valued_links(self, chain: Chain) -> list[Value]:
        """From last to first, starting at the last that is not only words."""
        values = [self.value(link) for link in reversed(chain.links)]
        valued = dropwhile(lambda each: not each.text or self.is_words(each), values)
        return list(valued) if chain.links[-1] else []

    def values(self, chain: Chain) -> list[str]:
        """The texts of the chain's last link and of the one before."""
        return [self.value(link).text for link in reversed(chain.links[-2:])]

    def typical(self, text: str) -> Read[Any] | None:
        """The reading of the text, if it is a value of the part's kind."""
        with suppress(Unreadable):
            if text and self.reader.is_typical((read := self.parse(text)).content):
                return read
        return None

    def parse(self, *values: str, stem: str | None = None) -> Read[Any]:
        """The reading of one value, or of several with labels. Or raise `Unreadable`."""
        if values not in self._parsed:
            try:
                self._budget.spend("".join(values))
                self._parsed[values] = self._parse_anew(values, stem)
            except Unreadable as complaint:
                self._parsed[values] = complaint
        if isinstance(read := self._parsed[values], Unreadable):
            raise read
        return read

    def _parse_anew(self, values: Sequence[str], stem: str | None) -> Read[Any]:
        if stem is not None:
            return self.reader.parse_labelled(values, stem)
        text = "\n".join(values)
        if re.search("[=:→]|->", text) and (inner := inside(text, self.dialect)) != text:
            read = self._search(inner)  # (x = 1, y = 2)
            if read.content is UNDEFINED:
                raise Unreadable("If no result exists, type undefined, with no brackets.")
            return read
        return self.reader.parse(text)

    def aside(self, kept: Pieces) -> str:
        """All of the text but these pieces, on one line."""
        spans = _outside(kept, 0, len(self.text))
        gaps = (" ".join(self.text[start:end].split()).strip(",;. ") for start, end in spans)
        aside = " … ".join(each for each in gaps if each not in ("", "and"))
        return aside.replace("⟦", "[").replace("⟧", "]")


def inside(text: str, dialect: Dialect) -> str:
    """What a pair of brackets holds, if the text is that pair, or else the text."""
    pieces = cut(text, dialect)
    is_pair = len(pieces) == 1 and pieces[0].role == "group" and text[-1] in ")]}⟧"
    return text[1:-1].strip() if is_pair else text


def _outside(pieces: Pieces, start: int, end: int) -> Iterator[tuple[int, int]]:
    """The stretches from `start` to `end` that the pieces, which are in order, leave."""
    for piece in pieces:
        yield start, piece.start
        start = piece.end
    yield start, end
