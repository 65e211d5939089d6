import csv
import io
from datetime import UTC, datetime

import pytest

from exercises.students import Roster, Student
from grader.course import course_of
from grader.exports.gradebook import gradebooks
from grader.exports.links import links_csv
from grader.marking.mark import Mark, Status
from grader.marking.results import PartResult, Results, StudentResult
from grader.marking.scoring import total as add_up
from tests.submissions.support import key_for

NOW = datetime(2026, 10, 9, 12, tzinfo=UTC)
UNUSED = dict.fromkeys(["exercise", "part", "answer"], "")
SCORES = {"zangstrom": [2, 0.5, 1], "akim2": [0, 0, 0], "jnunez": [2, None, 1], "xwang": [2, 2, 1]}


def results_for(key):
    """akim and sorourke sent nothing, jnunez is unmarked, and xwang has dropped."""
    students = []
    for each in key.students:
        id, scores = each.student.id, SCORES.get(each.student.id, [])
        each.dropped = id == "xwang"
        parts = [
            PartResult(label=label, mark=Mark(Status.WRONG), score=score, points=2, **UNUSED)
            for label, score in zip(["1a", "1b", "2"], scores, strict=False)
        ]
        total = sum(scores) if scores and None not in scores else None
        who = {"id": id, "name": each.student.name, "sheet": "", "dropped": each.dropped}
        result = StudentResult(**who, submitted=bool(parts), score=total, points=5, parts=parts)
        result.problems = {1: add_up(scores[:2]), 2: scores[2]} if scores else {}
        students.append(result)
    return Results(quiz="hw1", students=students)


def lines(roster, name, **quiz):
    key = key_for(roster, **quiz)
    return gradebooks(key, results_for(key), NOW).files[name].decode("utf-8-sig").splitlines()


def test_the_general_gradebook():
    assert lines("canvas.csv", "gradebook.csv") == [
        "id,name,email,status,score,points,problem 1,problem 2",
        "akim,Alex Kim,,missing,,5,,",
        "akim2,Alex Kim,,graded,0,5,0,0",
        "jnunez,José Núñez García,,unmarked,,5,,1",
        "sorourke,Siobhán O'Rourke,,missing,,5,,",
        "xwang,小明 王,,dropped,5,5,4,1",
        "zangstrom,Zoë Ångström,,graded,3.5,5,2.5,1",
    ]


@pytest.mark.parametrize(
    ("roster", "name", "expected"),
    [
        (
            "canvas-semicolon.csv",
            "canvas.csv",
            [
                "Student,ID,SIS User ID,SIS Login ID,Section,Quiz 1 (70211)",
                "Points Possible,,,,,10",
                "Alex Kim,51003,20260115,akim2,,0",
                "Zoë Ångström,51001,00412907,zangstrom,,7",
            ],
        ),
        (
            "moodle-participants.csv",
            "moodle.csv",
            ["Email address,Quiz 1", "akim2@example.edu,0", "zangstrom@example.edu,3.5"],
        ),
        (
            "moodle-worksheet.csv",
            "moodle-worksheet.csv",
            [
                "Identifier,Full name,Grade,Maximum Grade,Last modified (grade)",
                "Participant 88101,Zoë Ångström,7,10.00,2026-10-09 12:00:00+00:00",
                "Participant 88103,Alex Kim,0,10.00,2026-10-09 12:00:00+00:00",
            ],
        ),
        (
            "blackboard.xls",
            "blackboard.csv",
            ["Username,Quiz 1 [Total Pts: 10 Score] |480211", "akim2,0", "zangstrom,7"],
        ),
        (
            "brightspace.csv",
            "brightspace.csv",
            ["Username,Quiz 1 Points Grade,End-of-Line Indicator", "#akim2,0,#", "#zangstrom,7,#"],
        ),
    ],
)
def test_the_tools_own_file(roster, name, expected):
    assert lines(roster, name) == expected


def test_another_assignments_column_is_left_alone():
    assert lines("blackboard.xls", "blackboard.csv", title="Quiz 11")[::2] == [
        "Username,Quiz 11",
        "zangstrom,3.5",
    ]


def test_no_cell_runs_as_a_formula():
    names = ["=1+1", "+1", "-1+1", "@SUM(1)", " =1", "\t=1", "Al;=1+1"]
    key = key_for(Roster([Student(f"={n}", name) for n, name in enumerate(names)]))
    for data in (links_csv(course_of(key)), *gradebooks(key, results_for(key), NOW).files.values()):
        for separator in ",;":
            rows = list(csv.reader(io.StringIO(data.decode()), delimiter=separator))
            assert len(rows) == len(names) + 1
            assert not [c for row in rows for c in row if c.lstrip().startswith(tuple("=+-@"))]


def test_links():
    key = key_for(Roster([Student("al", "Kim, Al", "al@x.edu"), Student("bo")]))
    key.base_url, key.students[1].dropped = "https://x.edu", True
    assert links_csv(course_of(key)).decode().splitlines() == [
        "id,name,email,link",
        f'al,"Kim, Al",al@x.edu,https://x.edu/s/{key.students[0].secret}/',
    ]
