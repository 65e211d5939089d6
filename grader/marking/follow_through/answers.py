"""An answer as later parts see it: its value, and whether it came of work."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from exercises.answers.kind import Kind, Reading, Rules, Verdict
from exercises.caching import cached_property
from exercises.exercise import Exercise
from exercises.parts import Part
from grader.marking.follow_through import invention, slips
from grader.marking.follow_through.free_choices import exact_choice, is_free
from grader.marking.follow_through.rounding import tolerances
from solutions.entries import entries_of

if TYPE_CHECKING:
    from grader.marking.follow_through.supposition import Supposition

Values = Mapping[Part[Any], Any]


@dataclass
class Answer:
    """A right answer. Nothing is worked out about it until a later part asks."""

    label: str
    way: Supposition  # on which it was judged
    rules: Rules
    reading: Reading
    verdict: Verdict

    @property
    def part(self) -> Part[Any]:
        return self.way.part

    @property
    def kind(self) -> Kind:
        return self.way.kind

    @property
    def expected(self) -> Any:
        return self.way.result

    @cached_property
    def typed(self) -> Any | None:
        """Its value as typed, or None if that is of no use to later parts."""
        return self.kind.value(self.reading, self.expected)

    @cached_property
    def exact(self) -> Any:
        """The expected value, in the student's own sign, order or basis.

        A basis of their own that they rounded has no known exact form, and stays as typed.
        """
        if not is_free(self.kind) or self.typed in (None, self.expected):
            return self.expected
        exact = exact_choice(self.kind, self.typed, self.expected, self.tolerances, self.rules)
        return self.typed if exact is None else exact

    @property
    def is_own_choice(self) -> bool:
        """Whether it is a right answer, but not the one that the reference chose."""
        return bool(self.exact is not self.expected and self.exact != self.expected)

    @property
    def is_rounded(self) -> bool:
        return self.verdict.rounded or self.reading.has_decimals

    @property
    def tolerances(self) -> list[float]:
        return tolerances(self.typed, self.rules.digits, rounded=self.is_rounded)

    def values(self) -> list[Any]:
        """What a later part may go on from, besides the exact right answer."""
        if self.way.used:
            return _distinct(self.typed, self.exact)
        return _distinct(self.typed) if self.verdict.rounded else []


@dataclass
class FollowingAnswer(Answer):
    """An answer that is wrong only because of an earlier slip."""

    @property
    def is_own_choice(self) -> bool:
        return False


@dataclass
class WrongAnswer(FollowingAnswer):
    """An answer with a slip of its own, or an invented one."""

    other_ways: Sequence[Supposition]  # in which the student may have set out
    mistaken: Any | None  # the result of its named mistake

    def values(self) -> list[Any]:
        return _distinct(self.typed, self.mistaken)

    @cached_property
    def reworkings(self) -> list[tuple[Exercise | None, Any]]:
        """The misread givens and missed terms that lead to it, as `slips.reworked` gives them."""
        found = [] if self.kind.guessable else self._reworked()
        return [each for each in found if self.kind.matches(self.reading, each[1], self.rules)]

    @cached_property
    def is_near_miss(self) -> bool:
        """Whether it is right but for its digits, a sign, one entry or row, or a common factor."""
        return invention.is_plausible(self.typed, self.expected) and (
            self.verdict.coarse or any(self._is_near(way.result) for way in self._starts())
        )

    @cached_property
    def is_impossible(self) -> bool:
        return not is_free(self.kind) and invention.is_impossible(
            self.typed, self.way.problem, self.part
        )

    def _starts(self) -> list[Supposition]:
        return [self.way, *(way for way in self.other_ways if way.earns_the_mark)]

    def _reworked(self) -> Iterator[tuple[Exercise | None, Any]]:
        for way in self._starts():

            def work(problem: Exercise, values: Values = way.values) -> Any:
                return getattr(problem.supposing(values), self.part.attribute)

            yield from slips.reworked(self.way.problem, work)

    def _is_near(self, right: Any) -> bool:
        typed, allowed = self.typed, self.tolerances
        if self.kind.guessable or typed is None:
            return False
        if len(entries_of(right)) == 1:
            return self.kind.matches(self.reading, -right, self.rules)
        return (
            slips.has_one_wrong_line(typed, right, allowed)
            or slips.is_one_entry_from_a_choice(self.kind, typed, right, allowed, self.rules)
            or (slips.is_multiple(typed, right, allowed) and not self._scales_a_given())
        )

    def _scales_a_given(self) -> bool:
        """Whether it is a multiple of a given, which takes no work to write."""
        givens = self.way.problem.given_values().values()
        return any(slips.is_multiple(self.typed, given, self.tolerances) for given in givens)


def _distinct(*values: Any) -> list[Any]:
    return [value for value in dict.fromkeys(values) if value is not None]
