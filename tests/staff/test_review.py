"""Parts that staff mark, the review queue, and requests for a second look."""

import pytest
from bs4 import BeautifulSoup

from grader.intake.answers_file import parse_answers
from grader.marking.waiting import likeness
from tests.staff.support import GARBLED, words
from tests.support import linquiz
from tests.web.support import soup

PROOF = "Transposing reverses a product.\n\n1. (A^T A)^T = A^T A\n2. So it is symmetric ]["


def test_a_text_part_waits_for_staff_and_is_no_failure(quiz):
    text = '[[problem]]\nprompt = "Prove it."\nkind = "text"\n'
    assert "Call that `solution`" in quiz.build(f'{text}answer = "x"', code=2).output
    quiz.build(f'exact = true\nsimplest = true\n{text}{text}solution = "So."')
    linquiz("verify", quiz.path)
    handout = next(quiz.built.glob("handouts/ann/answers.txt")).read_text()
    assert "exact)" not in handout
    typed = handout.replace("\n1:", "\n1: " + PROOF)
    assert "staff will mark" in linquiz("check", quiz.answers(typed)).output
    parts = quiz.marks(typed)
    assert [(p["status"], p["score"]) for p in parts.values()] == [("unmarked", None), ("blank", 0)]
    assert parts["1"]["answer"].split() == PROOF.split()
    told = linquiz("grade", quiz.built, "--junit", junit := quiz.folder / "junit.xml").output
    assert "wait for staff to mark: 1." in told
    assert "<error" not in junit.read_text()
    assert "Transposing" in linquiz("appeal", quiz.built, "ann", "1").output


@pytest.mark.parametrize("comment", ["# 2a (number): A number.\n", ""])
def test_the_steps_of_a_proof_in_a_file_are_no_labels(comment):
    proof = "Cases:\n1. first\n2: second\na) x\nb) y\n# of pivots = 2\nStudent: me\n3) last"
    file = parse_answers(f"# 1 (text):\n1: {proof}\n\n{comment}2a: 5\n# 2b (number):\n2b: 6\n")
    assert (file.answers, file.faults) == ({"1": proof, "2a": "5", "2b": "6"}, {})


def test_answers_are_alike_only_where_their_mathematics_must_be():
    assert likeness(" 1  2\n\n3 4.") == likeness("1 2\n3 4")
    assert len({likeness(each) for each in ("1 2\n3 4", "1 2 3 4", "12 34", "A", "a")}) == 5


def test_a_draft_is_queued_only_once_it_cannot_change(course):
    for id in ("akim", "bo", "cy"):
        course.answer(id, {"3": "Trivially"})
    form = {"sheet": course.built("hw1").enrolments["cy"].sheet.code, "action": "submit"}
    assert course.post("", form, "cy").status_code == 303
    assert course.group("3")["student"] == ["cy"]
    early = course.group("3") | {"student": ["akim"], "score": "3"}
    assert "no longer waits" in words(course.post("review", early))
    course.act("extend", student="bo", until="2030-03-09")
    course.close()
    assert course.group("3")["student"] == ["akim", "cy"]
    course.act("excuse", student="cy")
    assert course.group("3")["student"] == ["akim"]
    course.undo()
    assert "give it a score" in words(course.decide("3", comment="Hm"))
    assert "3 is worth 3" in words(course.decide("3", score="4"))
    assert course.decide("3", score="0,5", comment="Say <why>").status_code == 303
    assert [course.score(id)[0] for id in ("akim", "bo", "cy")] == [0.5, None, 0.5]
    assert "Nothing waits" in course.text("review")
    course.act("release", release="shared")
    assert "Marked by staff: Say <why>." in course.text(who="akim")


def test_one_retyping_is_judged_on_each_students_own_sheet(course):
    right = {id: course.right(id, "hw1")["2a"] for id in ("akim", "bo", "cy")}
    other = next(id for id in right if right[id] != right["akim"])
    course.answer("akim", {"2a": GARBLED})
    course.answer(other, {"2a": GARBLED.replace(" ", "  ")})
    course.close()
    assert "That cannot be read" in words(course.decide("2a"))
    assert "different numbers" in words(course.decide("2a", score="1"))
    form = course.group("2a") | {"retyped": right["akim"]}
    tried = words(course.post("review/try", form))
    assert all(each in tried for each in ("Read as", "Alex Kim: Correct", "Not correct"))
    assert course.score("akim")[0] == 0
    replies = [course.post("review", form) for _ in range(2)]
    assert replies[0].location == replies[1].location
    assert [course.score(id)[0] for id in ("akim", other)] == [1, 0]
    assert "2 students: Reviewed problem 2a" in course.text("actions")
    first, last = (each.id for each in course.state.record.actions())
    course.act("undo", undoes=first, through=last)
    assert course.decide("2a", keep="").status_code == 303
    assert (course.score("akim")[0], course.group("2a")) == (0, {})


def test_two_assistants_never_overwrite_each_other_unawares(course):
    for id in ("akim", "bo"):
        course.answer(id, {"1": GARBLED, "3": PROOF})
    course.close()
    pats = course.group("3", "Pat") | {"score": "1", "comment": "Thin"}
    course.decide("1", "Sam", retyped="7")
    course.decide("3", "Sam", score="3")
    told = words(course.post("review", pats, "Pat"))
    assert "Not saved for Alex Kim, since this came first: Reviewed problem 3 and scored" in told
    assert all(each in told for each in ("by Sam", "Saved for the other 1", "You typed: 1 Thin"))
    assert [course.score(id)[0] for id in ("akim", "bo")] == [4, 1]


def test_a_student_asks_for_a_second_look_and_sees_the_reply(course):
    course.answer("akim", {"1": "8", "3": PROOF})
    asking = {"part": "3", "message": "Line <b>2</b> proves it"}
    assert course.post("ask", asking, "akim").status_code == 409
    course.close()
    course.decide("3", score="2")
    assert soup(course.get(who="akim")).select("#second-look-3 form")
    assert course.post("ask", asking | {"message": " "}, "akim").status_code == 409
    assert [course.post("ask", asking, "akim").status_code for _ in range(2)] == [303, 303]
    assert "Staff have not replied yet" in course.text(who="akim")
    assert course.text("review", "Sam", part="3").count(asking["message"]) == 1
    assert "Write a reply" in words(course.decide("3"))
    course.decide("3", "Sam", comment="It only claims it")
    assert (course.score("akim")[0], course.group("3")) == (2, {})
    assert "It only claims it" in course.text(who="akim")

    course.post("ask", {"part": "2a", "message": "It is on paper"}, "akim")
    assert "Only an override" in words(course.decide("2a", score="1"))
    course.decide("2a", comment="None came")
    assert "None came" in course.text(who="akim")


def test_the_reports_hardest_part_names_its_commonest_mistake_and_links_to_the_work(quiz):
    quiz.build('[[problem]]\nexercise = "inverse"\ngiven = { A = [[1, 2], [3, 4]] }')
    quiz.grade(quiz.answers("1a: -2\n1b: [4 -2; -3 1]"))
    report = BeautifulSoup((quiz.built / "results/report.html").read_text(), "html.parser")
    hardest = report.select_one("#reteach li")
    mistake = quiz.grade()["ann"]["parts"][1]["mistake"]
    assert f"Its commonest mistake is {mistake}, made by 1." in hardest.text
    assert "[4 -2; -3 1]" in (quiz.built / "results" / hardest.a["href"]).read_text()
