"""Due times, attempts, releases and extensions."""

from datetime import timedelta

import pytest

from tests.web.support import DUE, DUE_LINES, SECOND

ALL, NOTHING = [1, 2, 3], ([], [])
LATER = "id,due\nbo,2030-03-07 17:00\n"


def test_nothing_shows_until_the_due_time_and_nothing_changes_after(quiz):
    assert quiz.send("akim", quiz.right("akim")).status_code == 303
    stale = quiz.page("akim")
    quiz.now = DUE
    assert quiz.sees("akim") == NOTHING
    assert quiz.save("akim", {"2": "82, 90"}).status_code == 200
    quiz.now = DUE + SECOND
    assert quiz.save("akim", {"2": "82, 91"}).status_code == 409
    late = quiz.send("akim", {"1a": "12345"}, page=stale)
    assert late.status_code == 409
    assert "12345" in late.text
    assert quiz.sees("akim") == (ALL, ALL)
    assert quiz.page("akim").select_one(".score strong").text == "3"
    assert quiz.scores() == {"akim": 3, "bo": None, "cy": None}


def test_with_no_due_time_the_instructor_releases_and_that_closes_the_quiz(serve):
    quiz = serve("")
    quiz.save("akim", {"2": "1, 2"})
    quiz.now += timedelta(days=1000)
    assert quiz.sees("akim") == NOTHING
    quiz.release("marks")
    quiz.restart()
    assert quiz.sees("akim") == (ALL, [])
    assert quiz.save("akim", {"2": "82, 91"}).status_code == 409
    quiz.release("solutions")
    assert quiz.sees("akim") == (ALL, ALL)
    assert quiz.sees("bo") == ([], ALL)
    quiz.act("withhold", "marks")
    quiz.act("withhold", "solutions")
    assert quiz.sees("akim") == NOTHING
    assert quiz.save("cy", {"2": "82, 91"}).status_code == 200
    assert quiz.save("akim", {"2": "82, 91"}).status_code == 409


def test_on_release_waits_past_the_due_time(serve):
    quiz = serve(DUE_LINES + 'solutions = "on-release"')
    quiz.save("akim", {"2": "1, 2"})
    quiz.now = DUE + SECOND
    assert quiz.sees("akim") == (ALL, [])
    quiz.release("solutions")
    assert quiz.sees("akim") == (ALL, ALL)


def test_marks_on_submit_are_of_the_attempt_and_never_of_a_draft(serve):
    quiz = serve(DUE_LINES + 'attempts = 2\nmarks = "on-submit"\nsolutions = "on-submit"')
    quiz.save("akim", {"2": "1, 2"})
    assert quiz.sees("akim") == NOTHING
    quiz.send("akim")
    quiz.send("akim")  # with nothing changed, so it is no second attempt
    quiz.save("akim", quiz.right("akim"))
    assert quiz.sees("akim") == (ALL, [])
    assert not quiz.page("akim").select(".correct")
    assert quiz.page("akim").select_one(".score strong").text == "0"
    last = quiz.page("akim")
    assert quiz.send("akim", page=last).status_code == 303
    assert quiz.send("akim", page=last).status_code == 303  # a double click
    assert quiz.sees("akim") == (ALL, ALL)
    assert quiz.save("akim", {"2": "0"}).status_code == 409
    assert quiz.send("akim", {"2": "0"}, page=last).status_code == 409
    assert quiz.scores()["akim"] == 4


def test_nobody_answers_again_after_seeing_the_solutions(serve):
    quiz = serve('solutions = "on-submit"')
    quiz.send("akim", {"2": "1, 2"})
    assert quiz.sees("akim") == ([], ALL)
    assert quiz.save("akim", {"2": "82, 91"}).status_code == 409


def test_a_blank_or_unreadable_submission_uses_no_attempt_unless_meant(serve):
    quiz = serve("attempts = 1")
    assert "no answers to submit" in quiz.send("akim").text
    assert "cannot be read: 1a." in quiz.send("akim", {"1a": "2 3/4", "2": "82, 91"}).text
    assert quiz.save("akim", {"3": "A, C"}).status_code == 200
    assert quiz.send("akim", action="submit-anyway").status_code == 303
    assert quiz.save("akim", {"3": "A"}).status_code == 409
    assert quiz.scores()["akim"] == 2


