"""What all kinds share: cleaning the text, `undefined`, and `exact = true`."""

import re
from abc import abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass
from random import Random
from typing import Any, ClassVar, Generic, Self, TypeVar

from exercises.answers.kind import Kind, Reading, Rules, Verdict
from exercises.answers.notation.cleaning import clean, without_stop
from exercises.answers.unreadable import Unreadable
from exercises.errors import InputError
from solutions.values import UNDEFINED

Content = TypeVar("Content")

_VERDICT = re.compile(
    r"\b(?:undefined|undef|not defined|dne|(?:does|do)(?: not|n'?t) exist|(?:not |im)possible"
    r"|(?:not |non-?)invertible|singular|none|no (?:inverse|solution)(?: exists)?)(?: matrix)?$"
)
_MENTIONS_UNDEFINED = re.compile(r"def|dne|exist|possible|inver|singular|none|solution")
_HEDGES = re.compile(r"\b(?:or|not?|isn'?t|never|maybe|non)\b|[\[;,]|(?<![\^_{(-])\b\d")


@dataclass(frozen=True, slots=True)
class Read(Generic[Content]):
    content: Content
    text: str
    latex: str
    has_decimals: bool = False
    set_aside: str = ""


_READ_UNDEFINED = Read(UNDEFINED, "undefined", r"\text{undefined}")


class Typed(Kind, Generic[Content]):
    """A subclass deals only in values that exist, and in the `Content` that it reads."""

    word: ClassVar[str]  # that names it in a quiz or an answers file

    @classmethod
    def described(cls, detail: str) -> Self:
        """The kind whose `spec` has this after its first word."""
        if detail:
            raise InputError(f'the kind "{cls.word}" takes no "{detail}". Remove that.')
        return cls()

    @property
    def spec(self) -> str:
        return self.word

    @abstractmethod
    def parse(self, text: str) -> Read[Content]:
        """Cleaned text, or raise `Unreadable`."""

    @abstractmethod
    def compare(self, content: Content, truth: Any, digits: int) -> Verdict: ...

    @abstractmethod
    def convert(self, value: Any) -> Any:
        """What an exercise returned, as this kind's type of value."""

    @abstractmethod
    def to_value(self, content: Content) -> Any:
        """An instructor's answer as a true value."""

    @abstractmethod
    def slips(self, truth: Any, rng: Random) -> Iterator[Any]: ...

    def agrees(self, content: Content, truth: Any, digits: int) -> bool:
        """`compare`, for when no feedback is wanted, and the first difference settles it."""
        return self.compare(content, truth, digits).right

    def to_content(self, value: Any) -> Content:
        """As a student who had this value would give it."""
        return self.parse(clean(self.write(value))).content

    def to_usable(self, content: Content, truth: Any) -> Any | None:
        """A student's answer as a value for later parts."""
        return self.to_value(content)

    def read(self, text: str) -> Reading:
        text = clean(text)
        return _READ_UNDEFINED if says_undefined(text) else self.parse(text)

    def judge(self, reading: Reading, truth: Any, rules: Rules) -> Verdict:
        verdict = self._verdict(_content(reading), truth, rules.digits)
        if rules.exact and verdict.rounded and not is_numeric(truth):
            raise Unreadable(
                "An exact answer is asked for here. Type fractions and roots, such as 1/3 or "
                "sqrt(2), in place of rounded decimals."
            )
        return verdict

    def accepts(self, value: Any, truth: Any, rules: Rules) -> bool:
        try:
            content = value if value is UNDEFINED else self.to_content(value)
            return self._is_right(content, truth, rules.digits)
        except Unreadable:
            return False

    def matches(self, reading: Reading, result: Any, rules: Rules) -> bool:
        try:
            return self._is_right(_content(reading), result, rules.digits)
        except Unreadable:  # the procedure divided by zero, say
            return False

    def coerce(self, value: Any) -> Any:
        return value if value is UNDEFINED else self.convert(value)

    def truth(self, text: str) -> Any:
        content = _content(self.read(text))
        if content is UNDEFINED:
            return content
        truth = self.to_value(content)
        if not (verdict := self.compare(content, truth, Rules().digits)).right:
            raise Unreadable(f"It would itself be marked wrong. {verdict.feedback}")
        return truth

    def value(self, reading: Reading, truth: Any) -> Any | None:
        content = _content(reading)
        try:
            return content if content is UNDEFINED else self.to_usable(content, truth)
        except Unreadable:
            return None

    def near_misses(self, truth: Any, rng: Random) -> Iterator[Any]:
        return iter(()) if truth is UNDEFINED else self.slips(truth, rng)

    def _is_right(self, content: Any, truth: Any, digits: int) -> bool:
        if content is UNDEFINED or truth is UNDEFINED:
            return content is truth
        return self.agrees(content, truth, digits)

    def _verdict(self, content: Any, truth: Any, digits: int) -> Verdict:
        if content is UNDEFINED and truth is UNDEFINED:
            return Verdict(True, "No result exists, and it says so.")
        if content is UNDEFINED:
            return Verdict(False, "A result exists.", "A result does exist here.")
        if truth is UNDEFINED:
            return Verdict(False, "No result exists.", "Check that such a result can exist.")
        return self.compare(content, truth, digits)


def says_undefined(text: str) -> bool:
    if len(text) > 100 or not _MENTIONS_UNDEFINED.search(text := text.lower()):
        return False
    phrases = without_stop(" ".join(text.split())).removesuffix(")")
    return all(map(_is_undefined, re.split(r" ?(?:[,;]| \(| - )(?= ?[a-z]) ?", phrases)))


def is_numeric(truth: Any) -> bool:
    if isinstance(truth, tuple):
        return any(map(is_numeric, truth))
    return hasattr(truth, "atoms") and any(atom.is_Float for atom in truth.atoms())


def _is_undefined(phrase: str) -> bool:
    found = _VERDICT.search(phrase)
    return found is not None and not _HEDGES.search(phrase[: found.start()])


def _content(reading: Reading) -> Any:
    assert isinstance(reading, Read)
    return reading.content
