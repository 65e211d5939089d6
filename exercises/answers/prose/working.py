"""Finding the answer in working: the last value of the part's kind, outside any reason."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import dropwhile, islice, takewhile
from typing import Any, Protocol

from exercises.answers.notation import limits
from exercises.answers.prose import names, remarks
from exercises.answers.prose import vocabulary as known
from exercises.answers.prose.chains import Chain, Step, steps_in
from exercises.answers.prose.pieces import WORD, Dialect, Piece, Pieces, cut, split, text_of
from exercises.answers.prose.undefined import undefined_in
from exercises.answers.reading import READ_UNDEFINED, Read
from exercises.answers.unreadable import Unreadable

_ROUNDED_LINKS = 3
_MULTIPLE_OF_A_NAME = re.compile(r"[-+±]?(?:\(?-?[\d./]+\)? ?\*? ?)?[^\W\d_]\D*")
_INDEX = re.compile(r"(?<=[^\W\d])_?\{?\d+|\^[{(]?-?\d")
_POLYNOMIAL = re.compile(r"(?!.*(?:[a-z]{3}|/ ?\(?[a-z])).*[^\W\d_].*")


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


def find_answer(text: str, reader: Reader) -> Read[Any]:
    """The reading of the answer in cleaned text, with what was set aside. Or raise `Unreadable`."""
    remarks.refuse_doubt(text)
    if reader.dialect.ordered:
        text = names.with_labels_first(text)
    return _Search(text, reader, _Budget()).answer()


@dataclass
class _Budget:
    """Bounds how much working is parsed, beyond the first value that is tried."""

    links: int = limits.LINKS
    characters: int | None = None

    def spend(self, text: str) -> None:
        self.links -= 1
        self.characters = limits.WORKING if self.characters is None else self.characters - len(text)
        if self.links < 0 or self.characters < 0:
            raise Unreadable("There is too much here to find the answer in. Type just the result.")


@dataclass
class _Value:
    """A link as text for a kind to parse, without its words."""

    text: str
    phrases: list[remarks.Phrase]

    @property
    def pieces(self) -> list[Piece]:
        return [piece for phrase in self.phrases for piece in phrase.value]


@dataclass
class _Found:
    read: Read[Any]
    values: list[_Value]
    chains: list[Chain]  # that they came from
    earlier: list[str] = field(default_factory=list)  # the links before, from last to first


class _Search:
    def __init__(self, text: str, reader: Reader, budget: _Budget) -> None:
        self._text, self._reader, self._budget = text, reader, budget
        self._dialect = reader.dialect
        self._parsed: dict[tuple[str, ...], Read[Any] | Unreadable] = {}
        self._steps = steps_in(cut(text, self._dialect), self._dialect)
        self._atypical: _Found | None = None  # the last value of another kind, to be marked wrong
        self._complaint: Unreadable | None = None  # about the last link that held no value

    def answer(self) -> Read[Any]:
        for place, step in reversed(list(enumerate(self._steps))):
            if read := self._undefined(step, singular=self._dialect.inverse):
                return read
            for end in range(len(step.chains), 0, -1):
                if found := self._last_of(step.chains[:end]):
                    self._refuse_rival(step.chains[: end - len(found.chains)], found)
                    if place and len(found.chains) == 1:
                        found.earlier += self._values(self._steps[place - 1].chains[-1])[:1]
                    return self._finished(found)
        for step in self._steps:
            if read := self._undefined(step, singular=True):
                return read
        if self._atypical and all(len(step.chains) == 1 for step in self._steps):
            return self._finished(self._atypical)
        raise self._complaint or Unreadable(
            "No answer can be picked out here. Type the result alone, such as 5 or [1, 2]."
        )

    def _undefined(self, step: Step, *, singular: bool) -> Read[Any] | None:
        if not (said := undefined_in(self._text, step.body, singular=singular)):
            return None
        before = [each for each in step.body if each.end <= said.start]
        for entry in split(before, "separator")[:-1][-1:]:
            value = self._value(split(entry, "equals")[-1])
            is_size = self._dialect.letters and len(split(entry, "equals")) > 1
            if value.text != "0" and not is_size and self._typical(value.text):
                raise _two_answers()
        return replace(READ_UNDEFINED, set_aside=self._aside([said]))

    def _last_of(self, chains: list[Chain]) -> _Found | None:
        """The list that the last few chains make, or else the last chain's own value."""
        run = _last_list(chains) if self._dialect.listed else chains[-1:]
        if len(run) > 1:
            is_numbered = len({each.name for each in run if each.name and each.name.number}) > 1
            try:
                found = self._listed(run)
                if is_numbered or self._reader.is_typical(found.read.content):
                    return found
            except Unreadable as complaint:
                if is_numbered or not any(map(self._typical, self._values(run[-1])[:1])):
                    raise
                self._complaint = complaint
        return self._chained(chains[-1])

    def _listed(self, run: list[Chain]) -> _Found:
        links = [self._valued_links(chain) for chain in run]
        if not all(links):
            raise _missing()
        labels = [chain.name for chain in run if chain.name]
        if self._dialect.ordered and len(labels) > 1:
            order = names.order_of(labels, self._reader.names)
            links = [links[place] for place in order] if len(labels) == len(run) else links
        stem = labels[0].stem if len(labels) == len(run) else None
        read = self._parse(*(each[0].text for each in links), stem=stem)
        # Each entry may be the rounding of its own link before.
        before = [
            each[1]
            if each[1:] and each[1].pieces != chain.label and "." in each[0].text
            else each[0]
            for each, chain in zip(links, run, strict=True)
        ]
        earlier = "\n".join(each.text for each in before)
        return _Found(read, [each[0] for each in links], run, [earlier])

    def _chained(self, chain: Chain) -> _Found | None:
        """The chain's last value of the part's kind."""
        if not chain.links[-1]:
            raise _missing()
        values = [self._value(link) for link in reversed(chain.links)]
        if self._dialect.letters and len(values) > 1:
            values = self._without_names(values, chain)
        for place, value in enumerate(values):
            if not value.text or self._is_words(value):
                continue
            try:
                read = self._in_named_order(value, chain)
            except Unreadable as complaint:
                if not self._holds_no_value(value):
                    raise self._complaint or complaint from None
                self._complaint = self._complaint or complaint
                continue
            earlier = [each.text for each in values[place + 1 :] if each.text]
            found = _Found(read, [value], [chain], earlier)
            if self._reader.is_typical(read.content):
                return found
            self._atypical = self._atypical or found
            if place + 1 < len(values) and not self._typical(values[place + 1].text):
                break  # what leads to a value of another kind is its working
        return None

    def _without_names(self, values: list[_Value], chain: Chain) -> list[_Value]:
        """Where letters are unknowns: without the `p(t) =` before a polynomial, or its `= 0`."""
        if len(chain.links[0]) == 1 or re.fullmatch(r"\w+'? ?\(.*\)", text_of(chain.links[0])):
            is_name = chain.links[0][0].role != "group" and not values[-2].text.isalpha()
            values = values[:-1] if is_name and text_of(chain.links[1]) else values
        if values[0].text == "0" and values[1:] and _POLYNOMIAL.fullmatch(values[1].text):
            return values[1:] if re.search(r".[-+^]", values[1].text) else values
        return values

    def _is_words(self, value: _Value) -> bool:
        """Whether a link is a clause. One with a number in it is refused, as it may be a value."""
        strange = [phrase for phrase in value.phrases if not phrase.is_introduced]
        if strange and re.search(r"\d", _INDEX.sub("", value.text)):
            raise remarks.changes(text_of(strange[0].lead))
        return bool(strange)

    def _holds_no_value(self, value: _Value) -> bool:
        """Whether a link that cannot be parsed is a name or a multiple of one, such as `2v`."""
        if self._dialect.letters and not any(each.role == "name" for each in value.pieces):
            return not self._reader.is_typical(self._parse(value.text.split(",")[-1]).content)
        return bool(_MULTIPLE_OF_A_NAME.fullmatch(_INDEX.sub("", value.text)[:200]))

    def _in_named_order(self, value: _Value, chain: Chain) -> Read[Any]:
        """Parse a link, in the order that a label such as `(y, x)` gives."""
        for link in chain.links if self._dialect.ordered else ():
            if listed := names.names_listed(text_of(link)[-200:]):
                order = names.order_of(listed, self._reader.names)
                if order != sorted(order):
                    entries = _entries(value.text, self._dialect)
                    if len(entries) != len(order):
                        raise names.out_of_order()
                    return self._parse(*(entries[place] for place in order), stem=listed[0].stem)
        return self._parse(value.text)

    def _refuse_rival(self, earlier: list[Chain], found: _Found) -> None:
        """Raise `Unreadable` if what stands before the answer is another answer, not working."""
        values = self._values(earlier[-1])[:1] if earlier else []
        if not values or not (rival := self._typical(values[0])):
            return
        before, last = earlier[-1], found.chains[0]
        if rival.text == found.read.text or self._is_rounding(found.read, rival):
            found.earlier.append(values[0])
            return
        is_final = not known.ANSWER.isdisjoint(each.word for each in last.label)
        is_working = len(before.links) > 1 or before.links[0][0].role == "word"
        goes_on = is_working and len(last.links) > 1 and (last.shows_working or last.starts_a_line)
        is_twin = False
        if before.name and last.name:
            is_twin = before.name.stem == last.name.stem
            goes_on |= self._dialect.listed and before.name.family != last.name.family
        if is_twin or not (is_final or goes_on):
            raise self._complaint or _two_answers()

    def _finished(self, found: _Found) -> Read[Any]:
        """The reading, once all that is set aside is known to leave the value as it is."""
        kept = sorted((each for value in found.values for each in value.pieces), key=_start)
        for value in found.values:
            for phrase in value.phrases:
                remarks.require_remark(phrase.trail)
                if phrase.trail:
                    remarks.refuse_changes(text_of(phrase.trail), found.read.text, self._dialect)
        if after := self._text[kept[-1].end :]:
            remarks.refuse_changes(after, found.read.text, self._dialect)
        for chain in found.chains:
            _require_plain(chain, kept[-1])
        if self._dialect.ordered:
            self._require_order(found, kept)
        links = (self._typical(each) for each in found.earlier)
        rounded = takewhile(lambda each: self._is_rounding(found.read, each), links)
        unrounded = [each for each in islice(rounded, _ROUNDED_LINKS) if each]
        return replace(found.read, set_aside=self._aside(kept)).rounded_from(unrounded)

    def _require_order(self, found: _Found, kept: Pieces) -> None:
        """Refuse names out of order that were not obeyed: those outside the answer's chain."""
        links = [link for chain in found.chains for link in chain.links if link]
        start, end = links[0][0].start, max(kept[-1].end, links[-1][-1].end)
        trails = " ".join(text_of(each.trail) for value in found.values for each in value.phrases)
        for listed in (
            *names.lists_in(self._text[:start], bare=False),
            *names.lists_in(f"{trails} {self._text[end:]}", bare=True),
        ):
            if len({each.family for each in listed}) == 1:
                order = names.order_of(listed, self._reader.names)
                if order != sorted(order):
                    raise names.out_of_order()

    def _is_rounding(self, last: Read[Any], before: Read[Any] | None) -> bool:
        return before is not None and self._reader.is_rounding(last.content, before.content)

    def _value(self, link: Pieces) -> _Value:
        phrases = [remarks.phrase_of(each, self._dialect) for each in split(link, "separator")]
        words = [piece for each in phrases for piece in (*each.lead, *each.trail)]
        spans = _outside(words, link[0].start, link[-1].end) if link else ()
        text = "".join(self._text[start:end] for start, end in spans).strip(" ,\n")
        return _Value(text if any(each.value for each in phrases) else "", phrases)

    def _valued_links(self, chain: Chain) -> list[_Value]:
        """From last to first, starting at the last that is not only words."""
        values = [self._value(link) for link in reversed(chain.links)]
        valued = dropwhile(lambda each: not each.text or self._is_words(each), values)
        return list(valued) if chain.links[-1] else []

    def _values(self, chain: Chain) -> list[str]:
        return [self._value(link).text for link in reversed(chain.links[-2:])]

    def _typical(self, text: str) -> Read[Any] | None:
        with suppress(Unreadable):
            if text and self._reader.is_typical((read := self._parse(text)).content):
                return read
        return None

    def _parse(self, *values: str, stem: str | None = None) -> Read[Any]:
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
            return self._reader.parse_labelled(values, stem)
        text = "\n".join(values)
        if re.search("[=:→]|->", text) and (inside := _inside(text, self._dialect)) != text:
            return _Search(inside, self._reader, self._budget).answer()  # (x = 1, y = 2)
        return self._reader.parse(text)

    def _aside(self, kept: Pieces) -> str:
        spans = _outside(kept, 0, len(self._text))
        gaps = (" ".join(self._text[start:end].split()).strip(",;. ") for start, end in spans)
        aside = " … ".join(each for each in gaps if each not in ("", "and"))
        return aside.replace("⟦", "[").replace("⟧", "]")


