"""What each action needs, and who may take it."""

from typing import NamedTuple

from exercises.students import Student
from grader.course import Staff
from grader.records import ActionKind


class Needs(NamedTuple):
    """The fields that one kind of action is stated with. Any kind may be given a reason."""

    required: tuple[str, ...]
    optional: tuple[str, ...] = ()  # left out, it is for the whole class or the whole sheet

    @property
    def fields(self) -> tuple[str, ...]:
        return *self.required, *self.optional


NEEDS = {
    ActionKind.EXTEND: Needs(("student", "until")),
    ActionKind.END_EXTENSION: Needs(("student",)),
    ActionKind.GRANT: Needs(("student",), ("problem",)),
    ActionKind.REOPEN: Needs(("reason",), ("student",)),
    ActionKind.OVERRIDE: Needs(("student", "score", "reason"), ("problem",)),
    ActionKind.EXCUSE: Needs(("student", "reason")),
    ActionKind.WITHDRAW: Needs(("student",)),
    ActionKind.DROP: Needs(("problem",)),
    ActionKind.CREDIT: Needs(("problem",)),
    ActionKind.RELEASE: Needs(("release",)),
    ActionKind.WITHHOLD: Needs(("release",)),
    ActionKind.UNDO: Needs(("undoes",)),
}


def may_act_on(staff: Staff, student: Student | None) -> bool:
    """Whether they may act on this student or, given None, on the whole class."""
    return staff.sees(student) if student else staff.is_instructor
