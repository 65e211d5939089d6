"""Cleaned text, cut into pieces at its top level: words, signs, separators and whole brackets."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice
from typing import Literal, TypeAlias

from exercises.answers.notation import limits
from exercises.answers.notation.tokens import tokenize
from exercises.answers.prose import vocabulary as known

Role: TypeAlias = Literal[
    "math",  # a number, a sign, a function or a constant
    "name",  # a letter, perhaps with an index
    "group",  # a pair of brackets, with all that it holds
    "word",  # of English
    "idle",  # a phrase that cannot change the value, such as `to 3 s.f.`
    "equals",
    "arrow",
    "so",
    "separator",  # of the entries of a list, of lines, or of sentences
]


@dataclass(frozen=True)
class Dialect:
    """What one kind of answer lets words and separators mean."""

    words: frozenset[str] = frozenset()  # belong to its notation, as `by` does to a shape's
    idle: str = "(?!)"  # a pattern for phrases that cannot change a value of this kind
    letters: bool = False  # stand for unknowns
    listed: bool = False  # it has several entries
    ordered: bool = False  # and their order matters
    inverse: bool = False  # it may be an inverse, so `singular` means undefined


@dataclass(slots=True)
class Piece:
    role: Role
    text: str
    start: int
    gap: bool  # there is a space before it

    @property
    def end(self) -> int:
        return self.start + len(self.text)

    @property
    def word(self) -> str:
        return self.text.lower()


Pieces: TypeAlias = Sequence[Piece]

WORD = re.compile(r"[^\W\d_]+(?:'(?:t|s|re|m)\b)?")
PRECISION = (  # to 3 s.f.
    r"(?:(?:rounded |correct )?to )?(?:\d\d?|one|two|three|four) ?(?:s\.? ?f\b\.?|d\.? ?p\b\.?"
    r"|sig\w*\.? ?(?:fig|dig)\w*|(?:decimal|figure|digit)s?\b(?: places?)?)"
)
_IDLE = PRECISION + (
    r"|(?:!=|≠|[<>]|not(?: equal to)?) ?(?:0(?![\d/,]|\.\d)|zero\b)|non-?zero\b"
    r"|in R ?\^?\{?\d\}?|(?:sq\w*\.? (?:units|[ck]?m|met\w+|feet|ft)|units squared)\b"
    r"|(?:no|has an) inverse\b"
    r"|sum of (?:the )?squares\b|square matrix|squared (?:distance|error|norm|length)s?\b"
    r"|(?:distance|ratio|total|value) of\b|comes (?:out )?to\b|(?<=\d )in (?:row|column) \d"
    r"|(?:third|fourth|fifth) (?:column|row|entry)|average over\b|most of the\b"
)
_PIECE = r"""[ \t]*(?:
      (?P<idle>(?i:(?-x:%s|%s)))
    | (?P<arrow>-+>|<?=+>|[→⇒⟹⟶↦⇔∴])
    | (?P<equals>[=:]=|~=(?=\ ?-?\d*\.\d)|[=:]|~(?!=)|<-(?=\ )
                |,?\ ?(?:which|that)\ is(?=\ (?:about|approx|roughly|[-\d])))
    | (?P<group><[^<>=]{1,200}>|(?<![\w)])\|[^|=]{1,200}[;\n][^|=]{1,200}\|(?=\ ?=))
    | (?P<word>(?i:i\.e\.|e\.g\.|n/a\b|b/c\b|approx\.)
              |[^\W\d_]+(?:'(?:t|s|re|m)\b|_\{[^{}]{1,20}\}|_[^\W_]+|\d+(?![\d.]))?)
    | (?P<separator>[,;\n]|(?<![.\d])\.(?=\s)|\.(?=\ +[A-Z])|\?(?=\s+\S))
    | (?P<math>(?:\d+(?:\.(?!\ +[A-Z])\d*)?|\.\d+)(?:[eE][-+]?\d+)?|[<>!~]=|\\[a-z]+|.)
    )"""
_BRACKET = re.compile(r"[][(){}⟦⟧]")
_NAME = re.compile(r"[^\W\d_](?:_.+|\d+)?")
_AFTER_DASH = re.compile(r" ([A-Za-z]{3,}|by|it|as)(?![\w(\[])")
_PHRASE = re.compile(r"\((?:by|in|as|to) [a-z]{4}\b")  # though each could be a product of letters
_OPERATORS = frozenset("+-*/^±∓×@")
_JOINING = known.EQUALS | known.THEREFORE | known.ASIDES | {"and"}
_ENGLISH = _JOINING | known.INTRODUCTIONS | known.DOUBTS | known.CONDITIONS | {"or", "not"}


def cut(text: str, dialect: Dialect) -> list[Piece]:
    """The pieces of the text, in order."""
    pieces = list(islice(_scan(text, dialect), limits.TOKENS + 1))
    limits.within(len(pieces), limits.TOKENS, "numbers and signs")
    named = False  # since the last separator or equals sign
    for place, piece in enumerate(pieces):
        before, after = pieces[max(place - 1, 0)], pieces[min(place + 1, len(pieces) - 1)]
        if piece.role == "word":
            piece.role = _role(piece, before, after, dialect)
        elif piece.text == ":" and after.role not in ("group", "separator"):
            is_ratio = not named or (":" in dialect.words and before.role == "math")
            piece.role = "math" if is_ratio else "equals"
        elif piece.text == "-" and place and _is_dash(text, piece, dialect):
            piece.role = "separator"
        elif piece.text == "," and not dialect.listed and _is_between_digits(text, piece):
            piece.role = "math"
        if piece.role != "math":
            named = piece.role in ("word", "name", "group") or piece.role == "so"
        named |= piece.word in dialect.words and piece.text.isalpha()
    return pieces


def split(pieces: Pieces, role: Role) -> list[list[Piece]]:
    """The runs of pieces between those that have this role."""
    runs: list[list[Piece]] = [[]]
    for piece in pieces:
        if piece.role == role:
            runs.append([])
        else:
            runs[-1].append(piece)
    return runs


def text_of(pieces: Pieces) -> str:
    """The pieces on one line, with a space where there was any."""
    return "".join(" " * piece.gap + piece.text for piece in pieces).strip()


def has_words(text: str, dialect: Dialect) -> bool:
    """Whether there is any English in the text, at any depth of brackets."""
    return bool(_PHRASE.search(text)) or any(
        _is_english(found[0], dialect) and text[found.end() : found.end() + 1] not in ("(", "[")
        for found in WORD.finditer(text)
        if len(found[0]) > 2 or not dialect.letters  # e^(it)
    )


def is_operator(piece: Piece) -> bool:
    return piece.text in _OPERATORS and piece.role == "math"


def _scan(text: str, dialect: Dialect) -> Iterator[Piece]:
    pattern, at = _pattern(dialect.idle), 0
    while (found := pattern.match(text, at)) and found.lastgroup:
        role: Role = found.lastgroup  # type: ignore[assignment]
        start, end = found.span(role)
        if text[start] in "([{⟦" and role != "idle":
            role, end = "group", _closing(text, start)
        yield Piece(role, text[start:end], start, start > at)
        at = end


@lru_cache
def _pattern(idle: str) -> re.Pattern[str]:
    return re.compile(_PIECE % (idle, _IDLE), re.VERBOSE)


def _closing(text: str, start: int) -> int:
    """Where the bracket at `start` ends. One that is never closed takes the rest of the text."""
    depth = 0
    for bracket in _BRACKET.finditer(text, start):
        depth += 1 if bracket[0] in "([{⟦" else -1
        if not depth:
            return bracket.end()
    return len(text)


def _role(piece: Piece, before: Piece, after: Piece, dialect: Dialect) -> Role:
    word = piece.word
    if word in dialect.words:
        return "math"
    is_article = piece.text == "a" and after.gap and after.text.isdigit()  # a 2x2 matrix
    if before.role == "separator" and (is_article or (piece.text == "I" and after.role == "word")):
        return "word"
    if _NAME.fullmatch(piece.text):
        return "math" if word == "π" else "name"
    if len(word) == 2 and is_operator(before) and not _is_notation(piece.text):
        return "name"  # the `bc` of ad - bc is no reason
    if dialect.letters and len(word) <= 4:  # the `by` of ax + by is a product
        in_formula = is_operator(before) or (is_operator(after) and not after.gap)
        in_formula |= before is not piece and not piece.gap and before.role != "separator"
        in_formula |= len(word) == 2 and word not in ("so", "is", "or") and after.role != "word"
        if in_formula:
            return "name"
    if word == "and":
        return "separator"
    if word in known.EQUALS:
        return "equals"
    if word in known.THEREFORE:
        return "so"
    is_call = after.text[0] in "([." and not after.gap and after.role != "separator"
    if _is_english(piece.text, dialect) and (word in _JOINING or not is_call):
        return "word"
    return "math" if _is_notation(piece.text) and not _is_letter(piece.text) else "name"


def _is_english(word: str, dialect: Dialect) -> bool:
    if len(word) == 1 or word.lower() in dialect.words | {"and"}:
        return False
    return word.lower() in _ENGLISH or not _is_notation(word, dialect.letters)


@lru_cache(maxsize=4096)
def _is_notation(word: str, letters: bool = False) -> bool:
    """Whether the parser knows it: a function, a Greek letter, or a product of `letters`."""
    tokens = tokenize(word[:40], letters)
    return all(token.kind not in ("word", "'", ".", "/") for token in tokens)


def _is_letter(word: str) -> bool:
    """Whether it spells a Greek letter other than pi."""
    first = tokenize(word[:40], False)[0]
    return first.kind == "name" and first.text not in "πi"


def _is_dash(text: str, sign: Piece, dialect: Dialect) -> bool:
    """Whether a `-` starts a remark, as in `7 - by the formula`."""
    found = _AFTER_DASH.match(text, sign.end)
    return bool(sign.gap and found and not dialect.letters and _is_english(found[1], dialect))


def _is_between_digits(text: str, comma: Piece) -> bool:
    return text[comma.start - 1 : comma.start].isdigit() and text[comma.end :][:1].isdigit()
