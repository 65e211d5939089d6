"""A quiz's gradebooks."""

from datetime import datetime

from exercises.quiz.key import Key
from grader.lms.imports import Gradebooks, Grades, import_files
from grader.lms.tables import Cell, csv_file
from grader.marking.results import Results, StudentResult


def gradebooks(key: Key, results: Results, now: datetime) -> Gradebooks:
    """The general gradebook, and what the roster's own tool imports."""
    enrolled = {each.student.id: each.student for each in key.enrolled}
    present = [each for each in results.students if each.id in enrolled]
    points = max((each.points for each in present), default=0)
    scores = [
        # The tool has one maximum for all, though sheets may differ in their parts.
        (enrolled[each.id], each.score * (points / each.points if each.points else 1))
        for each in present
        if each.score is not None and not each.excused
    ]
    own = import_files(key.source, [Grades(key.quiz, points, scores)], now)
    return Gradebooks({"gradebook.csv": _general(key, results)} | own.files, own.notes)


def _general(key: Key, results: Results) -> bytes:
    mail = {each.student.id: each.student.email for each in key.students}
    last = [each.parts[-1].number for each in results.students if each.parts]
    numbers = range(1, max([len(key.current), *last]) + 1)
    problems = [f"problem {number}" for number in numbers]
    rows: list[list[Cell]] = [["id", "name", "email", "status", "score", "points", *problems]]
    has_late = any(each.days_late for each in results.students)
    rows[0] += ["days late"] * has_late
    for each in results.students:
        who = [each.id, each.name, mail.get(each.id), _status(each)]
        rows.append(
            [
                *who,
                each.score,
                each.points,
                *map(each.problems.get, numbers),
                *([each.days_late or None] * has_late),
            ]
        )
    return csv_file(rows, for_excel=True)


def _status(student: StudentResult) -> str:
    if student.dropped:
        return "dropped"
    if student.excused:
        return "excused"
    if not student.submitted:
        return "missing"
    return "unmarked" if student.score is None else "graded"
