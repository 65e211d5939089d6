"""`results.json`, format 1. It has no true value in it."""

from itertools import groupby
from operator import attrgetter
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct

from grader.marking.mark import Mark, Status
from grader.marking.results import PartResult, Results, Skipped, StudentResult, Total, whole
from grader.marking.scoring import total


class _Part(Struct, gc=False):
    label: str
    exercise: str
    part: str
    answer: str
    read_as: str
    status: Status
    score: float | None
    points: float
    mistake: str | None
    feedback: str
    rule: str
    adjustment: str = ""
    days_late: int = 0


class _Student(Total, kw_only=True):
    parts: list[_Part]
    problems: dict[int, float | None] = msgspec.field(default_factory=dict)
    notes: list[str] = msgspec.field(default_factory=list)


class _File(Struct, kw_only=True):
    format: int = 1
    quiz: str
    students: list[_Student]
    skipped: list[Skipped] = []


def results_json(results: Results) -> bytes:
    """The file's content."""
    students = [
        _Student(**_besides_parts(each), parts=list(map(_flat, each.parts)))
        for each in results.students
    ]
    return msgspec.json.encode(_File(quiz=results.quiz, students=students, skipped=results.skipped))


def read_results(path: Path) -> Results | None:
    """The results in a file. They can always be made again, so a damaged one gives None."""
    try:
        file = msgspec.json.decode(path.read_bytes(), type=_File)
    except (FileNotFoundError, msgspec.DecodeError):
        return None
    students = [
        StudentResult(**_besides_parts(each), parts=list(map(_nested, each.parts)))
        for each in file.students
    ]
    for student in (each for each in students if not each.problems):  # in the first release's file
        for number, parts in groupby(student.parts, attrgetter("number")):
            student.problems[number] = total([part.score for part in parts])
    return Results(quiz=file.quiz, students=students, skipped=file.skipped)


def _besides_parts(student: _Student | StudentResult) -> dict[str, Any]:
    names = (name for name in _Student.__struct_fields__ if name != "parts")
    return {name: whole(getattr(student, name)) for name in names}


def _flat(p: PartResult) -> _Part:
    mark = p.mark
    return _Part(
        p.label,
        p.exercise,
        p.part,
        p.answer,
        mark.read_as,
        mark.status,
        whole(p.score),
        whole(p.points),
        mark.mistake,
        p.explanation,
        mark.rule,
        p.adjustment,
        p.days_late,
    )


def _nested(p: _Part) -> PartResult:
    return PartResult(
        label=p.label,
        exercise=p.exercise,
        part=p.part,
        answer=p.answer,
        mark=Mark(p.status, None, p.feedback, p.mistake, rule=p.rule, read_as=p.read_as),
        score=p.score,
        points=p.points,
        adjustment=p.adjustment,
        days_late=p.days_late,
    )
