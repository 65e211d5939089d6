"""Who a launch lets in, and who it does not."""

import logging
import time
from datetime import timedelta

import jwt
import pytest

from grader.lms.lti.people import Role, role_in
from grader.services.links import replace_link
from tests.lti.platform import ASSISTANT, CLAIM, INSTRUCTOR, LEARNER, ROLE, key
from tests.lti.support import place
from tests.web.support import soup

TEST_USER = "http://purl.imsglobal.org/vocab/lti/system/person#TestUser"


def is_refused(reply, words):
    return reply.status_code in (400, 403) and words in soup(reply).main.text


def test_a_launch_opens_the_same_sheet_as_the_students_link(term):
    address = term.enter("akim", quiz="hw1")
    assert address.endswith("/hw1/") and address != term.link("akim", "hw1")
    sheet = term.built("hw1").enrolments["akim"].sheet.code
    body = {"sheet": sheet, "edits": {"1": {"text": "7", "over": [""]}}}
    assert term.client.post(address + "save", json=body).status_code == 200
    assert term.page("akim", "hw1").textarea.text.strip() == "7"
    assert term.course.students[0].secret not in term.client.get(address).text
    assert "Homework 2" in term.client.get(term.enter("akim")).text
    assert "Not open yet" in term.client.get(term.enter("akim", quiz="midterm")).text
    assert term.launch("akim", quiz="gone").status_code == 404
    by_address = {CLAIM + "target_link_uri": f"{term.url}/lti/launch?quiz=hw2"}
    assert term.enter("akim", claims=by_address).endswith("/hw2/")


def test_a_bad_launch_lets_nobody_in(term, caplog):
    caplog.set_level(logging.DEBUG)
    now = int(time.time())
    for changes, words in [
        ({"exp": now - 200}, "expired"),
        ({"iat": now - 3_000}, "expired"),
        ({"iat": now + 600}, "clock"),
        ({"exp": None}, "not a whole token"),
        ({"iat": None}, "not a whole token"),
        ({"nonce": "another"}, "another sign-in"),
        ({"iss": "https://other.example"}, "another tool"),
        ({"aud": "other"}, "another tool"),
        ({"aud": ["abc", "other"], "azp": None}, "another tool"),
        ({"azp": "other"}, "another tool"),
        ({CLAIM + "deployment_id": "2"}, "not registered"),
        ({CLAIM + "version": "1.1"}, "not a whole LTI"),
        ({CLAIM + "roles": None}, "not a whole LTI"),
        ({CLAIM + "resource_link": "text"}, "not a whole LTI"),
        ({CLAIM + "message_type": "LtiStartProctoring"}, "not a whole LTI"),
        ({CLAIM + "target_link_uri": "https://other.example/lti/launch"}, "does not lead"),
        ({CLAIM + "context": None}, "inside a course"),
        ({"sub": None}, "role in the course"),
        ({CLAIM + "roles": []}, "role in the course"),
    ]:
        form = term.altered(term.begin("akim"), changes)
        assert is_refused(reply := term.post(form), words), changes
        assert form["id_token"] not in caplog.text + reply.text


def test_a_forged_launch_lets_nobody_in(term):
    def forged(sign):
        form = term.begin("akim")
        claims = jwt.decode(form["id_token"], options={"verify_signature": False})
        return term.post(form | {"id_token": sign(claims)})

    named = {"kid": "first"}
    for sign in [
        lambda claims: jwt.encode(claims, key("second").key, "RS256", named),
        lambda claims: jwt.encode(claims, None, "none", named),
        lambda claims: jwt.encode(claims, jwt.PyJWK({"kty": "oct", "k": "x" * 44}), "HS256", named),
        lambda _: "é.b.c",
        lambda _: "",
    ]:
        assert is_refused(forged(sign), "platform's signature")
    for _ in range(3):
        assert is_refused(forged(key("second").encode_and_sign), "does not list")
    assert term.platform.requests["keys"] == 2


def test_a_launch_works_once_and_only_in_the_browser_that_began_it(term):
    form = term.begin("akim")
    stranger = term.app.test_client()
    assert is_refused(stranger.post("/lti/launch", data=form), "did not begin in this browser")
    guess = {"data": form | {"proof": ""}, "headers": {"Sec-Fetch-Site": "same-origin"}}
    assert is_refused(stranger.post("/lti/confirm", **guess), "did not begin in this browser")
    assert term.post(form).status_code == 303
    assert is_refused(term.post(form), "already been used")
    assert is_refused(
        term.post(term.begin("akim") | {"id_token": form["id_token"]}), "another sign"
    )


def test_a_skewed_clock_and_a_rotated_key_stop_nobody(term):
    for skew in (-150, 100):  # Moodle's tokens last a minute
        now = int(time.time()) + skew
        place(term.post(term.altered(term.begin("akim"), {"iat": now, "exp": now + 60})))
    term.platform.key = key("second")
    assert term.who(term.enter("akim")).student.id == "akim"
    assert term.platform.requests["keys"] == 2


def test_a_platform_whose_keys_cannot_be_fetched_is_named(term):
    term.platform.trap = lambda: {"error": "down"}
    reply = term.launch("akim")
    assert reply.status_code == 502 and "keys could not be fetched" in soup(reply).text