def _last_list(chains: list[Chain]) -> list[Chain]:
    """The last chains whose labels are of one family, such as λ1 and λ2, or that have none."""
    family = chains[-1].name and chains[-1].name.family
    start = len(chains) - 1
    while start:
        before = chains[start - 1]
        is_entry = len(before.links) == 1 and not chains[start].starts_a_line
        if (before.name and before.name.family) != family and not is_entry:
            break
        if before.links[-1][:1] and before.links[-1][0].role == "word" and not before.name:
            break
        start -= 1
    return chains[start:]


def _require_plain(chain: Chain, last: Piece) -> None:
    """Refuse a chain that denies its value, offers a choice, or calls the value something odd."""
    for link in chain.links:
        for piece in link:
            if piece.role == "word" and (piece.word in known.NEGATIONS or piece.word == "or"):
                raise remarks.changes(piece.text)
            if piece.role == "word" and piece.word != "if":
                remarks.refuse_conditions(piece.text)
        words = [each for each in link if each.role == "word" and each.start > last.end]
        if words and link[0].start > last.end:
            for word in WORD.findall(text_of(words)):
                if len(word) > 2 and not remarks.is_introduction(word):
                    raise remarks.changes(word)


def _inside(text: str, dialect: Dialect) -> str:
    """What a pair of brackets holds, if the text is that pair, or else the text."""
    pieces = cut(text, dialect)
    is_pair = len(pieces) == 1 and pieces[0].role == "group" and text[-1] in ")]}⟧"
    return text[1:-1].strip() if is_pair else text


def _entries(text: str, dialect: Dialect) -> list[str]:
    inside = _inside(re.sub(r"(?:\^\{?T\}?|')$", "", text), dialect)
    return [text_of(each) for each in split(cut(inside, dialect), "separator")]


def _outside(pieces: Pieces, start: int, end: int) -> Iterator[tuple[int, int]]:
    """The stretches from `start` to `end` that the pieces, which are in order, leave."""
    for piece in pieces:
        yield start, piece.start
        start = piece.end
    yield start, end


def _start(piece: Piece) -> int:
    return piece.start


def _missing() -> Unreadable:
    return Unreadable("The value after the name is missing. Type it as in x = 5.")


def _two_answers() -> Unreadable:
    return Unreadable("There are two answers here, and one is asked for. Type just that one.")
