"""show, list, check, practice and export."""

import csv
import json
import subprocess

import pytest

from exercises.catalogue import bank
from tests.support import linquiz

QUIZ = 'exact = true\n[[problem]]\nexercise = "inverse"\ngiven = { A = "[1 2; 3 4]" }\n'


def test_list_names_the_whole_bank():
    assert set(bank()) <= set(linquiz("list").stdout.split())


@pytest.mark.parametrize(
    ("words", "found"),
    [
        (["MARKOV"], ["markov-chain"]),
        (["code", "Squares"], ["code-least-squares"]),
        (["squares code"], ["code-least-squares"]),
        (["maps", "shear"], ["linear-map"]),  # the topic and the summary
        (["obtuse", "calculator"], ["angle"]),  # the description
    ],
)
def test_list_finds_the_exercises_that_match_every_word(words, found):
    lines = linquiz("list", *words).stdout.splitlines()
    assert [line.split()[0] for line in lines if line.startswith(" ")] == found


def test_list_says_when_it_finds_nothing_or_cannot_search():
    assert 'No exercise matches "markov shear"' in linquiz("list", "markov", "shear").stdout
    assert "Drop the words" in linquiz("list", "markov", "--markdown", code=2).stderr


def test_what_show_prints_can_be_pinned_and_answered(quiz):
    (shown,) = json.loads(linquiz("show", "kmeans-step", "--seed", 3, "--format", "json").stdout)
    given = ", ".join(f"{name} = {json.dumps(value)}" for name, value in shown["given"].items())
    quiz.build(f'[[problem]]\nexercise = "kmeans-step"\ngiven = {{ {given} }}')
    typed = (f"1{x}: {part['answer']}" for x, part in zip("abc", shown["parts"], strict=True))
    assert {part["status"] for part in quiz.marks("\n".join(typed)).values()} == {"correct"}


@pytest.mark.parametrize("form", ["text", "md", "html"])
def test_show_keeps_the_solution_back_until_asked(form):
    arguments = ("show", "determinant", "--given", "A=[11 2; 3 40]", "--format", form)
    assert ">434<" not in linquiz(*arguments).stdout.replace(" ", "><")
    assert "434" in linquiz(*arguments, "--solution").stdout


def test_check_shows_each_reading_and_no_verdict(quiz):
    quiz.build(QUIZ)
    blank = (quiz.built / "handouts/ann/answers.txt").read_text("utf-8")
    told = []
    for determinant in ("-2.0", "-7.0"):
        typed = blank.replace("\n1a:", f"\n1a: {determinant}").replace("\n1b:", "\n1b: [1 2; 3]")
        told.append(linquiz("check", quiz.answers(typed + "\n9: 1"), code=1).stdout)
    assert told[0].replace("-2.0", "-7.0") == told[1]
    assert "1a: read as -2.0. This part takes exact answers only" in told[0]
    assert "1b: unreadable. Row 1 has 2 entries and row 2 has 1" in told[0]
    assert "9: the sheet has no such part" in told[0]


def test_check_reads_a_file_typed_from_nothing(quiz):
    assert (
        "1: read as [1, 2; 3, 4]"
        in linquiz("check", quiz.answers("1: [1 2; 3 4]\n2: obtuse\n3: 30:1")).stdout
    )


def test_check_takes_the_kinds_from_the_handout_beside_the_file(quiz):
    quiz.build(QUIZ)
    (mine := quiz.built / "handouts/ann/mine.txt").write_text("1a: 3,136")
    assert "could be 3136 or 3.136" in linquiz("check", mine, code=1).stdout


def test_practice_gives_a_second_try_a_solution_and_a_score():
    (shown,) = json.loads(linquiz("show", "norm", "--seed", 5, "--format", "json").stdout)
    typed = f"sqrt(\n\n{shown['parts'][0]['answer']}\ns\n\n0\nq\n"
    told = linquiz("practice", "norm", "--seed", 5, typed=typed).stdout
    places = [told.index(each) for each in ("Not read", "Correct", "Answer to", "Not right")]
    assert places == sorted(places)
    assert "vectors        1 of 2" in told


def test_the_site_has_each_sheet_at_its_link_and_nothing_else(quiz):
    quiz.build(QUIZ, "--base-url", "https://example.edu/hw1/")
    linquiz("export", "site", quiz.built, "-o", site := quiz.folder / "site")
    for row in csv.DictReader((quiz.built / "links.csv").read_text("utf-8-sig").splitlines()):
        folder = site / row["link"].removeprefix("https://example.edu/hw1/")
        assert f"student: {row['id']}" in (folder / "index.html").read_text("utf-8")
    assert {path.name for path in site.rglob("*.*")} == {"index.html"}
    assert (site / "s/index.html").is_file()
    assert "publish" in linquiz("export", "site", quiz.built, "-o", quiz.folder, code=2).stderr


def test_the_printout_starts_each_student_on_a_new_leaf(quiz, page, program):
    quiz.build(QUIZ, students=["ann", "bob", "cy"])
    linquiz("export", "print", quiz.built, "-o", sheets := quiz.folder / "paper.html")
    page.goto(sheets.as_uri())
    page.pdf(path=(pdf := quiz.folder / "paper.pdf"))
    text = subprocess.check_output([program("pdftotext"), pdf, "-"], encoding="utf-8")
    pages = [each.split() for each in text.split("\f")[:-1]]
    assert [[id for id in ("ann", "bob", "cy") if id in each] for each in pages] == [
        *(["ann"], []),  # the back of each leaf stays blank
        *(["bob"], []),
        *(["cy"], []),
    ]
    assert "cy" in (quiz.folder / "paper-key.html").read_text("utf-8")
