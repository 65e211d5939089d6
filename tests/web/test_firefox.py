"""The pages that students answer on, in Firefox."""

import os

import pytest

from grader.exports.publishing import site
from tests.web import test_checking
from tests.web.browsing import listening
from tests.web.support import DUE, DUE_LINES, PROBLEMS, SECOND


@pytest.fixture(scope="module")
def firefox(program, tmp_path_factory):
    if not os.environ.get("CI"):
        pytest.importorskip("marionette_driver")
    from tests.web.firefox import running

    with running(program("firefox-esr", "firefox"), tmp_path_factory.mktemp("firefox")) as browser:
        yield browser


def test_a_timed_quiz_is_started_checked_and_closed(serve, firefox):
    quiz = serve(test_checking.SETTINGS + "time_limit = 20", test_checking.PROBLEMS)
    firefox.set_window_rect(width=500, height=800)  # the narrowest that it allows
    with listening(quiz.app) as address:
        firefox.navigate(address + quiz.link("akim"))
        firefox.press("#start")
        firefox.shows("#clock", "left")
        firefox.find("#answer-1b").send_keys("[9 -2; -3 1]")
        firefox.find("#preview-1b mtable")
        firefox.press("#check-1")
        firefox.shows("#asides-1", "ad - bc")
        firefox.is_sound()
        quiz.now = DUE + SECOND
        firefox.find("#answer-2").send_keys("7")
        firefox.shows("#lost", "2: 7")


def test_answers_and_code_are_saved_and_submitted(serve, firefox, tmp_path, monkeypatch):
    monkeypatch.setattr("grader.web.uploads.tried", lambda asking: [])
    quiz = serve(DUE_LINES, PROBLEMS + '[[problem]]\nexercise = "code-vectors"\nparts = ["std"]')
    (code := tmp_path / "mine.py").write_text("def std(x): return 0")
    firefox.set_window_rect(width=1280, height=800)
    with listening(quiz.app) as address:
        firefox.navigate(address + quiz.link("akim"))
        firefox.find("#answer-2").send_keys("82, 91")
        firefox.press('[name="3"][value="A"]')
        firefox.enter('[name="3"][value="A"]')
        firefox.find("#file-1").send_keys(str(code))
        firefox.shows("#code", "The server has your code_vectors.py")
        firefox.shows("#status", "Saved")
        firefox.refresh()
        firefox.press("#submit")
        firefox.shows("#status", "Submitted")
    assert quiz.typed("akim") == {"1a": "", "1b": "", "2": "82, 91", "3": "A", "4": ""}
    assert [each.tries_used for each in quiz.state.standing("akim").current] == [1] * 4


def test_practice_and_an_exported_sheet_keep_what_is_typed(quiz, firefox, tmp_path):
    site(quiz.folder, tmp_path / "site")
    exported = tmp_path / "site" / "s" / quiz.enrolment("akim").secret / "index.html"
    firefox.navigate(exported.as_uri())
    firefox.find("#answer-1a").send_keys("12")
    firefox.refresh()
    firefox.shows("#progress", "1 of 4 answered")
    with listening(quiz.app) as address:
        firefox.navigate(f"{address}/practice/inverse/5")
        firefox.find("#answer-1a").send_keys("999")
        firefox.press("button.primary")
        firefox.shows(".score", "0 of 2 right")
        firefox.go_back()
        assert firefox.find("#answer-1a").get_property("value") == "999"
