"""The decorators that turn an exercise's methods into parts and named mistakes."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, Generic, Self, TypeVar, overload

from exercises.answers.kind import Kind
from exercises.caching import cached_property

T = TypeVar("T")


@dataclass(frozen=True, eq=False)
class Mistake:
    """A wrong procedure. It returns its result, yields several, or gives None if it has none."""

    name: str
    advice: str  # Markdown, for the student who made it
    part: str  # the attribute of the part that it answers
    procedure: Callable[[Any], Any]


@dataclass(frozen=True, eq=False)
class Part(Generic[T]):
    """One thing that is asked. On a problem, the attribute is its true value, computed once."""

    name: str
    attribute: str
    reference: Callable[[Any], T]
    kind: Kind | Callable[[Any], Kind]
    follows: tuple[Part[Any], ...] = ()
    uses_givens: bool = False
    when: Callable[[Any], bool] | None = None
    accept: Callable[[Any, Any], object] | None = None
    beside: Callable[[Any], Kind] | None = None
    points: float = 1

    @overload
    def __get__(self, problem: None, owner: type) -> Self: ...
    @overload
    def __get__(self, problem: object, owner: type) -> T: ...
    def __get__(self, problem: object, owner: type) -> Any:
        if problem is None:
            return self
        value = self.kind_for(problem).coerce(self.reference(problem))
        vars(problem)[self.attribute] = value
        return value

    @cached_property
    def ancestors(self) -> tuple[Part[Any], ...]:
        """The parts that it follows, directly or through others, earliest first."""
        found = (each for earlier in self.follows for each in (*earlier.ancestors, earlier))
        return tuple(dict.fromkeys(found))

    def kind_for(self, problem: object) -> Kind:
        kind = self.kind if isinstance(self.kind, Kind) else self.kind(problem)
        if not self.accept:
            return kind
        from exercises.answers.accepting import accepting  # a student's install cannot mark

        return accepting(kind, partial(self.accept, problem))

    def mistake(self, advice: str, *, name: str = "") -> Callable[[Callable[[Any], Any]], Mistake]:
        """Name a wrong way to answer this part. The name is the method's, with hyphens."""

        def declare(procedure: Callable[[Any], Any]) -> Mistake:
            called = name or procedure.__name__.replace("_", "-")
            return Mistake(called, advice, self.attribute, procedure)

        return declare


def part(
    kind: Kind | Callable[[Any], Kind],
    *,
    name: str = "",
    follows: Sequence[Part[Any]] = (),
    uses_givens: bool = False,
    when: Callable[[Any], bool] | None = None,
    accept: Callable[[Any, Any], object] | None = None,
    beside: Callable[[Any], Kind] | None = None,
    points: float = 1,
) -> Callable[[Callable[[Any], T]], Part[T]]:
    """Ask for this method's result.

    kind: how it is read and judged, or a function from the problem to that.
    name: what quizzes and the template's block call it, where a given has taken that word.
    follows: the earlier parts that it is computed from, for follow-through marks.
        Where one of them has several right answers, it is computed from the student's own.
    uses_givens: it takes real work on the givens too, so it follows from any plausible earlier
        answer. Otherwise it follows only from an answer that one slip explains.
    when: whether to ask it. Decide by the options alone, or the sheet gives an answer away.
    accept: a condition on the problem and an answer. Any answer that meets it is right, and the
        method's result is one example.
    beside: for a factor that must match the last part in `follows`, a function from the problem
        to the kind that judges it beside the student's answer there. `kind` then judges it where
        they have no right answer there, and takes whatever matches some right answer.
    points: its worth, where a quiz sets none and asks the whole of this exercise, in writing.
    """

    def declare(reference: Callable[[Any], T]) -> Part[T]:
        attribute = reference.__name__
        return Part(
            name or attribute,
            attribute,
            reference,
            kind,
            tuple(follows),
            uses_givens,
            when,
            accept,
            beside,
            points,
        )

    return declare


class shown(cached_property[T]):
    """A value made from the givens that the question may show, such as the number of points."""
