"""A term's gradebooks and its `results.json`."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from datetime import datetime
from typing import TypeAlias

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from exercises.quiz.model import Quiz
from grader.course import Course, Member
from grader.lms.imports import Gradebooks, Grades, import_files
from grader.lms.tables import Cell, csv_file
from grader.policy.term import QuizGrade, QuizStatus, TermGrade

Graded: TypeAlias = Sequence[tuple[Member, TermGrade]]

_PLACES = 4


class _Student(Struct, omit_defaults=True):
    id: str
    total: float | None
    groups: dict[str, float | None]
    quizzes: dict[str, float | None]
    unmarked: list[str] = []  # the quizzes that the total is waiting for
    dropped: bool = False


def term_json(course: Course, graded: Graded) -> bytes:
    """The content of a term's `results.json`, format 1."""
    students = [
        _Student(
            member.student.id,
            _rounded(grade.total),
            {name: _rounded(mean) for name, mean in grade.groups.items()},
            {id: _rounded(each.percent) for id, each in grade.quizzes.items()},
            grade.having(QuizStatus.UNMARKED),
            member.dropped,
        )
        for member, grade in graded
    ]
    return msgspec.json.encode({"format": 1, "course": course.title, "students": students})


def term_gradebooks(
    course: Course, quizzes: Mapping[str, Quiz], graded: Graded, now: datetime
) -> Gradebooks:
    """The general gradebook, and what the roster's own tool imports."""
    enrolled = [(member, grade) for member, grade in graded if not member.dropped]
    *columns, total = _columns(course.title, quizzes, enrolled)
    own = import_files(course.source, [*(each for each in columns if each.scores), total], now)
    return Gradebooks({"gradebook.csv": _general(course, graded)} | own.files, own.notes)


def _general(course: Course, graded: Graded) -> bytes:
    who = ["id", "name", "email", "section", "status", "total"]
    names = [group.name for group in course.groups]
    rows: list[list[Cell]] = [[*who, *names, *course.quizzes, "missing", "late", "lowest"]]
    for member, grade in graded:
        student, late = member.student, [id for id, q in grade.quizzes.items() if q.days_late]
        rows.append(
            [
                *(student.id, student.name, student.email, student.section),
                _status(member, grade),
                grade.total,
                *grade.groups.values(),
                *map(_cell, grade.quizzes.values()),
                *map(", ".join, (grade.having(QuizStatus.MISSING), late, grade.dropped)),
            ]
        )
    return csv_file(rows, for_excel=True)


def _status(member: Member, grade: TermGrade) -> str:
    if member.dropped:
        return "dropped"
    if grade.having(QuizStatus.UNMARKED):
        return "unmarked"
    return "pending" if grade.total is None else "graded"


def _cell(grade: QuizGrade) -> Cell:
    is_told = grade.status in (QuizStatus.EXCUSED, QuizStatus.UNMARKED)
    return grade.status.value if is_told else grade.percent


def _columns(title: str, quizzes: Mapping[str, Quiz], graded: Graded) -> Iterator[Grades]:
    """A column for each quiz, in points, and last the totals that wait for no unmarked quiz."""
    titles = Counter(quiz.title for quiz in quizzes.values())
    for id, quiz in quizzes.items():
        own = [(member.student, grade.quizzes[id]) for member, grade in graded]
        points = max((each.points for _, each in own), default=0)
        scores = [(s, each.percent * points / 100) for s, each in own if each.percent is not None]
        yield Grades(quiz if titles[quiz.title] == 1 else replace(quiz, title=id), points, scores)
    totals = [
        (member.student, grade.total)
        for member, grade in graded
        if grade.total is not None and not grade.having(QuizStatus.UNMARKED)
    ]
    name = f"{title} total"
    yield Grades(Quiz(name, name), 100, totals)


def _rounded(percent: float | None) -> float | None:
    return None if percent is None else round(percent, _PLACES)
