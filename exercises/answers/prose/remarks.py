"""Which words around a value are set aside, and which could change it and so are refused."""

import re
from dataclasses import dataclass, replace
from itertools import pairwise

from exercises.answers.prose import vocabulary as known
from exercises.answers.prose.names import NAME_LIST
from exercises.answers.prose.pieces import (
    WORD,
    Dialect,
    Piece,
    Pieces,
    cut,
    has_words,
    is_operator,
    text_of,
)
from exercises.answers.unreadable import Unreadable

_DOUBT = re.compile(
    r"\b(?:not|n't|nt) (?:\w+ )?(?:sure|certain|know|really)\b|\b(?:i mean|meant)\b|\bdont know"
    r"|\b(?:could|can|may) (?:also |well )?be (?:[-\d(\[]|wrong)"
)
_ALTERNATIVE = re.compile(
    r"\?|(?:^|[(,;.]) ?or\b|\bor(?: ?[-+\d(\[]| (?:not|no|yes|so|minus|negative|undefined)\b|\W*$)"
    r"|\botherwise\b|\banswer\b.{0,12}\d|\d (?:\w+ ){0,2}(?:also|too|as well)\b"
)
_TOKEN = re.compile(rf"{WORD.pattern}|\d[\d.]*|[^\s()\[\],;.:]")
_THE_ANSWER = known.ANSWER | known.words("this that it the quite right correct true")
_LABELS = known.SUBJECTS | known.words("not of col step round iteration")
_BY_COLUMNS = re.compile(r"(?i)\b(?:as|by|in) (?:the )?columns\b|columns first|column-?wise")
_DESCRIBING = re.compile(  # says what the number after it is
    r"(?:square )?root of|\b(?:variance|distance|length|norm|det|rank|sum|trace|mean) is(?= -?\d)"
    r"|\b\d by(?= \d)"
)
_NO_METHOD = known.NUMBERS | known.words("a well bottom")  # as a negative, from twenty
_SIZE = re.compile(r"\(\d+ ?[x×] ?\d+\)")


@dataclass(slots=True)
class Phrase:
    """One entry of an answer, with the words before and after it."""

    lead: Pieces
    value: Pieces
    trail: Pieces

    @property
    def is_introduced(self) -> bool:
        """Whether the words before the value only introduce it."""
        return all(each.role == "idle" or is_introduction(each.text) for each in self.lead)


def phrase_of(pieces: Pieces, dialect: Dialect) -> Phrase:
    """The pieces of one entry, parted into leading words, a value and a trailing remark."""
    start = 0
    while start < len(pieces) and _leads(pieces, start, dialect):
        start += 1
    end = min(start + 1, len(pieces))
    while end < len(pieces) and not _trails(pieces, start, end, dialect):
        end += 1
    return Phrase(pieces[:start], pieces[start:end], pieces[end:])


def is_introduction(text: str) -> bool:
    return all(word.lower() in known.INTRODUCTIONS for word in WORD.findall(text))


def is_unit(piece: Piece) -> bool:
    """Whether it is a unit or a plural noun, which counts things."""
    word = piece.word
    is_plural = len(word) > 3 and word.endswith("s") and not word.endswith(("ss", "us", "ths"))
    return piece.text in known.UNITS or (len(word) > 1 and word in known.UNITS) or is_plural


def refuse_doubt(text: str) -> None:
    """Raise `Unreadable` if the text, anywhere, shows that the student has not settled."""
    text = text.lower()
    if found := _DOUBT.search(text):
        raise _hedge(found[0])
    for word in known.DOUBTS.intersection(WORD.findall(text)):
        raise _hedge(word)


def refuse_alternative(reason: str) -> None:
    """Raise `Unreadable` if what follows an answer offers another."""
    if found := _ALTERNATIVE.search(reason.lower().strip()):
        raise _hedge(found[0].strip("(,;. "))


def refuse_conditions(text: str) -> None:
    """Raise `Unreadable` if the text makes an answer conditional, before any reason in it."""
    for word in WORD.findall(text.lower()):
        if word in known.BECAUSE:
            return
        if word in known.CONDITIONS:
            raise _hedge(word)


def require_remark(trail: Pieces) -> None:
    """Raise `Unreadable` unless what directly follows a value starts as a remark does."""
    trail = [each for each in trail if each.role != "idle"]
    if not trail or trail[0].role == "group":
        return
    if not (any(map(is_unit, trail[:2])) or trail[0].word in known.OPENERS):  # 5 free variables
        raise changes(trail[0].text)
    for before, piece in pairwise(trail):
        counted = piece.text[0].isdigit() and before.text != "^"
        if before.word in known.ASIDES and not (counted and before.word == "by"):
            return
        if counted or (is_operator(piece) and piece.text not in "^-/"):
            raise changes(text_of(trail))


