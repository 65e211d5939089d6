"""Opening times, time limits and late work, as the student's page has them."""

from datetime import timedelta

from exercises.students import Roster, Student
from tests.web.support import DUE, DUE_LINES, PROBLEMS, SECOND

MINUTE, DAY = timedelta(minutes=1), timedelta(days=1)
WITH_CODE = PROBLEMS + '[[problem]]\nexercise = "code-vectors"\nparts = ["std"]'
TIMED = DUE_LINES + 'time_limit = 20\ninstructions = "Use the table of primes."\n'


def every_reply(quiz):
    """The replies to each of a student's routes but Start, as one text, and their statuses."""
    own, replies = quiz.enrolment("akim"), []
    form = {"sheet": own.sheet.code, "label": "2", "text": "1", "was-2": "", "2": "1, 2"}
    for rule in quiz.app.url_map.iter_rules():
        if rule.endpoint.startswith("student.") and rule.endpoint != "student.start":
            path = rule.rule.replace("<secret>", own.secret).replace("<name>", "code_vectors.py")
            if rule.endpoint == "student.save":
                replies.append(quiz.save("akim", {"2": "1, 2"}))
            elif "POST" in rule.methods:
                replies.append(quiz.client.post(path, data=form | {"action": "submit"}))
            else:
                replies.append(quiz.client.get(f"{path}?examples=1"))
    return "".join(each.text for each in replies), {each.status_code for each in replies}


def test_before_it_opens_no_route_has_anything_of_the_quiz(serve):
    quiz = serve(DUE_LINES + "opens = 2030-03-05 09:00:00\ntime_limit = 20", WITH_CODE)
    text, statuses = every_reply(quiz)
    assert statuses == {403}
    assert "opens on Tuesday 5 March 2030, 09:00 EST" in text
    assert "Homework" not in text + quiz.client.get("/").text
    assert quiz.client.post(quiz.link("akim") + "start").status_code == 403
    assert quiz.record.last_id() == 0
    quiz.now = DUE - timedelta(hours=8)
    assert quiz.page("akim").select("#start")
    assert "Homework" in quiz.client.get("/").text


def test_before_start_no_route_has_a_problem_or_takes_an_answer(serve):
    quiz = serve(TIMED, WITH_CODE)
    text, _ = every_reply(quiz)
    assert not any(each in text for each in ("<math", "prime", "def std", "code_vectors"))
    assert "you have 20 minutes" in text
    assert "start by Tuesday 5 March 2030, 16:40 EST" in text
    assert quiz.record.responses() == []


def test_the_clock_runs_once_for_each_students_own_time(serve):
    quiz = serve(TIMED)
    quiz.rebuild(TIMED, roster=Roster([Student("akim"), Student("bo", extra_time=1.5)]))
    assert "you have 30 minutes" in quiz.page("bo").text
    for id in ("akim", "bo"):
        assert quiz.client.post(quiz.link(id) + "start").status_code == 303
    quiz.now += 20 * MINUTE
    quiz.client.post(quiz.link("akim") + "start")
    facts = quiz.save("akim", {"2": "82, 91"}).json
    assert facts["until"] == facts["now"]
    assert quiz.page("bo").select_one("#clock").text == "Ends at 17:30 EST"
    quiz.now += SECOND
    quiz.client.post(quiz.link("akim") + "start")
    assert [quiz.save(id, {"2": "0"}).status_code for id in ("akim", "bo")] == [409, 200]
    assert "Your time is up" in quiz.page("akim").text
    assert quiz.sees("akim") == ([], [])
    assert quiz.scores()["akim"] == 1


def test_a_late_start_ends_at_the_due_time_and_says_so(serve):
    quiz = serve(TIMED)
    quiz.now = DUE - 7 * MINUTE
    assert "you have only 7 minutes" in quiz.page("akim").text
    quiz.client.post(quiz.link("akim") + "start")
    assert quiz.page("akim").select_one("#clock").text == "Ends at 17:00 EST"


def test_the_page_says_what_late_work_costs_and_which_answer_counts(serve):
    quiz = serve(DUE_LINES + "late = { per_day = 10, days = 3 }")
    assert "until Friday 8 March 2030, 17:00 EST, and loses 10%" in quiz.page("akim").text
    before = quiz.save("akim", {"2": "82, 91", "3": "B"}).json
    assert before["changes"] == DUE.timestamp() * 1000
    quiz.now = DUE + DAY + SECOND
    assert quiz.save("akim", {"2": "1, 2", "3": "A, C"}).json["version"] != before["version"]
    page = quiz.page("akim")
    assert "loses 20% of the points" in page.select_one("#late").text
    assert "holds until Thursday 7 March" in page.select_one("#late").text
    assert "Saved on time" in page.select_one("#asides-2").text
    assert page.select_one("#asides-2 pre").text.strip() == "2: 82, 91"
    assert quiz.sees("akim") == ([], [])
    quiz.now = DUE + 3 * DAY + SECOND
    page = quiz.page("akim")
    assert page.select_one(".score strong").text == "1.8"
    assert page.select_one("#mark-2 .typed").text.strip() == "82, 91"
    assert "2 days late, which takes 20%" in page.select_one("#mark-3").text