def test_a_login_may_be_a_post_and_may_lack_the_client_id(term):
    given = {"iss": term.platform.url, "login_hint": "1"}
    reply = term.client.post("/lti/login", data=given, headers={"Sec-Fetch-Site": "cross-site"})
    assert "client_id=abc" in reply.location
    for wrong in ({"iss": "<b>"}, {"client_id": "x"}, {"lti_deployment_id": "9"}):
        reply = term.client.get("/lti/login", query_string=given | wrong)
        assert is_refused(reply, "not registered") and "<b>" not in reply.text
    assert is_refused(term.client.get("/lti/login"), "from your course")


@pytest.mark.parametrize(
    ("roles", "role"),
    [
        ([INSTRUCTOR, LEARNER], Role.INSTRUCTOR),
        (ASSISTANT, Role.TA),
        ([*ASSISTANT, LEARNER], Role.STUDENT),
        ([LEARNER, ROLE + "institution/person#Instructor"], Role.STUDENT),
        ([ROLE + "membership/Learner#Instructor"], Role.STUDENT),
        (["Learner"], Role.STUDENT),
        ([LEARNER, TEST_USER], Role.TEST_STUDENT),
        ([ROLE + "membership#ContentDeveloper"], Role.DESIGNER),
        ([ROLE + "membership#Mentor"], Role.OTHER),
        ([ROLE + "system/person#Administrator", ROLE + "institution/person#Student"], Role.OTHER),
    ],
)
def test_roles_come_from_the_courses_membership(roles, role):
    assert role_in(roles) is role


def test_a_test_student_is_never_enrolled(term):
    assert "link works" in term.launch("test", claims={CLAIM + "roles": [LEARNER, TEST_USER]}).text
    assert "link works" in term.launch("prof_previewuser").text
    assert len(term.course.students) == 3


def test_the_course_file_keeps_a_launched_assistant_to_their_sections(term):
    assistant = {CLAIM + "roles": ASSISTANT}
    assert is_refused(term.launch("sam", name="Sam Rivera", claims=assistant), "[[staff]]")
    term.edit("course.toml", 'role = "ta"', 'role = "ta"\nlogin = "SAM"')
    term.build()
    for click in ({"claims": assistant}, {}):  # Moodle calls them all instructors
        book = term.client.get(term.enter("sam", "staff", **click) + "gradebook").text
        assert "Alex Kim" in book and "Lee" not in book
    assert "Lee" in term.client.get(term.enter("prof", "staff") + "gradebook").text


def test_a_course_gets_nothing_until_an_instructors_link_ties_it(term):
    assert is_refused(term.launch("akim", context="copy"), "not set up yet")
    asked = term.launch("prof", "staff", context="copy", quiz="hw1")
    assert is_refused(asked, "Course <copy>") and "Linear algebra" not in asked.text
    launched = term.enter("prof", "staff")
    for link in (term.link("akim"), term.link("Sam Rivera"), launched, "nonsense"):
        assert is_refused(term.submit(asked, link=link), "not an instructor's link")
    assert place(term.submit(asked, link=f" {term.url}{term.link()} ")).endswith("/hw1/")
    address = term.enter("akim", context="copy")
    assert term.who(address).student.id == "akim"

    id = term.staff_page().find("button", value="untie").parent.input["value"]
    for action in ("untie", "invite", "rotate", "unregister", "host"):
        assert term.do(action, launched, id=id).status_code == 403
    assert term.client.post(launched + "link?name=Instructor").status_code == 403
    term.do("untie", id=id)
    assert is_refused(term.client.get(address), "signed out")
    assert is_refused(term.launch("akim", context="copy"), "not set up yet")


def test_a_session_outlasts_a_restart_but_not_its_time_or_a_replaced_link(term):
    student, other, staff = term.enter("akim"), term.enter("bo"), term.enter("prof", "staff")
    term.stop()
    term.serve()
    replace_link(term.folder, student="bo")
    term.now += timedelta(hours=13)
    assert [term.client.get(a).status_code for a in (student, other, staff)] == [200, 403, 403]
    assert term.client.get(student.replace("/s/", "/i/")).status_code == 404
    term.now += timedelta(days=7)
    assert is_refused(term.client.get(student), "signed out")


def test_only_a_registered_platform_may_frame_a_page(term):
    def framers(address):
        return term.client.get(address).headers["Content-Security-Policy"].split("ancestors ")[1]

    assert framers(term.enter("akim")) == framers(term.link() + "report") == term.platform.url
    term.edit("course.toml", term.platform.table(), "")
    term.build()
    assert framers(term.link("akim")) == "'none'"


def test_behind_a_proxy_the_base_url_is_the_tools_address(unbuilt):
    term = unbuilt
    term.url = term.platform.tool = "https://quiz.example.edu/algebra"
    reply = term.serve().client.get(term.platform.click("akim").removeprefix(term.url))
    cookie = reply.headers["Set-Cookie"]
    assert cookie.startswith("__Host-")
    assert {"Secure", "HttpOnly", "SameSite=None", "Partitioned"} <= set(cookie.split("; "))
    assert term.launch("akim").location.startswith("../s/")
    beside = {CLAIM + "target_link_uri": "https://quiz.example.edu/algebra2/lti/launch"}
    assert is_refused(term.launch("akim", claims=beside), "does not lead")
