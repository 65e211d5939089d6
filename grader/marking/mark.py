"""What one answer earned, and why."""

from enum import StrEnum

from msgspec import Struct


class Status(StrEnum):
    BLANK = "blank"
    UNREADABLE = "unreadable"
    CORRECT = "correct"
    FOLLOWS = "follows"
    WRONG = "wrong"
    UNMARKED = "unmarked"  # the grader could not judge, or staff will; never the student's fault


class Mark(Struct, frozen=True):
    status: Status
    credit: float | None = 0.0  # the share of the part's points; None when unmarked
    feedback: str = ""  # plain text for the student, which may have several lines
    mistake: str | None = None  # the name of the wrong procedure
    advice: str = ""  # Markdown: the author's words on that mistake
    rule: str = ""  # what decided it, for the instructor
    read_as: str = ""
    read_as_latex: str = ""
    is_provisional: bool = False  # the machine may be to blame, so `grade` marks it again
    set_aside: str = ""  # the working and words that were not read as the answer
    is_for_staff: bool = False  # it is unmarked since its kind is one that staff mark
