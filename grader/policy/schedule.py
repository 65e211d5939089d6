"""When a quiz opens and closes, and when its marks and solutions are out."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from math import ceil

from exercises.caching import cached_property
from exercises.quiz.model import Quiz
from grader.records import Action, ActionKind, Release

_DAY = timedelta(days=1)


def in_force(actions: Iterable[Action]) -> list[Action]:
    """The actions that have not been undone, without the undoing ones."""
    actions = list(actions)
    undone = {each.undoes for each in actions if each.kind is ActionKind.UNDO}
    return [each for each in actions if each.kind is not ActionKind.UNDO and each.id not in undone]


@dataclass(frozen=True)
class Schedule:
    """The times of the class or, if `actions` has their extensions, of one student."""

    quiz: Quiz
    actions: Sequence[Action]  # in force, oldest first
    now: datetime
    in_doubt: bool = False  # a file that marks or times depend on cannot be read

    @property
    def has_opened(self) -> bool:
        return self.quiz.opens is None or self.now >= self.quiz.opens

    @property
    def is_past_closing(self) -> bool:
        """Whether the class's due time has passed, and any days for late work after it."""
        return self.quiz.due is not None and self.now > self._closing(self.quiz.due)

    @cached_property
    def is_over(self) -> bool:
        """Whether the class can no longer answer. A release ends it, or marks would guide them."""
        released = self.released(Release.MARKS) or self.released(Release.SOLUTIONS)
        return self.is_past_closing or released

    def released(self, what: Release) -> bool:
        """Whether staff have released this, and not taken it back."""
        return (last := self._last_word(what)) is not None and last.kind is ActionKind.RELEASE

    def is_withheld(self, what: Release) -> bool:
        """Whether staff hid this once it was out by itself. An earlier one only ends a release."""
        last, due = self._last_word(what), self.quiz.due
        if not (last and last.kind is ActionKind.WITHHOLD and last.time and due):
            return False
        return last.time > self._closing(due)

    def is_out(self, what: Release) -> bool:
        """Whether the class has its marks, or its solutions."""
        by_itself = getattr(self.quiz, what) != "on-release" and self.is_past_closing
        is_shown = self.released(what) or (by_itself and not self.is_withheld(what))
        return is_shown and not self.in_doubt

    @cached_property
    def extension(self) -> datetime | None:
        """The student's extended due time, or None if it was ended or is not after the class's."""
        return max((until for until, ended in self._extensions if not ended), default=None)

    @property
    def is_extended(self) -> bool:
        """Whether an extension is running."""
        return self.extension is not None and self.now <= self._closing(self.extension)

    @property
    def due(self) -> datetime | None:
        return self.extension or self.quiz.due

    @property
    def closes(self) -> datetime | None:
        """The last moment for the student's late work, which is the due time if none is taken."""
        return self.due and self._closing(self.due)

    @property
    def has_time(self) -> bool:
        return self.is_extended or not self.is_over

    def days_late(self, sent: datetime) -> int:
        """The days, or parts of one, after the due time. An ended extension held until its end."""
        if self.quiz.due is None:
            return 0
        own = (min(until, ended or until) for until, ended in self._extensions)
        return max(0, ceil((sent - max([self.quiz.due, *own])) / _DAY))

    def penalty(self, days_late: int) -> float:
        """The share of the earned points that lateness takes."""
        if not (late := self.quiz.late):
            return 0
        return 1 if days_late > late.days else min(1, days_late * late.per_day / 100)

    def _closing(self, due: datetime) -> datetime:
        return due + self.quiz.late.days * _DAY if self.quiz.late else due

    def _last_word(self, what: Release) -> Action | None:
        kinds = (ActionKind.RELEASE, ActionKind.WITHHOLD)
        return next(
            (a for a in reversed(self.actions) if a.kind in kinds and a.target == what), None
        )

    @cached_property
    def _extensions(self) -> list[tuple[datetime, datetime | None]]:
        """Each extension that adds time: until when, and when it was ended, if it was."""
        ends = [each for each in self.actions if each.kind is ActionKind.END_EXTENSION]
        return [
            (until, next((end.time for end in ends if end.until == until and end.id > a.id), None))
            for a in self.actions
            if a.kind is ActionKind.EXTEND
            and (until := a.until)
            and not (self.quiz.due and until <= self.quiz.due)
        ]
