"""How many solutions a linear system has."""

import re
from typing import Self, get_args

from exercises.answers.kind import Reading
from exercises.answers.kinds.choices import Word
from exercises.answers.notation.cleaning import clean
from solutions.systems import Count

_SPELLINGS = {
    "none": r"\bnone\b|\bno(?= sol)|^(?:0|zero)(?= sol|$|,| \()|\binconsistent\b",
    "one": r"(?<!no )\b(?:exactly |only |just |a )?(?:(?:one )?unique|single|one(?= sol|$|,))\b"
    r"|^(?:exactly )?1(?= sol|$|,| \()",
    "infinitely many": r"(?:\b(?:an )?inf(?:initely|inite|inity|ty)?\b|∞|^oo\b)"
    r"(?:[ -]many| number(?: of)?)?|^many\b",
}
_SUBJECT = r"(?:\b(?:there (?:is|are)|(?:it|the system) (?:has|is)) )?"
_PATTERNS = {
    word: re.compile(rf"(?i){_SUBJECT}(?:{spellings})(?: solutions?\b| solns?\b)?(?: exists?\b)?")
    for word, spellings in _SPELLINGS.items()
}


class SolutionCount(Word):
    """None, one or infinitely many, also as `inconsistent`, `unique` or `∞`."""

    word = "count"

    def __init__(self) -> None:
        super().__init__(*get_args(Count))

    @classmethod
    def described(cls, detail: str) -> Self:
        return super(Word, cls).described(detail)

    @property
    def spec(self) -> str:
        return self.word

    def read(self, text: str) -> Reading:
        text = clean(text)
        for word, pattern in _PATTERNS.items():
            text = pattern.sub(word, text)
        return super().read(text)
