"""What all kinds share: finding the answer in the text, `undefined`, and `exact = true`."""

import re
from abc import abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from copy import copy
from dataclasses import replace
from random import Random
from typing import Any, ClassVar, Generic, Self

from exercises.answers import rounding
from exercises.answers.kind import Kind, Reading, Rules, Verdict
from exercises.answers.notation.cleaning import clean, without_stop
from exercises.answers.notation.grid import Entry
from exercises.answers.notation.programs import without_dressing
from exercises.answers.prose.accepting import two_answers
from exercises.answers.prose.pieces import Dialect
from exercises.answers.prose.restating import two_forms
from exercises.answers.prose.working import find_answer
from exercises.answers.reading import READ_UNDEFINED, Content
from exercises.answers.reading import Read as Read
from exercises.answers.unreadable import Unreadable
from exercises.errors import InputError
from solutions.values import UNDEFINED

# Most answers have no word, label or remark to look for.
_BARE = r"(?:[-+*/^.,;&(){}\[\]⟦⟧\d]++|(?<![\d)%%])\s++|\s++(?!\()|\\?sqrt|pi|\\frac|%s)++"
_BARE_VALUE = re.compile(_BARE % r"Matrix|acos|(?<=\*)I")
_BARE_EXPRESSION = re.compile(_BARE % r"[^\W\d](?![^\W\d])")


class Typed(Kind, Generic[Content]):
    """A subclass deals only in values that exist, and in the `Content` that it reads."""

    word: ClassVar[str]  # that names it in a quiz or an answers file
    dialect: ClassVar[Dialect] = Dialect()
    names: Sequence[str] = ()  # that the question gives to the entries, in order

    @classmethod
    def described(cls, detail: str) -> Self:
        """The kind whose `spec` has this after its first word."""
        if detail:
            raise InputError(f'the kind "{cls.word}" takes no "{detail}". Remove that.')
        return cls()

    @property
    def spec(self) -> str:
        return " ".join([self.word, *self.names])

    def with_names(self, names: Iterable[str]) -> Self:
        """This kind, for a question that calls the entries, or the rows, by these names."""
        named = copy(self)
        vars(named)["names"] = tuple(names)
        return named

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

    def prepared(self, text: str) -> str:
        """Cleaned text, with this kind's own uses of `=` or of words rewritten."""
        return text

    def parse_labelled(self, values: Sequence[str], stem: str) -> Read[Content]:
        """Values that each had a label, such as q1 and q2, whose `stem` is q."""
        return self.parse("\n".join(values))

    def is_typical(self, content: Content) -> bool:
        """Whether it is a value of this kind, and not, say, a number where a vector is asked."""
        return True

    def is_rounding(self, last: Content, before: Content) -> bool:
        """Whether `last` is `before`, or that rounded to the digits shown."""
        return rounding.is_rounding(_entries(last), _entries(before))

    def sized(self, content: Content, truth: Any) -> Content:
        """The content at the size of `truth`, if it was typed with none, as I is."""
        return content

    def read(self, text: str) -> Reading:
        text = clean(text)
        if text == "undefined":
            return READ_UNDEFINED
        if not text or (_BARE_EXPRESSION if self.dialect.letters else _BARE_VALUE).fullmatch(text):
            return self.parse(text)
        text = self.prepared(without_stop(text if self.dialect.letters else without_dressing(text)))
        return self._in_two_forms(text) or find_answer(text, self)

    def _in_two_forms(self, text: str) -> Read[Content] | None:
        """The reading of a value and then its other form, as in `5/6 (0.833)`, if that it is."""
        forms = two_forms(text, bare=not (self.dialect.listed or self.dialect.letters))
        if not forms:
            return None
        try:
            second, first = self.parse(forms[1]), find_answer(forms[0], self)
        except Unreadable:
            return None
        aside = text[len(forms[0]) :].strip()
        for last, before, rest in ((second, first, forms[0]), (first, second, aside)):
            if first.content is UNDEFINED or not self.is_rounding(last.content, before.content):
                continue
            # `2.5 or 3` is a choice, though one is a rounding of the other.
            is_choice = "or" in aside[:5] and (before.has_decimals or not last.has_decimals)
            if not is_choice or self.is_rounding(before.content, last.content):
                return replace(last, set_aside=rest).rounded_from([before, *before.unrounded])
        raise two_answers()

    def judge(self, reading: Reading, truth: Any, rules: Rules) -> Verdict:
        verdict = self._verdict(_content(reading), truth, rules.digits)
        if not verdict.right or (verdict.rounded and rules.exact):
            for link in _unrounded(reading):
                before = self._verdict(link, truth, rules.digits)
                if before.right and not (before.rounded and rules.exact):
                    rule = f"Its last value is a rounding of the one before. {before.rule}"
                    return replace(before, rule=rule, rounded=True)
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
            contents = (_content(reading), *_unrounded(reading))
            return any(self._is_right(each, result, rules.digits) for each in contents)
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
            if content is UNDEFINED:
                return content
            return self.to_usable(self.sized(content, truth), truth)
        except Unreadable:
            return None

    def near_misses(self, truth: Any, rng: Random) -> Iterator[Any]:
        return iter(()) if truth is UNDEFINED else self.slips(truth, rng)

    def _is_right(self, content: Any, truth: Any, digits: int) -> bool:
        if content is UNDEFINED or truth is UNDEFINED:
            return content is truth
        return self.agrees(self.sized(content, truth), truth, digits)

    def _verdict(self, content: Any, truth: Any, digits: int) -> Verdict:
        if content is UNDEFINED and truth is UNDEFINED:
            return Verdict(True, "No result exists, and it says so.")
        if content is UNDEFINED:
            return Verdict(False, "A result exists.", "A result does exist here.")
        if truth is UNDEFINED:
            return Verdict(False, "No result exists.", "Check that such a result can exist.")
        return self.compare(self.sized(content, truth), truth, digits)


def is_numeric(truth: Any) -> bool:
    if isinstance(truth, tuple):
        return any(map(is_numeric, truth))
    return hasattr(truth, "atoms") and any(atom.is_Float for atom in truth.atoms())


def _entries(content: Any) -> list[Entry]:
    """All the numbers that the content lists, in order."""
    if isinstance(content, list | tuple):
        return [entry for each in content for entry in _entries(each)]
    return [content] if isinstance(content, Entry) else []


def _unrounded(reading: Reading) -> list[Any]:
    assert isinstance(reading, Read)
    return [link.content for link in reading.unrounded]


def _content(reading: Reading) -> Any:
    assert isinstance(reading, Read)
    return reading.content
