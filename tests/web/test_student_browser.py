"""A student in Chromium: checks, the clock, uploads, and bad connections."""

import json
import threading
from contextlib import ExitStack
from datetime import timedelta

import pytest
from playwright.sync_api import expect

from exercises.quiz.issuing import standalone_problem
from exercises.quiz.model import Spec
from grader.exports.publishing import site
from grader.marking.marker import Marker
from grader.web import limits
from grader.web.app import create_app
from grader.web.site import Site
from tests.web import test_checking
from tests.web.browsing import LAPTOP, PHONE, is_sound, listening, watched
from tests.web.support import DUE, DUE_LINES, PROBLEMS, SECOND

CODE = '[[problem]]\nexercise = "code-vectors"\nparts = ["std"]'
CHOICE = '[[problem]]\nprompt = "Which is prime?"\nchoices = ["4", "5"]\nanswer = "B"\n'
REISSUED = PROBLEMS.replace("[20, 31]", "[1, 0]")
expect.set_options(timeout=30_000)  # for a busy machine


@pytest.fixture(scope="module")
def shared_page(browser):
    """One tab for all. Each test has a port, and so a storage, of its own."""
    with browser.new_context() as context:
        page = context.new_page()
        page.on("dialog", lambda d: (page.dialogs.append(d.message), page.reply(d)))
        yield page


@pytest.fixture
def tab(shared_page):
    shared_page.dialogs, shared_page.reply = [], lambda dialog: dialog.accept()
    with watched(shared_page) as page:
        yield page
        page.reply = lambda dialog: dialog.accept()
        page.goto("about:blank")
        page.unroute_all(behavior="ignoreErrors")
        page.context.set_offline(False)


@pytest.fixture
def visit(serve, tab):
    """Serve a quiz, and open a student's page of it."""
    with ExitStack() as stack:

        def opened(settings=DUE_LINES, problems=PROBLEMS, now=None):
            quiz = serve(settings, problems)
            quiz.now = now or quiz.now
            quiz.address = stack.enter_context(listening(quiz.app))
            tab.goto(quiz.address + quiz.link("akim"))
            return quiz

        yield opened


def says(tab, text):
    expect(tab.locator("#status")).to_contain_text(text)


def choose(tab, text, name="mine.py"):
    tab.set_input_files("#file-1", {"name": name, "mimeType": "text/plain", "buffer": text})


def code_of(quiz):
    return quiz.state.standing("akim").current[0].code_in_slot.get("code_vectors.py")


@pytest.mark.parametrize("size", [PHONE, LAPTOP])
def test_a_check_keeps_the_students_place_and_typing(visit, tab, size):
    tab.set_viewport_size(size)
    quiz = visit(test_checking.SETTINGS.replace("= 3", "= 2"), test_checking.PROBLEMS)
    tab.fill("#answer-1a", "3")
    tab.fill("#answer-1b", "[9 -2; -3 1]")
    tab.click("#check-1")
    expect(tab.locator("#checked-1")).to_contain_text("1 of 2 attempts left")
    expect(tab.locator("#check-1")).to_be_focused()
    expect(tab.locator("#mark-1b .wrong")).to_be_in_viewport()
    expect(tab.locator("#asides-1")).to_contain_text("ad - bc")
    is_sound(tab)

    held = []
    tab.route(quiz.address + quiz.link("akim"), lambda route: held.append(route), times=1)
    tab.fill("#answer-1b", test_checking.INVERSE)
    expect(tab.locator("#mark-1b .if-changed")).to_be_visible()
    with tab.expect_request(quiz.address + quiz.link("akim")):
        tab.click("#check-1")
    tab.locator("#answer-2").press_sequentially("14/")
    held[0].continue_()
    expect(tab.locator("#checked-1")).to_contain_text("Your best: 4 of 4 points")
    expect(tab.locator("#answer-1b")).to_have_count(0)
    tab.keyboard.type("2")
    tab.click("#check-2")
    expect(tab.locator(".score")).to_have_text("5 of 5 points so far")


def test_a_problem_may_close_before_its_preview_is_asked_for(visit, tab):
    visit(test_checking.SETTINGS.replace("= 3", "= 1"), test_checking.PROBLEMS)
    tab.fill("#answer-1a", "3")
    tab.fill("#answer-1b", test_checking.INVERSE)
    tab.click("#check-1")
    expect(tab.locator("#answer-1b")).to_have_count(0)
    tab.wait_for_timeout(500)  # past the preview's delay: an error in a script fails the test
    expect(tab.locator("#checked-1")).to_contain_text("4 of 4 points")


