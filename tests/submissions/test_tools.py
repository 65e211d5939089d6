"""What each course tool's download says of owners, order and times."""

import sqlite3
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path, PureWindowsPath

import pytest
from msgspec.structs import replace

from exercises.students import Roster, Student
from grader.store.database import file_uri
from tests.submissions.support import ROSTERS, answers, key_for, zipped
from tests.support import linquiz

MOODLE = "小明 王_88106_assignsubmission_file/a.txt"
BRIGHTSPACE = "61004-2041 - Kim Alex 20260115- {}/a.txt"
SENT = datetime(2026, 10, 9, tzinfo=UTC)
QUIZ = """title = "Quiz 1"
timezone = "America/New_York"
due = 2026-10-05T14:12:00
late = { per_day = 50, days = 2 }
[[problem]]
prompt = "One?"
kind = "number"
answer = "1"
"""


def in_new_york(desk, roster):
    desk.key = key_for(roster)
    due = datetime(2026, 10, 5, tzinfo=UTC)
    desk.key.quiz = replace(desk.key.quiz, timezone="America/New_York", due=due)


def test_canvas_files_that_end_in_numbers_are_all_kept(desk):
    names = ["problem-1.py", "problem-2.py", "problem-3.py", "helper-1.py"]
    desk.send({f"kimalex_51002_{n}_{name}": f"x = {n}" for n, name in enumerate(names)})
    assert set(desk.latest("akim", "code").files) == {*names[:3], "helper.py"}
    desk.send({"kimalex_51002_8_a.py": "old = 1", "kimalex_51002_9_a-1.py": "new = 1"})
    assert desk.latest("akim", "code").files == {"a.py": b"new = 1", "a-0.py": b"old = 1"}


@pytest.mark.parametrize(
    "name",
    [
        "estudianteprueba_51999_9_a.txt",
        "studenttest_7_9_a.txt",
        "Q_ada_previewuser_attempt_2026-10-05-14-12-07_a.txt",
        "1-2 - ZZDemo ZZStudent - Oct 5, 2026 212 PM/a.txt",
    ],
)
def test_a_test_students_upload_is_not_work(desk, name):
    assert desk.send({name: answers("akim", 5)}) == ["ignored"]
    assert desk.counting == {}


def test_canvas_anonymous_and_late(desk):
    head = "LATE_anon_aB3x9_90041"
    desk.send({f"{head}1_a.txt": answers("akim", 5), f"{head}2_code_vectors.py": "x = 1"})
    code = desk.latest("akim", "code")
    assert (list(code.files), code.called_late) == (["code_vectors.py"], True)


def test_a_canvas_groups_name_may_end_in_a_number(desk):
    people = [("al", "Al Kim", "2"), ("bo", "Bo Lee", "37")]
    desk.key = key_for(Roster([Student(id, name, "", {"canvas": n}) for id, name, n in people]))
    desk.send({"team_2_37_900_a.txt": "1a: team", "kimal_2_901_37_5_a.txt": "1a: own"})
    assert desk.counting == {"bo": "team", "al": "own"}
    desk.send({"linear_algebra_101_2026_hw.zip": zipped({"al.txt": "1a: 5"})})
    assert desk.counting["al"] == "5"


@pytest.mark.parametrize("content", ["1a: 5", answers("akim", 5)])
def test_a_moodle_groups_number_is_not_a_participants(desk, content):
    desk.key = key_for("moodle-worksheet.csv")
    for each in desk.key.students:
        each.student = Student(each.student.id, "Al", "", each.student.identifiers, "Group B")
    assert desk.send({"Group B_88106_assignsubmission_file/a.txt": content}) == ["skipped"]
    assert "It is a group" in desk.reasons
    assert desk.send({"Other_88106_assignsubmission_file/a.txt": "1a: 5"}) == ["skipped"]
    desk.send({"Participant_88106_assignsubmission_file/a.txt": "1a: 6"})
    assert desk.counting == {"xwang": "6"}


@pytest.mark.parametrize(
    ("early", "late"),
    [("Sep 28, 2026 212 PM", "Oct 2, 2026 905 AM"), ("28 sept. 2026 1412", "2 déc. 2026 09h05")],
)
def test_brightspaces_later_attempt_counts(desk, early, late):
    desk.send({BRIGHTSPACE.format(late): "1a: late", BRIGHTSPACE.format(early): "1a: early"})
    assert desk.counting == {"akim2": "late"}


def test_an_order_that_cannot_be_read_is_not_guessed(desk):
    files = {BRIGHTSPACE.format(f"{day} 2026 1412"): f"1a: {day}" for day in ("28 wrz", "2 paź")}
    assert desk.send(files) == ["skipped"] * 2
    assert "order of akim2's attempts is unknown" in desk.reasons


