"""What every kind of answer can do: read typed text, judge it, and write a true value."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass
from random import Random
from typing import Any, ClassVar, Protocol

from exercises.answers.unreadable import Unreadable
from exercises.printing import latex, plain


@dataclass(frozen=True, slots=True)
class Rules:
    """The settings of the rule for numbers."""

    digits: int = 3
    exact: bool = False


class Reading(Protocol):
    """A typed answer as it was understood, before anything is known of the true value."""

    @property
    def text(self) -> str: ...

    @property
    def latex(self) -> str: ...

    @property
    def has_decimals(self) -> bool: ...

    @property
    def set_aside(self) -> str:
        """The working and words that were not read as the answer, as plain text, or ""."""


@dataclass(frozen=True, slots=True)
class Verdict:
    """How a reading compares with one true value."""

    right: bool
    rule: str = ""  # the rule that decided, as a sentence, for appeals
    feedback: str = ""  # plain text: what is off, never the true value
    credit: float = 0.0  # of a wrong answer: the share of entries that are right
    wrong_entries: int | None = None  # of a vector or a matrix that has the right shape
    rounded: bool = False  # right, but not equal
    coarse: bool = False  # wrong only for want of digits
    one_slip: bool = False  # wrong, but its own working shows that one slip is the cause


class Kind(ABC):
    """A kind of answer. Each takes `undefined`, both typed and as the true value."""

    name: ClassVar[str]
    guessable: ClassVar[bool] = False  # so few answers exist that a wrong method may hit one
    is_for_staff: ClassVar[bool] = False  # it has no true value, and a person marks it

    @property
    def spec(self) -> str:
        """What an answers file calls it, so that `check` can read it the same way."""
        return self.name

    @property
    @abstractmethod
    def hint(self) -> str:
        """Plain text on how to type it, the same whatever the true value is."""

    @abstractmethod
    def read(self, text: str) -> Reading:
        """Understand a student's text, or raise `Unreadable`."""

    @abstractmethod
    def judge(self, reading: Reading, truth: Any, rules: Rules) -> Verdict:
        """Compare with a true value. Under `rules.exact`, a close decimal raises `Unreadable`."""

    @abstractmethod
    def coerce(self, value: Any) -> Any:
        """What an exercise returned (lists, numpy, sympy) as this kind's own type of value."""

    @abstractmethod
    def truth(self, text: str) -> Any:
        """An instructor's text as a true value, or raise `Unreadable`."""

    @abstractmethod
    def value(self, reading: Reading, truth: Any) -> Any | None:
        """The reading as a value that later parts can use in place of `truth`, if it can be one."""

    @abstractmethod
    def near_misses(self, truth: Any, rng: Random) -> Iterator[Any]:
        """A bounded run of slips that look like the value, to fill up a multiple choice."""

    def write(self, truth: Any, *, decimals: bool = False) -> str:
        """Text that earns full marks."""
        return plain(truth, decimals=decimals)

    def latex(self, truth: Any, *, decimals: bool = False) -> str:
        return latex(truth, decimals=decimals)

    def matches(self, reading: Reading, result: Any, rules: Rules) -> bool:
        """Is this the result of a wrong procedure? It may be one that could never be true."""
        return self.judge(reading, result, Rules(rules.digits)).right

    def accepts(self, value: Any, truth: Any, rules: Rules) -> bool:
        """Would a student who arrived at `value`, and perhaps rounded it, be marked right?"""
        try:
            return self.judge(self.read(self.write(value)), truth, Rules(rules.digits)).right
        except Unreadable:
            return False
