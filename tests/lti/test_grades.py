"""What the platform's gradebook ends with, whatever the platform does meanwhile."""

import logging
import subprocess
import sys
import threading
from datetime import datetime, timedelta

import pytest
from flask import Response, request

from grader.records import EventKind
from tests.lti.platform import CLAIM, key
from tests.term.support import march
from tests.web.support import form_of

RIGHT, HALF = {"1": "7", "2": "9"}, {"1": "7", "2": "0"}
MARKS = {"u-akim": 10, "u-bo": 5, "u-cy": 0}


@pytest.fixture
def closed(term):
    """hw2 has closed, and nothing has been sent."""
    for id in ("akim", "bo", "cy"):
        term.enter(id, quiz="hw2")
    term.save("akim", "hw2", RIGHT)
    term.save("bo", "hw2", HALF)
    term.now = march(16)
    return term


def for_scores(reply, user=None):
    """A trap for every score, or for one user's."""

    def trap():
        is_score = request.path.endswith("scores")
        return reply() if is_score and user in (None, request.json["userId"]) else None

    return trap


def test_a_grade_goes_only_once_the_student_sees_it_and_only_when_it_changes(closed):
    term, platform = closed, closed.platform
    term.now = march(2)
    term.act("hw2", "extend", student="bo", until="2030-03-20 12:00")
    term.send()
    assert not platform.posts
    term.now = march(16)
    term.send()
    assert platform.gradebook("hw2") == {"u-cy": 0}  # the extension holds back shared problems
    term.act("hw2", "end-extension", student="bo")
    term.send()
    assert term.site.quizzes["hw2"].record.visitors(EventKind.SAW_MARKS) == {"akim", "bo"}
    assert platform.gradebook("hw2") == MARKS and len(platform.posts) == 3
    assert {each["scoreMaximum"] for each in platform.posts} == {10}
    term.stop()
    term.serve().send(after=3_600)
    assert len(platform.posts) == 3 and platform.requests["token"] == 1
    assert "3 sent, 0 waiting, 0 failed" in term.staff_page().text


def test_a_regrade_an_override_and_a_late_penalty_are_sent(closed):
    term, platform = closed, closed.platform
    term.send()
    term.act("hw2", "override", student="bo", score="7.5")
    term.send()  # in the same second, which Moodle refuses
    assert platform.requests["scores"] == 3
    term.send(after=1)
    assert platform.gradebook("hw2") == MARKS | {"u-bo": 7.5}
    term.edit("hw2.toml", 'answer = "9"', 'answer = "8"')
    term.build()
    term.hand_in("cy", "hw2", HALF, "--sent", "2030-03-13 18:00")
    term.send(after=1)
    assert platform.gradebook("hw2") == {"u-akim": 5, "u-bo": 7.5, "u-cy": 4}
    last = platform.scores["hw2", "u-akim"]
    assert datetime.fromisoformat(last["submission"]["submittedAt"]) == march(1)
    assert datetime.fromisoformat(last["timestamp"]) == term.now


def test_a_draft_is_never_sent_where_marks_show_at_once(unbuilt):
    term = unbuilt
    term.edit("course.toml", "attempts = 3", 'attempts = 3\nmarks = "on-submit"')
    address = term.serve().enter("akim", quiz="hw1")
    term.save("akim", "hw1", {"1": "7"})
    term.send()
    assert not term.platform.posts

    term.client.post(address, data=form_of(term.page("akim", "hw1")) | {"action": "submit"})
    term.save("akim", "hw1", {"2": "9"})
    term.send()
    assert term.platform.gradebook("hw1") == {"u-akim": 5}


def test_nothing_erases_a_grade_and_nothing_hidden_is_sent(closed):
    term, platform = closed, closed.platform
    platform.trap = for_scores(lambda: ("Busy", 500), "u-akim")
    term.send()
    platform.trap = lambda: None
    term.act("hw2", "withhold", release="marks")
    term.send(after=3_600)
    assert platform.gradebook("hw2") == {"u-bo": 5, "u-cy": 0}
    term.act("hw2", "release", release="marks")
    term.act("hw2", "excuse", student="bo")
    term.send(after=1)
    assert platform.gradebook("hw2") == MARKS and len(platform.posts) == 3
    assert "Bo <b>Lee</b> (5)" in term.staff_page().text
    assert "Lee" not in term.staff_page(term.link("Sam Rivera")).text


def test_one_students_failure_stops_no_other_and_staff_see_why(closed, caplog):
    term, platform = closed, closed.platform
    caplog.set_level(logging.DEBUG)
    echo = lambda: ({"error": f"<b>Not enrolled {request.authorization.token}"}, 422)  # noqa: E731
    platform.trap = for_scores(echo, "u-akim")
    for _ in range(20):
        term.send(after=1)
    assert platform.gradebook("hw2") == {"u-bo": 5, "u-cy": 0}
    assert platform.requests["scores"] == 2 + 4  # at 1, 3, 7 and 15 seconds
    shown = term.staff_page().text
    assert "1 failed" in shown and "<b>Not enrolled" in shown and "again: Alex Kim" in shown
    assert "1 grade has not reached" in term.page().text
    assert "eyJ" not in shown + caplog.text  # as every token here begins
    platform.trap = lambda: None
    term.do("send")
    term.send()
    assert platform.gradebook("hw2") == MARKS