def test_an_extension_holds_back_that_student_and_what_the_class_shares(quiz):
    for id in ("akim", "bo"):
        quiz.save(id, {"2": "82, 91"})
    quiz.write("extensions.csv", LATER)
    quiz.now = DUE + SECOND
    assert quiz.sees("bo") == NOTHING
    assert "Thursday 7 March 2030, 17:00 EST" in quiz.page("bo").text
    assert quiz.save("bo", {"3": "A, C"}).status_code == 200
    assert quiz.save("akim", {"3": "A, C"}).status_code == 409
    assert quiz.sees("akim") == ([1], [1])
    assert not quiz.page("akim").select(".score")
    quiz.now = DUE + timedelta(days=2) + SECOND
    assert quiz.sees("akim") == quiz.sees("bo") == (ALL, ALL)
    assert quiz.save("bo", {"3": "A"}).status_code == 409


def test_a_misnamed_table_of_extensions_holds_everything_back(quiz):
    quiz.save("akim", {"2": "82, 91"})
    quiz.write("extension.csv", LATER)
    quiz.now = DUE + SECOND
    assert quiz.sees("akim") == NOTHING
    assert "Rename it to extensions.csv" in quiz.page().text


def test_the_instructor_can_release_what_an_extension_holds(quiz):
    for id in ("akim", "bo"):
        quiz.save(id, {"2": "82, 91"})
    quiz.write("extensions.csv", LATER)
    quiz.release("marks")
    quiz.release("solutions")
    assert (quiz.sees("akim"), quiz.sees("bo")) == (([1], [1]), NOTHING)
    quiz.release("shared")
    assert (quiz.sees("akim"), quiz.sees("bo")) == ((ALL, ALL), NOTHING)
    quiz.act("end-extension", id="bo")
    assert quiz.sees("bo") == (ALL, ALL)
    assert quiz.save("bo", {"3": "A"}).status_code == 409
    quiz.write("extensions.csv", "id,due\nbo,2030-03-09\n")
    assert quiz.save("bo", {"3": "A"}).status_code == 409
    assert "They have seen marks or solutions" in quiz.page().text
    assert "They can now answer problems 1, 2, 3" in quiz.act("reopen", id="bo")
    assert quiz.sees("bo") == NOTHING
    assert quiz.save("bo", {"3": "A"}).status_code == 200


def test_a_drawn_problem_that_two_students_have_is_shared(serve):
    quiz = serve(problems='[[problem]]\nexercise = "code-vectors"\nparts = ["std"]')
    quiz.write("extensions.csv", LATER)
    quiz.now = DUE + SECOND
    assert quiz.sees("akim") == NOTHING


@pytest.mark.parametrize(
    "table",
    [
        "Student;New due date\nBO;7 March 2030 5pm\n",
        "\ufeffExtensions\n\nstudent,reason,until\nBo <b>Lee</b>,ill,March 7, 2030 5:00 PM\n",
        "id\toriginal due\tnew due\nbo\t2030-03-05 17:00\t2030-03-07T22:00Z\ncy\t\t\n",
        "Login,Due date,Time\nbo,2030-03-07,17:00\nbo,2030-03-06,17:00\n,,\n",
    ],
)
def test_extensions_as_people_type_them(quiz, table):
    quiz.write("extensions.csv", table)
    assert quiz.served.snapshot().faults == []
    assert {a.student: a.until for a in quiz.served.snapshot().extensions} == {
        "bo": DUE + timedelta(days=2)
    }


@pytest.mark.parametrize(
    ("name", "text", "complaint"),
    [
        ("extensions.csv", "id,due\ncy,03/07/2030\n", 'row 2: "03/07/2030" could be more than'),
        ("extensions.csv", "id,due\nnobody,2030-03-07\n", '"nobody" is not one student'),
        ("extensions.csv", "cy,2030-03-07\n", "Head one column `id` and another `due`"),
        ("extensions.csv", "", "Head one column"),  # as while an editor is saving it
        ("adjustments.toml", "[[drop]]\nproblem = 9\n", 'no problem "9"'),
        ("key.json", "{", "is damaged"),
    ],
)
def test_a_broken_file_stops_no_work_and_gives_nothing_away(quiz, name, text, complaint):
    quiz.write("extensions.csv", LATER)
    quiz.save("akim", {"2": "82, 91"})
    quiz.write(name, text)
    quiz.now = DUE + SECOND
    assert quiz.save("bo", {"3": "A"}).status_code == 200
    assert quiz.sees("akim") == NOTHING
    assert complaint in quiz.page().select_one("[role=alert]").text
    assert quiz.client.get(quiz.link() + "gradebook/gradebook.csv").status_code == 409


def test_a_rebuild_and_adjustments_need_no_restart(quiz):
    quiz.save("akim", {"2": "82, 91"})
    quiz.now = DUE + SECOND
    assert "1 / 4" in quiz.page().text
    quiz.write("adjustments.toml", "[[credit]]\nproblem = 3\n")
    assert "2 / 4" in quiz.page().text
    quiz.rebuild(DUE_LINES.replace("03-05", "03-06"))
    assert quiz.save("akim", {"1a": "0"}).status_code == 200
