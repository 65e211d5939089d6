"""The student's home page."""

from tests.term.support import march
from tests.web.browsing import LAPTOP, is_sound, listening, watched


def words(page, selector):
    return [" ".join(each.text.split()) for each in page.select(selector)]


def test_it_says_what_is_open_due_next_and_late_and_nothing_of_what_is_not(term):
    term.serve().now = march(6)
    page = term.page("akim")
    assert words(page, ".to-do h3") == ["Homework 1 Late", "Homework 2 Due next"]
    assert "until Friday 8 March 2030, 17:00 EST" in words(page, ".to-do li")[0]
    assert "loses 10%" in words(page, ".to-do li")[0]
    assert not any(each in str(page).lower() for each in ("midterm", "exams"))
    term.now = march(20).replace(hour=14)
    assert words(term.page("akim"), ".to-do h3") == ["Midterm Due next"]


def test_scores_and_practice_come_only_from_visible_marks(term):
    term.edit("hw1.toml", '"inverse"', '"inverse"\noptions = { size = 3 }')
    term.serve().save("akim", "hw1", {"1": "7", "2a": term.right("akim", "hw1")["2a"]})
    term.save("akim", "hw2", {"1": "7"})
    assert not term.page("akim").select(".score, .cards, .roll")
    term.now = march(9)
    page = term.page("akim")
    assert words(page, ".score, tbody tr, .cards a") == [
        "66.7% so far",
        "Homework 1 2 of 3 66.7%",
        "Inverse 1 point lost",
    ]
    assert page.select_one(".cards a")["href"].endswith("practice/inverse?size=3")
    term.now = march(16)
    assert words(term.page("akim"), "tbody th")[0] == "Homework 2 Dropped as lowest"
    assert words(term.page("bo"), "tbody td") == ["No answers 0%"] * 2


def test_a_draft_has_no_mark_here_and_a_mark_seen_here_is_on_record(term):
    term.edit("hw1.toml", "due", 'marks = "on-check"\ndue')
    term.serve().save("akim", "hw1", term.right("akim", "hw1"))
    sheet = term.built("hw1").enrolments["akim"].sheet.code
    term.client.post(term.link("akim", "hw1"), data={"sheet": sheet, "check": 1})
    assert words(term.page("akim"), ".to-do .muted")[0].endswith("1 of 3 points so far.")
    seen = term.site.quizzes["hw1"].record.events()
    assert [(each.kind, each.problem) for each in seen] == [("saw-marks", f"{sheet}/1")]


def test_on_a_phone_and_a_laptop(term, page):
    term.serve().save("akim", "hw1", {"1": "7"})
    term.now = march(13)
    with listening(term.app) as address, watched(page):
        page.goto(address + term.link("akim"))
        is_sound(page)
        page.get_by_role("link", name="Homework 2").click()
        page.get_by_role("link", name="All your quizzes").click()
        page.set_viewport_size(LAPTOP)
        is_sound(page)
        page.get_by_role("link", name="Inverse").click()
        page.wait_for_url("**/practice/inverse/*")
