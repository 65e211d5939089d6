"""Answers that are picked from a few: yes or no, a word, or letters."""

import re
from abc import abstractmethod
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from random import Random
from string import ascii_uppercase
from typing import Any, Self

from exercises.answers.kind import Reading, Verdict
from exercises.answers.kinds.typed import Read, Typed
from exercises.answers.notation import limits
from exercises.answers.notation.cleaning import clean, without_stop
from exercises.answers.prose import stances
from exercises.answers.prose.pieces import Dialect
from exercises.answers.prose.undefined import starts_undefined
from exercises.answers.unreadable import Unreadable
from exercises.errors import InputError
from solutions.values import UNDEFINED

_LEAD_IN = re.compile(r"^(?:the )?(?:final )?(?:answers?|ans)(?: is| are)? ?[:=]? ?|^\[1\] |^np\.")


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

    def _read(self, value: Any, set_aside: str = "") -> Read[Any]:
        text = self.write(value)
        return Read(value, text, rf"\text{{{text}}}", False, set_aside)


class _Worded(_Picked):
    """Picked by a word, which may have reasons around it."""

    @abstractmethod
    def _stance(self, text: str) -> stances.Stance[Any] | None: ...

    def read(self, text: str) -> Reading:
        """A choice such as `none` is itself here, and not a way to say undefined."""
        cleaned = clean(text).removeprefix("[1] ")  # as R prints it
        limits.within(len(cleaned), limits.WORDS, "characters here")
        if not starts_undefined(cleaned) and (stance := self._stance(cleaned)):
            return self._read(stance.value, stance.set_aside)
        with suppress(Unreadable):
            return super().read(text)
        return self.parse(cleaned)

    def parse(self, text: str) -> Read[Any]:
        raise Unreadable(f"“{text[:30]}” is not one of the answers. {self.hint}")


@dataclass(frozen=True)
class Truth(_Worded):
    """Yes or no. `about` is the question's own word, so that `not orthogonal` is a no."""

    about: str = ""
    name = word = "truth"

    @classmethod
    def described(cls, detail: str) -> Self:
        return cls(detail) if detail.isalpha() else super().described(detail)

    @property
    def spec(self) -> str:
        return f"{self.word} {self.about}".strip()

    @property
    def hint(self) -> str:
        return "Type yes or no."

    def _stance(self, text: str) -> stances.Stance[Any] | None:
        if text.lower() in ("yes", "no"):
            return stances.Stance(text.lower() == "yes", "")
        return stances.yes_or_no(text, self.about)

    def convert(self, value: Any) -> bool:
        return bool(value)

    def slips(self, truth: Any, rng: Random) -> Iterator[Any]:
        return (each for each in (True, False) if each != truth)


class Word(_Worded):
    """One of a few words or phrases. `verb` is what the question says of it: `b dominates`."""

    name = "choice"
    word = "word"

    def __init__(self, *words: str, verb: str = "") -> None:
        self.words, self.verb = words, verb

    @classmethod
    def described(cls, detail: str) -> Self:
        if "|" not in detail:
            raise InputError('list the words after the kind, as in "word acute|right|obtuse".')
        words, _, verb = detail.partition(" -> ")
        return cls(*(word.strip() for word in words.split("|")), verb=verb)

    @property
    def spec(self) -> str:
        return f"word {'|'.join(self.words)} -> {self.verb}".removesuffix(" -> ")

    @property
    def hint(self) -> str:
        return f"One of: {', '.join(self.words)}."

    def _stance(self, text: str) -> stances.Stance[Any] | None:
        for word in self.words:
            if _words(word) == _words(text):
                return stances.Stance(word, "")
        return stances.one_of(text, self.words, self.verb)

    def convert(self, value: Any) -> str:
        if value not in self.words:
            raise ValueError(f"{value!r} is not one of {self.words}")
        return str(value)

    def slips(self, truth: Any, rng: Random) -> Iterator[Any]:
        return (word for word in self.words if word != truth)

    def write(self, truth: Any, *, decimals: bool = False) -> str:
        return "undefined" if truth is UNDEFINED else str(truth)


@dataclass(frozen=True)
class Choice(_Picked):
    """Letters, of which there are `count`."""

    count: int = len(ascii_uppercase)
    name = word = "choice"
    dialect = Dialect(frozenset({"both", "option", "options", "choice"}), listed=True)

    @classmethod
    def described(cls, detail: str) -> Self:
        return cls(int(detail[:2])) if detail.isdecimal() else super().described(detail)

    @property
    def spec(self) -> str:
        return f"choice {self.count}"

    @property
    def hint(self) -> str:
        return "The letter of your choice. If there are several, put commas between them."

    def read(self, text: str) -> Reading:
        with suppress(Unreadable):
            return self.parse(clean(text))  # BD is two letters, and no word
        return super().read(text)

    def parse(self, text: str) -> Read[Any]:
        offered = ascii_uppercase[: self.count]
        words = [
            w.upper()
            for w in _words(text)
            if w not in ("and", "both", "option", "options", "choice")
        ]
        if len(words) == 1 and (text.isupper() or list(words[0]) == sorted(words[0])):
            words = list(words[0])
        is_cut_off = re.search(r"(?i)(?:\band|&)\W*$", text[-20:])
        if is_cut_off or not words or not all(len(word) == 1 and word in offered for word in words):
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
