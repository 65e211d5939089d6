"""An answer as later parts see it: its value, and whether it came of work."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, Protocol

from exercises.answers.kind import Kind, Reading, Rules, Verdict
from exercises.answers.reading import Read
from exercises.caching import cached_property
from exercises.exercise import Exercise
from exercises.parts import Part
from grader.marking.follow_through import invention, slips
from grader.marking.follow_through.free_choices import exact_choice, is_free
from grader.marking.follow_through.rounding import tolerances

Values = Mapping[Part[Any], Any]


class Way(Protocol):
    """What an answer knows of a `Supposition`, which is itself made of earlier answers."""

    problem: Exercise
    part: Part[Any]
    values: Values
    used: list[Answer]

    @property
    def kind(self) -> Kind: ...

    @property
    def result(self) -> Any: ...

    @property
    def earns_the_mark(self) -> bool: ...

    def worked_on(self, problem: Exercise) -> Any: ...


@dataclass
class Answer:
    """A right answer. Nothing is worked out about it until a later part asks."""

    label: str
    way: Way  # on which it was judged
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
        return self.verdict.rounded or self.reading.has_decimals or bool(self.links)

    @cached_property
    def links(self) -> list[Any]:
        """The values in its working that it is a rounding of, as in `sqrt(45) = 6.7`."""
        links = self.reading.unrounded if isinstance(self.reading, Read) else ()
        return [self.kind.value(link, self.expected) for link in links]

    @property
    def tolerances(self) -> list[float]:
        return tolerances(self.typed, self.rules.digits, rounded=self.is_rounded)

    def values(self) -> list[Any]:
        """What a later part may go on from, besides the exact right answer."""
        if self.way.used:
            return _distinct(self.typed, self.exact)
        return _distinct(self.typed) if self.is_rounded and self.typed != self.exact else []


@dataclass
class FollowingAnswer(Answer):
    """An answer that is wrong only because of an earlier slip."""

    @property
    def is_own_choice(self) -> bool:
        return False


@dataclass
class WrongAnswer(FollowingAnswer):
    """An answer with a slip of its own, or an invented one."""

    starts: Sequence[Way]  # the earlier values that the student may have set out from
    mistaken: Any | None  # the result of its named mistake

    def values(self) -> list[Any]:
        return _distinct(self.typed, *self.links, self.mistaken)

    @cached_property
    def misreadings(self) -> list[tuple[Exercise, Any]]:
        """Each problem with one given misread that has this answer, and the answer unrounded."""
        return [
            (misread, result)
            for way in self._fair_starts()
            for misread, result in slips.with_a_given_misread(way.problem, way.worked_on)
            if self._is(result) or self._is_a_choice(result, misread, way)
        ]

    @cached_property
    def missed_term(self) -> Any | None:
        """Its exact value, if it is the answer with one term of a sum left out."""
        results = (
            result
            for way in self._fair_starts()
            for result in slips.with_a_term_missed(way.problem, way.worked_on)
        )
        return next(filter(self._is, results), None)

    @cached_property
    def is_near_miss(self) -> bool:
        """Whether it is right but for its digits, one entry or row, or a common factor."""
        return invention.is_plausible(self.typed, self.expected) and (
            self.verdict.coarse or any(self._is_near(way.result) for way in self._fair_starts())
        )

    @cached_property
    def is_impossible(self) -> bool:
        return not is_free(self.kind) and invention.is_impossible(
            self.typed, self.way.problem, self.part
        )

    def _is(self, result: Any) -> bool:
        with suppress(Exception):  # a kind owes nothing to the result of other givens
            return self.kind.matches(self.reading, result, self.rules)
        return False

    def _is_a_choice(self, result: Any, misread: Exercise, way: Way) -> bool:
        """Whether it is right for the misread problem, in another sign, order or basis."""
        if is_free(self.kind):
            with suppress(Exception):
                kind: Kind = self.part.kind_for(misread.supposing(way.values))
                return kind.judge(self.reading, result, Rules(self.rules.digits)).right
        return False

    def _fair_starts(self) -> list[Way]:
        """The starts that came of work themselves. A yes or no shows no work from any."""
        ways = [] if self.kind.guessable else self.starts
        return [way for way in ways if way.earns_the_mark]

    def _is_near(self, right: Any) -> bool:
        typed, allowed = self.typed, self.tolerances
        if len(allowed) < 2:
            return False
        return (
            slips.has_one_wrong_line(typed, right, allowed)
            or slips.is_one_entry_from_a_choice(self.kind, typed, right, allowed, self.rules)
            or (
                slips.is_multiple(typed, right, allowed)
                and not invention.scales_a_given(typed, self.way.problem, allowed)
            )
        )


def _distinct(*values: Any) -> list[Any]:
    return [value for value in dict.fromkeys(values) if value is not None]
