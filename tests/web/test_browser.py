"""Whole journeys in Chromium."""

import pytest
from playwright.sync_api import expect

from exercises.quiz.issuing import standalone_problem
from exercises.quiz.model import Spec
from tests.web.browsing import is_sound, listening, watched
from tests.web.support import DUE, DUE_LINES, SECOND


@pytest.fixture
def quiz(serve):
    quiz = serve(DUE_LINES + "attempts = 1")
    with listening(quiz.app) as quiz.address:
        yield quiz


@pytest.fixture
def tab(page):
    with watched(page):
        yield page


def saved(quiz):
    return quiz.typed("akim")


def test_practice(quiz, tab):
    tab.goto(quiz.address)
    is_sound(tab)
    tab.get_by_role("link", name="Matrix product").click()
    tab.wait_for_url("**/matrix-product/*")
    tab.goto(f"{quiz.address}/practice/inverse/5")
    problem = standalone_problem(Spec(["inverse"]), 5)
    (a, b), (c, d) = problem.exercise.to_data()["A"]
    tab.fill("#answer-1a", problem.model_answers()["1a"])
    tab.fill("#answer-1b", f"[[{d}, {-b}], [{-c}, {a}]]")
    expect(tab.locator("#preview-1b mtable")).to_be_visible()
    is_sound(tab)
    tab.keyboard.press("Tab")
    tab.keyboard.press("Enter")
    expect(tab.locator(".score")).to_have_text("1 of 2 right")
    expect(tab.locator(".mark.wrong")).to_contain_text("ivide")
    expect(tab.locator(".solution, .true-answer")).to_have_count(0)
    tab.get_by_text("Show the solution").click()
    expect(tab.locator(".solution")).to_be_visible()
    tab.get_by_role("link", name="Try another").click()
    expect(tab.locator("#answer-1a")).to_be_empty()


def test_from_link_to_mark_and_the_instructors_page(quiz, tab):
    tab.emulate_media(color_scheme="dark")
    tab.goto(quiz.address + quiz.link("akim"))
    tab.fill("#answer-1a", "2 3/4")
    tab.fill("#answer-2", "82\n91")
    for letter in "AC":
        tab.check(f'[name="3"][value="{letter}"]')
    expect(tab.locator("#preview-1a")).to_contain_text("Cannot be read")
    expect(tab.locator("#status")).to_have_text("Saved")
    tab.reload()
    expect(tab.locator("#answer-2")).to_have_value("82\n91")
    is_sound(tab)
    tab.fill("#answer-1a", quiz.right("akim")["1a"])
    tab.once("dialog", lambda dialog: dialog.accept())
    tab.click("#submit")
    expect(tab.locator(".standing")).to_contain_text("no attempts left")

    tab.goto(quiz.address + quiz.link())
    expect(tab.get_by_role("row", name="Alex Kim")).to_contain_text("3 / 4")
    is_sound(tab)
    with tab.expect_download() as download:
        tab.get_by_text("Download gradebook.csv").click()
    assert "graded,3,4" in download.value.path().read_text(encoding="utf-8")
    tab.get_by_text("Close and release marks").click()
    tab.get_by_role("button", name="Confirm").click()
    for name, heading in [("Alex Kim", "See it as they do"), ("Class report", "Homework 1")]:
        tab.get_by_role("link", name=name).click()
        expect(tab.locator("main")).to_contain_text(heading)
        is_sound(tab)
        tab.go_back()

    tab.goto(quiz.address + quiz.link("akim"))
    expect(tab.locator(".score")).to_have_text("3 of 4 points")
    is_sound(tab)


def test_answers_survive_a_lost_reply_a_lost_connection_and_a_reload(quiz, tab):
    tab.goto(quiz.address + quiz.link("akim"))
    tab.route("**/save", lambda route: (route.fetch(), route.abort()))
    tab.fill("#answer-1a", "1")
    expect(tab.locator("#status")).to_contain_text("Not saved")
    tab.route("**/save", lambda route: route.abort())
    tab.fill("#answer-1a", "12")
    tab.on("dialog", lambda dialog: dialog.accept())
    tab.reload()
    expect(tab.locator("#answer-1a")).to_have_value("12")
    expect(tab.locator("#status")).to_contain_text("Not saved")
    assert saved(quiz)["1a"] == "1"
    tab.unroute_all()
    tab.evaluate("dispatchEvent(new Event('online'))")
    expect(tab.locator("#status")).to_have_text("Saved")
    assert saved(quiz)["1a"] == "12"

    quiz.now = DUE + SECOND
    tab.fill("#answer-1a", "123")
    expect(tab.locator(".standing")).to_contain_text("The quiz has closed.")
    expect(tab.locator("#lost")).to_contain_text("1a: 123")


def test_a_stale_tab_asks_before_it_overwrites(quiz, tab):
    tab.goto(quiz.address + quiz.link("akim"))
    quiz.save("akim", {"1a": "111", "1b": "5", "2": "7, 8"})
    tab.fill("#answer-1a", "222")
    tab.fill("#answer-1b", "6")
    expect(tab.locator("#conflict-1a pre")).to_have_text("111")
    expect(tab.locator("#answer-2")).to_have_value("7, 8")
    assert saved(quiz)["1a"] == "111"
    tab.locator("#conflict-1a").get_by_text("Keep mine").click()
    tab.locator("#conflict-1b").get_by_text("Use that one").click()
    expect(tab.locator("#status")).to_have_text("Saved")
    expect(tab.locator("#answer-1b")).to_have_value("5")
    assert saved(quiz) == {"1a": "222", "1b": "5", "2": "7, 8", "3": ""}


def test_a_chosen_file_is_uploaded_at_once(serve, tab):
    quiz = serve(problems='[[problem]]\nexercise = "code-vectors"\nparts = ["std"]')
    notebook = b'{"cells": [{"cell_type": "code", "source": "def std(x): return 0"}]}'
    with listening(quiz.app) as address:
        tab.goto(address + quiz.link("akim"))
        tab.set_input_files(
            "#file-1", {"name": "a.ipynb", "mimeType": "text/plain", "buffer": notebook}
        )
        expect(tab.locator("#code")).to_contain_text(
            "The server has your code_vectors.py", timeout=30_000
        )
        is_sound(tab)
    assert b"return 0" in quiz.record.responses(["akim"])[0].files["code_vectors.py"]


def test_the_form_needs_no_scripts(quiz, browser):
    with browser.new_context(java_script_enabled=False) as context:
        page = context.new_page()
        page.goto(quiz.address + quiz.link("akim"))
        page.fill("#answer-2", "82\n91")
        page.click("#save")
        expect(page.locator("#preview-2")).to_contain_text("Read as")
        page.check('[name="3"][value="A"]')
        page.click("#submit")
        expect(page.locator(".standing")).to_contain_text("Submitted")
    assert saved(quiz) == {"1a": "", "1b": "", "2": "82\n91", "3": "A"}