def refuse_changes(remark: str, value: str, dialect: Dialect) -> None:
    """Raise `Unreadable` if a remark hedges the value or, before any reason, could change it."""
    remark = _without_idle(remark, dialect)
    refuse_alternative(remark)
    refuse_conditions(remark)
    if dialect.inverse and (turned := _BY_COLUMNS.search(remark)):  # a matrix is typed by rows
        raise changes(turned[0])
    tokens = ["", *_TOKEN.findall(_DESCRIBING.sub("of", remark.lower())), ""]
    for before, word, following in zip(tokens, tokens[1:], tokens[2:], strict=False):
        if word in known.BECAUSE or (word in known.METHODS and following not in _NO_METHOD):
            return
        if word == "negative" and value.startswith("-"):
            continue
        if word == "not" and following[:1].isdigit() and following not in value:
            continue
        if word[0].isdigit() and "=" not in remark and not _is_labelled(before, word, following):
            raise _hedge(word)
        stands_alone = not following.isalpha()
        if (
            word == "or"
            or (word == "unit" and "as a unit" in remark)
            or (word in ("abs", "absolute") and value.startswith("-"))
            or (word == "order" and dialect.ordered and before not in ("in", "that"))
            or (len(word) > 1 and not known.CHANGES.isdisjoint((word, word.removesuffix("s"))))
            or (len(word) > 4 and word.endswith("ed") and word not in known.DESCRIPTIONS)
            or (word in known.NUMBERS and stands_alone)
            or (word in known.NEGATIONS and (stands_alone or following in _THE_ANSWER))
        ):
            raise changes(word)


def _is_labelled(before: str, number: str, following: str) -> bool:
    """Whether a number in a remark says what it is, so that it cannot be a second answer."""
    is_formula = (len(before) == 1 and before != "-") or following in ("x", "×", "<", ">")
    counts = following in known.SUBJECTS or (following.endswith("s") and len(following) > 3)
    return number == "0" or is_formula or counts or before in _LABELS


def changes(words: str) -> Unreadable:
    return Unreadable(
        f"“{words[:30]}” could change the value. Work it in, or leave it out, and type the result."
    )


def _hedge(words: str) -> Unreadable:
    return Unreadable(f"“{words[:30]}” leaves the answer open. Give one answer, without that.")


def _without_idle(text: str, dialect: Dialect) -> str:
    flat = re.sub(r"[][(){}]", " ", text)
    return text_of([each for each in cut(flat, dialect) if each.role != "idle"])


def _leads(pieces: Pieces, place: int, dialect: Dialect) -> bool:
    piece, after = pieces[place], pieces[place + 1 : place + 2]
    if piece.role == "name" and piece.text in ("I", "i", "a") and after and not dialect.letters:
        return after[0].role in ("word", "idle") and is_introduction(after[0].word.split()[0])
    is_aside = piece.text[0] == "(" and has_words(piece.text, dialect) and "=" not in piece.text
    return piece.role in ("word", "idle") or (is_aside and not re.search(r"\d", piece.text))


def _trails(pieces: Pieces, start: int, place: int, dialect: Dialect) -> bool:
    """Whether the value that begins at `start` has ended before this piece."""
    piece, before, after = pieces[place], pieces[place - 1], pieces[place + 1 : place + 2]
    if piece.role in ("word", "idle"):
        return True
    if not piece.gap or is_operator(before):
        return False
    has_names = any(each.role == "name" for each in pieces[start:place])
    if piece.role == "name":
        is_last = not after or after[0].role == "word" or after[0].text in "^/"
        return piece.text in known.UNITS and is_last and not (dialect.letters or has_names)
    if dialect.letters:  # 3 x 4 (3 rows, 4 columns)
        dialect = replace(dialect, words=frozenset())
    if piece.text[0] != "(" and not (piece.text[0] == "[" and has_words(piece.text, dialect)):
        return False
    if (
        has_words(piece.text, dialect)
        or "=" in piece.text
        or not _without_idle(piece.text, dialect)
    ):
        return True
    is_size = _SIZE.fullmatch(piece.text) and before.role == "group"
    is_order = NAME_LIST.fullmatch(piece.text) and not re.search("[a-z]", before.text)
    return bool(is_size or is_order) and not dialect.letters
