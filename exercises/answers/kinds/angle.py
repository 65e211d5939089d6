"""An angle, in the unit that was asked for or in one that it names."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from random import Random
from typing import Any, Self

from sympy import pi

from exercises.answers.kind import Verdict
from exercises.answers.kinds.entries import entrywise
from exercises.answers.kinds.scalars import entries_of
from exercises.answers.kinds.slips import TRIES, scalar_slip
from exercises.answers.kinds.typed import Read, Typed
from exercises.answers.notation import arithmetic
from exercises.answers.notation.evaluating import CONSTANTS
from exercises.answers.notation.grid import Entry
from exercises.answers.notation.showing import as_latex, as_text
from exercises.answers.notation.tree import Node
from exercises.answers.numbers import Target, as_if_typed, exactly, target, usable
from exercises.answers.prose.pieces import Dialect
from exercises.answers.unreadable import Unreadable
from exercises.errors import InputError
from solutions.values import Scalar, scalar

Turn = tuple[Entry, str]  # and the unit that it carries, if any

_INVERSES = ("acos", "asin", "atan")
_UNIT_IN_WORDS = re.compile(r"\(?\bin (degrees|radians)\)?$|\((deg(?:rees)?|rad(?:ians)?)\)$")
_AFTER_DEGREES = re.compile(r"(°|deg[a-z]*) ?(?:=|(\())([-\d ./*]*(?:π|pi)[\d ./*]*)(?(2)\))$")
_LONGEST = 300  # characters
_UNIT = re.compile(
    r"(?i)(?:(\^? ?\{?°\}?|\^\{?o\}?|(?<![a-z])deg(?:ree)?s?)|(?<![a-z])rad(?:ian)?s?)\.?$"
)


@dataclass(frozen=True)
class Angle(Typed[Turn]):
    unit: str = "radians"
    name = word = "angle"
    dialect = Dialect(frozenset({"rad", "rads", "radian", "radians", "degs"}))

    @classmethod
    def described(cls, detail: str) -> Self:
        if detail not in ("", "radians", "degrees"):
            raise InputError('an angle\'s kind is "angle", in radians, or "angle degrees".')
        return cls(detail or "radians")

    @property
    def spec(self) -> str:
        return "angle" if self.unit == "radians" else "angle degrees"

    @property
    def hint(self) -> str:
        examples = "pi/5, 0.628" if self.unit == "radians" else "36, 78.5"
        return f"An angle in {self.unit}, such as {examples} or arccos(1/5)."

    def prepared(self, text: str) -> str:
        """With the unit just after the angle. In `60° = pi/3`, the second is in radians."""
        text = _UNIT_IN_WORDS.sub(lambda found: found[1] or found[2], text)
        return _AFTER_DEGREES.sub(r"\1 = \3 rad", text) if len(text) < _LONGEST else text

    def is_rounding(self, last: Turn, before: Turn) -> bool:
        entry, unit = before
        converted = replace(entry, value=_converted(entry.value, unit, last[1]))
        return super().is_rounding(last, (converted, last[1]))

    def parse(self, text: str) -> Read[Turn]:
        unit = ""
        if carried := _UNIT.search(text[-12:]):
            text, unit = text[: -len(carried[0])].strip(), "degrees" if carried[1] else "radians"
        entry, *others = entries_of(text)
        if others:
            raise Unreadable("This is a list. Type one angle, such as pi/5 or 36°.")
        if (node := entry.node.bare).operation == "call" and node.text in _INVERSES:
            unit = "radians"  # whatever was asked, this names the angle itself
        unit = unit or self.unit
        shown = Node("degrees", node) if unit == "degrees" else node
        suffix, latex = ("", "") if unit == "degrees" else (" rad", r"\ \text{rad}")
        return Read((entry, unit), as_text(shown) + suffix, as_latex(shown) + latex, entry.decimal)

    def compare(self, content: Turn, truth: Any, digits: int) -> Verdict:
        entry, unit = content
        true = target(truth)
        converted = Target(_converted(true.value, self.unit, unit), true.numeric)
        verdict = entrywise([entry], [converted], digits)
        other = "degrees" if unit == "radians" else "radians"
        mistaken = Target(_converted(true.value, self.unit, other), true.numeric)
        if not verdict.right and entrywise([entry], [mistaken], digits).right:
            return Verdict(False, verdict.rule, f"This was read in {unit}. Is it in {other}?")
        return verdict

    def convert(self, value: Any) -> Scalar:
        return scalar(value)

    def to_value(self, content: Turn) -> Scalar:
        return self._in_own_unit(exactly(content[0]), content[1])

    def to_usable(self, content: Turn, truth: Any) -> Scalar:
        return self._in_own_unit(usable(content[0]), content[1])

    def to_content(self, value: Any) -> Turn:
        return as_if_typed(value), self.unit

    def slips(self, truth: Any, rng: Random) -> Iterator[Any]:
        half_turn = scalar(180) if self.unit == "degrees" else pi
        if (truth / half_turn).is_Rational:
            return (half_turn * share / 12 for share in rng.sample((2, 3, 4, 6, 8, 9, 10), 7))
        return (scalar_slip(truth, rng) for _ in range(TRIES))

    def write(self, truth: Any, *, decimals: bool = False) -> str:
        return super().write(self._unmistakable(truth), decimals=decimals)

    def latex(self, truth: Any, *, decimals: bool = False) -> str:
        return super().latex(self._unmistakable(truth), decimals=decimals)

    def _unmistakable(self, truth: Any) -> Any:
        """A bare arccos would be read as radians."""
        is_bare = type(truth).__name__ in _INVERSES
        return truth.evalf() if is_bare and self.unit == "degrees" else truth

    def _in_own_unit(self, value: Scalar, unit: str) -> Scalar:
        if unit == self.unit:
            return value
        return value * pi / 180 if unit == "degrees" else value * 180 / pi


def _converted(value: arithmetic.Value, unit: str, wanted: str) -> arithmetic.Value:
    if unit == wanted:
        return value
    degree = CONSTANTS["π"] / 180
    return arithmetic.lifted(value) * (degree if unit == "degrees" else 1 / degree)
