"""`marks = "on-check"`, hints and part points, with no scripts."""

from datetime import timedelta

import pytest

from tests.web.support import DUE, DUE_LINES, SECOND, form_of

SETTINGS = DUE_LINES + 'marks = "on-check"\nattempts = 3\n'
PROBLEMS = """
[[problem]]
exercise = "inverse"
given = { A = [[1, 2], [3, 9]] }
points = [1, 3]
hint = "Start from *ad - bc*."

[[problem]]
prompt = "What is 3 + 4?"
kind = "number"
answer = "7"
"""
INVERSE = "[3 -2/3; -1 1/3]"


@pytest.fixture
def quiz(serve):
    return serve(SETTINGS, PROBLEMS)


def told(page, number):
    return " ".join(page.select_one(f"#checked-{number}").text.split())


def used(quiz):
    return [each.tries_used for each in quiz.state.standing("akim").current]


def test_a_check_marks_one_problem_and_names_the_mistake(quiz):
    assert [each.text for each in quiz.page("akim").select(".worth")] == ["1 point", "3 points"]
    assert "ad - bc" not in quiz.page("akim").text
    page = quiz.check("akim", 1, {"1a": "3", "1b": "[9 -2; -3 1]", "2": "7"})
    assert told(page, 1).endswith("Your best so far: 1 of 4 points. 2 of 3 attempts left.")
    assert "ivide" in page.select_one("#mark-1b .wrong").text
    assert page.select_one("#asides-1 em").text == "ad - bc"
    assert (quiz.sees("akim"), told(page, 2)) == (([1], []), "3 of 3 attempts left.")
    assert page.select_one(".score").text == "1 of 5 points so far"
    assert not page.select("#submit")
    assert "ad - bc" not in quiz.check("akim", 1, {"1b": INVERSE}).text
    reply = quiz.client.post(quiz.link("akim"), data=form_of(quiz.page("akim")) | {"check": 2})
    assert reply.location.endswith("#problem-2")


def test_the_best_check_counts_and_the_latest_is_shown(quiz):
    quiz.check("akim", 2, {"2": "7"})
    page = quiz.check("akim", 2, {"2": "8"})
    assert page.select("#mark-2 .wrong")
    assert "Your best so far: 1 of 1 point" in told(page, 2)
    page = quiz.check("akim", 2, {"2": "9"})
    assert told(page, 2).endswith("Your best: 1 of 1 point. 0 of 3 attempts left.")
    assert [each["name"] for each in page.select("textarea")] == ["1a", "1b"]
    assert quiz.save("akim", {"2": "7"}).status_code == 409
    quiz.now = DUE + SECOND
    assert quiz.page("akim").select_one("#mark-2 .correct .typed").text.strip() == "7"
    assert quiz.scores()["akim"] == 1


def test_an_empty_unreadable_or_repeated_answer_uses_no_attempt(quiz):
    assert "no answers to check" in quiz.check("akim", 1).select_one("#notes-1").text
    page = quiz.check("akim", 1, {"1a": "3", "1b": "[1 2"})
    assert "cannot be read: 1b" in page.select_one("#notes-1").text
    assert not page.select(".verdict, #submit-anyway")
    quiz.send("akim", action="submit-anyway")
    assert used(quiz) == [0, 0]
    for text in ("8", "8", "7", "8"):
        page = quiz.check("akim", 2, {"2": text})
    assert page.select("#mark-2 .wrong")
    assert used(quiz) == [0, 2]


def test_a_rounded_answer_to_an_exact_problem_is_free_but_tells_nothing(serve):
    quiz = serve(SETTINGS + "exact = true", PROBLEMS)
    rounded = "[3 -0.667; -1 0.333]"
    pages = [quiz.check("akim", 1, {"1a": text, "1b": rounded}) for text in ("3.0", "4.5")]
    assert {page.select("#notes-1 p")[1].text for page in pages} == {
        "Give exact answers, not rounded decimals: 1a, 1b."
    }
    assert used(quiz) == [0, 0]


def test_a_draft_is_never_marked_on_the_page_until_it_counts(serve):
    quiz = serve(SETTINGS + "late = { per_day = 10, days = 2 }", PROBLEMS)
    quiz.check("akim", 2, {"2": "8"})
    quiz.save("akim", {"1a": "3", "2": "7"})
    for _ in range(2):
        page = quiz.page("akim")
        assert not page.select(".correct")
        assert page.select_one(".score strong").text == "0"
        quiz.now = DUE + SECOND
        quiz.check("akim", 2, {"2": "9"})  # which must not bring out the timely draft's mark
    quiz.now = DUE + timedelta(days=3)
    assert quiz.page("akim").select_one(".score strong").text == "2"


def test_a_stale_page_asks_before_it_uses_an_attempt(quiz):
    quiz.check("akim", 2, {"2": "8"})
    quiz.save("akim", {"2": "10"})
    stale = quiz.page("akim")
    quiz.check("akim", 2, {"2": "9"})
    quiz.save("akim", {"2": "10"})
    asked = quiz.check("akim", 2, page=stale)
    assert "1 of 3 left" in asked.select_one("#notes-2").text
    assert used(quiz) == [0, 2]
    quiz.check("akim", 2, page=asked)
    assert used(quiz) == [0, 3]


def test_a_solution_on_submit_comes_with_that_problems_last_check(serve):
    quiz = serve(DUE_LINES + 'marks = "on-check"\nsolutions = "on-submit"', PROBLEMS)
    quiz.check("akim", 2, {"2": "8"})
    assert quiz.sees("akim") == ([2], [2])
    assert quiz.save("akim", {"1a": "3"}).status_code == 200
