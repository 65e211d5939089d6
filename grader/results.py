"""A marked class, as `results.json` holds it."""

from typing import Any, NamedTuple

from msgspec import Struct

from exercises.caching import cached_property
from exercises.quiz.key import number_of
from grader.marking.mark import Status


class PartResult(Struct, kw_only=True):
    label: str
    exercise: str  # "" if written out
    part: str
    answer: str  # as typed; empty for code
    read_as: str
    status: Status
    score: float | None  # None when unmarked
    points: float
    mistake: str | None
    feedback: str
    rule: str
    adjustment: str = ""  # the instructor's reason, where they changed the score

    @property
    def number(self) -> int:
        """Of its problem."""
        return number_of(self.label)


class Fingerprint(NamedTuple):
    true: str
    typed: str  # of a wrong answer, where it is a value


class StudentResult(Struct, kw_only=True, dict=True):
    id: str
    name: str
    sheet: str
    submitted: bool
    score: float | None  # None with no submission, or with an unmarked part
    points: float
    parts: list[PartResult]  # empty with no submission
    dropped: bool = False
    notes: list[str] = []

    @property
    def who(self) -> str:
        return f"{self.name} ({self.id})" if self.name else self.id

    @cached_property
    def fingerprints(self) -> dict[str, Fingerprint]:
        """By label. They give true values away, so they are no field, and reach no file."""
        return {}

    def __reduce__(self) -> tuple[Any, ...]:
        """They do come back from a worker."""
        return *super().__reduce__(), vars(self)


class Skipped(Struct):
    file: str
    reason: str


class Results(Struct, kw_only=True):
    format: int = 1
    quiz: str
    students: list[StudentResult]
    skipped: list[Skipped] = []

    @property
    def in_class(self) -> list[StudentResult]:
        """Everyone but those who dropped and sent nothing."""
        return [each for each in self.students if each.submitted or not each.dropped]
