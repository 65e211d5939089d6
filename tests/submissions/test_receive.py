import zipfile

import pytest

from exercises.errors import InputError
from exercises.quiz.key import Sheet
from exercises.students import Roster, Student
from grader.intake.answers_file import parse_answers
from tests.submissions.support import IDS, PROBLEMS, answers, key_for, zipped

NAMES = ["Zoë Ångström", "Alex Kim", "Alex Kim", "José Núñez García", "Siobhán ORourke", "小明 王"]
SORTABLE = ["ångströmzoë", "kimalex", "kimalex_LATE", "núñezgarcíajosé", "orourkesiobhán", "王小明"]
METADATA = "".join(
    f"submission_30000010{n}:\n  :submitters:\n  - :name: X\n    :sid: '1'\n"
    f"    :email: {id}@example.edu\n  :created_at: 2026-10-06 21:10:07.000000000 Z\n"
    for n, id in enumerate(IDS)
)
LAYOUTS = {
    "canvas.csv": "{sortable}_5100{m}_90041{n}_{file}",
    "moodle-worksheet.csv": "{name}_8810{m}_assignsubmission_file/{file}",
    "blackboard.xls": "Quiz_1_{id}_attempt_2026-10-05-14-12-07_{file}",
    "brightspace.csv": "6100{n}-2041 - {name} - Oct 5, 2026 212 PM - {file}",
    "gradescope.csv": "assignment_1_export/submission_30000010{n}/{file}",
}


def class_files(layout, text):
    files = {}
    for n, id in enumerate(IDS):
        fields = {"n": n, "m": n + 1, "id": id, "name": NAMES[n], "sortable": SORTABLE[n]}
        files[layout.format(**fields, file="answers.txt")] = text(id)
        files[layout.format(**fields, file="code.py")] = f"{id} = 1"
    return files


@pytest.mark.parametrize("packed", [False, True])
@pytest.mark.parametrize("roster", LAYOUTS)
def test_each_tool_reaches_the_right_people(desk, roster, packed):
    desk.key = key_for(roster)
    # Brightspace's names cannot tell namesakes apart. The others need no help from the file.
    text = (lambda id: answers(id, id)) if "bright" in roster else (lambda id: f"1a: {id}")
    files = class_files(LAYOUTS[roster], text)
    files |= {"assignment_1_export/submission_metadata.yml": METADATA, "__MACOSX/._a.txt": "x"}
    assert sorted(desk.send(files, packed=packed)) == ["graded"] * 12 + ["ignored"] * 2
    assert desk.counting == {id: id for id in IDS}
    for id in IDS:
        assert desk.latest(id, "code").files == {"code.py": f"{id} = 1".encode()}
    assert set(desk.send(files, packed=not packed)) == {"known", "ignored"}


@pytest.mark.parametrize("roster", ["brightspace.csv", "moodle-participants.csv"])
def test_namesakes_that_nothing_tells_apart_are_said_so(desk, roster):
    desk.key = key_for(roster)
    layout = LAYOUTS.get(roster, "{name}_8810{m}_assignsubmission_file_{file}")
    assert desk.send(class_files(layout, lambda id: f"1a: {id}")).count("skipped") == 4
    assert "cannot tell akim and akim2 apart" in desk.reasons
    assert desk.counting == {id: id for id in IDS if "kim" not in id}


def test_a_file_that_was_placed_by_hand_stays_settled(desk):
    first, second = ({f"{n}-2 - Alex Kim - Oct 5, 2026 212 PM/a.txt": "1a: 5"} for n in (1, 2))
    desk.send(first, student="akim2")
    assert desk.send(first | second, packed=True) == ["known", "skipped"]
    assert desk.counting == {"akim2": "5"}


def test_a_namesake_cannot_take_the_others_place(desk):
    desk.key = key_for("brightspace.csv")
    first, second = (f"{n}-2 - Alex Kim - Oct 5, 2026 {n}12 PM/a.txt" for n in (1, 2))
    files = {first: answers("akim", 1), second: "student: akim\n1a: 2"}
    assert desk.send(files) == ["graded", "skipped"]
    assert desk.send({first: answers("akim", 3), second: answers("akim", 4)}) == ["skipped"] * 2
    assert desk.counting == {"akim": "1"}


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("王小明_51006_text.html", "<h1>Problem 2: 小明 王</h1><div><p>1a: 5</p></div>"),
        ("小明 王_88106_assignsubmission_onlinetext/onlinetext.html", "<body><p>1a: 5</p></body>"),
        ("xwang 小明 王_1_assignsubmission_onlinetext_onlinetext.html", "<p>1a: 5</p>"),
        (
            "Q_xwang_attempt_2026-10-05-14-12-07.txt",
            "Name: x\n\nSubmission Field:\n<p>1a: 5</p>\n\nComments:\n2: thanks\n",
        ),
        ("1-2 - 小明 王 - Oct 5, 2026 212 PM.html", "<p>1a: 5</p>"),
    ],
)
def test_a_text_box(desk, name, content):
    assert desk.send({name: content}) == ["graded"]
    assert parse_answers(desk.latest("xwang").content).answers == {"1a": "5"}


