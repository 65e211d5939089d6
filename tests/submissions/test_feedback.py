"""Feedback going back: in a course tool's zip, and on a static site."""

from zipfile import ZipFile

import pytest

from grader.records import EventKind
from grader.services.state import opened
from tests.submissions.support import ROSTERS, zipped
from tests.support import linquiz

PROBLEM = '[[problem]]\nprompt = "One?"\nkind = "number"\nanswer = "1"\nsolution = "Count them."\n'
CANVAS = {"kimalex_LATE_51003_9_a.txt": "1: 1", "王小明_51006_text.html": "<p>1: 2</p>"}


@pytest.fixture
def graded(quiz):
    def grade(roster, files, settings=""):
        quiz.path.write_text(settings + PROBLEM)
        linquiz("build", quiz.path, "--roster", ROSTERS / roster, "-o", quiz.built)
        (quiz.folder / "all.zip").write_bytes(zipped(files))
        quiz.grade(quiz.folder / "all.zip")
        return quiz

    return grade


def exported(quiz):
    told = linquiz("export", "feedback", quiz.built, "-o", quiz.folder).output
    with ZipFile(quiz.folder / "feedback.zip") as archive:
        return {name: archive.read(name).decode() for name in archive.namelist()}, told


def saw_solution(quiz):
    with opened(quiz.built) as state:
        return state.record.visitors(EventKind.SAW_SOLUTION)


@pytest.mark.parametrize(
    ("roster", "upload", "name"),
    [
        (
            "moodle-participants.csv",
            "Siobhán ORourke_88105_assignsubmission_file_a.txt",
            "Siobhán ORourke_88105_assignsubmission_file/feedback.html",
        ),
        (
            "brightspace.csv",
            "61-20 - 小明 王 - Oct 5, 2026 212 PM - a.txt",
            "61-20 - 小明 王 - Oct 5, 2026 212 PM/feedback.html",
        ),
        ("blackboard.xls", "Q_akim_attempt_2026-10-05-14-12-07_a.txt", "akim.html"),
    ],
)
def test_each_tools_layout(graded, roster, upload, name):
    pages, _ = exported(graded(roster, {upload: "1: 1"}))
    assert list(pages) == [name]
    assert "<strong>1</strong> of 1 point" in pages[name]


def test_solutions_go_out_once_released_and_are_then_on_record_as_seen(graded):
    quiz = graded("canvas.csv", CANVAS)
    pages, told = exported(quiz)
    page = pages.pop("kimalex_LATE_51003_9_feedback.md")
    assert ("1 of 1 point" in page, "Count them." in page, pages) == (True, False, {})
    assert "surely theirs: xwang." in told and "solutions are not out" in told
    assert saw_solution(quiz) == set()
    linquiz("release", quiz.built, "solutions")
    assert "Count them." in exported(quiz)[0]["kimalex_LATE_51003_9_feedback.md"]
    assert saw_solution(quiz) == {"akim2"}
    linquiz("release", quiz.built, "solutions", "--undo")
    assert "Count them." not in exported(quiz)[0]["kimalex_LATE_51003_9_feedback.md"]


@pytest.mark.parametrize("settings", ["due = 2999-01-01T00:00:00Z\n", 'marks = "on-release"\n'])
def test_marks_wait_for_a_due_time_or_a_release(graded, settings):
    quiz = graded("canvas.csv", CANVAS, settings)
    told = linquiz("export", "feedback", quiz.built, "-o", quiz.folder, code=2).stderr
    assert "marks are not out" in told and not (quiz.folder / "feedback.zip").exists()
    linquiz("release", quiz.built, "marks")
    assert len(exported(quiz)[0]) == 1


def test_feedback_never_goes_to_an_account_that_only_claims_to_be_the_student(graded):
    files = {"nobody_59999_9_a.txt": "student: akim\n1: 1", "王小明_51006_9_a.txt": "1: 1"}
    pages, told = exported(graded("canvas.csv", files))
    assert list(pages) == ["王小明_51006_9_feedback.md"]
    assert "surely theirs: akim." in told


def test_a_site_has_feedback_for_all_but_one_with_an_extension(graded):
    quiz = graded("canvas.csv", CANVAS, "due = 2020-01-01T00:00:00Z\n")
    homes = {
        e["student"]["id"]: quiz.folder / "site/s" / e["secret"] for e in quiz.key()["students"]
    }
    (quiz.built / "extensions.csv").write_text("id,due\nxwang,2999-01-01T00:00Z")

    def export():
        return linquiz(
            "export", "site", quiz.built, "-o", quiz.folder / "site", "--feedback"
        ).output

    assert "An extension holds back marks from: akim2, xwang" in export()
    assert not list(quiz.folder.glob("site/s/*/feedback.html"))
    (quiz.built / "extensions.csv").unlink()
    export()
    for id in ("akim", "akim2"):
        assert "Count them." in (homes[id] / "feedback.html").read_text("utf-8")
        assert 'href="feedback.html"' in (homes[id] / "index.html").read_text("utf-8")
    assert saw_solution(quiz) == set(homes)
