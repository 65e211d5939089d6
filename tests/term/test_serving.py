"""One server and one link for each person, through a whole term."""

import json
from urllib.parse import urljoin

import pytest

from exercises.quiz.issuing import standalone_problem
from exercises.quiz.model import Spec
from grader.services.links import replace_link
from tests.term.support import PROBLEMS, ROSTER, march


def status(term, address):
    return term.client.get(address, follow_redirects=True).status_code


def test_one_link_opens_every_quiz_that_has_opened(term):
    home = term.serve().page("akim")
    assert "Homework 1" in home.text
    assert "Midterm" not in home.text
    links = {urljoin(term.link("akim"), each["href"]) for each in home.select("a")}
    assert {term.link("akim", "hw1"), term.link("akim", "hw2")} <= links
    form = term.page("akim", "hw2").select_one("form#answers")
    own = term.link("akim", "hw2")
    assert urljoin(own, form["data-save"]) == f"{own}save"
    assert term.save("akim", "hw2", {"1": "7"}).status_code == 200
    assert term.site.quizzes["hw2"].record.responses(["akim"])
    assert not term.site.quizzes["hw1"].record.responses()
    assert "Alex Kim" in term.page("Instructor", "hw2").text


def test_a_link_opens_only_its_own_kind_of_page(term):
    term.serve()
    key = term.built("hw1").key
    refused = [
        term.link("akim").replace("/s/", "/i/"),
        term.link("akim", "hw1").replace("/s/", "/i/"),
        term.link().replace("/i/", "/s/"),
        term.link("akim", "hw9"),
        f"/s/{key.students[0].secret}/hw1/",
        f"/i/{key.secret}/hw1/",
    ]
    assert [status(term, each) for each in refused] == [404] * len(refused)


def test_a_quiz_a_student_and_staff_come_and_go_with_no_restart(term):
    link, sam = term.serve().link("akim"), term.link("Sam Rivera")
    term.write("hw3.toml", PROBLEMS)
    term.edit("course.toml", '"hw2.toml"', '"hw3.toml"')
    term.edit("course.toml", "Sam Rivera", "Pat Wu")
    term.write("roster.csv", ROSTER.replace("cy,Cy Núñez,cy@", "di,Di Fox,di@"))
    assert "hw2 is no longer in the course" in term.build().stderr
    assert term.link("akim") == link
    assert term.save("di", "hw3", {"1": "7"}).status_code == 200
    addresses = [term.link("Pat Wu"), sam, f"{link}hw2/", term.link("cy"), term.link("cy", "hw1")]
    assert [status(term, each) for each in addresses] == [200, 404, 404, 403, 403]


@pytest.mark.parametrize("name", ["key.json", "submissions.sqlite"])
def test_a_bad_quiz_stops_no_other_and_returns_once_mended(term, name):
    term.serve().save("akim", "hw1", {"1": "7"})
    term.stop()
    path = term.folder / "hw1" / name
    whole = path.read_bytes()
    path.write_bytes(b"damaged" * 100)
    term.serve()
    assert term.save("akim", "hw2", {"1": "7"}).status_code == 200
    assert name in term.page().text
    assert name not in term.page("akim").text
    reply = term.client.get(term.link("akim", "hw1"))
    assert (reply.status_code, name in reply.text) == (500, False)
    path.write_bytes(whole)
    assert term.page("akim", "hw1").select_one("textarea").text.strip() == "7"


def test_practice_refuses_the_givens_of_a_quiz_that_has_not_opened(term):
    matrix = json.loads(bytes(standalone_problem(Spec(["inverse"]), 5).issued.given))["A"]
    term.edit("midterm.toml", '"inverse"', f'"inverse"\ngiven = {{ A = {matrix} }}')
    assert status(term.serve(), "/practice/inverse/5") == 403
    term.now = march(21)
    assert status(term, "/practice/inverse/5") == 200


def test_a_student_s_total_has_only_the_marks_that_they_may_see(term):
    def totals(id):
        state = term.site.term_state(term.now)
        member = next(each for each in state.course.students if each.student.id == id)
        return state.shown_grade(state.standings(member)).total, state.grades([member])[0].total

    term.edit("midterm.toml", "title", 'marks = "on-release"\ntitle')
    term.serve().save("akim", "hw1", term.right("akim", "hw1"))
    assert (totals("akim"), totals("bo")) == ((None, 100), (None, None))
    term.now = march(9)
    assert (totals("akim"), totals("bo")) == ((100, 100), (0, 0))
    term.now = march(21)
    assert totals("akim") == (100, 40)


@pytest.fixture
def joined(term):
    """hw1 was built alone, from a roster with other ids, and has work."""
    term.write("old.csv", "id,email\n101,alex@example.edu\n102,bo@example.edu\n")
    term.write("hw1.toml", PROBLEMS)
    term.run(
        "build",
        term.root / "hw1.toml",
        "--roster",
        term.root / "old.csv",
        "-o",
        term.folder / "hw1",
    )
    term.hand_in("101", "hw1", term.right("101", "hw1"))
    return term.serve()


def test_a_lone_quiz_joins_with_its_work_and_its_links_open_only_it(joined):
    key = joined.built("hw1").key
    assert joined.site.term_state(joined.now).grades(joined.course.students)[0].total == 100
    assert joined.page("akim", "hw1").select_one("textarea").text.strip() == "7"
    for old in (f"/s/{key.students[0].secret}/", f"/i/{key.secret}/"):
        assert urljoin(old, joined.client.get(old).location) == f"{old}hw1/"
        page = joined.client.get(f"{old}hw1/")
        assert page.status_code == 200
        assert not any(
            each.secret in page.text for each in joined.course.students + joined.course.staff
        )
        assert status(joined, f"{old}hw2/") == 404


def test_a_replaced_link_stops_at_once_and_for_good(joined):
    key = joined.built("hw1").key
    old = [joined.link(who) for who in ("akim", "Sam Rivera", "Instructor")]
    old += [f"/s/{key.students[0].secret}/hw1/", f"/i/{key.secret}/hw1/"]
    new = [
        replace_link(joined.folder / "hw1", student="101"),
        replace_link(joined.folder, staff="sam rivera"),
        replace_link(joined.folder, staff="Instructor"),
    ]
    assert new[0] in (joined.folder / "links.csv").read_text()
    for _ in range(2):
        assert [status(joined, each) for each in old + new] == [404] * 5 + [200] * 3
        assert status(joined, f"/s/{key.students[1].secret}/hw1/") == 200
        joined.build()


def test_a_lone_quiz_s_link_is_replaced_too(quiz):
    quiz.build(PROBLEMS)
    before = quiz.key()
    link = replace_link(quiz.built, student="ann")
    ann, bob = quiz.key()["students"]
    assert link == f"/s/{ann['secret']}/" != f"/s/{before['students'][0]['secret']}/"
    assert link in (quiz.built / "links.csv").read_text()
    assert (bob, quiz.key()["secret"]) == (before["students"][1], before["secret"])


def test_a_quiz_whose_key_lacks_a_sheet_on_record_stops_no_home_page_or_gradebook(term):
    key = term.serve().folder / "hw1/key.json"
    older = key.read_bytes()
    term.run("reissue", key.parent, "akim")
    for quiz in ("hw1", "hw2"):
        term.save("akim", quiz, term.right("akim", quiz))
    key.write_bytes(older)
    assert "Homework 2" in term.page("akim").text
    graded = term.run("grade", term.folder, code=1)
    assert "hw1 is left out" in graded.stderr
    assert "highest 100.0%" in graded.stdout
