"""What a link opens, what leaves the server, and the limits."""

import logging

from exercises.students import Roster
from grader.web import limits
from grader.web.server import WithoutSecrets
from tests.web.support import ROSTER, soup


def test_every_route_needs_its_own_kind_of_link(quiz):
    student, instructor = quiz.enrolment("akim").secret, quiz.key.secret
    routes = [rule for rule in quiz.app.url_map.iter_rules() if "secret" in rule.arguments]
    assert len(routes) > 10
    for rule in routes:
        own, other = (student, instructor) if "/s/" in rule.rule else (instructor, student)
        for secret in (other, own[:-1], "akim", "é"):
            path = rule.rule.replace("<secret>", secret).replace("<name>", "gradebook.csv")
            method = "POST" if "POST" in rule.methods else "GET"
            assert quiz.client.open(f"{path}?id=akim", method=method).status_code == 404, path


def test_no_address_opens_the_folder(quiz):
    for start in ("/", "/static/", quiz.link("akim"), quiz.link("akim") + "starter/"):
        for name in ("key.json", "..%2Fkey.json", "links.csv", "solutions/akim/answers.txt"):
            assert quiz.client.get(start + name).status_code == 404


def test_a_page_holds_nothing_of_others_and_no_answer(quiz):
    quiz.save("bo", {"1a": "424242"})
    page = quiz.client.get(quiz.link("akim") + "?id=bo&student=bo").text
    others = (quiz.key.secret, quiz.enrolment("bo").secret, "424242", "Lee")
    assert not any(each in page for each in (*others, ">82<", "two twos"))
    assert "424242" in quiz.page(path="student?id=bo").text
    assert "Bo <b>Lee</b>" in quiz.page().text


def test_a_dropped_student_is_turned_away(quiz):
    quiz.rebuild(roster=Roster(ROSTER.students[:2]))
    assert quiz.client.get(quiz.link("cy")).status_code == 403
    assert quiz.save("cy", {"2": "1"}).status_code == 403


def test_headers_keep_links_private(quiz):
    for path in ("/", "/nothing", quiz.link("akim"), quiz.link(), quiz.link() + "report"):
        reply = quiz.client.get(path)
        assert reply.headers["Referrer-Policy"] == "no-referrer"
        assert reply.headers["Cache-Control"] == "no-store"
        assert reply.headers["Content-Security-Policy"].startswith("default-src 'none'")
        assert not soup(reply).select("script:not([src]), [href^='/'], [src^='/'], [action^='/']")
    assert quiz.client.get(quiz.link("akim")[:-1]).location == f"..{quiz.link('akim')}"


def test_secrets_stay_out_of_logs(quiz, caplog, monkeypatch):
    monkeypatch.setattr("grader.web.student.student_page", lambda asking: 1 / 0)
    assert quiz.client.get(quiz.link("akim")).status_code == 500
    assert "ZeroDivisionError" in caplog.text
    assert quiz.enrolment("akim").secret not in caplog.text
    entry = logging.makeLogRecord({"msg": "Exception while serving %s", "args": (quiz.link(),)})
    assert WithoutSecrets().format(entry) == "Exception while serving /i/…/"


def test_bad_and_large_requests_are_refused_and_change_nothing(quiz):
    address = quiz.link("akim") + "save"
    assert quiz.save("akim", {"1a": "1", "2": "1" * (limits.MAX_ANSWER + 1)}).status_code == 413
    assert quiz.save("akim", {"1a": "1", "9": "1"}).status_code == 400
    assert quiz.client.post(address, data=b"1" * (limits.MAX_REQUEST + 1)).status_code == 413
    for body in (b"", b"[]", b"\xff", b'{"sheet": 1}'):
        assert quiz.client.post(address, data=body).status_code == 400
    assert quiz.record.responses(["akim"]) == []


def test_one_address_or_one_link_cannot_use_up_the_allowance_of_another(serve, monkeypatch):
    monkeypatch.setitem(limits.RATES, "address", (0.01, 2))
    monkeypatch.setitem(limits.RATES, "link", (0.01, 2))
    quiz = serve()
    assert [quiz.client.get("/s/guess/").status_code for _ in range(3)] == [404, 404, 429]
    for id in ("akim", "bo"):
        replies = [quiz.save(id, {"2": "1"}) for _ in range(3)]
        assert [each.status_code for each in replies] == [200, 200, 429]
        assert 0 < int(replies[-1].headers["Retry-After"]) <= 100
