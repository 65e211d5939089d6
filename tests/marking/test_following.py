"""One slip costs once, and invention earns nothing. Every value here was worked out by hand."""

import pytest

from grader.marking.written import mark_problem
from tests.bank.support import pinned

INVERSE = '[[problem]]\nexercise = "inverse"\ngiven = { A = "[1 2; 3 4]" }\n'
ANGLE = '[[problem]]\nexercise = "angle"\ngiven = { a = [1, 2, 2], b = [2, 3, 6] }\n'
EIGEN = '[[problem]]\nexercise = "eigenvalues"\ngiven = { A = "[4 1; 2 3]" }\n'
PRODUCT = (
    '[[problem]]\nexercise = "matrix-product"\ngiven = { A = "[1 2; 3 4]", B = "[0 1; 1 1]" }\n'
)

STD = '[[problem]]\nexercise = "mean-std"\ngiven = { x = [1, 3, 8] }\n'
CAUCHY = '[[problem]]\nexercise = "cauchy-schwarz"\ngiven = { a = ["sqrt(5)"], b = [3] }\n'

PCA = '[[problem]]\nexercise = "pca"\ngiven = { X = "[10 2; 6 2; 7 4; 5 0]" }\n'
TRIANGLE = (
    '[[problem]]\nexercise = "triangle-inequality"\ngiven = { a = [-4, 4, 6], b = [-2, 2, 3] }\n'
)
RISK = '[[problem]]\nexercise = "risk-return"\ngiven = { returns = [[1, 2, 4], [2, 3, 5]] }\n'
NORM = '[[problem]]\nexercise = "norm"\ngiven = { x = [2, -3, 6], normalize = true }\n'
PROJECTION = (
    '[[problem]]\nexercise = "projection"\ngiven = { X = "[1 0; -1 2; 3 2]", v = [3, 4] }\n'
)
INNER = '[[problem]]\nexercise = "inner-product"\ngiven = { x = [3, 4], y = [4, -2] }\n'
STRETCH = '[[problem]]\nexercise = "eigen-check"\ngiven = { A = "[5 1; 2 4]", v = [1, -2] }\n'
COMMUTE = (
    '[[problem]]\nexercise = "commutativity"\ngiven = { A = "[1 2; 3 4]", B = "[2 5; 1 3]" }\n'
)


def outcomes(marks):
    return [part["mistake"] or part["status"] for part in marks.values()]