def test_the_clock_is_the_servers_and_the_page_closes_by_itself(visit, tab):
    quiz = visit(DUE_LINES + "time_limit = 20")  # years from this device's date
    is_sound(tab)
    tab.click("#start")
    expect(tab.locator("#clock")).to_contain_text("19:")
    is_sound(tab)
    quiz.now += timedelta(minutes=20) - SECOND
    tab.fill("#answer-2", "82, 91")
    expect(tab.locator("#clock")).to_have_text("0:00 left")
    says(tab, "The time is up")
    quiz.now += 2 * SECOND
    expect(tab.locator(".standing")).to_contain_text("Your time is up")
    expect(tab.locator("textarea")).to_have_count(0)
    assert quiz.scores()["akim"] == 1


def test_a_page_left_open_turns_late_and_then_closes(visit, tab):
    quiz = visit(DUE_LINES + "late = { per_day = 10, days = 1 }", now=DUE)
    quiz.now += timedelta(days=1)
    expect(tab.locator("#late")).to_contain_text("loses 10%")
    quiz.now += SECOND
    expect(tab.locator(".standing")).to_contain_text("The quiz has closed")


def test_unsent_text_is_never_called_saved(visit, tab):
    quiz = visit()
    quiz.send("akim", {"1a": "1"})
    tab.reload()
    says(tab, "Submitted")
    tab.route("**/save", lambda route: route.abort())
    tab.fill("#answer-1a", "12")
    says(tab, "Not saved")
    tab.route("**/save", lambda route: None)  # which hangs
    tab.reload()
    assert tab.input_value("#answer-1a") == "12"
    assert tab.inner_text("#status").startswith("Not saved")
    expect(tab.locator("#submitted")).to_be_hidden()
    tab.route("**/quiz.js*", lambda route: route.abort())
    tab.reload()
    says(tab, "Press Save after any change")
    expect(tab.locator("#save")).to_be_visible()


def test_a_stale_page_asks_before_the_last_attempt(visit, tab):
    quiz = visit(DUE_LINES + "attempts = 2", CHOICE + PROBLEMS)
    tab.fill("#answer-3", "1, 2")
    says(tab, "Saved")
    quiz.send("akim")  # on their phone
    tab.check('[name="1"][value="A"]')
    tab.click("#submit")
    expect(tab.locator("#notes")).to_contain_text("1 of 2 left")
    tab.check('[name="1"][value=""]')
    says(tab, "Submitted")
    assert quiz.typed("akim")["1"] == ""
    tab.check('[name="1"][value="B"]')
    tab.keyboard.press("Enter")
    says(tab, "Saved")
    assert tab.dialogs == []
    tab.reply = lambda dialog: dialog.dismiss()
    tab.click("#submit-anyway")
    assert "last attempt" in tab.dialogs[0]
    assert quiz.state.standing("akim").tries_left == 1
    tab.reply = lambda dialog: dialog.accept()
    tab.click("#submit-anyway")
    expect(tab.locator(".standing")).to_contain_text("no attempts left")


def test_with_every_box_emptied_the_page_shows_what_counts(visit, tab):
    visit()
    tab.fill("#answer-2", "82, 91")
    tab.click("#submit")
    says(tab, "Submitted")
    tab.fill("#answer-2", "")
    says(tab, "Emptied: your earlier answers count")
    expect(tab.locator("#mark-2")).to_contain_text("82, 91")


def test_unsent_text_belongs_to_its_problem_and_not_the_sheet(visit, tab):
    quiz = visit()
    tab.route("**/save", lambda route: route.abort())
    tab.fill("#answer-1a", "12")
    tab.fill("#answer-2", "82, 91")
    quiz.rebuild(problems=REISSUED, reissue=True)
    sheet = json.dumps(["hw1", "akim", quiz.enrolment("akim").sheet.code])
    draft = [f"linquiz:web:1:{sheet}:1b", json.dumps({"text": "5", "over": [""]})]
    tab.evaluate("([key, value]) => localStorage.setItem(key, value)", draft)
    tab.unroute_all()
    tab.reload()
    says(tab, "Saved")
    assert quiz.typed("akim") == {"1a": "12", "1b": "5", "2": "", "3": ""}

    quiz.rebuild(reissue=True)  # while the page is open
    tab.click("#submit")
    expect(tab.locator("#new-sheet")).to_be_visible()
    expect(tab.locator("#answer-1a")).to_have_value("12")
    assert quiz.state.standing("akim").current[0].tries_used == 0


def test_an_exported_sheet_keeps_the_drafts_of_problems_that_stay(quiz, tab, tmp_path):
    page = tmp_path / "site" / "s" / quiz.enrolment("akim").secret / "index.html"
    site(quiz.folder, tmp_path / "site")
    tab.goto(page.as_uri())
    expect(tab.get_by_role("link", name="answers.txt")).to_have_count(0)
    tab.fill("#answer-1a", "12")
    tab.fill("#answer-2", "82, 91")
    quiz.rebuild(problems=REISSUED, reissue=True)
    sheet = json.dumps(["hw1", "akim", quiz.enrolment("akim").sheet.code])
    tab.evaluate("key => localStorage.setItem(key, '5')", f"linquiz:1:{sheet}:1b")
    site(quiz.folder, tmp_path / "site")
    tab.reload()
    assert [tab.input_value(f"#answer-{at}") for at in ("1a", "1b", "2")] == ["12", "5", ""]
    quiz.rebuild(problems=CODE, reissue=True)
    site(quiz.folder, tmp_path / "site")
    tab.reload()
    assert "answers.txt" not in tab.inner_text("main")


