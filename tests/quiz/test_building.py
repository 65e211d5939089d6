"""What is issued stays issued."""

import json
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context

import pytest

from tests.support import linquiz, snapshot

QUIZ = 'seed = "s"\n[[problem]]\nexercise = "inverse"\n[[problem]]\nexercise = "norm"\n'
CLASS = [f"s{number}" for number in range(60)]


def test_building_again_changes_nothing(quiz):
    quiz.build(QUIZ.replace('seed = "s"', ""))
    before = snapshot(quiz.built)
    quiz.build()
    assert snapshot(quiz.built) == before


def test_a_draw_does_not_depend_on_the_order_of_the_roster_or_on_who_came_late(quiz, tmp_path):
    quiz.build(QUIZ, students=["ann", "bob", "cy"])
    together = quiz.problems()
    quiz.built = tmp_path / "other"
    quiz.build(students=["cy"])
    quiz.build(students=["bob", "cy", "ann"])
    assert quiz.problems() == together


def test_the_number_and_kind_of_processes_make_no_difference(quiz, tmp_path, monkeypatch):
    outputs = []
    for jobs, method in (("1", None), ("3", None), ("2", "spawn")):
        monkeypatch.setenv("LINQUIZ_JOBS", jobs)
        monkeypatch.setattr("grader.services.build._DRAWS_A_WORKER", 40)
        pool = partial(ProcessPoolExecutor, mp_context=get_context(method))
        monkeypatch.setattr("concurrent.futures.ProcessPoolExecutor", pool)
        quiz.built = tmp_path / jobs
        quiz.build(QUIZ, students=CLASS)
        quiz.grade(quiz.model_work())
        outputs.append(snapshot(quiz.built, "key.json", "links.csv", "submissions.sqlite"))
    assert outputs[0] == outputs[1] == outputs[2]


def test_a_change_to_a_problem_needs_reissue_and_old_sheets_still_mark(quiz):
    quiz.build(QUIZ)
    old, before = (quiz.built / "solutions/ann/answers.txt").read_text("utf-8"), quiz.problems()
    changed = QUIZ + "options = { size = 4 }"
    assert "problem 2 is now a different problem" in quiz.build(changed, code=2).stderr
    assert quiz.problems() == before

    quiz.build(changed, "--reissue")
    assert quiz.problems()["ann"][0] == before["ann"][0]
    assert quiz.problems()["ann"][1] != before["ann"][1]
    assert quiz.grade(quiz.answers(old))["ann"]["score"] == 3


def test_one_student_can_be_reissued_and_must_then_name_their_sheet(quiz):
    quiz.build(QUIZ)
    before = quiz.problems()
    linquiz("reissue", quiz.built, "ann")
    assert quiz.problems()["ann"] != before["ann"]
    assert quiz.problems()["bob"] == before["bob"]
    printed = linquiz("grade", quiz.built, quiz.answers("2: 5"), "--json", code=1).stdout
    assert "sheet" in json.loads(printed)["skipped"][0]["reason"]


def test_a_student_who_drops_keeps_their_marks(quiz):
    quiz.build(QUIZ)
    quiz.grade(quiz.model_work())
    quiz.build(students=["bob"])
    assert quiz.grade()["ann"]["score"] == 3


def test_no_two_students_share_a_problem_until_the_exercise_runs_out(quiz):
    text = '[[problem]]\nexercise = "concepts"\n'
    assert quiz.build(text, students=CLASS).stderr == ""
    assert len({json.dumps(each) for each in quiz.problems().values()}) == len(CLASS)
    quiz.built = quiz.folder / "small"
    told = quiz.build(text + 'options = { topic = "pca" }', students=CLASS).stderr
    assert "too few different problems" in told


def test_a_handout_gives_nothing_away(quiz):
    """Two problems that differ only in their answers' shape or existence have the same boxes."""
    handouts = []
    for place, A in enumerate(["[1 2; 2 4]", "[1 2 0; 0 1 0; 0 0 7]"]):
        quiz.built = quiz.folder / str(place)
        quiz.build(f'[[problem]]\nexercise = "inverse"\ngiven = {{ A = "{A}" }}')
        page = (quiz.built / "handouts/ann/sheet.html").read_text("utf-8")
        blank = (quiz.built / "handouts/ann/answers.txt").read_text("utf-8")
        lines = (page + blank).splitlines()
        handouts.append([line for line in lines if "<textarea" in line or line.startswith("#")])
        assert not any(each["secret"] in page for each in quiz.key()["students"])
    assert handouts[0] == handouts[1] != []


def test_answers_typed_into_a_handout_survive_a_build(quiz):
    quiz.build(QUIZ)
    (typed := quiz.built / "handouts/ann/answers.txt").write_text("2: 5")
    quiz.build()
    assert typed.read_text() == "2: 5"


@pytest.mark.parametrize(
    ("content", "said"), [('{"format": 2}', "Upgrade linquiz"), ('{"form', "damaged")]
)
def test_a_key_that_cannot_be_read_is_never_replaced(quiz, content, said):
    quiz.build(QUIZ)
    (quiz.built / "key.json").write_text(content)
    assert said in quiz.build(code=2).stderr
    assert (quiz.built / "key.json").read_text() == content
