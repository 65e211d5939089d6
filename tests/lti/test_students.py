"""Matching a platform's students to the roster, enrolling them, and fetching its members."""

from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from urllib.parse import parse_qsl, urlsplit

import pytest
from flask import request

from grader.built_quiz import locked
from tests.lti.platform import CLAIM, INSTRUCTOR
from tests.lti.support import place
from tests.web.support import form_of, soup

ROSTER = """login,student number,name,email,section
akim,001001,Alex Kim,alex@example.edu,A
bo,1002,Bo Lee,bo@example.edu,B
cy,1003,Cy Núñez,cy@example.edu,A
di,1004,Di Wu,di@example.edu,A
"""


def enrolled(term):
    return [each.student.id for each in term.course.enrolled]


@pytest.fixture
def numbered(unbuilt):
    unbuilt.write("roster.csv", ROSTER)
    return unbuilt.serve()


def test_students_are_matched_by_login_number_or_address_and_never_by_name(numbered):
    term, moodle = numbered, {CLAIM + "ext": {"user_username": "DI"}}
    for id, click in [
        ("akim", {"user": "1", "number": "1001"}),
        ("bo", {"user": "2", "email": "Bo@Example.edu"}),
        ("cy", {"user": "3", "claims": {"http://www.brightspace.com": {"org_defined_id": 1003}}}),
        ("di", {"user": "4", "claims": moodle}),
        ("akim", {"user": "1", "email": "bo@example.edu"}),  # an account stays whose it was
    ]:
        assert term.who(term.enter("", **click)).student.id == id
    first, second = (term.who(term.enter("", user=u, name="Alex Kim")) for u in ("5", "6"))
    assert len({"akim", first.student.id, second.student.id}) == 3
    assert "For 2 students" in term.staff_page().text


def test_a_doubtful_student_is_held_until_staff_say_who_they_are(numbered):
    term = numbered
    term.enter("di")
    doubtful = {
        "two rows": {"login": "akim", "email": "bo@example.edu"},
        "a login that is another's number": {"login": "1003"},
        "a shared address": {"login": "twin", "number": "77", "email": "cy@example.edu"},
        "a second account": {"login": "di"},
    }
    for user, click in doubtful.items():
        assert "confirm who you are" in term.launch(user=user, **click).text, user
    assert len(enrolled(term)) == 4
    assert "Held" not in term.staff_page(term.link("Sam Rivera")).text
    forms = {form_of(f).get("user"): form_of(f) for f in term.staff_page().select("form")}
    assert term.do("settle", **forms["two rows"], student="nobody").status_code == 409
    assert "4 students are held" in term.page().text
    term.platform.enrol("", user_id="two rows", email="bo@example.edu")  # which tells less
    term.site.lti.fetch()
    assert "4 students are held" in term.page().text
    for user, answer, id in [("two rows", "bo", "bo"), ("a shared address", "", "twin")]:
        term.do("settle", **forms[user], student=answer)
        assert term.who(term.enter(user=user, **doubtful[user])).student.id == id
    term.build()
    assert enrolled(term) == ["akim", "bo", "cy", "di", "twin"]


def test_staff_can_correct_a_match(term):
    address = term.enter("", user="anonymous")
    term.do("dispute", student=term.who(address).student.id)
    assert term.client.get(address).status_code == 403
    assert "confirm who you are" in term.launch("", user="anonymous").text
    term.do("settle", **form_of(term.staff_page().form) | {"student": "", "other": "AKIM"})
    assert term.who(term.enter("", user="anonymous")).student.id == "akim"
    assert term.client.get(address).status_code == 403
    assert enrolled(term) == ["akim", "bo", "cy"]


def test_a_new_student_is_dealt_sheets_and_survives_a_build_with_the_old_roster(unbuilt):
    term = unbuilt
    term.write("hw1.toml", '[[problem]]\nexercise = "inverse"\n')
    address = term.serve().enter("eve", quiz="hw1", name="Eve <i>", email="eve@example.edu")
    assert "Eve <i>" in soup(term.client.get(address)).text
    sheet = term.built("hw1").enrolments["eve"].sheet
    term.build()
    assert term.client.get(address).status_code == 200
    assert term.built("hw1").enrolments["eve"].sheets == [sheet]
    assert (term.folder / "hw1" / "handouts" / "eve" / "sheet.md").exists()

    term.edit("roster.csv", "akim,", "e123,Eve,eve@example.edu,B,\nakim,")
    term.build()
    assert enrolled(term) == ["akim", "bo", "cy", "eve"]
    term.edit("roster.csv", "e123,Eve,eve@example.edu,B,\n", "")
    term.build()
    assert "no longer on" in term.client.get(term.enter("eve")).text


def test_a_course_needs_no_roster_and_its_first_students_may_come_together(unbuilt):
    term = unbuilt
    term.edit("course.toml", 'roster = "roster.csv"', "")
    term.serve()
    for page in ("", "gradebook", "report", "lti", "hw1/"):
        assert term.client.get(term.link() + page).status_code == 200

    def arrive(url):
        browser = term.app.test_client()
        onward = browser.get(url.removeprefix(term.url)).location
        form = term.platform.answer(dict(parse_qsl(urlsplit(onward).query)))
        return term.who(place(browser.post("/lti/launch", data=form))).student.id

    logins = [f"s{n % 6}" for n in range(12)]
    with ThreadPoolExecutor(12) as threads:
        assert list(threads.map(arrive, [term.platform.click(each) for each in logins])) == logins
    term.build()
    assert enrolled(term) == logins[:6]


def test_a_newcomer_is_asked_to_wait_while_a_command_has_the_folder(term):
    with locked(term.folder / "hw2"):
        assert term.launch("eve").status_code == 503
        term.enter("akim")
    assert "eve" not in term.built("hw1").enrolments
    assert term.who(term.enter("eve")).student.id == "eve"


def test_members_are_fetched_page_by_page(term):
    platform = term.platform
    platform.page_size = 2
    for login in ("akim", "eve", "fay", "gus"):
        platform.enrol(login)
    platform.enrol("prof", [INSTRUCTOR])
    platform.enrol("away", status="Inactive")
    term.enter("prof", "staff")
    term.site.lti.fetch()
    assert enrolled(term) == ["akim", "bo", "cy", "eve", "fay", "gus"]

    for members, left in (([], 6), (platform.members[2:], 5)):  # unpublished, a course looks empty
        platform.members = members
        term.now += timedelta(hours=2)
        term.site.lti.fetch()
        assert len(enrolled(term)) == left
    assert "eve" not in enrolled(term) and term.built("hw1").enrolments["eve"].dropped
    assert term.client.get(term.enter("eve", quiz="hw1")).status_code == 200


@pytest.mark.parametrize("way", ["link", "redirect", "circle"])
def test_a_token_goes_only_to_the_platforms_hosts(term, way):
    elsewhere = term.platform.url.replace("localhost", "127.0.0.1") + "/elsewhere"
    replies = {
        "link": ({"members": []}, {"Link": f'<{elsewhere}>; rel="next"'}),
        "redirect": ("", 302, {"Location": elsewhere}),
        "circle": ({"members": []}, {"Link": "<members>; rel=next"}),
    }
    term.platform.trap = lambda: replies[way] if request.path.endswith("members") else None
    term.enter("prof", "staff")
    term.site.lti.fetch()
    why = {"link": "add it to hosts", "redirect": "answered 302", "circle": "in a circle"}[way]
    assert why in term.staff_page().text and not term.platform.requests["elsewhere"]
