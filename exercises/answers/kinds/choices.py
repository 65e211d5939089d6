"""Answers that are picked from a few: yes or no, a word, or letters."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from random import Random
from string import ascii_uppercase
from typing import Any, Self

from exercises.answers.kind import Reading, Verdict
from exercises.answers.kinds.typed import Read, Typed
from exercises.answers.notation.cleaning import clean, without_stop
from exercises.answers.unreadable import Unreadable
from exercises.errors import InputError
from solutions.values import UNDEFINED

_LEAD_IN = re.compile(r"^(?:the )?(?:final )?(?:answers?|ans)(?: is| are)? ?[:=]? ?|^\[1\] |^np\.")
_YES = re.compile(r"y|t|true|yes(?: (?:it|they) (?:is|are|does|do))?")
_NO = re.compile(r"n|f|false|no(?: (?:it|they) (?:is|are|does|do)(?: not|n t))?")
_FILLERS = {"the", "it", "is", "they", "are", "true", "angle", "asset", "highly", "of", "these"}


def _words(text: str) -> list[str]:
    """Without punctuation, though a sign that could change the meaning is kept."""
    return re.findall(r"[^\s.,;:'\"()\[\]{}_&*]+", _LEAD_IN.sub("", without_stop(text).lower()))


class _Picked(Typed[Any]):
    guessable = True

    def compare(self, content: Any, truth: Any, digits: int) -> Verdict:
        right = content == truth
        return Verdict(right, "It is the right choice." if right else "It is another choice.")

    def to_value(self, content: Any) -> Any:
        return content

    def to_content(self, value: Any) -> Any:
        return value

    def near_misses(self, truth: Any, rng: Random) -> Iterator[Any]:
        return self.slips(truth, rng)

    def latex(self, truth: Any, *, decimals: bool = False) -> str:
        return rf"\text{{{self.write(truth)}}}"

    def _read(self, value: Any) -> Read[Any]:
        return Read(value, self.write(value), self.latex(value))


class Truth(_Picked):
    name = word = "truth"

    @property
    def hint(self) -> str:
        return "Type yes or no."

    def parse(self, text: str) -> Read[Any]:
        said = " ".join(_words(text))
        if not (_YES.fullmatch(said) or _NO.fullmatch(said)):
            raise Unreadable(
                f"“{text[:30]}” is not a plain yes or no. Type one of those words alone."
            )
        return self._read(bool(_YES.fullmatch(said)))

    def convert(self, value: Any) -> bool:
        return bool(value)

    def slips(self, truth: Any, rng: Random) -> Iterator[Any]:
        return (each for each in (True, False) if each != truth)


class Word(_Picked):
    """One of a few words or phrases."""

    name = "choice"
    word = "word"

    def __init__(self, *words: str) -> None:
        self.words = words

    @classmethod
    def described(cls, detail: str) -> Self:
        if "|" not in detail:
            raise InputError('list the words after the kind, as in "word acute|right|obtuse".')
        return cls(*(word.strip() for word in detail.split("|")))

    @property
    def spec(self) -> str:
        return f"word {'|'.join(self.words)}"

    @property
    def hint(self) -> str:
        return f"One of: {', '.join(self.words)}."

    def read(self, text: str) -> Reading:
        """A word such as `none` is itself here, and not a way to say undefined."""
        return self.parse(cleaned) if self._meant(cleaned := clean(text)) else super().read(text)

    def parse(self, text: str) -> Read[Any]:
        if len(meant := self._meant(text)) != 1:
            raise Unreadable(f"“{text[:30]}” is not one of the choices. {self.hint}")
        return self._read(meant[0])

    def convert(self, value: Any) -> str:
        if value not in self.words:
            raise ValueError(f"{value!r} is not one of {self.words}")
        return str(value)

    def slips(self, truth: Any, rng: Random) -> Iterator[Any]:
        return (word for word in self.words if word != truth)

    def write(self, truth: Any, *, decimals: bool = False) -> str:
        return "undefined" if truth is UNDEFINED else str(truth)

    def _meant(self, text: str) -> list[str]:
        said = _gist(text).replace("neither", "none")
        return [word for word in self.words if _words(word) == _words(text)] or [
            word for word in self.words if said and _gist(word) == said
        ]


def _gist(text: str) -> str:
    words = [word for word in _words(text.replace("-", " ")) if word not in _FILLERS]
    return "".join(words[1:] if words[1:] and words[0] in ("a", "an") and words[1][1:] else words)


@dataclass(frozen=True)
class Choice(_Picked):
    """Letters, of which there are `count`."""

    count: int = len(ascii_uppercase)
    name = word = "choice"

    @classmethod
    def described(cls, detail: str) -> Self:
        return cls(int(detail[:2])) if detail.isdecimal() else super().described(detail)

    @property
    def spec(self) -> str:
        return f"choice {self.count}"

    @property
    def hint(self) -> str:
        return "The letter of your choice. If there are several, put commas between them."

    def parse(self, text: str) -> Read[Any]:
        offered = ascii_uppercase[: self.count]
        words = [
            w.upper()
            for w in _words(text)
            if w not in ("and", "both", "option", "options", "choice")
        ]
        if len(words) == 1 and (text.isupper() or list(words[0]) == sorted(words[0])):
            words = list(words[0])
        if not words or not all(len(word) == 1 and word in offered for word in words):
            raise Unreadable(
                f"“{text[:30]}” is not a choice. Type a letter from A to {offered[-1:]}, or "
                "several with commas, as in A, B."
            )
        return self._read(self.convert(words))

    def convert(self, value: Any) -> tuple[str, ...]:
        return tuple(sorted({letter.upper() for letter in value if letter.isalpha()}))

    def slips(self, truth: Any, rng: Random) -> Iterator[Any]:
        return ((letter,) for letter in ascii_uppercase[: self.count] if (letter,) != truth)

    def write(self, truth: Any, *, decimals: bool = False) -> str:
        return "undefined" if truth is UNDEFINED else ", ".join(truth)
