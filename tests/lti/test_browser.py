"""In Chromium, in a frame on another site, with third-party cookies blocked."""

from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from tests.web.browsing import is_sound, watched


@pytest.fixture
def page(page):
    blocking = {
        "enableThirdPartyCookieRestriction": True,
        "disableThirdPartyCookieMetadata": True,
        "disableThirdPartyCookieHeuristics": True,
    }
    page.context.new_cdp_session(page).send("Network.setCookieControls", blocking)
    with watched(page):
        yield page


@pytest.fixture
def cookieless(term):
    """As in Safari, where a frame may not have even a partitioned cookie."""
    app = term.app

    def without_cookies(environ, start):
        if environ.get("HTTP_SEC_FETCH_DEST") == "iframe":
            environ.pop("HTTP_COOKIE", None)
        return app(environ, start)

    term.app = without_cookies
    return term


def framed(page, term, url, **course):
    page.goto(f"{term.platform.url}/course?{urlencode({'src': url} | course)}")
    return page.frame_locator("iframe")


def test_a_student_answers_in_a_frame(term, page):
    @term.app.after_request
    def add_ordinary_cookie(response):
        response.set_cookie("ordinary", "1", secure=True, samesite="None")
        return response

    frame = framed(page, term, term.platform.click("akim", quiz="hw1"))
    frame.locator("textarea").first.fill("7")
    expect(frame.locator("#status")).to_contain_text("Saved")
    assert term.page("akim", "hw1").textarea.text.strip() == "7"
    assert not page.context.cookies()  # so they really are blocked


@pytest.mark.parametrize("named", ["&lti_storage_target=_parent", ""])
def test_with_no_cookie_the_platforms_page_keeps_the_proof(cookieless, page, named):
    frame = framed(page, cookieless, cookieless.platform.click("akim") + named, storage=1)
    expect(frame.get_by_text("Homework 2")).to_be_visible()


def test_with_neither_one_click_opens_a_new_tab(cookieless, page):
    frame = framed(page, cookieless, cookieless.platform.click("akim"))
    with page.context.expect_page() as opened:
        frame.get_by_role("link", name="Open in a new tab").click()
    expect(opened.value.get_by_text("Homework 2")).to_be_visible()
    assert cookieless.platform.requests["auth"] == 1  # Moodle answers a login only once


def test_an_instructor_ties_a_course_and_adds_a_link_without_leaving_the_frame(cookieless, page):
    term = cookieless
    click = term.platform.click("prof", "staff", context="new", choosing=True)
    frame = framed(page, term, click, storage=1)
    frame.get_by_label("The instructor's link").fill(term.url + term.link())
    frame.get_by_role("button").click()
    frame.get_by_label("Homework 1").check()
    frame.get_by_role("button").click()
    expect(frame.get_by_text("The link is added")).to_be_visible()
    assert [each["title"] for each in term.platform.links] == ["Homework 1"]


def test_another_site_cannot_frame_a_page(term, browser):
    stranger = term.platform.url.replace("localhost", "127.0.0.1")
    with browser.new_page() as page, page.expect_console_message(lambda m: "ancestors" in m.text):
        page.goto(f"{stranger}/course?src={term.url}{term.link('akim')}")


def test_the_pages_fit_a_phone(term, page):
    term.enter("akim", quiz="hw1")
    term.launch("bo", email="cy@example.edu")
    page.goto(f"{term.url}{term.link()}lti")
    is_sound(page)
    for context in ("new", "c1"):
        page.goto(term.platform.click("prof", "staff", context=context, choosing=True))
        page.wait_for_url("**/lti/launch")
        is_sound(page)