def test_moodle_work_that_is_sent_again_counts_but_an_old_zip_does_not(desk):
    desk.key = key_for("moodle-participants.csv")
    other = "Zoë Ångström_88101_assignsubmission_file/a.txt"
    for count, work in enumerate("AABA"):
        desk.send({MOODLE: f"1a: {work}", other: f"1a: {count}"}, packed=True)
        assert desk.counting["xwang"] == work
        if work == "B":
            desk.receive(desk.folder / "batch2.zip")
            assert desk.counting == {"xwang": "B", "zangstrom": "2"}
    assert {each.outcome for each in desk.receive(desk.folder / "batch3.zip")} == {"known"}
    assert desk.send({MOODLE: "1a: B"}) == ["known"]
    assert "grade it with --student" in desk.reasons
    assert desk.counting == {"xwang": "A", "zangstrom": "3"}


@pytest.mark.parametrize(
    ("roster", "name", "sent", "is_late"),
    [
        ("blackboard.xls", "Q_xwang_attempt_2026-10-05-14-12-07_a.txt", "10-05 18:12:07", False),
        ("brightspace.csv", "1-2 - 小明 王 - Dec 5, 2026 212 PM/a.txt", "12-05 19:12:00", False),
        ("moodle-worksheet.csv", MOODLE, "10-05 18:15:00", False),
        ("moodle-participants.csv", MOODLE, "10-09 00:00:00", False),
        ("canvas.csv", "王小明_LATE_51006_9_a.txt", "10-09 00:00:00", True),
    ],
)
def test_the_tools_time_is_in_the_quizs_zone_and_outranks_sent(desk, roster, name, sent, is_late):
    in_new_york(desk, roster)
    desk.send({name: "1a: 5"}, sent=SENT)
    found = desk.latest("xwang")
    assert (f"{found.sent.astimezone(UTC):%m-%d %T}", found.called_late) == (sent, is_late)


def test_sent_cannot_undo_what_canvas_calls_late(desk):
    in_new_york(desk, "canvas.csv")
    desk.send({"王小明_LATE_51006_9_a.txt": "1a: 5"}, sent=SENT.replace(day=1))
    assert (desk.latest("xwang").sent, desk.latest("xwang").called_late) == (None, True)


def test_work_that_is_newer_than_the_worksheet_does_not_take_its_time(desk):
    in_new_york(desk, "moodle-worksheet.csv")
    desk.send({MOODLE: "1a: 5"})
    desk.send({MOODLE: "1a: 6"})
    assert desk.latest("xwang").sent is None
    assert "fresh worksheet" in desk.reasons


def test_a_moodle_week_and_then_another_tool(quiz):
    def build(roster):
        linquiz(
            "build", quiz.path, "--roster", ROSTERS / roster, "-o", quiz.built, "--format", "md"
        )

    def imports():
        return {path.name for path in quiz.built.glob("results/*.csv")} - {"gradebook.csv"}

    quiz.path.write_text(QUIZ)
    build("moodle-participants.csv")
    (work := quiz.folder / "all.zip").write_bytes(zipped({MOODLE: "1: 1"}))
    told = linquiz("grade", quiz.built, work).stderr
    assert "not scaled" in told and "it has no time, so it is not late" in told
    text = (ROSTERS / "moodle-worksheet.csv").read_text("utf-8")
    (sheet := quiz.folder / "Grades.csv").write_text(text.replace("Submitted", "Draft"), "utf-8")
    assert "as a draft" in linquiz("grade", quiz.built, work, sheet).stderr
    assert quiz.grade()["xwang"]["score"] == 0.5
    assert "xwang@example.edu,5" in (quiz.built / "results/moodle.csv").read_text("utf-8")
    assert imports() == {"moodle.csv", "moodle-worksheet.csv"}
    build("canvas.csv")
    quiz.grade()
    assert imports() == {"canvas.csv"}


def test_a_gradebook_that_is_open_elsewhere_is_named(quiz, monkeypatch):
    quiz.build(QUIZ, "--format", "md")

    def refuse(partial, path, move=Path.replace):
        if path.name == "gradebook.csv":
            raise PermissionError(13, "Access is denied", str(partial))
        return move(partial, path)

    monkeypatch.setattr(Path, "replace", refuse)
    told = linquiz("grade", quiz.built, code=2).stderr
    assert f"{quiz.built / 'results' / 'gradebook.csv'}: Access is denied. Close it" in told


def test_a_shares_server_is_not_the_host_of_a_databases_address(tmp_path):
    assert (
        file_uri(PureWindowsPath(r"\\server\share\a #1.db")) == "file:////server/share/a%20%231.db"
    )
    assert file_uri(PureWindowsPath(r"C:\a.db")) == "file:///C%3A/a.db"
    path = tmp_path / "100% ?#.db"
    doubled = Path(f"/{path}") if path.as_posix().startswith("/") else path  # as a share starts
    with closing(sqlite3.connect(f"{file_uri(doubled)}?mode=rwc", uri=True)) as connection:
        connection.execute("CREATE TABLE t (x)")
    assert path.stat().st_size
