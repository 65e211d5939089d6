"""The course file's table, dynamic registration, Deep Linking, and a backup."""

import stat
import subprocess
import sys
from datetime import timedelta

import jwt
import pytest
from flask import request

from grader.platforms import origin_of
from grader.store.lti import ToolKey
from tests.lti.platform import CLAIM, ROLE
from tests.lti.support import place
from tests.term.support import march
from tests.web.support import form_of, soup

LINKING = "https://purl.imsglobal.org/spec/lti-dl/claim/"
BEARER = {"Authorization": "Bearer once"}


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ('keys_url = "http://localhost', 'keys_url = "http://lms.example.edu', "https://"),
        ('client_id = "abc"\n', "", "client_id"),
        ("deployments", "deployment", 'Did you mean "deployments"'),
        ('deployments = ["1"]\n', "", "name the deployment"),
        ("auth_url", 'hosts = ["a.example; script-src *"]\nauth_url', "hosts needs"),
    ],
)
def test_a_fault_in_the_table_is_named(unbuilt, old, new, words):
    unbuilt.edit("course.toml", old, new)
    said = unbuilt.build(code=2).output
    assert words in said and "course.toml" in said and not unbuilt.folder.exists()


def test_ids_may_be_typed_as_numbers_and_a_list_as_its_one_item(unbuilt):
    unbuilt.edit("course.toml", '"abc"\ndeployments = ["1"]', "17\ndeployments = 1")
    unbuilt.edit("course.toml", "auth_url", 'Hosts = "Canvas.example.edu/"\nauth_url')
    unbuilt.build()
    (platform,) = unbuilt.course.platforms
    assert (platform.client_id, platform.deployments) == ("17", ("1",))
    assert platform.origins == ["https://canvas.example.edu", unbuilt.platform.url]


def test_an_origin_is_https_or_loopback_and_nothing_else():
    assert origin_of("HTTPS://LMS.example.edu:443/a?b") == "https://lms.example.edu"
    assert origin_of("http://[::1]:8/") == "http://[::1]:8"
    for url in [
        "http://lms.example.edu",
        "http://localhost.example.edu",
        "http://127.0.0.1.example.edu",
        "https://lms.example.edu@other.example",
        "https://lms.example.edu\\.other.example",
        "https://lms.example.edu/\nHost: other",
        "javascript:alert(1)",
        "file:///etc/hosts",
    ]:
        assert origin_of(url) == "", url


def test_a_platform_registers_once_at_an_address_from_the_instructor(unbuilt):
    term, platform = unbuilt, unbuilt.platform
    term.edit("course.toml", platform.table(), "")
    term.serve()
    assert "No platform" in term.staff_page().text and not list(term.folder.glob("lti.*"))
    query = f"&openid_configuration={platform.url}/configuration&registration_token=once"

    def invitation():
        return soup(term.do("invite")).select_one(".done code").text.removeprefix(term.url)

    assert term.do("invite", term.link("Sam Rivera")).status_code == 403
    stale = invitation()
    term.now += timedelta(days=15)
    for address in ("/lti/register?", stale):
        assert term.client.get(address + query).status_code == 403
    assert not platform.requests

    address = invitation()
    posing = platform.app.test_client().get("/configuration", headers=BEARER).json
    platform.trap = lambda: posing | {"issuer": "https://other.example"}
    assert "another issuer" in term.client.get(address + query).text
    platform.trap = lambda: None
    reply = term.client.get(address + query)
    assert "Registered" in reply.text
    assert term.client.get(address + query).status_code == 403
    assert platform.registration["redirect_uris"] == [f"{term.url}/lti/launch"]
    assert "already registered" in term.client.get(invitation() + query).text

    term.build()
    assert term.launch("akim").status_code == 403
    place(term.submit(term.launch("prof", "staff"), link=term.link()))
    address = term.enter("akim")
    which = form_of(term.staff_page().find("button", value="unregister").parent)
    assert term.do("host", **which, host="*").status_code == 400
    term.do("host", **which, host=" LMS.example.edu ")
    assert "https://lms.example.edu" in term.client.get(address).headers["Content-Security-Policy"]
    table = term.staff_page().pre.text
    term.do("unregister", **which)
    assert term.client.get(address).status_code == 403
    term.edit("course.toml", "[[staff]]", f"{table}\n[[staff]]")
    term.build()
    assert "Tie this course" in term.launch("prof", "staff").text


