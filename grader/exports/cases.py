"""A marked part, seen as a test case."""

from typing import Literal, TypeAlias

from grader.marking.results import PartResult, out_of

Outcome: TypeAlias = Literal["passed", "failed", "error", "waiting"]


def outcome(part: PartResult) -> Outcome:
    """The case's outcome. An "error" is the grader's failure, and not the student's."""
    if part.score is None:
        return "waiting" if part.mark.is_for_staff else "error"
    return "passed" if part.score >= part.points else "failed"


def verdict(part: PartResult) -> str:
    """The score and the reason for it, for the student."""
    status = f"{part.mark.status} ({part.mark.mistake})" if part.mark.mistake else part.mark.status
    lines = (f"{out_of(part.score, part.points)}, {status}.", part.adjustment, part.explanation)
    return "\n".join(filter(None, lines))


def fault(part: PartResult) -> str:
    """Why the grader could not judge it, for the instructor."""
    return part.mark.rule or part.explanation
