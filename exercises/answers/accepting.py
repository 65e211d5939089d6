"""Parts that take any answer which meets a condition, such as "a vector orthogonal to a".

The condition is written for exact numbers. It is only ever given an answer of the right shape,
whose decimals are `Uncertain`, so that its `==` holds within their rounding.
"""

import re
from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import cache
from typing import Any

from exercises.answers import kinds
from exercises.answers.kind import Kind, Reading, Rules, Verdict
from exercises.answers.kinds.entries import more_digits
from exercises.answers.notation import arithmetic
from exercises.answers.notation.grid import Entry
from exercises.answers.numbers import NOISE, Target, fit, unit, usable
from exercises.answers.uncertain import Source, Uncertain
from exercises.givens import Unfit
from solutions.entries import entries_of, with_entries
from solutions.values import Scalar, scalar, tidy

Condition = Callable[[Any], object]  # of the answer; it may say what is off with `require`

_UNMET = "This does not have the property that is asked for."
_WHOLE = re.compile(r"\d+\.0?")  # as programs print an exact 2
_FOR_EXAMPLE = re.compile(r"(?i)^(?:e\.g\.|for (?:example|instance)|take)[,:]? *")
_WIDEST = Fraction(1, 10)  # every decimal shows its tenths
_MOST_ROOTS = 4  # exact algebra on more could take seconds
_SIMPLE = 20  # the largest denominator that a decimal is taken to stand for


def accepting(kind: Kind, condition: Condition) -> Kind:
    """A kind that reads as `kind` does, and takes any answer that meets the condition.

    The true value is then one example, and gives the shape.
    """
    if not isinstance(kind, kinds.Number | kinds.Vector | kinds.Matrix):
        raise TypeError(f"accept needs a number, a vector or a matrix, not the kind {kind.name}")
    made: Kind = object.__new__(_accepting_class(type(kind)))
    vars(made).update(vars(kind), _plain=kind, _condition=condition)
    return made


@cache
def _accepting_class(base: Any) -> Any:
    return type(base.__name__, (_Accepting, base), {})


class _Accepting:
    """What `accepting` changes in a kind."""

    _plain: kinds.Typed[Any]
    _condition: Condition

    def prepared(self, text: str) -> str:
        return self._plain.prepared(_FOR_EXAMPLE.sub("", text))

    def compare(self, content: Any, truth: Any, digits: int) -> Verdict:
        if self._plain.to_usable(content, truth) is None:
            return self._plain.compare(content, truth, digits)  # which names the right shape
        entries = [e for row in content for e in (row if isinstance(row, list) else [row])]
        if any(e.value.imag for e in entries) and all(e.is_real for e in entries_of(truth)):
            return Verdict(False, "It is not real.", "Give real numbers.")
        if not (fault := self._fault(entries, truth, digits)):
            rounded = any(entry.decimal for entry in entries) and bool(
                self._fault_of(_as_typed(entries), truth)
            )
            how = f", to {digits} significant figures" * rounded
            return Verdict(True, f"It meets the condition{how}.", rounded=rounded)
        coarse = digits > 1 and any(_radii(entries, digits))
        coarse = coarse and not self._fault(entries, truth, digits - 1)
        feedback = more_digits(digits) if coarse else fault
        return Verdict(False, "It does not meet the condition.", feedback, coarse=coarse)

    def agrees(self, content: Any, truth: Any, digits: int) -> bool:
        return self.compare(content, truth, digits).right

    def matches(self, reading: Reading, result: Any, rules: Rules) -> bool:
        return self._plain.matches(reading, result, rules)

    def _fault(self, entries: list[Entry], truth: Any, digits: int) -> str:
        """What is off with the entries, or "" if the condition holds on some reading of them."""
        faults = []
        for numbers in _readings(entries, digits):
            if (fault := self._fault_of(numbers, truth)) == "":
                return ""
            faults.append(fault)
        if faults[0] is None and self._fault_of(_as_typed(entries), truth) == "":
            return ""  # the condition cannot work on uncertain numbers, and holds as typed
        return next(filter(None, faults), _UNMET)

    def _fault_of(self, numbers: list[Scalar], truth: Any) -> str | None:
        """What is off with these numbers, "" if nothing is, or None if the condition fails."""
        try:
            return "" if self._condition(with_entries(truth, numbers)) else _UNMET
        except Unfit as error:
            return str(error)
        except Exception:  # a condition owes nothing to a zero vector, say
            self._condition(truth)  # but if it fails on the example too, that is the author's error
            return None


def _readings(entries: list[Entry], digits: int) -> Iterator[list[Scalar]]:
    """The entries as uncertain numbers, then as the simple exact ones that they round from."""
    radii = _radii(entries, digits)
    pairs = list(zip(entries, radii, strict=True))
    if any(radius or not arithmetic.is_rational(entry.value) for entry, radius in pairs):
        yield [_uncertain(entry, radius, digits) for entry, radius in pairs]
    typed = zip(pairs, _as_typed(entries), strict=True)
    exact = [_fraction(entry, digits) if radius else value for (entry, radius), value in typed]
    if None not in exact:
        yield exact


def _as_typed(entries: list[Entry]) -> list[Scalar]:
    """The entries with no allowance for rounding. A few roots stay as symbols."""
    many = sum(not arithmetic.is_rational(entry.value) for entry in entries) > _MOST_ROOTS
    return [_precise(entry) if many else tidy(_exact(entry)) for entry in entries]


def _exact(entry: Entry) -> Scalar:
    return scalar(entry.value) if arithmetic.is_rational(entry.value) else usable(entry)


def _precise(entry: Entry) -> Scalar:
    """The entry as a fraction or, if it is real and irrational, as many of its figures."""
    exact = _exact(entry)
    return Uncertain.of(exact) if exact.is_real and not exact.is_Rational else exact


def _radii(entries: list[Entry], digits: int) -> list[Fraction]:
    """How far each entry may be from the number that it stands for."""
    sizes = [abs(Fraction(repr(float(entry.value.real)))) for entry in entries]
    decimals = [
        size
        for entry, size in zip(entries, sizes, strict=True)
        if entry.decimal and not _WHOLE.fullmatch(entry.node.unsigned.text)
    ]
    # Halves and quarters throughout are no accident of rounding.
    if len(decimals) > 1 and all((4 * size).denominator == 1 for size in decimals):
        decimals = []
    noise = NOISE * min(Fraction(1), max(sizes))
    return [
        max(noise, size and min(_WIDEST, unit(size, digits)))
        if entry.decimal and size in decimals and not entry.value.imag
        else Fraction()
        for entry, size in zip(entries, sizes, strict=True)
    ]


def _uncertain(entry: Entry, radius: Fraction, digits: int) -> Scalar:
    if not radius:
        return _precise(entry)
    typed = arithmetic.parts(entry.value)[0]

    def allows(shift: Fraction) -> bool:
        return abs(shift) < radius and fit(entry, Target(typed + shift), digits).is_right

    return Uncertain(typed, {Source(radius, allows): Fraction(1)})


def _fraction(entry: Entry, digits: int) -> Scalar | None:
    """The simple fraction that a decimal is right for, if there is one."""
    near = arithmetic.parts(entry.value)[0].limit_denominator(_SIMPLE)
    return scalar(near) if fit(entry, Target(near), digits).is_right else None