def test_deep_linking_adds_quizzes_whose_grades_need_no_launch(term):
    platform = term.platform
    assert term.launch("akim", choosing=True).status_code == 403
    asked = term.launch("prof", "staff", choosing=True)
    assert "Choose what" in term.submit(asked).text
    page = soup(term.submit(asked, quiz=["hw2", ""]))
    assert page.form["action"] == f"{platform.url}/chosen?a=1&b=2"
    assert platform.app.test_client().post("/chosen", data=form_of(page)).status_code == 200
    home, quiz = platform.links
    assert "lineItem" not in home and "quiz" not in home["custom"]
    assert (quiz["custom"]["quiz"], quiz["lineItem"]["scoreMaximum"]) == ("hw2", 10)
    assert quiz["submission"] == {"endDateTime": "2030-03-12T17:00:00-04:00"}

    term.enter("prof", "staff")
    platform.enrol("bo")
    term.hand_in("bo", "hw2", {"1": "7"})
    term.now = march(16)
    term.site.lti.fetch()
    term.send()
    assert platform.gradebook("hw2") == {"u-bo": 5}

    platform.columns.clear()  # its assignment is deleted
    platform.trap = lambda: ("", 404) if request.path.endswith("scores") else None
    term.act("hw2", "override", student="bo", score="6")
    term.send(after=7_200)
    term.site.lti.fetch()
    assert "No quiz has a column" in term.staff_page().text


def test_deep_linking_follows_the_platforms_settings(term):
    def choose(**settings):
        settings = {"deep_link_return_url": f"{term.platform.url}/chosen"} | settings
        roles = [ROLE + "membership#ContentDeveloper"]
        changes = {LINKING + "deep_linking_settings": settings, CLAIM + "roles": roles}
        return term.post(term.altered(term.begin("prof", choosing=True), changes))

    asked = choose(data="theirs")
    assert "Choose what" in term.submit(asked, quiz=["hw1", "hw2"]).text
    token = form_of(soup(term.submit(asked, quiz="hw1", column=[])))["JWT"]
    claims = jwt.decode(token, options={"verify_signature": False})
    assert claims[LINKING + "data"] == "theirs"
    assert "lineItem" not in claims[LINKING + "content_items"][0]
    assert choose(deep_link_return_url="https://other.example/").status_code == 403
    untied = term.launch("prof", "staff", context="other", choosing=True)
    assert term.client.post("/lti/choose", data=form_of(soup(untied))).status_code == 403


def test_a_backup_carries_the_key_the_accounts_and_the_outbox(term):
    term.enter("eve", quiz="hw2")
    term.now = march(16)
    term.send()
    keys, address = term.client.get("/lti/keys").json, term.enter("eve")
    term.run("backup", term.folder, "-o", term.root / "copy")
    term.stop()
    for folder in (term.folder, term.root / "copy"):
        (file,) = folder.glob("lti.*")
        assert sys.platform == "win32" or stat.S_IMODE(file.stat().st_mode) == 0o600
    term.folder = term.root / "copy"
    term.serve().send(after=60)
    assert (
        len(term.site.lti.tool.store.all(ToolKey)) == 1
        and term.client.get("/lti/keys").json == keys
    )
    assert term.who(address).student.id == "eve" and len(term.platform.posts) == 1


def test_a_damaged_file_stops_nobody_who_has_a_link(unbuilt):
    unbuilt.build()
    (unbuilt.folder / "lti.sqlite").write_text("This is no database. " * 20)
    unbuilt.serve().page("akim", "hw1")
    assert "Restore it" in unbuilt.client.get(unbuilt.link() + "lti").text
    assert (
        "lti.sqlite"
        in unbuilt.run("backup", unbuilt.folder, "-o", unbuilt.root / "b", code=1).output
    )


def test_other_commands_import_no_cryptography():
    names = "grader.cli, grader.services.term_build, grader.services.backup, grader.services.grade"
    check = f"import sys, {names}; sys.exit('jwt' in sys.modules or 'cryptography' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", check]).returncode == 0