def test_a_receipt_is_not_work(desk):
    receipt = "Submission Field:\nThere is no student submission text data.\n\nComments:\n"
    assert desk.send({"Q_xwang_attempt_2026-10-05-14-12-07.txt": receipt}) == ["ignored"]


@pytest.mark.parametrize(
    ("early", "late"),
    [
        ("王小明_51006_999_b.txt", "王小明_51006_1000_a.txt"),
        ("Q_xwang_attempt_2026-10-05-09-00-00_b.txt", "Q_xwang_attempt_2026-10-05-14-00-00_a.txt"),
        ("1-2 - 小明 王 - Oct 5, 2026 1259 PM/a.txt", "1-2 - 小明 王 - Oct 5, 2026 105 PM/a.txt"),
        ("1-2 - 小明 王 - Sep 30, 2026 905 AM/a.txt", "1-2 - 小明 王 - Oct 1, 2026 805 AM/a.txt"),
    ],
)
def test_the_tools_own_order_counts(desk, early, late):
    assert desk.send({late: "1a: late"}) == ["graded"]
    assert desk.send({early: "1a: early"}) == ["superseded"]
    assert desk.counting == {"xwang": "late"}


def test_going_back_to_an_earlier_answer(desk):
    desk.send({f"王小明_51006_{n}_a.txt": f"1a: {value}" for n, value in enumerate("565")})
    assert desk.counting == {"xwang": "5"}


def test_otherwise_the_order_of_receipt_counts(desk):
    assert desk.send({"akim (2).txt": "1a: 2", "akim.txt": "1a: 1"}) == ["superseded", "graded"]
    assert desk.send({"akim.txt": answers("akim", "")}) == ["superseded"]
    assert desk.send({"akim.txt": "1a: 1"}) == ["known"]
    assert desk.counting == {"akim": "2"}
    assert desk.send({"any.txt": "1a: 1"}, student="akim") == ["graded"]
    assert desk.counting == {"akim": "1"}


@pytest.mark.parametrize(
    "name",
    [
        "akim2.txt",
        "AKIM2/answers.txt",
        "hw1_akim2 (1).txt",
        "20260115.txt",
        "week 2/akim2/hw1/answers.json",
        "kimalex_51003_1_akim.txt",
        "kimalex_51003_1_Q_akim_attempt_2027-01-01-00-00-00_a.txt",
        "kimalex_51003_1_Alex Kim_88102_assignsubmission_file_a.txt",
    ],
)
def test_a_name_outranks_the_student_line(desk, name):
    assert desk.send({name: "student: akim\n1a: 5"}) == ["graded"]
    assert desk.counting == {"akim2": "5"}
    assert "counts for akim2" in desk.reasons


@pytest.mark.parametrize(
    "files",
    [
        {"answers.txt": answers("akim", 0)},
        {"akim2.txt": answers("akim", 0)},
        {"akim2/akim.txt": "student: akim\n1a: 0"},
        {"akim2.zip": zipped({"kimalex_51002_9_a.txt": "1a: 0"})},
        {"kimalex_59999_9_akim.txt": "student: akim\n1a: 0"},
        {"akim2/akim.py": "x = 0"},
    ],
)
def test_nobody_overwrites_a_classmate(desk, files):
    desk.send({"akim.txt": answers("akim", 5)})
    assert desk.send(files) == ["skipped"]
    assert desk.counting == {"akim": "5"}
    assert len(desk.record.submissions(["akim"])) == 1


def test_code_goes_with_the_answers_beside_it(desk):
    inner = zipped({"hw/answers.txt": answers("akim", 5), "hw/a.py": "a = 1", "hw/sheet.html": ""})
    assert sorted(desk.send({"work.zip": inner}, packed=True)) == ["graded", "graded", "ignored"]
    desk.send({"akim.txt": "1a: 6"})
    assert desk.latest("akim", "code").files == {"a.py": b"a = 1"}


def test_folders_of_a_built_quiz(desk, tmp_path):
    desk.key = key_for(Roster([Student("a/b"), Student("con"), Student("1"), Student("2")]))
    desk.send(
        {f"{each.folder}/answers.txt": f"1a: {each.student.id}" for each in desk.key.students}
    )
    assert desk.counting == {id: id for id in ("a/b", "con", "1", "2")}
    (file := tmp_path / "batch1" / "2" / "answers.txt").write_text("1a: 7")
    assert desk.receive(file)[0].student == "2"
    assert desk.send({"key.json": "{}", "solutions/1/answers.txt": "1a: 9"}) == ["skipped"]


