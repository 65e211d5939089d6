"""Actions from the browser, and who may take them."""

import re
from contextlib import ExitStack
from datetime import UTC, datetime

from tests.staff.support import GARBLED, words
from tests.web.support import Served, form_of, soup


def test_each_change_to_a_score_is_shown_first_listed_and_undone(course):
    course.answer("akim", {"1": "7"})
    course.answer("cy", {"1": "8"})
    cases = [
        ("override", {"student": "akim", "problem": "2", "score": "1,5"}, "1/6 to 2.5/6", (2.5, 6)),
        ("override", {"student": "akim", "score": "3"}, "1/6 to 3/6", (3, 6)),
        ("withdraw", {"student": "akim"}, "1/6 to –/6", (None, 6)),
        ("excuse", {"student": "akim"}, "no longer counts in their total", (1, 6)),
        ("drop", {"problem": "1"}, "1 student changes. The quiz is then out of 5", (0, 5)),
        ("credit", {"problem": "2a"}, "score of 2 students changes", (2, 6)),
    ]
    for kind, fields, effect, score in cases:
        course.asked(kind, **fields)
        assert course.score("akim") == (1, 6)
        assert effect in course.act(kind, **fields).replace(".The", ". The")
        assert course.score("akim") == score
        course.undo()
        assert course.score("akim") == (1, 6)
    listed = course.text("actions")
    assert listed.count("By Instructor, Friday 1 March 2030, 07:00 EST") == len(cases)
    assert listed.count("Undone, by Instructor") == len(cases)


def test_an_extension_is_in_the_quizs_zone_and_can_be_ended(course):
    course.close()
    assert "can now answer" in course.act("extend", "Sam", student="cy", until="8 March 2030 9am")
    assert course.state.standing("cy").until == datetime(2030, 3, 8, 14, tzinfo=UTC)
    course.answer("cy", {"1": "7"})
    assert "Attempts left on problem 2: 2" in course.act("grant", student="cy", problem="2")
    assert "can no longer answer" in course.act("end-extension", "Sam", student="cy")
    assert course.save("cy", "hw1", {"2a": "1"}).status_code == 409
    assert course.state.totals(["cy"])[0].days_late == 0


def test_the_class_can_be_let_to_answer_after_a_release_is_taken_back(course):
    course.answer("akim", {"1": "8"})
    assert "3 students can no longer answer" in course.act("release", release="marks")
    assert "Not correct" in course.text(who="akim")
    assert "1 student saw marks" in course.act("withhold", release="marks")
    assert course.save("akim", "hw1", {"2a": "1"}).status_code == 409
    assert "Let those who have looked answer anyway" in course.text()
    assert "1 student can now answer" in course.act("reopen")
    course.answer("akim", {"2a": "1"})


def test_a_faulty_action_says_the_cure_and_records_nothing(course):
    for fields, cure in [
        ({"kind": "extend", "until": "3/4/2030"}, "could be more than one day"),
        ({"kind": "extend", "until": "2030-03-02"}, "They already have until Tuesday 5 March"),
        ({"kind": "end-extension"}, "no extension running"),
        ({"kind": "override", "problem": "1", "score": "2"}, "1 is worth 1"),
        ({"kind": "override", "problem": "1", "score": "nan"}, "is not a score"),
        ({"kind": "override", "problem": "9", "score": "1"}, 'no problem "9"'),
        ({"kind": "grant", "problem": "2a"}, "for a whole problem"),
        ({"kind": "withdraw"}, "no work that counts"),
        ({"kind": "excuse", "reason": " "}, "Give a reason"),
        ({"kind": "excuse", "reason": "x" * 2001}, "Shorten it"),
    ]:
        reply = course.post("act", {"student": "akim", "reason": "Why"} | fields)
        assert (reply.status_code, cure in words(reply)) == (409, True), words(reply)
    assert course.post("act", {"kind": "explode"}).status_code == 400
    assert course.post("act", {"kind": "drop", "problem": "1", "student": "cy"}).status_code == 403
    assert course.state.record.actions() == []


def test_a_double_click_is_one_action_and_a_colleagues_is_not_overrun(course):
    grant, other = (course.asked("grant", who, student="akim") for who in ("Sam", "Pat"))
    assert [course.post("act", grant, "Sam").status_code for _ in range(2)] == [303, 303]
    reply = course.post("act", other, "Pat")
    assert "this came first: Granted an attempt at the quiz, by Sam" in words(reply)
    assert course.state.standing("akim").tries == 2
    undo = course.asked("undo", undoes=course.state.record.last_id())
    assert [course.post("act", undo).status_code for _ in range(2)] == [303, 303]
    assert len(course.state.record.actions()) == 2


def test_seeing_a_quiz_as_a_student_records_nothing_and_hands_out_no_link(course):
    course.answer("akim", {"1": "424242"})
    before, secrets = course.state.record.last_id(), [e.secret for e in course.course.students]
    secrets += [each.secret for each in course.built("hw1").key.students]
    page = soup(course.get("as-student", "Sam", id="akim"))
    assert page.select_one("fieldset[disabled] #answer-1").text.strip() == "424242"
    assert not page.select("script, .verdict, .solution")
    assert not any(each in str(page) for each in secrets)
    address = course.link("Sam", "hw1").replace("/i/", "/s/")
    assert course.client.post(address, data=form_of(page) | {"1": "7"}).status_code == 404
    course.close()
    assert "Transpose it" in course.text("as-student", "Sam", id="akim")
    assert course.state.record.last_id() == before


