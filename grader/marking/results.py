"""A marked class: each part's mark, with what it is worth."""

from typing import Any, Literal, NamedTuple

from msgspec import Struct

from exercises.quiz.key import number_of
from grader.marking.mark import Mark


class Fingerprint(NamedTuple):
    """A part's values as short texts, by which possible copying is looked up."""

    true: str
    typed: str  # of a wrong answer, where it is a value


class PartResult(Struct, kw_only=True, array_like=True, gc=False):
    label: str
    exercise: str  # "" if written out
    part: str
    answer: str  # as typed; empty for code
    mark: Mark
    score: float | None  # after any penalty or adjustment; None when unmarked
    points: float
    adjustment: str = ""  # why the score is not simply the mark's, for the student
    days_late: int = 0

    @property
    def number(self) -> int:
        """The number of its problem."""
        return number_of(self.label)

    @property
    def explanation(self) -> str:
        """The author's advice and the marker's feedback, as one text."""
        return " ".join(filter(None, [self.mark.advice, self.mark.feedback]))


class Waiting(Struct, frozen=True, gc=False):
    """An answer that waits for staff's review."""

    label: str
    why: Literal["request", "text", "unreadable"]
    likeness: str  # the same for answers that one decision can serve; similar ones sort together
    is_draft: bool


class Total(Struct, kw_only=True):
    """One student's result without its parts, which is all that a list of the class needs."""

    id: str
    name: str
    sheet: str
    submitted: bool  # there is work, or a mark of their own
    score: float | None  # None with no submission, or with an unmarked part
    points: float
    dropped: bool = False  # no longer on the roster
    excused: bool = False
    days_late: int = 0  # of the latest response that counts
    is_draft: bool = False  # something that counts was saved, but not submitted
    warnings: list[str] = []  # for staff
    waiting: list[Waiting] = []

    @property
    def who(self) -> str:
        return f"{self.name} ({self.id})" if self.name else self.id

    @property
    def percent(self) -> float | None:
        return None if self.score is None or not self.points else 100 * self.score / self.points


class StudentResult(Total, kw_only=True):
    parts: list[PartResult]  # empty with no submission
    problems: dict[int, float | None] = {}  # each one's score, summed before any rounding
    notes: list[str] = []  # for the student
    fingerprints: dict[str, Fingerprint] = {}  # by label; they give true values away


class Skipped(Struct):
    file: str
    reason: str


class Results(Struct, kw_only=True):
    quiz: str
    students: list[StudentResult]
    skipped: list[Skipped] = []

    @property
    def in_class(self) -> list[StudentResult]:
        """Everyone but those who dropped and sent nothing."""
        return [each for each in self.students if each.submitted or not each.dropped]


def whole(score: Any) -> Any:
    """The score as an int where it is whole, so that a file says 1 and not 1.0."""
    return int(score) if isinstance(score, float) and score.is_integer() else score


def out_of(score: float | None, points: float) -> str:
    """A score as `3.5/4`."""
    return f"{'–' if score is None else f'{round(score, 2):g}'}/{round(points, 2):g}"