def test_after_a_reissue(desk):
    old = {"akim/a.txt": "1a: 1", "akim/a.py": "a = 1"}
    desk.send(old)
    next(e for e in desk.key.students if e.student.id == "akim").sheets.append(Sheet("n", PROBLEMS))
    assert desk.send(old) == ["known", "known"]
    assert desk.send({"akim.txt": "1a: 2"}) == ["skipped"]
    for code in ("N", "s-akim"):
        desk.send({"akim.txt": f"sheet: {code}\n1a: 3"})
        assert desk.latest("akim").sheet == code.lower()


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("akim.txt", "quiz: hw2\n1a: 5", 'the quiz "hw2"'),
        ("akim.txt", "sheet: zzz\n1a: 5", "not a sheet of this quiz"),
        ("akim.txt", "9: 5", "has 1a to 2"),
        ("akim.txt", "Dear professor", "no labelled answers"),
        ("akim.txt", "{\\rtf1}", "plain text"),
        ("akim.txt", " " * 1_000_001, "over the limit"),
        ("akim.pdf", "%PDF", ".pdf files are not read"),
        ("akim/sheet.html", "<p>1a: Find it", "it is the sheet"),
        ("akim.html", "<style></style><main><p>1a: Find it", "web page"),
        ("a.txt", "1a: 5", "nothing says whose"),
        ("a.txt", "student: bob\n1a: 5", '"bob" is not on the roster'),
        ("anon_x7Kp2_9_a.txt", "1a: 5", "is not on the roster"),
        ("akim.zip", "junk", "damaged"),
        ("akim.zip", zipped({"a.txt": "1a: 5"}, zipfile.ZIP_BZIP2), "unusual compression"),
        ("akim.zip", zipped({f"{n}.txt": "" for n in range(1001)}), "limits"),
        ("akim.zip", zipped({"b.zip": zipped({"c.zip": zipped({"a.txt": "1a: 5"})})}), "limits"),
        ("submission_metadata.yml", "- [", "who sent"),
    ],
    ids=range(17),
)
def test_a_bad_file_is_explained_and_stops_nobody(desk, name, content, cause):
    outcomes = desk.send({name: content, "xwang.txt": "1a: 5"}, packed=True)
    assert outcomes == ["skipped", "graded"]
    assert cause in desk.reasons
    assert desk.counting == {"xwang": "5"}


def test_paths_in_a_zip_are_only_names(desk, tmp_path):
    desk.send({"../../akim.txt": "1a: 5", "/tmp\\xwang\\a.txt": "1a: 6"}, packed=True)
    assert desk.counting == {"akim": "5", "xwang": "6"}
    assert [path.name for path in tmp_path.rglob("*")] == ["batch1.zip"]


def test_names_in_a_zip_with_no_utf8_flag(desk, tmp_path):
    name = "Zoe\u0308 A\u030angstro\u0308m.txt".encode()
    stand_in = "x" * len(name)
    (path := tmp_path / "a.zip").write_bytes(
        zipped({stand_in: "1a: 5"}).replace(stand_in.encode(), name)
    )
    assert desk.receive(path)[0].student == "zangstrom"


def test_one_student_cannot_be_given_the_class(desk):
    desk.send({"akim.txt": "1a: 1", "xwang.txt": "1a: 2"}, student="akim")
    assert desk.counting == {"akim": "1"}


def test_a_path_that_is_not_there(desk, tmp_path):
    with pytest.raises(InputError, match="No such file"):
        desk.receive(tmp_path / "typo")


@pytest.mark.parametrize("together", [False, True])
def test_of_two_files_known_only_by_their_student_line_neither_replaces_the_other(desk, together):
    first, second = {"mine.txt": "student: akim\n1a: 5"}, {"other.txt": "student: akim\n1a: 0"}
    outcomes = desk.send(first | second) if together else desk.send(first) + desk.send(second)
    assert outcomes == ["graded", "skipped"]
    assert "mine.txt. If it is theirs, grade it with --student" in desk.reasons
    assert desk.counting == {"akim": "5"}
    assert desk.send(second, student="akim") == ["graded"]


def test_such_a_file_is_replaced_by_its_own_sender(desk):
    for number in (5, 6):
        assert desk.send({f"nobody_59999_{number}_a.txt": f"student: akim\n1a: {number}"}) == [
            "graded"
        ]
    assert desk.counting == {"akim": "6"}


def test_a_notebook_that_a_browser_saved_as_json_is_code(desk):
    desk.send({"akim/lab.ipynb.json": '{"cells": []}'})
    assert list(desk.latest("akim", "code").files) == ["lab.ipynb.json"]