@pytest.mark.parametrize(
    ("problem", "answers", "expected"),
    [
        (INVERSE, "1a: -2\n1b: [-2 1; 1.5 -0.5]", ["correct", "correct"]),
        (INVERSE, "1a: 10\n1b: [4 -2; -3 1]/10", ["added", "follows"]),
        (INVERSE, "1a: -3\n1b: [4 -2; -3 1]/-3", ["wrong", "follows"]),
        (INVERSE, "1a: -3\n1b: [-2 1; 1.5 -0.5]", ["wrong", "correct"]),
        (INVERSE, "1a: -2\n1b: [4 -2; -3 1]", ["correct", "undivided"]),
        (INVERSE, "1a: 10\n1b: [4 -3; -2 1]/10", ["added", "untransposed"]),
        (INVERSE, "1a: 0\n1b: undefined", ["wrong", "wrong"]),
        (INVERSE, "1a: (\n1b: [4 -2; -3 1]/7", ["unreadable", "wrong"]),
        (ANGLE, "1a: 0.952\n1b: 0.311\n1c: acute", ["correct", "correct", "correct"]),
        (ANGLE, "1a: 20/21\n1b: 0.311\n1c: acute", ["correct", "wrong", "correct"]),
        (ANGLE, "1a: 0\n1b: pi/2\n1c: right", ["wrong", "wrong", "wrong"]),
        (ANGLE, "1a: 20/441\n1b: 1.525\n1c: acute", ["no-roots", "follows", "correct"]),
        (INVERSE, "1a: 1e18\n1b: [0 0; 0 0]", ["wrong", "wrong"]),
        (PCA, "1a: 1000000, 2\n1c: 1, 0\n1d: 1", ["wrong", "blank", "wrong", "wrong"]),
        (PCA, "1a: 500, 2\n1d: 1", ["wrong", "blank", "blank", "wrong"]),
        (PCA, "1b: 14 5; 5 8\n1c: .870 .493\n1d: .765", ["blank", "wrong", "follows", "follows"]),
        (TRIANGLE, "1a: 12.3\n1b: 12.4\n1c: no", ["correct", "correct", "wrong"]),
        (RISK, "1a: 2.33, 3.33\n1b: 1.24, 1.25\n1c: none", ["correct", "correct", "wrong"]),
        (ANGLE, "1a: 20\n1b: undefined", ["undivided", "wrong", "blank"]),
        (STD, "1a: 5\n1b: -4, -2, 3", ["wrong", "follows", "blank"]),
        (STD, "1a: 0\n1b: 1, 3, 8", ["wrong", "wrong", "blank"]),
        (CAUCHY, "1a: 6.71\n1b: 6.708\n1c: no", ["correct", "correct", "wrong"]),
        (EIGEN, "1a: t^2 + 7t + 10\n1b: -2, -5", ["added", "follows"]),
        (EIGEN, "1a: t^2 - 7t + 6\n1b: 1, 6", ["wrong", "follows"]),
        (EIGEN, "1a: t^2 - 7t + 12\n1b: 3, 4", ["diagonal-product", "diagonal"]),
        (ANGLE, "1a: 0.95\n1b: 0.3176", ["wrong", "follows", "blank"]),  # too few digits
        (ANGLE, "1a: 0.857\n1b: 0.5411", ["wrong", "follows", "blank"]),  # 18/21, unrounded
        (ANGLE, "1a: 0.857\n1b: 0.55", ["wrong", "wrong", "blank"]),
        (NORM, "1a: sqrt(38)\n1b: [2, -3, 5]/sqrt(38)", ["wrong", "follows"]),  # 6 read as 5 twice
        (NORM, "1a: sqrt(38)\n1b: [2, -2, 6]/sqrt(38)", ["wrong", "wrong"]),
        (NORM, "1a: sqrt(45) = 6.7\n1b: [2, -3, 6]/sqrt(45)", ["wrong", "follows"]),
        (NORM, "1a: sqrt(45) = 6.7\n1b: [2, -3, 6]/6.7", ["wrong", "follows"]),
        (NORM, "1a: sqrt(51) = 7.1\n1b: [2, -3, 6]/sqrt(51)", ["wrong", "follows"]),
        (ANGLE, "1a: 18/21 = 0.86\n1b: 0.541", ["wrong", "follows", "blank"]),
        (ANGLE, "1a: 18/21 = 0.86\n1b: 0.536", ["wrong", "follows", "blank"]),
        (NORM, "1a: -7\n1b: [-2, 3, -6]/7", ["wrong", "wrong"]),
        (PROJECTION, "1a: 1, -1, 3\n1b: 11", ["wrong", "wrong"]),  # a column of X
        (INNER, "1a: undefined\n1b: undefined", ["wrong", "wrong"]),
        (INNER, "1a: 0\n1b: yes", ["wrong", "follows"]),  # -2 read as -3
        (STRETCH, "1a: 4, -8\n1b: yes\n1c: 4", ["wrong", "correct", "wrong"]),  # a guessed 4v
        (COMMUTE, "1a: 4 11; 10 27\n1b: 4 11; 10 27\n1c: yes", ["correct", "swapped", "wrong"]),
        # The mean is right, and then 5 is read as 4.
        (PCA, "1a: 7, 2\n1b: 19 6; 6 8\n1d: .801", ["correct", "wrong", "blank", "follows"]),
        (PCA, "1a: 7, 2\n1b: 14 3; 3 5\n1d: .785", ["correct", "wrong", "blank", "wrong"]),
        (EIGEN, "1a: t^2 - 1\n1b: 1, -1", ["wrong", "wrong"]),
    ],
)
def test_statuses(quiz, problem, answers, expected):
    quiz.build(problem, "--format", "md", students=["ann"])
    assert outcomes(quiz.marks(answers)) == expected


def test_it_says_what_it_followed_and_the_quiz_can_lower_its_worth(quiz):
    quiz.build(f"follow_through = 0.5\n{INVERSE}points = 4")
    followed = quiz.marks("1a: 10\n1b: [4 -2; -3 1]/10")["1b"]
    assert followed["score"] == 1
    assert "1a" in followed["feedback"]


def test_a_slip_in_an_earlier_part_is_still_named_when_that_part_is_not_asked(quiz):
    quiz.build(f'{INVERSE}parts = ["inverse"]')
    part = quiz.marks("1: [4 -2; -3 1]/10")["1"]
    assert (part["status"], part["mistake"], part["score"]) == ("wrong", "added", 0)


@pytest.mark.parametrize(("setting", "score"), [("", 0), ("partial = true", 0.75)])
def test_credit_by_entry(quiz, setting, score):
    quiz.build(PRODUCT + setting)
    assert quiz.marks("1: [2 3; 4 8]")["1"]["score"] == score


def test_an_earlier_answer_that_makes_the_next_zero_earns_nothing(quiz):
    quiz.build(STD)
    assert quiz.marks("1b: 0, 0, 0\n1c: 0")["1c"]["status"] == "wrong"


def test_a_wrong_option_earns_nothing_for_its_right_entries(quiz):
    quiz.build(PRODUCT + 'partial = true\nstyle = "choice"', students=["ann"])
    assert sorted(quiz.marks(f"1: {letter}")["1"]["score"] for letter in "ABCD") == [0, 0, 0, 1]


def test_a_label_given_twice_is_not_guessed_at(quiz):
    quiz.build(PRODUCT)
    assert quiz.marks("1: [0 0; 0 0]\n1: [2 3; 4 7]")["1"]["status"] == "unreadable"


def test_a_mark_says_what_was_set_aside():
    problem = pinned("distance", x=[0, 0], y=[3, 4])
    assert "sqrt(25)" in mark_problem(problem, {"1": "sqrt(25) = 5"})["distance"].set_aside