def test_an_assistant_finds_no_other_section_on_any_route(course):
    for id in ("akim", "bo"):
        course.answer(id, {"1": GARBLED, "3": f"The proof of {id}"})
    course.close()
    course.act("override", student="bo", problem="2", score="1")
    group, override = course.group("1"), course.state.record.last_id()
    queries = "id=bo&student=bo&kind=excuse&find=o", "id=akim&part=1", "name=gradebook.csv"
    secret, opened = course.link("Sam").split("/")[2], 0
    for rule in course.app.url_map.iter_rules():
        if rule.rule.startswith("/i/") and "GET" in rule.methods:
            path = rule.rule.replace("<secret>", secret).replace("<quiz>", "hw1")
            path = path.replace("<name>", "gradebook.csv")
            for query in queries:
                reply = course.client.get(f"{path}?{query}")
                assert reply.status_code < 500, path
                assert not re.search(r"Lee\b|bo@|\bbo\b|Set the score", words(reply)), path
                opened += "Alex Kim" in reply.text
    assert opened > 10
    for path in ("download?name=gradebook.csv", "report"):
        assert "Alex Kim" in course.client.get(course.link("Sam") + path).text
        assert "Lee" in course.client.get(course.link("Pat") + path).text
    for fields in (
        {"kind": "excuse", "student": "bo"},
        {"kind": "undo", "undoes": override},
        {"kind": "undo", "undoes": override, "student": "akim"},
        {"kind": "release", "release": "marks"},
        {"kind": "release", "release": "marks", "student": "akim"},
        {"kind": "withhold", "release": "marks"},
        {"kind": "drop", "problem": "1"},
        {"kind": "credit", "problem": "1"},
        {"kind": "reopen"},
        {"kind": "review", "student": "akim"},
    ):
        assert course.post("act", fields | {"reason": "Why"}, "Sam").status_code == 403, fields
    for path in ("review", "review/try", "link?id=akim"):
        assert course.post(path, group | {"score": "1"}, "Sam").status_code == 403
    assert course.state.record.last_id() == override
    assert course.get("act", kind="undo", undoes=override, student="nobody").status_code == 403


def test_a_leaked_link_is_replaced_once(course):
    old, address = course.link("akim"), course.link() + "link?id=akim"
    form = form_of(soup(course.client.get(address)))
    assert course.client.get(old).status_code == 200
    shown = [soup(course.client.post(address, data=form)).code.text for _ in range(2)]
    assert shown == [course.link("akim")] * 2
    assert [course.client.get(each).status_code for each in (old, shown[0])] == [404, 200]
    address = course.link() + "link?name=Instructor"
    reply = course.client.post(address, data=form_of(soup(course.client.get(address))))
    assert course.client.get(address).status_code == 404
    assert soup(reply).select_one("main a")["href"].endswith(course.link()[1:])


def test_no_form_can_be_sent_from_another_site(course):
    forged = [
        {"Sec-Fetch-Site": "cross-site", "Origin": "null"},
        {"Sec-Fetch-Site": "same-site"},
        {"Origin": "https://evil.example"},
        {"Origin": "http://["},
    ]
    for rule in course.app.url_map.iter_rules():
        who = "akim" if rule.rule.startswith("/s/") else "Instructor"
        path = rule.rule.replace("<secret>", course.link(who).split("/")[2])
        path = re.sub("<.*?>", "1", path.replace("<quiz>", "hw1"))
        has_own_proof = path in ("/lti/login", "/lti/launch")  # which a platform's page sends
        for headers in forged if "POST" in rule.methods and not has_own_proof else ():
            assert "from another site" in course.client.post(path, headers=headers).text, path
    for headers in [
        {},
        {"Origin": "null"},
        {"Origin": "http://localhost:8000"},
        {"Sec-Fetch-Site": "same-origin", "Origin": "https://quiz.example.edu"},
    ]:
        form = course.asked("grant", student="akim")
        assert course.post("act", form, headers=headers).status_code == 303


def test_the_effect_on_a_large_class_is_estimated_and_misses_no_rare_kind(course, monkeypatch):
    monkeypatch.setattr("grader.services.actions.MOST_TRIED", 1)
    course.answer("cy", {"1": "7"})
    told = course.text("act", kind="release", release="marks")
    assert "About 3 students can no longer answer" in told
    assert "About 1 student can now see marks" in told


def test_the_term_report_follows_the_record_and_the_clock(course):
    def report():
        return course.client.get(course.link() + "report").text

    first = report()
    assert report() == first
    course.answer("akim", {"1": "7"})
    assert (second := report()) != first
    course.close()
    assert report() != second


def test_a_lone_quiz_with_no_zone_takes_times_at_its_due_times_offset(tmp_path):
    with ExitStack() as stack:
        quiz = Served(tmp_path, stack, "due = 2030-03-05 17:00:00-05:00")
        quiz.act("extend", id="bo", until="2030-03-08 09:00")
        assert quiz.state.standing("bo").until == datetime(2030, 3, 8, 14, tzinfo=UTC)
        old, address = quiz.link("bo"), quiz.link() + "link?id=bo"
        new = soup(quiz.client.post(address, data=form_of(soup(quiz.client.get(address))))).code
        assert [quiz.client.get(each).status_code for each in (old, new.text)] == [404, 200]
