"""Cleaned text, cut into numbers, names and signs."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from exercises.answers.notation import limits
from exercises.answers.notation.latex import GREEK
from exercises.answers.unreadable import Unreadable

CLOSERS = {"(": ")", "[": "]", "{": "}", "<": ">", "⟦": "⟧"}

FUNCTIONS = {name: name for name in ("sqrt", "cbrt", "abs", "exp", "log")} | {"ln": "log"}
for _name in ("sin", "cos", "tan"):
    FUNCTIONS |= {_name: _name, f"a{_name}": f"a{_name}", f"arc{_name}": f"a{_name}"}
FUNCTIONS |= {name: name for name in ("sec", "csc", "cot", "sinh", "cosh", "tanh", "coth")}
FUNCTIONS["cosec"] = "csc"
# These are refused, so that the name of a function is never read as a product of letters.
_OTHER_FUNCTIONS = [
    *("sech", "csch", "sinc", "erf", "sgn", "sign", "ceil", "min", "max", "mod", "gcd", "lcm"),
    *("det", "dim", "rank", "norm", "conj", "arg"),
    *(a + name for a in ("a", "arc") for name in ("sec", "csc", "cot", "sinh", "cosh", "tanh")),
]
_ON_LISTS = {"matrix", "transpose", "rbind", "cbind", "span", "rational", "fraction"}
_WORDS = {
    "and": (",", "and"),
    "is": ("=", "is"),
    "are": ("=", "are"),
    "deg": ("°", "°"),
    "degree": ("°", "°"),
    "degrees": ("°", "°"),
    "percent": ("%", "%"),
    "pi": ("name", "π"),
    "lamda": ("name", "λ"),  # as sympy spells it
    **{word: ("name", letter) for word, letter in GREEK.items()},
    **{word: ("function", name) for word, name in FUNCTIONS.items()},
    **{word: ("function", word) for word in _ON_LISTS},
}
_SIGNS = {
    "**": "^",
    "×": "*",
    "//": "/",
    "+/-": "±",
    "-/+": "∓",
    ".*": "*",
    "./": "/",
    ".^": "^",
    "==": "=",
}
_SIGNS |= {":=": "=", "<-": "=", "~=": "≠", "!=": "≠", "<=": "≠", ">=": "≠"}
_ROOTS = {"√": "sqrt", "∛": "cbrt"}
_LONGEST_PRODUCT = 4  # letters in a row; more than that is a word

_TOKEN = re.compile(
    r"""([ \t]*)(?:
      (?P<number>(?:\d+(?:\.(?!\.)\d*)?|\.\d+)(?:[eE][-+]?\d+)?)
    | (?P<transpose>\.?'|\.T\b|(?<=[\])>⟧])T\b|\.transpose\(\)
                   |\^\ ?(?:[Tt]\b|\{\ ?[Tt]\ ?\}|\([Tt]\)))
    | (?P<degree>\^\ ?(?:°|\{[°o]\}|o\b))
    | (?P<word>[A-Za-z]+|[α-ωΑ-Ω])(?P<index>_\{[^{}]{1,20}\}|_[A-Za-z]\b|_?\d+(?![\d.]))?
    | (?P<sign>\\frac|\\sqrt|\*\*|//|\+/-|-/\+|\.{2,}|\.[*/^]|[=:~!<>]=
              |(?<=[a-zA-Z]\ )<-(?=\ )|.|\n)
    )""",
    re.VERBOSE,
)
_LETTER_T = re.compile(r"(\^[ {(]*)?([Tt])[ })]*")
_PIECE = re.compile(
    "|".join(sorted([*FUNCTIONS, *_OTHER_FUNCTIONS, *GREEK, "pi", "."], key=len, reverse=True)),
    re.IGNORECASE,
)


@dataclass(slots=True)
class Token:
    kind: str  # number, name, function, word or end; a sign is its own kind
    text: str
    gap: str  # the blank space before it
    start: int


def tokenize(text: str, letters: bool) -> list[Token]:
    """With `letters`, `ab` is a times b; without, it is a word that means nothing."""
    limits.within(len(text), limits.LENGTH, "characters")
    tokens = []
    for match in islice(_TOKEN.finditer(text), limits.TOKENS + 1):
        kind, gap, start = match.lastgroup, match[1], match.end(1)
        if kind == "number":
            tokens.append(Token(kind, match[kind], gap, start))
        elif kind == "sign":
            sign = _SIGNS.get(match[kind], match[kind])
            if sign in _ROOTS:
                tokens.append(Token("function", _ROOTS[sign], gap, start))
            else:
                tokens.append(Token(sign, match[kind], gap, start))
        elif kind == "transpose" and letters and (letter := _LETTER_T.fullmatch(match[kind])):
            if letter[1]:  # a scalar has no transpose, so e^t is a power and (a + b)T a product
                tokens.append(Token("^", "^", gap, start))
            tokens.append(Token("name", letter[2], "", start))
        elif kind in ("transpose", "degree"):
            tokens.append(Token("'" if kind == "transpose" else "°", match[kind], gap, start))
        else:
            for meaning, spelling in _word(match["word"], match["index"] or "", letters):
                tokens.append(Token(meaning, spelling, gap, start))
                gap = ""
    limits.within(len(tokens), limits.TOKENS, "numbers and signs")
    tokens.append(Token("end", "", "", len(text)))
    return tokens


def complaint(text: str, token: Token, message: str) -> Unreadable:
    """The message, after the place that it is about."""
    if token.kind == "end":
        return Unreadable(f"At the end: {message}")
    line = text[token.start :].lstrip().partition("\n")[0].replace("⟦", "[").replace("⟧", "]")
    return Unreadable(f"At “{line[:16]}{'…' if len(line) > 16 else ''}”: {message}")


def _word(word: str, index: str, letters: bool) -> Iterator[tuple[str, str]]:
    if word.lower() in _WORDS:
        pieces = [_WORDS[word.lower()]]
    elif word == "im" and not letters:  # Julia's i
        pieces = [("name", "i")]
    else:
        pieces = [_WORDS.get(each.lower(), ("name", each)) for each in _PIECE.findall(word)]
        unknown = [each for kind, each in pieces if kind == "name" and each not in "πiI"]
        too_many = len(unknown) > (_LONGEST_PRODUCT if letters else 0)
        if len(word) > 1 and (too_many or any(len(each) > 1 for each in unknown)):
            pieces = [("word", word)]
    *others, (kind, last) = pieces
    yield from others
    if kind == "function" and index.isdigit() and last != "log":
        yield from ((kind, last), ("number", index))
    elif index:
        yield "name" if kind == "name" else "word", f"{last}_{index.strip('_{}')}"
    else:
        yield kind, last
