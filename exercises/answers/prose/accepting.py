"""The checks on an answer that was found: no rival before it, and nothing that changes it."""

from dataclasses import replace
from itertools import islice, takewhile
from operator import attrgetter
from typing import Any

from exercises.answers.prose import names, remarks
from exercises.answers.prose import vocabulary as known
from exercises.answers.prose.chains import Chain
from exercises.answers.prose.links import Found, Links
from exercises.answers.prose.pieces import WORD, Piece, Pieces, text_of
from exercises.answers.reading import Read
from exercises.answers.unreadable import Unreadable

_ROUNDED_LINKS = 3


def refuse_rival(links: Links, earlier: list[Chain], found: Found) -> None:
    """Raise `Unreadable` if what stands before the answer is another answer, not working."""
    values = links.values(earlier[-1])[:1] if earlier else []
    if not values or not (rival := links.typical(values[0])):
        return
    before, last = earlier[-1], found.chains[0]
    if rival.text == found.read.text or links.is_rounding(found.read, rival):
        found.earlier.append(values[0])
        return
    is_final = not known.ANSWER.isdisjoint(each.word for each in last.label)
    is_working = len(before.links) > 1 or any(e.role == "word" for e in before.links[0][:1])
    goes_on = is_working and len(last.links) > 1 and (last.shows_working or last.starts_a_line)
    is_twin = False
    if before.name and last.name:
        is_twin = before.name.stem == last.name.stem
        goes_on |= links.dialect.listed and before.name.family != last.name.family
    if is_twin or not (is_final or goes_on):
        raise two_answers()


def accepted(links: Links, found: Found) -> Read[Any]:
    """The reading, once all that is set aside is known to leave the value as it is."""
    kept = sorted(
        (each for value in found.values for each in value.pieces), key=attrgetter("start")
    )
    for value in found.values:
        for phrase in value.phrases:
            remarks.require_remark(phrase.trail)
            if phrase.trail:
                remarks.refuse_changes(text_of(phrase.trail), found.read.text, links.dialect)
    if after := links.text[kept[-1].end :]:
        remarks.refuse_changes(after, found.read.text, links.dialect)
    for chain in found.chains:
        _require_plain(chain, kept[-1])
    if links.dialect.ordered:
        _require_order(links, found, kept)
    earlier = (links.typical(each) for each in found.earlier)
    rounded = takewhile(lambda each: links.is_rounding(found.read, each), earlier)
    unrounded = [each for each in islice(rounded, _ROUNDED_LINKS) if each]
    return replace(found.read, set_aside=links.aside(kept)).rounded_from(unrounded)


def _require_order(links: Links, found: Found, kept: Pieces) -> None:
    """Refuse names out of order that were not obeyed: those outside the answer's chain."""
    parts = [link for chain in found.chains for link in chain.links if link]
    start, end = parts[0][0].start, max(kept[-1].end, parts[-1][-1].end)
    trails = " ".join(text_of(each.trail) for value in found.values for each in value.phrases)
    for listed in (
        *names.lists_in(links.text[:start], bare=False),
        *names.lists_in(f"{trails} {links.text[end:]}", bare=True),
    ):
        if len({each.family for each in listed}) == 1:
            order = names.order_of(listed, links.reader.names)
            if order != sorted(order):
                raise names.out_of_order()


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


def two_answers() -> Unreadable:
    return Unreadable("There are two answers here, and one is asked for. Type just that one.")
