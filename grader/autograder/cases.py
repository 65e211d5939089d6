"""A marked part, seen as a test case."""

from typing import Literal, TypeAlias

from grader.marking.changes import out_of
from grader.results import PartResult

Outcome: TypeAlias = Literal["passed", "failed", "error"]


def outcome(part: PartResult) -> Outcome:
    """An "error" is the grader's failure, and says nothing about the answer."""
    if part.score is None:
        return "error"
    return "passed" if part.score >= part.points else "failed"


def verdict(part: PartResult) -> str:
    """For the student."""
    status = f"{part.status} ({part.mistake})" if part.mistake else part.status
    lines = (f"{out_of(part.score, part.points)}, {status}.", part.adjustment, part.feedback)
    return "\n".join(filter(None, lines))


def fault(part: PartResult) -> str:
    """Why the grader could not judge it, for the instructor."""
    return part.rule or part.feedback