@pytest.mark.parametrize(
    ("reply", "wait"), [(("", 429, {"Retry-After": "90"}), 90), (("Rate Limit Exceeded", 403), 2)]
)
def test_a_platform_that_throttles_is_left_alone(closed, reply, wait):
    term, platform = closed, closed.platform
    platform.trap = for_scores(lambda: reply)
    term.send()
    term.send(after=wait - 1)
    assert platform.requests["scores"] == 1
    assert "waiting for the platform" in term.staff_page().text
    platform.trap = lambda: None
    term.send(after=1)
    assert platform.gradebook("hw2") == MARKS


@pytest.mark.parametrize("way", ["silent", "dripping"])
def test_a_platform_that_hangs_is_given_up_on(closed, monkeypatch, way):
    term, platform = closed, closed.platform

    def drip():
        while not platform.released.wait(0.05):
            yield " "

    hang = {"silent": lambda: str(platform.released.wait()), "dripping": lambda: Response(drip())}
    platform.trap = for_scores(hang[way], "u-akim")
    with monkeypatch.context() as patch:
        patch.setattr("grader.lms.lti.transport.TIMEOUT", 0.5)
        term.send()
    assert "timed out" in term.staff_page().text
    platform.trap = lambda: None
    term.send(after=60)
    assert platform.gradebook("hw2") == MARKS


def test_brightspace_gets_its_own_audience(closed):
    term, platform = closed, closed.platform
    platform.audience = "https://api.brightspace.com/auth/token"
    term.send()
    assert "gave no access token" in term.staff_page().text
    term.edit("course.toml", "auth_url", f'audience = "{platform.audience}"\nauth_url')
    term.build()
    term.send(after=60)
    assert platform.gradebook("hw2") == MARKS


def test_grades_go_on_after_either_side_changes_its_key(closed, monkeypatch):
    term, platform = closed, closed.platform
    term.send()
    monkeypatch.undo()
    (old,) = term.client.get("/lti/keys").json["keys"]
    assert old.keys() == {"kty", "n", "e", "kid", "alg", "use"}
    term.do("rotate")
    new, kept = term.client.get("/lti/keys").json["keys"]
    platform.key = key("second")  # which ends the access token that we hold
    term.act("hw2", "override", student="bo", score="6")
    term.send(after=3_600)
    assert kept == old != new and term.client.get("/lti/keys").json["keys"] == [new]
    assert platform.gradebook("hw2")["u-bo"] == 6


def test_a_link_with_no_column_gets_one_once(term):
    term.enter("akim", quiz="hw1", column=False)
    term.enter("akim", column=False, claims={CLAIM + "custom": {"quiz": "hw2", "column": "no"}})
    assert "no column yet" in term.staff_page().text
    made = term.platform._columns  # and the reply is lost
    term.platform.trap = lambda: (
        made("c1") and ("", 504) if request.method == "POST" and "columns" in request.path else None
    )
    term.site.lti.fetch()
    term.platform.trap, term.now = lambda: None, march(16)
    term.site.lti.fetch()
    term.send()
    (column,) = term.platform.columns
    assert (column["resourceId"], column["scoreMaximum"]) == ("hw1", 10)
    assert term.platform.gradebook("made0") == {"u-akim": 0}


def test_a_copied_course_gets_grades_in_its_own_columns(closed):
    term = closed
    own = {"lineitem": term.platform.column_url("copied", "copy")}
    click = {"claims": {"https://purl.imsglobal.org/spec/lti-ags/claim/endpoint": own}}
    asked = term.launch("prof", "staff", context="copy", quiz="hw2", **click)
    term.submit(asked, link=term.link())
    term.enter("bo", context="copy")
    term.send()
    assert term.platform.gradebook("copied") == {"u-bo": 5}
    assert term.platform.gradebook("hw2") == MARKS


def test_after_a_kill_in_the_middle_of_300_grades_every_one_is_right(unbuilt):
    term, platform = unbuilt, unbuilt.platform
    scores = {f"s{n}": n % 11 for n in range(300)}
    term.write("course.toml", '[[group]]\nname = "All"\nquizzes = ["hw1.toml"]' + platform.table())
    term.edit("hw1.toml", "due = 2030-03-05 17:00:00\n", "")
    term.now = datetime.now(term.now.tzinfo) - timedelta(minutes=1)
    term.serve().enter("prof", "staff", quiz="hw1")
    for id in scores:
        platform.enrol(id)
    term.site.lti.fetch()
    term.write("scores.csv", "id,total\n" + "".join(f"{id},{n}\n" for id, n in scores.items()))
    term.run("grade", term.folder / "hw1", "--scores", term.root / "scores.csv")
    term.act("hw1", "release", release="marks")

    halfway, killed = threading.Event(), threading.Event()

    def take_and_hang():
        if len(platform.posts) == 150 and not halfway.is_set():
            platform._score("c1", "hw1")  # the platform has it, and the tool never hears so
            halfway.set()
            return str(killed.wait())
        return None

    platform.trap = for_scores(take_and_hang)
    command = [sys.executable, "-c", "from grader.cli import main; main()", "serve", term.folder]
    with subprocess.Popen([*command, "--port", "0"], stdout=subprocess.DEVNULL) as server:
        try:
            assert halfway.wait(120)
        finally:
            server.kill()
            killed.set()
    term.stop()
    term.now = datetime.now(term.now.tzinfo)
    term.serve().send(after=1)
    assert platform.gradebook("hw1") == {f"u-{id}": n for id, n in scores.items()}
    assert len(platform.posts) == 301
