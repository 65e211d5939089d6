"""`grade --scores`: a table of marks from a paper exam."""

import shutil

import pytest
from openpyxl import Workbook

from exercises.errors import InputError
from grader.built_quiz import BuiltQuiz
from grader.intake.scores import read_scores
from tests.support import Quiz, linquiz, snapshot

EXAM = """title = "Midterm"
[[problem]]
prompt = "Prove it."
kind = "text"
points = 4
[[problem]]
exercise = "inverse"
points = [2, 4]
"""
ROSTER = "id,name,email\nann,Ann Núñez,ann@example.edu\n007,Bob Lee,bob@example.edu\n"
TOTALS = {"ann": {"": 7.5}, "007": {"": 0}}
PARTS = {"ann": {"1": 3.5, "2a": 2, "2b": 1}, "007": {"1": 4}}


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    root = tmp_path_factory.mktemp("exam")
    (root / "exam.toml").write_text(EXAM)
    (root / "roster.csv").write_text(ROSTER, encoding="utf-8")
    linquiz("build", root / "exam.toml", "--roster", root / "roster.csv", "-o", root / "built")
    return BuiltQuiz(root / "built")


@pytest.fixture
def exam(built, tmp_path):
    shutil.copytree(built.folder, tmp_path / "built")
    return Quiz(tmp_path)


def saved(folder, table, name="marks.csv"):
    if isinstance(table, str):
        (folder / name).write_text(table, encoding="utf-8")
        return folder / name
    book = Workbook()
    for row in table:
        book.active.append(row)
    book.save(folder / "marks.xlsx")
    return folder / "marks.xlsx"


@pytest.mark.parametrize(
    ("table", "expected"),
    [
        ("id,total\nann,7.5\n007,0", TOTALS),
        ("Midterm marks\n\nEmail;Score\nANN@example.edu;7,5\n;\nbob@example.edu;0\nMean;3", TOTALS),
        ('Name,Mark\n"Núñez, Ann",7.5/10\nbob lee,0/10', TOTALS),
        ("First name,Last name,Total (/20)\nAnn,Núñez,15\nBob,Lee,0", TOTALS),
        ("Student,Grade\nAnn Núñez,75%\n7,0 %", TOTALS),
        ("id,Midterm (4411)\nPoints Possible,100\nann,75\n007,0\nMax,75", TOTALS),
        ("SID,Total Score,Max Points\nann,30,40\n007,0,40", TOTALS),
        ([["Marks"], ["id", "Total"], ["ann", 7.5], [7, 0]], TOTALS),
        ("id,1,2a,2b\nann,3.5,2,1\n007,4,,-", PARTS),
        ("id\tQ1 (4 pts)\tQ2(a)\t2.b /8\tTotal\nann\t3,5\t2\t2\t7,5\n007\t4\t\t\t4", PARTS),
        ("id,Problem 1,2a,2b,Problem 2\nann,3.5,2,1,3\n007,4,,,0", PARTS),
        ([["id", 1, 2, "sum"], ["ann", "ABS", "", 0], [7, "", "", 0]], {"ann": {}, "007": {}}),
    ],
)
def test_a_table_is_read_as_people_save_it(built, tmp_path, table, expected):
    found = read_scores(saved(tmp_path, table), built)
    assert {id: each.points for id, each in found.students.items()} == expected


@pytest.mark.parametrize(
    ("table", "cure"),
    [
        ("id,total\nzed,1\nann,11", r'(?s)row 2: "zed" is not one.*row 3: .*quiz is worth 10'),
        ("id,name,total\nann,Bob Lee,1", "different students"),
        ("id,total\nann,1\nann,2", "row 3: ann has other marks in row 2"),
        ("id,total\nann,7,5", "more cells than the header"),
        ("id,total\nann,-1", "is not a score"),
        ("id,total\nann,10-Jul", "is a date"),
        ("id,1\nann,1/2\n007,3", "could be a fraction"),
        ("id,1,2,total\nann,1,2,4", "the total is 4, but its parts add up to 3"),
        ("id,1,2\nann,abs,2", "says absent"),
        ("id,1,Q1\nann,1,1", "both for problem 1"),
        ("id,3\nann,1", 'under "3", there is no problem 3'),
        ("id,remarks\nann,1", "Head one column `total`"),
        ([["id", "total"], ["ann", 0.75], [7, 0.8], ["ann", 0.75]], "stores percentages"),
    ],
)
def test_a_fault_names_its_row_and_its_cure(built, tmp_path, table, cure):
    with pytest.raises(InputError, match=cure):
        read_scores(saved(tmp_path, table), built)


def test_a_table_is_recorded_once_and_a_corrected_one_corrects(exam):
    def scores(table, *flags, name="marks.csv"):
        results = exam.grade("--scores", saved(exam.folder, table, name), *flags)
        return [
            "excused" if each["excused"] else each["score"]
            for each in (results["ann"], results["007"])
        ]

    assert scores("id,total\nann,7\n007,EX") == [7, "excused"]
    before = snapshot(exam.built)
    assert scores("id,total\nann,7\n007,EX") == [7, "excused"]
    assert scores("id,total\nann,1", "--dry-run") == [1, "excused"]
    faulty = saved(exam.folder, "id,total\nann,2\n007,many")
    assert "no marks were" in linquiz("grade", exam.built, "--scores", faulty, code=2).output
    assert snapshot(exam.built) == before

    assert scores("id,1,2\nann,4,\n007,1,2") == [4, 3]
    assert scores("id,1,2\nann,,5\n007,,", name="second-marker.csv") == [9, 3]
    assert scores("id,1,2\nann,3,\n007,,2") == [8, 2]
    assert scores("id,total\nann,6\n007,abs", name="final.csv") == [6, None]
    assert "60%" in (exam.built / "results/report.html").read_text().partition("Each part")[2]


def test_a_table_given_for_a_whole_term_is_refused(course):
    table = saved(course.root, "id,total\nakim,1")
    assert "hw1" in course.run("grade", course.folder, "--scores", table, code=2).output
