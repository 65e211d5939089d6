"""Who may answer, and who may see marks and solutions, at one moment."""

from collections.abc import Mapping, Set
from dataclasses import dataclass
from datetime import datetime

from exercises.caching import cached_property
from exercises.quiz.key import Enrolment, Issued
from exercises.quiz.model import Quiz
from grader.web.events import Event

RELEASES = (Event.MARKS, Event.SOLUTIONS, Event.SHARED, Event.ENDED)


@dataclass(frozen=True)
class Access:
    quiz: Quiz
    enrolments: Mapping[str, Enrolment]
    extensions: Mapping[str, datetime]  # by student
    releases: Set[tuple[str, str]]
    now: datetime
    in_doubt: bool = False  # a file that marks or times depend on cannot be read

    @property
    def attempts(self) -> int | None:
        """Nobody submits again after seeing the solutions."""
        return self.quiz.attempts or (1 if self.quiz.solutions == "on-submit" else None)

    @property
    def is_past_due(self) -> bool:
        return self.quiz.due is not None and self.now > self.quiz.due

    @property
    def is_over(self) -> bool:
        """For all who have no extension. A release ends it, or marks would guide new answers."""
        return self.is_past_due or self.released(Event.MARKS) or self.released(Event.SOLUTIONS)

    def released(self, event: Event, subject: str = "") -> bool:
        return (event, subject) in self.releases

    def extension(self, student: str) -> datetime | None:
        """Theirs, unless it gives no more time than everyone has or the instructor ended it."""
        until = self.extensions.get(student)
        if not until or self.released(Event.ENDED, ended(student, until)):
            return None
        return None if self.quiz.due and until <= self.quiz.due else until

    def is_extended(self, student: str) -> bool:
        until = self.extension(student)
        return until is not None and self.now <= until

    def due(self, student: str) -> datetime | None:
        return self.extension(student) or self.quiz.due

    def has_time(self, student: str) -> bool:
        return self.is_extended(student) or not self.is_over

    def may_answer(self, student: str, used: int) -> bool:
        return self.has_time(student) and (self.attempts is None or used < self.attempts)

    def is_out(self, what: Event) -> bool:
        """Whether the class has its marks, or its solutions."""
        timed = getattr(self.quiz, what) != "on-release" and self.is_past_due
        return not self.in_doubt and (timed or self.released(what))

    def shows(self, what: Event, student: str, used: int, issued: Issued) -> bool:
        """Whether this student sees this problem's marks, or its solution."""
        if getattr(self.quiz, what) == "on-submit" and used and not self.in_doubt:
            return what is Event.MARKS or not self.may_answer(student, used)
        return self.is_out(what) and not self.has_time(student) and not self.holds(issued)

    def holds(self, issued: Issued) -> bool:
        """Whether somebody with an extension is still working on the same problem."""
        return not self.released(Event.SHARED) and _identity(issued) in self._in_use

    @cached_property
    def extended(self) -> list[Enrolment]:
        found = (self.enrolments.get(id) for id in self.extensions if self.is_extended(id))
        return [each for each in found if each and not each.dropped]

    @cached_property
    def _in_use(self) -> set[object]:
        return {_identity(issued) for each in self.extended for issued in each.sheet.problems}


def ended(student: str, until: datetime) -> str:
    """The subject of ending an extension. With its time, so that a new one can be given."""
    return f"{student} {until.timestamp():.0f}"


def _identity(issued: Issued) -> object:
    """A drawn problem is shared too, where a small exercise gave it to two students."""
    return (issued.exercise, bytes(issued.given)) if issued.exercise else issued.spec
