"""The shape of working: steps joined by `so`, each with chains of `=` and perhaps a reason."""

import re
from dataclasses import dataclass, replace

from exercises.answers.notation import limits
from exercises.answers.prose import vocabulary as known
from exercises.answers.prose.names import Name, name_in, names_listed
from exercises.answers.prose.pieces import Dialect, Piece, Pieces, has_words, split, text_of
from exercises.answers.prose.remarks import is_unit, phrase_of
from exercises.caching import cached_property

_VALUE_WORDS = known.APPROXIMATELY | known.ANSWER
_HEADING = 8  # pieces, among which a line of words has one
_DIGIT = re.compile(r"\d")


@dataclass
class Chain:
    """Links joined by `=`. The last may be a list, as in `λ = 5, 2`."""

    links: list[list[Piece]]
    opener: Piece | None = None  # the separator before it

    @cached_property
    def label(self) -> list[Piece]:
        """The link that names the chain's value, if any: its first lone name, or else its start."""
        earlier = self.links[:-1]
        lone = (link for link in earlier if len(link) == 1 and link[0].role == "name")
        first = earlier[0] if earlier else []
        return next(lone, first if any(each.role in ("name", "word") for each in first) else [])

    @cached_property
    def name(self) -> Name | None:
        return name_in(text_of(self.label)) if self.label else None

    @property
    def shows_working(self) -> bool:
        return sum(bool(_DIGIT.search(text_of(link))) for link in self.links) > 1

    @property
    def starts_a_line(self) -> bool:
        """Or a sentence."""
        return self.opener is not None and self.opener.text in "\n."


@dataclass
class Step:
    body: list[Piece]  # without its reason
    chains: list[Chain]


def steps_in(pieces: list[Piece], dialect: Dialect) -> list[Step]:
    """The steps of the working, in order."""
    joints = sum(each.role in ("equals", "arrow", "so") for each in pieces)
    limits.within(joints, limits.STEPS, "steps of working")
    steps = []
    for step in split(_joined(_with_arrows_read(pieces)), "so"):
        step = _trimmed(step)
        words = ((place, each.word) for place, each in enumerate(step) if each.role == "word")
        reasons = (place for place, word in words if place and word in known.BECAUSE)
        body = step[: next(reasons, None)]
        if working := _trimmed(_before_remark(body, dialect)):
            steps.append(Step(body, _chains(_with_labels_parted(working))))
    return steps


def _with_arrows_read(pieces: list[Piece]) -> list[Piece]:
    """An arrow means `so`, unless each entry of a list has one, as in `x1 -> 2, x2 -> 1`."""
    entries = split(pieces, "separator")
    arrows = [[each for each in entry if each.role in ("arrow", "equals")] for entry in entries]
    if sum([each.role for each in found] == ["arrow"] for found in arrows) > 1:
        for entry, found in zip(entries, arrows, strict=True):
            if len(found) == 1 and found[0].role == "arrow":
                found[0].role = "equals"
                if entry[0].text.isdigit() and entry[1] is found[0]:
                    entry[0].role = "name"
    return [replace(each, role="so") if each.role == "arrow" else each for each in pieces]


def _joined(pieces: Pieces) -> list[Piece]:
    """Without the line breaks beside an equals sign, and with one sign for `is =`."""
    kept: list[Piece] = []
    for piece in pieces:
        if piece.role == "equals":
            while kept and (kept[-1].role == "equals" or kept[-1].text in ("\n", ";", "&")):
                kept.pop()
        if not (piece.text == "\n" and kept and kept[-1].role == "equals"):
            kept.append(piece)
    return kept


def _trimmed(pieces: Pieces) -> list[Piece]:
    """Without separators at either end, though a last `and` stays, as something is missing."""
    places = [p for p, each in enumerate(pieces) if each.role != "separator" or each.word == "and"]
    return list(pieces[places[0] : places[-1] + 1]) if places else []


