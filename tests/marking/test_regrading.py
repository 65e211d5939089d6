from pathlib import Path

import pytest

from tests.support import linquiz, snapshot

QUIZ = """
[[problem]]
prompt = "What is 1/3 of 1?"
kind = "number"
answer = "1/3"

[[problem]]
exercise = "inverse"
given = { A = "[1 2; 3 4]" }
"""


@pytest.fixture
def graded(quiz):
    quiz.build(QUIZ, students=["ann", "bob", "cy"])
    quiz.grade(quiz.answers("1: 0.33\n2a: -2", "ann"), quiz.answers("1: 1/3\n2a: 10", "bob"))
    return quiz


def scores(quiz):
    return {id: (each["score"], each["points"]) for id, each in quiz.grade().items()}


def adjust(quiz, text):
    (quiz.built / "adjustments.toml").write_text(text)


def test_no_submission_is_not_a_zero(graded):
    assert scores(graded) == {"ann": (1, 3), "bob": (1, 3), "cy": (None, 3)}


def test_a_change_of_rule_is_previewed_and_then_made(graded):
    graded.build(f"digits = 2\n{QUIZ}", students=["ann", "bob", "cy"])
    before = snapshot(graded.built)
    preview = linquiz("grade", graded.built, "--dry-run").stdout
    assert "ann: 1/3 → 2/3" in preview
    assert "was wrong and is now correct" in preview
    assert "bob:" not in preview
    assert snapshot(graded.built) == before
    assert "ann: 1/3 → 2/3" in linquiz("grade", graded.built).stdout
    assert "→" not in linquiz("grade", graded.built).stdout


def test_a_corrected_answer_regrades_without_a_reissue(graded):
    graded.build(QUIZ.replace('answer = "1/3"', 'answer = "0.33"'))
    assert scores(graded)["ann"] == (2, 3)
    assert scores(graded)["bob"] == (0, 3)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("[[drop]]\nproblem = 2", [(0, 1), (1, 1), (None, 1)]),
        ('[[credit]]\nproblem = "2B"', [(2, 3), (2, 3), (None, 3)]),
        (
            '[[override]]\nstudent = "ann"\nproblem = 1\nscore = 0.5\nreason = "Near enough"',
            [(1.5, 3), (1, 3), (None, 3)],
        ),
        (
            '[[drop]]\nproblem = 1\n[[override]]\nstudent = "ann"\nproblem = 1\nscore = 1\n'
            'reason = "Before it was dropped"',
            [(1, 2), (0, 2), (None, 2)],
        ),
        (
            '[[override]]\nstudent = "cy"\nproblem = 2\nscore = 2\nreason = "On paper"',
            [(1, 3), (1, 3), (2, 3)],
        ),
    ],
)
def test_adjustments_survive_every_regrade(graded, text, expected):
    adjust(graded, text)
    graded.grade()
    graded.build(students=["ann", "bob", "cy"])
    assert list(scores(graded).values()) == expected


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("[[drop]]\nproblem = 7", 'no problem "7"'),
        ("[[dorp]]\nproblem = 1", 'Did you mean "drop"'),
        ('[[override]]\nstudent = "ann"\nproblem = 1\nscore = 1', "a reason"),
        ('[[override]]\nstudent = "ann"\nproblem = 1\nscore = 5\nreason = "x"', "worth 1"),
        ('[[override]]\nstudent = "anne"\nproblem = 1\nscore = 1\nreason = "x"', '"ann"'),
    ],
)
def test_a_faulty_adjustment_is_named(graded, text, said):
    adjust(graded, text)
    assert said in linquiz("grade", graded.built, code=2).stderr


def test_an_appeal_shows_every_attempt_and_the_rule(graded):
    graded.grade(graded.answers("1: 0.333\n2a: -2", "ann"))
    before = snapshot(graded.built)
    told = linquiz("appeal", graded.built, "ann", "1").stdout
    for expected in ("What is 1/3 of 1?", "Attempt 1: 0.33\n", "fewer than 3 significant figures"):
        assert expected in told
    assert "Attempt 2 (counts)" in told
    assert "Mark: 1/1" in told
    assert "det" not in told
    assert snapshot(graded.built) == before


def test_fail_under_holds_only_the_student_who_is_named(graded):
    linquiz("grade", graded.built, "--fail-under", 33)
    linquiz("grade", graded.built, "--fail-under", 34, code=1)
    graded.marks("1: 1/3\n2a: -2")
    linquiz("grade", graded.built, "--student", "ann", "--fail-under", 60)
    linquiz("grade", graded.built, "--student", "cy", "--fail-under", 1, code=1)


def test_feedback_keeps_a_students_text_as_text_and_shows_no_answer(graded):
    graded.marks("1: <script>alert(1)</script>\n2b: [1 0; 0 1]")
    page = (graded.built / "results/feedback/ann.html").read_text("utf-8")
    assert "<script>alert" not in page
    assert "&lt;script&gt;alert" in page
    assert "adjugate" not in page


def test_an_adjustment_never_passes_to_a_new_problem_in_its_place(quiz):
    quiz.build('[[problem]]\nexercise = "norm"')
    adjust(quiz, '[[override]]\nstudent = "ann"\nproblem = 1\nscore = 0.5\nreason = "A slip"')
    before = quiz.problems()
    assert "Take it out" in linquiz("reissue", quiz.built, "ann", code=2).stderr
    assert (
        "Take it out" in quiz.build('[[problem]]\nexercise = "angle"', "--reissue", code=2).stderr
    )
    assert quiz.problems() == before
    linquiz("reissue", quiz.built, "bob")


def test_a_misnamed_file_of_adjustments_is_not_passed_over(graded):
    (graded.built / "adjustments.toml.txt").write_text("[[drop]]\nproblem = 1")
    assert "Rename it to adjustments.toml" in linquiz("grade", graded.built, code=2).stderr


def test_a_report_is_never_written_over_the_key(graded):
    before = graded.key()
    linquiz("grade", graded.built, "--junit", graded.built / "key.json", code=2)
    assert graded.key() == before


def test_fail_under_fails_when_nothing_was_handed_in(quiz):
    quiz.build(QUIZ)
    assert "nobody" in linquiz("grade", quiz.built, "--fail-under", 60, code=1).stderr


@pytest.mark.parametrize("header", ["", "quiz: hw1\n"])
def test_a_covering_note_does_not_replace_the_answers_that_it_came_with(quiz, header):
    quiz.path.write_text(QUIZ)
    roster = Path(__file__).parents[1] / "data/rosters/canvas.csv"
    linquiz("build", quiz.path, "--roster", roster, "-o", quiz.built)
    (inbox := quiz.folder / "inbox").mkdir()
    (inbox / "kimalex_51002_900411_answers.txt").write_text(f"{header}1: 1/3\n2a: -2")
    (inbox / "kimalex_51002_900412_notes.txt").write_text("Sorry it is late.\n1. I was ill")
    assert quiz.grade(inbox, code=1)["akim"]["score"] == 2
