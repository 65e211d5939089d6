"""Building a course, and what is said of a faulty one."""

import csv

import pytest

from exercises.errors import InputError
from grader.lms import read_roster
from tests.term.support import ROSTER


def test_a_group_s_settings_and_the_time_zone_are_defaults(term):
    term.edit("midterm.toml", "title", 'timezone = "Europe/Oslo"\ntitle')
    term.build("--base-url", "https://quiz.example.edu/")
    hw1, hw2, midterm = (term.built(id).key.quiz for id in term.course.quizzes)
    assert [each.attempts for each in (hw1, hw2, midterm)] == [3, 1, None]
    assert (hw2.late.per_day, midterm.late) == (10, None)
    assert (str(hw1.due), str(midterm.due)) == (
        "2030-03-05 17:00:00-05:00",
        "2030-03-20 11:00:00+01:00",
    )
    assert term.built("midterm").enrolments["bo"].student.extra_time == 1.5
    rows = csv.DictReader((term.folder / "links.csv").read_text("utf-8-sig").splitlines())
    assert {row["id"]: row["link"] for row in rows} == {
        id: f"https://quiz.example.edu{term.link(id)}" for id in ("akim", "bo", "cy")
    }


def test_building_again_rewrites_only_what_changed(term):
    def rewritten():
        files = [each for each in term.folder.rglob("[!.]*") if each.is_file()]
        before = {each: each.stat().st_ino for each in files}
        term.build()
        now = (each for each in term.folder.rglob("[!.]*") if each.is_file())
        changed = (each for each in now if before.get(each) != each.stat().st_ino)
        return {each.relative_to(term.folder).parts for each in changed}

    term.build()
    assert rewritten() == set()
    term.edit("hw2.toml", "Homework 2", "Second homework")
    assert {parts[0] for parts in rewritten()} == {"hw2"}
    term.write("roster.csv", ROSTER + "di,Di Fox,,B,\n")
    (term.folder / "hw1/handouts/bo/sheet.md").write_text("spoilt")
    assert {parts[:3:2] for parts in rewritten() if parts[2:]} == {
        ("hw1", "bo"),
        *((id, "di") for id in term.course.quizzes),
    }


@pytest.mark.parametrize(
    ("name", "old", "new", "place", "cure"),
    [
        ("course", "roster =", "rooster =", "line 3:", '"roster"'),
        ("course", "roster =", "attempts = 2\nroster =", "line 3:", "into a [[group]]"),
        ("course", "New_York", "New_Yrok", "line 2:", "America/New_York"),
        ("course", "drop_lowest", "drop_lowets", "line 8, group 1", '"drop_lowest"'),
        ("course", "attempts = 3", "attempts = 0", "line 10, group 1", ">= 1"),
        ("course", "per_day", "perday", "line 11, group 1", "per_day = 10"),
        ("course", "weight = 60\n", "", "line 13, group 2", "no weight"),
        ("course", 'name = "Exams"\n', "", "line 13, group 2", "name"),
        ("course", '"Exams"', '"homework"', "line 14, group 2", "is taken"),
        (
            "course",
            '["midterm.toml"]',
            '[\n"midterm.toml",\n"./hw1.toml"]',
            "line 18, group 2",
            "twice",
        ),
        ("course", "midterm.toml", "midtrem.toml", "line 16, group 2", '"midterm.toml"'),
        ("course", "[[staff]]", "[[staf]]", "line 18:", '"staff"'),
        ("course", '"ta"', '"tutor"', "line 20, staff 1", "instructor"),
        ("course", '["A"]', '["A", "C"]', "line 21, staff 1", "A, B"),
        ("course", '["A"]', "[]", "line 21, staff 1", "whole class"),
        ("midterm", "20 09:00", "21 09:00", "line 2:", "opens after it is due"),
        ("hw2", "attempts", "atempts", "line 3:", '"attempts"'),
        ("hw1", "2030-03-05 17:00:00", '"soon"', "line 2:", "not a date"),
        ("hw1", "answer =", "anwser =", "line 7, problem 1", '"answer"'),
    ],
)
def test_a_fault_is_told_with_its_line_and_nothing_is_built(term, name, old, new, place, cure):
    term.edit(f"{name}.toml", old, new)
    said = term.build(code=2).stderr
    assert f"{name}.toml, {place}" in said
    assert cure in said
    assert not term.folder.exists()


def test_a_command_for_one_quiz_says_which_folder_to_name(term):
    term.build()
    commands = [(name, term.folder, "akim") for name in ("withdraw", "appeal", "reissue")]
    commands += [
        ("export", each, term.folder, "-o", term.root / "x") for each in ("site", "github")
    ]
    commands += [
        ("grade", term.folder, *how, term.root / "roster.csv") for how in ([], ["--scores"])
    ]
    for command in commands:
        assert f"such as {term.folder / 'hw1'}" in term.run(*command, code=2).stderr
    alone = term.run("build", term.root / "hw1.toml", "-o", term.folder / "hw1", code=2)
    assert "belongs to a term" in alone.stderr
    assert "Serve all of it" in term.run("serve", term.folder / "hw1", code=2).stderr
    term.run("export", "site", term.folder / "hw1", "-o", term.root / "site")
    for row in csv.DictReader(
        (term.folder / "hw1/site-links.csv").read_text("utf-8-sig").splitlines()
    ):
        assert (term.root / f"site{row['link']}index.html").is_file()
        assert row["link"] != term.link(row["id"])


def test_losing_extra_time_or_the_links_is_never_silent(term):
    term.build()
    term.edit("roster.csv", "1.5", "")
    assert "No longer with extra time: bo." in term.build().stderr
    (term.folder / "course.json").unlink()
    assert "links may have been sent" in term.build(code=2).stderr


def test_sections_and_extra_time_as_people_type_them(tmp_path):
    typed = [
        "1.5",
        "1,5",
        "１．５",
        "1.5E+00",
        "1.5x",
        "×1.5",
        "150%",
        "+50 %",
        "50%",
        "Time and a half",
        "",
        "no",
        "0",
    ]
    rows = [f"s{n};{'A' if n else ' a'};{text}" for n, text in enumerate(typed)]
    (path := tmp_path / "roster.csv").write_text(
        "\n".join(["ID;Section;Extra Time (x)", *rows]), "utf-8"
    )
    students = read_roster(path).students
    assert [each.extra_time for each in students] == [1.5] * 10 + [1] * 3
    assert {each.section for each in students} == {"A"}
    for unclear in ("30", "0.5", "100%", "yes", "+1.5", "15 min"):
        path.write_text(f"id,extra_time\nann,{unclear}")
        with pytest.raises(InputError, match="row 2: the extra time"):
            read_roster(path)
