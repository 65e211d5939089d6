"""Whose score has changed since the last grading, and why."""

from collections.abc import Iterator
from dataclasses import dataclass

from grader.marking.results import PartResult, Results, StudentResult, out_of


@dataclass(frozen=True)
class Change:
    before: StudentResult
    after: StudentResult
    reasons: list[str]


def changes(before: Results | None, after: Results) -> list[Change]:
    """The scores that differ between two gradings. A first submission is no change."""
    earlier = {
        student.id: student for student in (before.students if before else ()) if student.submitted
    }
    found = []
    for student in after.students:
        if (old := earlier.get(student.id)) and (reasons := list(_reasons(old, student))):
            found.append(Change(old, student, reasons))
    return found


def _reasons(before: StudentResult, after: StudentResult) -> Iterator[str]:
    if not after.submitted:
        yield "the work no longer counts"
    elif before.sheet != after.sheet:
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
        return f"a new answer, which is {new.mark.status}"
    if old.mark.status != new.mark.status:
        return f"was {old.mark.status} and is now {new.mark.status}. {new.mark.rule}".strip()
    if old.points != new.points:
        return "its points have changed"
    return "its rule for credit has changed"