def test_uploads_on_a_bad_connection(visit, tab, monkeypatch):
    monkeypatch.setattr("grader.web.uploads.tried", lambda asking: [])
    quiz = visit(problems=CODE)
    tab.context.set_offline(True)
    choose(tab, b"def std(x): return 1")
    says(tab, "Not saved: mine.py has not been sent")
    tab.context.set_offline(False)
    says(tab, "Saved")
    assert code_of(quiz) == b"def std(x): return 1"

    tab.route(tab.url, lambda route: route.abort("connectionreset"), times=1)
    choose(tab, b"def std(x): return 2")
    says(tab, "Not saved")
    tab.reload()
    says(tab, "may not have reached the server. Choose it again")

    cell = {"cell_type": "code", "source": "def std(x): return 3", "outputs": ["A" * 2_400_000]}
    choose(tab, json.dumps({"cells": [cell]}).encode(), "plot.ipynb")
    says(tab, "Saved")
    assert b"return 3" in code_of(quiz)
    choose(tab, b" " * (limits.MAX_UPLOAD + 1), "film.ipynb")
    says(tab, "Not saved: film.ipynb is too large. Clear the notebook's outputs")
    choose(tab, b"\0")
    says(tab, "mine.py is not plain text")
    is_sound(tab)
    tab.get_by_role("button", name="Remove").click()
    expect(tab.locator("#code")).to_contain_text("No code_vectors.py has been uploaded")
    assert code_of(quiz) is None


def test_the_mark_of_code_appears_by_itself(visit, tab, monkeypatch):
    may_finish, mark = threading.Event(), Marker._mark_code
    monkeypatch.setattr("grader.web.uploads.tried", lambda asking: [])
    monkeypatch.setattr(Marker, "_mark_code", lambda *a: may_finish.wait(60) and mark(*a))
    visit(DUE_LINES + 'marks = "on-check"', CODE)
    choose(tab, b"def std(x): return 0")
    tab.click("#check-1")
    expect(tab.locator("#mark-1")).to_contain_text("being marked")
    may_finish.set()
    expect(tab.locator("#mark-1")).not_to_contain_text("being marked")
    expect(tab.locator("#mark-1 .verdict")).to_be_visible()


def test_on_a_full_disk_nothing_typed_is_lost(visit, tab):
    quiz, text = visit(), "1" * limits.MAX_ANSWER
    quiz.record.commit(lambda record: record._query("PRAGMA max_page_count = 1"))
    tab.fill("#answer-1a", text)
    says(tab, "tell your instructor")
    without_script = quiz.send("akim", {"1b": text}, "save")
    assert "cannot write to its disk" in without_script.text
    assert text in without_script.text
    assert "disk is full" in quiz.page().text
    quiz.record.commit(lambda record: record._query("PRAGMA max_page_count = 100000"))
    says(tab, "Saved")
    assert quiz.typed("akim")["1a"] == text


def test_start_and_check_need_no_scripts(serve, browser):
    quiz = serve(test_checking.SETTINGS + "time_limit = 20", test_checking.PROBLEMS)
    options = {"java_script_enabled": False, "viewport": PHONE}
    with listening(quiz.app) as address, browser.new_context(**options) as context:
        page = context.new_page()
        page.goto(address + quiz.link("akim"))
        page.click("#start")
        for text, place in [("2 3/4", "#notes-2 .note"), ("7", "#mark-2 .correct")]:
            page.fill("#answer-2", text)
            page.click("#check-2")
            expect(page.locator(place)).to_be_in_viewport()


def test_practice_keeps_answers_and_tells_a_following_part_apart(tab):
    (a, b), (c, d) = standalone_problem(Spec(["inverse"]), 5).exercise.to_data()["A"]
    slip = str(a * d + b * c)
    with listening(create_app(Site())) as address:
        for path, heading in [("", "Linear algebra practice"), ("inverse/", "Inverse")]:
            tab.goto(f"{address}/practice/{path}")
            expect(tab.locator("h1")).to_have_text(heading)
        tab.goto(f"{address}/practice/inverse/5")
        tab.fill("#answer-1a", slip)
        tab.fill("#answer-1b", f"1/({slip}) [{d}, {-b}; {-c}, {a}]")
        tab.get_by_role("button", name="Check").click()
        expect(tab.locator(".score")).to_contain_text("0 of 2 right, and 1 follows")
        for step in (tab.reload, tab.go_back):
            step()
            expect(tab.locator("#answer-1a")).to_have_value(slip)
        tab.get_by_text("Show the solution").click()
        tab.get_by_text("This one again").click()
        expect(tab.locator("#answer-1a")).to_have_value(slip)
