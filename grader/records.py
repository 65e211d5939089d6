"""What the record holds: students' responses and files, staff's actions, and what was seen.

All of them draw their `id` from one sequence, so ids say what came before what.
"""

from datetime import datetime
from enum import StrEnum
from typing import Literal

from msgspec import Struct

BY_TABLE = "the table "  # how `Action.by` starts where a table of marks gave the action


class Submission(Struct, frozen=True, kw_only=True):
    """An answers file, or code files sent together, exactly as handed in."""

    student: str
    sheet: str  # its code
    source: str  # the files' paths
    received: datetime
    kind: Literal["answers", "code"] = "answers"
    content: str = ""  # of the answers file
    files: dict[str, bytes] = {}  # the code, by file name
    blank: bool = False
    vouched: bool = True  # False if only the file's own `student:` line says whose it is
    sender: str = ""  # the course tool's account, or else the path
    tool: str = ""  # the course tool that it came through
    order: str = ""  # sorts that tool's attempts, where the tool tells their order
    sent: datetime | None = None  # by the course tool or --sent
    called_late: bool = False  # by a course tool that gives no time
    id: int = 0


class Response(Struct, frozen=True, kw_only=True):
    """What one student sent for one issued problem."""

    student: str
    sheet: str  # the code of the sheet that they had before them
    problem: str  # see `Enrolment.problem_ids`
    received: datetime
    answers: dict[str, str] = {}  # by part name, without the empty ones
    files: dict[str, bytes] = {}  # the code, by file name
    is_draft: bool = False  # saved in the browser, and not submitted
    blank: bool = False  # the whole page or file was, so it replaces nothing
    id: int = 0

    # Only of a response that was read from a submission. Otherwise the browser was its door.
    submission: Submission | None = None
    faults: dict[str, str] = {}  # by part name: why the file's answer cannot be read
    stubs: frozenset[str] = frozenset()  # the files that are still the starter
    notes: tuple[str, ...] = ()  # on the file as a whole

    @property
    def content(self) -> tuple[dict[str, str], dict[str, bytes]]:
        """The answers and the files, to compare with another response's."""
        return self.answers, self.files

    @property
    def is_attempt(self) -> bool:
        """Whether it used one of the student's tries."""
        return not (self.is_draft or self.submission)

    @property
    def source(self) -> str:
        """The door that it came through, in words."""
        if self.submission:
            return self.submission.source
        return "web (saved, not submitted)" if self.is_draft else "web"


class ActionKind(StrEnum):
    EXTEND = "extend"
    END_EXTENSION = "end-extension"
    GRANT = "grant"  # one more attempt
    REOPEN = "reopen"  # they may answer although they have seen marks or solutions
    RELEASE = "release"
    WITHHOLD = "withhold"
    DROP = "drop"
    CREDIT = "credit"
    OVERRIDE = "override"
    REVIEW = "review"  # of one typed answer: what was meant, or its score
    REQUEST = "request"  # for a review; the one action that a student takes
    EXCUSE = "excuse"
    WITHDRAW = "withdraw"
    UNDO = "undo"


class Release(StrEnum):
    """What a release or a withholding is of."""

    MARKS = "marks"
    SOLUTIONS = "solutions"
    SHARED = "shared"  # the problems that extensions hold back


class Action(Struct, frozen=True, kw_only=True):
    """Something that staff did. One that is stated in a file has no time, and the id 0."""

    kind: ActionKind
    student: str = ""  # or the whole class
    target: str = ""  # a `Release`, a part's label, a problem's number, or else the whole sheet
    until: datetime | None = None  # of an extension
    score: float | None = None  # of an override or a review, in points
    problem: str = ""  # the id of the reviewed problem
    typed: str = ""  # the reviewed answer; the review lapses if the student changes it
    retyped: str = ""
    undoes: int = 0
    by: str = ""
    reason: str = ""
    time: datetime | None = None
    id: int = 0


class EventKind(StrEnum):
    OPENED = "opened"
    STARTED = "started"  # the clock of a timed quiz
    SAW_MARKS = "saw-marks"
    SAW_SOLUTION = "saw-solution"


class Event(Struct, frozen=True, kw_only=True):
    """Something that a student did in the browser, other than answer."""

    kind: EventKind
    student: str
    time: datetime
    problem: str = ""  # its id, or else the whole sheet
    id: int = 0
