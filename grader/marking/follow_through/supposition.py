"""One way to go on from a student's earlier answers, and whether it earns the mark."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any

from exercises.answers.kind import Kind, Reading, Rules, Verdict
from exercises.caching import cached_property
from exercises.exercise import Exercise
from exercises.mistakes import carry
from exercises.parts import Part
from grader.marking.follow_through import invention
from grader.marking.follow_through.answers import Answer, FollowingAnswer, Values, WrongAnswer
from grader.marking.follow_through.rounding import last_figure, number, numbers
from solutions.entries import entries_of, with_entries
from solutions.values import scalar

_NEAR = 0.1  # of the largest entry; no rounding moves a result further


@dataclass
class Supposition:
    """One part of a problem, with some of the student's answers in place of the true ones."""

    problem: Exercise  # as issued, or as the student misread it
    part: Part[Any]
    values: Values
    used: list[Answer] = field(default_factory=list)  # those that the values come from

    @cached_property
    def supposed(self) -> Exercise:
        return self.problem.supposing(self.values) if self.values else self.problem

    @property
    def kind(self) -> Kind:
        if self.part.beside and self.part.follows[-1] in self.values:
            return self.part.beside(self.supposed)
        return self.part.kind_for(self.supposed)

    @property
    def result(self) -> Any:
        return getattr(self.supposed, self.part.attribute)

    @property
    def slips(self) -> list[Answer]:
        return [answer for answer in self.used if isinstance(answer, FollowingAnswer)]

    def worked_on(self, problem: Exercise) -> Any:
        """The result on other givens, from the same earlier values."""
        return getattr(problem.supposing(self.values), self.part.attribute)

    def is_near(self, typed: Any) -> bool:
        """Whether a typed value is so close to the result that rounding may be the cause."""
        aims, results = numbers(typed), numbers(self.result)
        return 0 < len(aims) == len(results) and all(
            abs(aim - result) <= _NEAR * max(map(abs, results))
            for aim, result in zip(aims, results, strict=True)
        )

    def judge(self, reading: Reading, rules: Rules) -> Verdict:
        """Compare with the result, allowing for rounding in values whose exact form is unknown."""
        kind = self.kind
        verdict = kind.judge(reading, self.result, rules)
        inexact = [answer.part for answer in self.used if self._is_inexact(answer)]
        if verdict.right or kind.guessable or not inexact:
            return verdict
        if not self.is_near(typed := kind.value(reading, self.result)):
            return verdict
        lenient = kind.judge(reading, self._moved_towards(typed, inexact, rules.digits), rules)
        return lenient if lenient.right else verdict

    def _is_inexact(self, answer: Answer) -> bool:
        """Whether decimals stand in for that answer: a slip, or a basis of the student's own."""
        return (
            answer.is_rounded
            and self.values[answer.part] is answer.typed
            and (isinstance(answer, FollowingAnswer) or answer.exact is answer.typed)
        )

    def _moved_towards(self, typed: Any, inexact: list[Part[Any]], digits: int) -> Any:
        """The result, moved as far towards `typed` as the rounding of those parts allows."""
        results = numbers(self.result)
        leeway = [0.0] * len(results)
        for values in _nudged(self.values, inexact, digits):
            if self.is_near(moved := carry(self.problem, values, self.part)):  # a sign may jump
                for place, entry in enumerate(numbers(moved)):
                    leeway[place] += abs(entry - results[place])
        nearest = (
            result + (aim - result) * min(1, allowed / abs(aim - result)) if aim != result else aim
            for result, aim, allowed in zip(results, numbers(typed), leeway, strict=True)
        )
        return with_entries(self.result, (scalar(n if n.imag else n.real) for n in nearest))

    @cached_property
    def earns_the_mark(self) -> bool:
        """Whether an answer that is right on this supposition shows work on the problem."""
        if not self.slips:
            return True
        wrong = [answer for answer in self.slips if isinstance(answer, WrongAnswer)]
        return (
            not self._is_trivial(wrong)
            and all(self._leaves_work(answer) or self._came_of_work(answer) for answer in wrong)
            and not any(answer.is_impossible for answer in wrong)
        )

    def _is_trivial(self, wrong: list[WrongAnswer]) -> bool:
        """Whether the givens were copied, or a 0 in a wrong answer left nothing to work out."""
        earlier = [self.values[answer.part] for answer in wrong]
        return (
            any(invention.copies_a_given(value, self.problem) for value in (*earlier, self.result))
            or invention.is_saturated(self.result)
            or any(invention.leaves_nothing_to_do(value, self.result) for value in earlier)
        )

    def _leaves_work(self, answer: WrongAnswer) -> bool:
        """Whether real work on the givens remains, even if that answer was invented."""
        return (
            self.part.uses_givens
            and not self.kind.guessable
            and not invention.is_stock(self.result)
            and self.result not in self.problem.given_values().values()
            and not invention.spares_work(self.values[answer.part])
            and invention.is_plausible(self.values[answer.part], answer.expected)
        )

    def _came_of_work(self, answer: WrongAnswer) -> bool:
        """Whether one slip explains that answer."""
        if answer.verdict.one_slip:
            return True
        value = self.values[answer.part]
        # Anyone could write a stock value. But a yes or no often turns on whether a number is 0.
        if invention.is_stock(value) and (isinstance(value, tuple) or not self.kind.guessable):
            return False
        named = answer.mistaken is not None and not answer.kind.guessable
        copied = value in (each for part, each in self.values.items() if part is not answer.part)
        if not copied and (named or answer.is_near_miss):
            return True
        return bool(answer.misreadings) or answer.missed_term is not None


def _nudged(values: Values, parts: list[Part[Any]], digits: int) -> Iterator[Values]:
    """The values, with each entry of these parts in turn moved by as much as rounding allows."""
    for part in parts:
        entries = entries_of(values[part])
        for place, entry in enumerate(entries):
            if not getattr(entry, "is_Integer", True):
                step = scalar(Fraction(str(last_figure(number(entry), digits))))
                changed = [*entries[:place], entry + step, *entries[place + 1 :]]
                yield {**values, part: with_entries(values[part], changed)}
