"""An exercise's own points, which never change what a class was already issued."""

import json

import pytest

QUIZ = '[[problem]]\nexercise = "gram-schmidt"\n[[problem]]\nexercise = "independence"\n'


def points(quiz):
    results = quiz.grade(quiz.built / "solutions").values()
    return {tuple(part["points"] for part in result["parts"]) for result in results}


def test_parts_are_worth_what_the_exercise_says(quiz):
    quiz.build(QUIZ)
    assert points(quiz) == {(3, 0.25, 2.5, 0.25)}


@pytest.mark.parametrize(
    ("setting", "expected"),
    [("points = 6", (2, 2, 2)), ('parts = ["basis"]', (1,)), ('style = "choice"', (1,))],
)
def test_the_quiz_decides_where_it_sets_points_or_picks_parts(quiz, setting, expected):
    quiz.build(f'[[problem]]\nexercise = "independence"\n{setting}')
    assert points(quiz) == {expected}


def test_a_latecomer_to_a_quiz_that_was_issued_at_one_a_part_has_the_same_total(quiz):
    quiz.build(QUIZ)
    key = quiz.key()
    for student in key["students"]:
        for problem in student["sheets"][0]["problems"]:
            del problem["points"]
    (quiz.built / "key.json").write_text(json.dumps(key), encoding="utf-8")
    before = quiz.problems()
    quiz.build(students=["abe", "ann", "bob", "cy"])
    assert before.items() <= quiz.problems().items()
    assert points(quiz) == {(1, 1, 1, 1)}
