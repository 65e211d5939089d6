"""The manual's examples, run as a reader would run them."""

import re
import shlex
from pathlib import Path

import pytest

from grader.intake.answers_file import parse_answers
from templates.notation import Notation
from tests.answers.support import status
from tests.support import linquiz

ROOT = Path(__file__).parents[1]


def page(name):
    return (ROOT / name).read_text("utf-8")


def table(name, header):
    """The rows under this header."""
    tables = page(name).split(f"| {header} |")[1:]
    rows = [row for each in tables for row in each.partition("\n\n")[0].split("\n")[2:]]
    assert rows
    return [row.strip("| ").split(" | ") for row in rows if row]


def typed(cell):
    return [each.replace("⏎", "\n") for each in re.findall("`(.+?)`", cell)]


@pytest.mark.parametrize(
    "name",
    [
        "README.md",
        "docs/instructors.md",
        "docs/term.md",
        "docs/lti.md",
        "docs/quiz-file.md",
        "docs/own-exercises.md",
        "docs/staff.md",
    ],
)
def test_the_commands_work_on_the_files_shown(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    commands = 0
    for language, body in re.findall(r"(?ms)^```(\w+)\n(.*?)^```", page(name)):
        if language == "sh":
            for line in re.findall("(?m)^linquiz (.*)", body):
                linquiz(*shlex.split(line, comments=True))
                commands += 1
        elif file := re.fullmatch(r"(?s)# (\S+)\n(.*)", body):
            Path(file[1]).parent.mkdir(exist_ok=True)
            Path(file[1]).write_text(file[2], encoding="utf-8")
    assert commands


@pytest.mark.parametrize("row", table("docs/students.md", "Kind | For"))
def test_what_students_can_type(row):
    kind, truth, answers = row
    assert {status(kind, *typed(truth), answer) for answer in typed(answers)} == {"correct"}


@pytest.mark.parametrize("row", table("docs/students.md", "Kind | Not this"))
def test_what_is_not_guessed_at(row):
    kind, bad, _, good = row
    assert status(kind, *typed(good), *typed(bad)) == "unreadable"


@pytest.mark.parametrize("row", table("docs/students.md", "Kind | True value"))
def test_both_sides_of_the_rule_for_rounding(row):
    kind, truth, right, wrong = row
    assert {status(kind, *typed(truth), answer) for answer in typed(right)} == {"correct"}
    assert {status(kind, *typed(truth), answer) for answer in typed(wrong)} == {"wrong"}


def test_the_students_answers_file():
    file = parse_answers(re.search(r"(?s)```text\n(.*?)```", page("docs/students.md"))[1])
    assert (file.student, list(file.answers)) == ("akim", ["1a", "1b"])


@pytest.mark.parametrize("row", table("docs/own-exercises.md", "Call"))
def test_the_notation_for_working(row):
    (call,), (latex,) = map(typed, row)
    assert eval(call, Notation(decimals=False).helpers()) == latex


def test_the_catalogue_is_that_of_the_bank():
    assert page("docs/catalogue.md").strip() == linquiz("list", "--markdown").stdout.strip()


def test_the_list_of_functions_is_that_of_the_code():
    assert page("docs/functions.md").strip() == linquiz("list", "--functions").stdout.strip()


def test_links_lead_somewhere():
    for path in [ROOT / "README.md", *ROOT.glob("docs/*.md")]:
        for target in re.findall(r"\]\((?!https?:)([\w./-]+)", path.read_text("utf-8")):
            assert (path.parent / target).exists(), f"{path.name}: {target}"