def _before_remark(step: list[Piece], dialect: Dialect) -> Pieces:
    """The step up to a clause that follows a value, as in `5, the mean` or `5 using a = 2`."""
    has_value = False  # the current link has one, with at most units after it
    for place, piece in enumerate(step):
        if piece.role == "word":
            is_product = piece.word == "by" and text_of(step[place + 1 : place + 2]).isdigit()
            if has_value and piece.word in known.ASIDES and not is_product:
                return step[:place]
            if (
                has_value
                and step[place - 1].role == "separator"
                and _is_clause(step, place, dialect)
            ):
                return step[:place]
            has_value &= is_unit(piece)
        elif piece.role == "equals":
            has_value = False
        elif has_value and step[place - 1].text in "\n." and _is_aside(piece, dialect):
            return step[:place]
        elif piece.role != "separator" and not has_value:
            before = step[place - 1] if place else piece
            is_object = before.role == "word" and before.word not in known.INTRODUCTIONS
            is_value = piece.role == "group" or piece.text[0].isdigit()
            has_value = not is_object and (is_value or before.role == "equals" or not place)
    return step


def _is_aside(piece: Piece, dialect: Dialect) -> bool:
    return piece.text[0] == "(" and has_words(piece.text, dialect)


def _is_clause(step: Pieces, start: int, dialect: Dialect) -> bool:
    """Whether the entry that starts here with a word is a remark, and not one more value."""
    end = start
    while end < len(step) and step[end].role != "separator":
        end += 1
    links = split(step[start:end], "equals")
    last = phrase_of(links[-1], dialect)
    if len(links) > 1:
        return not _DIGIT.search(text_of(last.value)) and text_of(step[end:][:1]) != "\n"
    return not last.value or any(each.word not in _VALUE_WORDS for each in last.lead)


def _with_labels_parted(body: list[Piece]) -> list[Piece]:
    """With a separator before each label that has only a space, as in `x1 = 3 x2 = 7`."""
    parted: list[Piece] = []
    family, has_names = None, False
    for piece, after in zip(body, [*body[1:], None], strict=True):
        if piece.role == "name" and after and after.role == "equals":
            before, own = parted[-1] if parted else piece, name_in(piece.text).family
            ends_value = before.role == "group" or before.text[-1] in "0123456789%'T"
            if own == family and piece.gap and ends_value and not has_names:
                parted.append(Piece("separator", "", piece.start, False))
            family = own
        has_names = piece.role != "equals" and (has_names or piece.role == "name")
        parted.append(piece)
    return parted


def _chains(body: list[Piece]) -> list[Chain]:
    """An entry with an `=` starts a chain. One without goes on with the list before it."""
    chains: list[Chain] = []
    openers = [None, *(each for each in body if each.role == "separator")]
    pending: list[Piece] = []
    for opener, entry in zip(openers, split(body, "separator"), strict=True):
        pending += [opener] if opener else []
        if not entry:
            continue
        links = split(entry, "equals")
        if chains and len(links) == 1 and not _is_heading(chains[-1], pending):
            chains[-1].links[-1] += [*pending, *entry]
        else:
            chains.append(Chain(links, pending[-1] if pending else None))
        pending = []
    if chains:
        chains[-1].links[-1] += pending
    return _with_lists_joined(chains)


def _is_heading(chain: Chain, separators: Pieces) -> bool:
    """Whether a chain ends with its sentence, or is a line of words above the answer."""
    if any(each.text in (".", "?") for each in separators):
        return True
    if not any(each.text == "\n" for each in separators):
        return False
    line = chain.links[-1][:_HEADING]
    return any(each.role == "word" for each in line) and line[0].role in ("word", "name")


def _with_lists_joined(chains: list[Chain]) -> list[Chain]:
    """`x, y = 4, -1` and `16/4, 28/4 = 4, 7` are each one chain of lists."""
    joined = chains[:1]
    for chain in chains[1:]:
        before = joined[-1]
        left = [*before.links[-1], *filter(None, [chain.opener]), *chain.links[0]]
        is_list = names_listed(text_of(left)) or not Chain(chain.links).label
        if is_list and len(chain.links) > 1 and _length(left) == _length(chain.links[-1]):
            joined[-1] = Chain([*before.links[:-1], left, *chain.links[1:]], before.opener)
        else:
            joined.append(chain)
    return joined


def _length(link: Pieces) -> int:
    return sum(map(bool, split(link, "separator")))
