"""Whose score has changed since the last grading, and why."""

from collections.abc import Iterator
from dataclasses import dataclass

from grader.results import PartResult, Results, StudentResult


@dataclass(frozen=True)
class Change:
    before: StudentResult
    after: StudentResult
    reasons: list[str]


def changes(before: Results, after: Results) -> list[Change]:
    """A first submission is no change."""
    earlier = {student.id: student for student in before.students if student.submitted}
    found = []
    for student in after.students:
        if (old := earlier.get(student.id)) and (reasons := list(_reasons(old, student))):
            found.append(Change(old, student, reasons))
    return found


def out_of(score: float | None, points: float) -> str:
    return f"{'–' if score is None else f'{round(score, 2):g}'}/{round(points, 2):g}"


def _reasons(before: StudentResult, after: StudentResult) -> Iterator[str]:
    if before.sheet != after.sheet:
        if (before.score, before.points) != (after.score, after.points):
            yield f"now marked on sheet {after.sheet}, not {before.sheet}"
        return
    for old, new in zip(before.parts, after.parts, strict=False):
        if (old.score, old.points) != (new.score, new.points):
            scores = f"{out_of(old.score, old.points)} → {out_of(new.score, new.points)}"
            yield f"{new.label}: {scores}, {_cause(old, new)}"


def _cause(old: PartResult, new: PartResult) -> str:
    if old.adjustment != new.adjustment or (new.adjustment and old.points == new.points):
        return new.adjustment or "an adjustment was taken back"
    if old.answer != new.answer:
        return f"a new answer, which is {new.status}"
    if old.status != new.status:
        return f"was {old.status} and is now {new.status}. {new.rule}".strip()
    if old.points != new.points:
        return "its points have changed"
    return "its rule for credit has changed"
