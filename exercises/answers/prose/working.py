"""Finding the answer in working: the last value of the part's kind, outside any reason."""

import re
from dataclasses import replace
from typing import Any

from exercises.answers.prose import names, remarks
from exercises.answers.prose.accepting import accepted, refuse_rival, two_answers
from exercises.answers.prose.chains import Chain, Step, steps_in
from exercises.answers.prose.links import INDEX, Budget, Found, Links, Reader, Value, inside
from exercises.answers.prose.pieces import Dialect, cut, split, text_of
from exercises.answers.prose.undefined import undefined_in
from exercises.answers.reading import READ_UNDEFINED, Read
from exercises.answers.unreadable import Unreadable

_MULTIPLE_OF_A_NAME = re.compile(r"[-+±]?(?:\(?-?[\d./]+\)? ?\*? ?)?[^\W\d_]\D*")
_POLYNOMIAL = re.compile(r"(?!.*(?:[a-z]{3}|/ ?\(?[a-z])).*[^\W\d_].*")


def find_answer(text: str, reader: Reader) -> Read[Any]:
    """The reading of the answer in cleaned text, with what was set aside. Or raise `Unreadable`."""
    remarks.refuse_doubt(text)
    if reader.dialect.ordered:
        text = names.with_labels_first(text)
    return _Search(text, reader, Budget()).answer()


