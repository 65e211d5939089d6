"""The instructor and an assistant in Chromium, on a phone and on a laptop."""

import pytest
from playwright.sync_api import expect

from tests.staff.support import GARBLED
from tests.web.browsing import LAPTOP, PHONE, is_sound, listening, watched


@pytest.fixture(params=[(PHONE, "dark"), (LAPTOP, "light")], ids=["phone", "laptop"])
def tab(request, page, course):
    for id in ("akim", "bo", "cy"):
        course.answer(id, {"1": GARBLED, "3": f"It is its own transpose, says {id}."})
    with watched(page), listening(course.app) as course.address:
        page.set_viewport_size(request.param[0])
        page.emulate_media(color_scheme=request.param[1])
        yield page


def follow(page, *names):
    for name in names:
        page.get_by_role("link", name=name).first.click()
        page.wait_for_load_state()


def test_the_instructor_extends_releases_and_undoes(course, tab):
    tab.goto(course.address + course.link())
    is_sound(tab)
    follow(tab, "Gradebook")
    is_sound(tab)
    follow(tab, "Alex Kim", "Homework 1")
    is_sound(tab)
    follow(tab, "Extend")
    tab.get_by_label("New due time").fill("2030-03-08 17:00")
    tab.keyboard.press("Enter")
    expect(tab.locator(".standing")).to_contain_text("Friday 8 March 2030, 17:00 EST")
    is_sound(tab)
    tab.get_by_label("Reason").fill("Ill")
    tab.get_by_role("button", name="Confirm").dblclick()
    expect(tab.locator(".log > li")).to_have_count(1)
    follow(tab, "See it as they do")
    expect(tab.locator("#answer-3")).to_be_disabled()
    follow(tab, "Back to their work", "Homework 1", "Close and release marks")
    tab.get_by_role("button", name="Confirm").click()
    expect(tab.locator("main")).to_contain_text("Marks are released")
    follow(tab, "All quizzes", "Actions", "Undo Released marks")
    tab.get_by_role("button", name="Confirm").click()
    expect(tab.locator(".undone")).to_contain_text("Released marks")
    assert not course.state.schedule.is_over


def test_an_assistant_clears_the_queue_from_the_keyboard(course, tab):
    def type_in(name, text):
        expect(tab.locator(f"[name={name}]")).to_be_focused()
        tab.keyboard.press("Control+a")
        tab.keyboard.type(text)

    def enter():
        with tab.expect_navigation():
            tab.keyboard.press("Enter")

    course.close()
    tab.goto(course.address + course.link("Sam"))
    follow(tab, "Review 4")
    expect(tab.get_by_role("link", name="Review problem 1")).to_be_focused()
    enter()
    type_in("retyped", "3+4")
    expect(tab.locator("#tried .correct")).to_have_count(2)
    is_sound(tab)
    enter()
    expect(tab.get_by_role("link", name="Review problem 3")).to_be_focused()
    is_sound(tab)
    enter()
    for score in ("3", "1.5"):
        type_in("score", score)
        tab.keyboard.press("Tab")
        type_in("comment", "Say why.")
        enter()
    expect(tab.locator("main")).to_contain_text("Nothing waits")
    assert [course.score(id)[0] for id in ("akim", "bo", "cy")] == [4, None, 2.5]

    tab.goto(course.address + course.link("cy", "hw1"))
    tab.click("#second-look-3 summary")
    tab.get_by_label("What should staff look at in 3?").fill("I did.")
    is_sound(tab)
    tab.locator("#second-look-3 button").click()
    expect(tab.locator("#second-look-3")).to_contain_text("Staff have not replied yet")
