"""A term's totals, from the percentages of its quizzes."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from statistics import fmean

from grader.course import Group


class QuizStatus(StrEnum):
    """How one quiz stands in a student's total. Only the first two count."""

    GRADED = "graded"
    MISSING = "missing"  # there is no work, and their time is over
    PENDING = "pending"  # there is no work yet, or its marks may not be seen yet
    UNMARKED = "unmarked"  # a part is waiting to be marked, or the quiz cannot be read
    EXCUSED = "excused"  # or it is worth no points


@dataclass(frozen=True)
class QuizGrade:
    status: QuizStatus
    percent: float | None = None  # None where the quiz is left out
    points: float = 0
    days_late: int = 0

    @property
    def has_work(self) -> bool:
        return self.status in (QuizStatus.GRADED, QuizStatus.UNMARKED)


@dataclass(frozen=True)
class TermGrade:
    """One student's term, in percent. What has nothing to count is None."""

    total: float | None
    groups: dict[str, float | None]  # by name
    quizzes: dict[str, QuizGrade]  # by id
    dropped: list[str]  # the ids of the quizzes that `drop_lowest` leaves out

    def having(self, status: QuizStatus) -> list[str]:
        """The ids of the quizzes with this status."""
        return [id for id, each in self.quizzes.items() if each.status is status]


def quiz_grade(
    score: float | None,
    points: float,
    days_late: int,
    *,
    has_work: bool,
    is_excused: bool,
    has_time: bool,
) -> QuizGrade:
    """What one quiz gives towards a student's total."""
    if is_excused or not points:
        return QuizGrade(QuizStatus.EXCUSED)
    if not has_work:
        return (
            QuizGrade(QuizStatus.PENDING)
            if has_time
            else QuizGrade(QuizStatus.MISSING, 0.0, points)
        )
    if score is None:
        return QuizGrade(QuizStatus.UNMARKED, None, points, days_late)
    return QuizGrade(QuizStatus.GRADED, 100 * score / points, points, days_late)


def term_grade(groups: Sequence[Group], quizzes: Mapping[str, QuizGrade]) -> TermGrade:
    """The groups' means, less their lowest quizzes, and their weighted mean.

    A group always keeps its best quiz, however many it is to drop.
    """
    means: dict[str, float | None] = {}
    dropped, weighted = [], []
    for group in groups:
        ranked = sorted((p, id) for id in group.quizzes if (p := quizzes[id].percent) is not None)
        if not ranked:
            means[group.name] = None
            continue
        drops = min(group.drop_lowest, len(ranked) - 1)
        dropped += [id for _, id in ranked[:drops]]
        means[group.name] = mean = fmean(percent for percent, _ in ranked[drops:])
        weighted.append((mean, group.weight))
    weights = sum(weight for _, weight in weighted)
    total = sum(mean * weight for mean, weight in weighted) / weights if weights else None
    return TermGrade(total, means, dict(quizzes), dropped)