class _Search:
    """Goes through the working from its end, to the first value of the part's kind."""

    def __init__(self, text: str, reader: Reader, budget: Budget) -> None:
        self._text, self._reader = text, reader
        self._dialect = reader.dialect
        self._links = Links(
            text, reader, budget, lambda inner: _Search(inner, reader, budget).answer()
        )
        self._steps = steps_in(cut(text, self._dialect), self._dialect)
        self._atypical: Found | None = None  # the last value of another kind, to be marked wrong
        self._complaint: Unreadable | None = None  # about the last link that held no value

    def answer(self) -> Read[Any]:
        for place, step in reversed(list(enumerate(self._steps))):
            if read := self._undefined(step, singular=self._dialect.inverse):
                return read
            for end in range(len(step.chains), 0, -1):
                if found := self._last_of(step.chains[:end]):
                    refuse_rival(self._links, step.chains[: end - len(found.chains)], found)
                    if place and len(found.chains) == 1:
                        found.earlier += self._links.values(self._steps[place - 1].chains[-1])[:1]
                    return accepted(self._links, found)
        for step in self._steps:
            if read := self._undefined(step, singular=True):
                return read
        if self._atypical and all(len(step.chains) == 1 for step in self._steps):
            return accepted(self._links, self._atypical)
        raise self._complaint or Unreadable(
            "No answer can be picked out here. Type the result alone, such as 5 or [1, 2]."
        )

    def _undefined(self, step: Step, *, singular: bool) -> Read[Any] | None:
        if not (said := undefined_in(self._text, step.body, singular=singular)):
            return None
        before = [each for each in step.body if each.end <= said.start]
        for entry in split(before, "separator")[:-1][-1:]:
            value = self._links.value(split(entry, "equals")[-1])
            is_size = self._dialect.letters and len(split(entry, "equals")) > 1
            if value.text != "0" and not is_size and self._links.typical(value.text):
                raise two_answers()
        return replace(READ_UNDEFINED, set_aside=self._links.aside([said]))

    def _last_of(self, chains: list[Chain]) -> Found | None:
        """The list that the last few chains make, or else the last chain's own value."""
        run = _last_list(chains) if self._dialect.listed else chains[-1:]
        if len(run) > 1:
            is_numbered = len({each.name for each in run if each.name and each.name.number}) > 1
            try:
                found = self._listed(run)
                if is_numbered or self._reader.is_typical(found.read.content):
                    return found
            except Unreadable as complaint:
                if is_numbered or not any(
                    map(self._links.typical, self._links.values(run[-1])[:1])
                ):
                    raise
                self._complaint = complaint
        return self._chained(chains[-1])

    def _listed(self, run: list[Chain]) -> Found:
        links = [self._links.valued_links(chain) for chain in run]
        if not all(links):
            raise _missing()
        labels = [chain.name for chain in run if chain.name]
        if self._dialect.ordered and len(labels) > 1:
            order = names.order_of(labels, self._reader.names)
            links = [links[place] for place in order] if len(labels) == len(run) else links
        stem = labels[0].stem if len(labels) == len(run) else None
        read = self._links.parse(*(each[0].text for each in links), stem=stem)
        # Each entry may be the rounding of its own link before.
        before = [
            each[1]
            if each[1:] and each[1].pieces != chain.label and "." in each[0].text
            else each[0]
            for each, chain in zip(links, run, strict=True)
        ]
        earlier = "\n".join(each.text for each in before)
        return Found(read, [each[0] for each in links], run, [earlier])

    def _chained(self, chain: Chain) -> Found | None:
        """The chain's last value of the part's kind."""
        if not chain.links[-1]:
            raise _missing()
        values = [self._links.value(link) for link in reversed(chain.links)]
        if self._dialect.letters and len(values) > 1:
            values = self._without_names(values, chain)
        for place, value in enumerate(values):
            if not value.text or self._links.is_words(value):
                continue
            try:
                read = self._in_named_order(value, chain)
            except Unreadable as complaint:
                if not self._holds_no_value(value):
                    raise self._complaint or complaint from None
                self._complaint = self._complaint or complaint
                continue
            earlier = [each.text for each in values[place + 1 :] if each.text]
            found = Found(read, [value], [chain], earlier)
            if self._reader.is_typical(read.content):
                return found
            self._atypical = self._atypical or found
            if place + 1 < len(values) and not self._links.typical(values[place + 1].text):
                break  # what leads to a value of another kind is its working
        return None

    def _without_names(self, values: list[Value], chain: Chain) -> list[Value]:
        """Where letters are unknowns: without the `p(t) =` before a polynomial, or its `= 0`."""
        if len(chain.links[0]) == 1 or re.fullmatch(r"\w+'? ?\(.*\)", text_of(chain.links[0])):
            is_name = chain.links[0][0].role != "group" and not values[-2].text.isalpha()
            values = values[:-1] if is_name and text_of(chain.links[1]) else values
        if values[0].text == "0" and values[1:] and _POLYNOMIAL.fullmatch(values[1].text):
            return values[1:] if re.search(r".[-+^]", values[1].text) else values
        return values

    def _holds_no_value(self, value: Value) -> bool:
        """Whether a link that cannot be parsed is a name or a multiple of one, such as `2v`."""
        if self._dialect.letters and not any(each.role == "name" for each in value.pieces):
            return not self._reader.is_typical(self._links.parse(value.text.split(",")[-1]).content)
        return bool(_MULTIPLE_OF_A_NAME.fullmatch(INDEX.sub("", value.text)[:200]))

    def _in_named_order(self, value: Value, chain: Chain) -> Read[Any]:
        """Parse a link, in the order that a label such as `(y, x)` gives."""
        others = [link for link in chain.links if value.pieces[0] not in link]  # not (s, t, s)
        for link in others if self._dialect.ordered else ():
            if listed := names.names_listed(text_of(link)[-200:]):
                order = names.order_of(listed, self._reader.names)
                if order != sorted(order):
                    entries = _entries(value.text, self._dialect)
                    if len(entries) != len(order):
                        raise names.out_of_order()
                    return self._links.parse(
                        *(entries[place] for place in order), stem=listed[0].stem
                    )
        return self._links.parse(value.text)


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


def _entries(text: str, dialect: Dialect) -> list[str]:
    inner = inside(re.sub(r"(?:\^\{?T\}?|')$", "", text), dialect)
    return [text_of(each) for each in split(cut(inner, dialect), "separator")]


def _missing() -> Unreadable:
    return Unreadable("The value after the name is missing. Type it as in x = 5.")
