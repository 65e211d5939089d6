"""The term that `init` and `demo` give."""

import tomllib
from datetime import date, timedelta

from axe_playwright_python.sync_playwright import Axe

from exercises.catalogue import TOPICS, bank
from grader.policy.term import QuizStatus
from grader.services.showing import assumes
from grader.services.starter import COURSE, init


def test_the_starter_covers_the_syllabus_and_asks_nothing_before_it_is_taught(tmp_path):
    def read(name):
        return tomllib.loads((tmp_path / name).read_text("utf-8"))

    init(tmp_path, date(2030, 2, 4))
    homeworks, exams = (list(map(read, group["quizzes"])) for group in read(COURSE)["group"])
    assert len(homeworks) == 12
    taught = {}  # the day on which each exercise's homework is due
    for homework in homeworks:
        assert len(homework["problem"]) in (4, 5)
        for name in (problem["exercise"] for problem in homework["problem"]):
            assert set(assumes()[name]) <= taught.keys(), name
            taught[name] = homework["due"].date()
    assert TOPICS.keys() - {bank()[name] for name in taught} == {"code"}
    for exam in exams:
        assert all(taught[problem["exercise"]] < exam["opens"] for problem in exam["problem"])


def test_the_demo_s_term_is_in_progress_on_a_later_run_too(term, page):
    term.folder = term.root / "demo/term"
    term.run("demo", term.root / "demo")
    term.now += timedelta(days=40)
    said = term.run("demo", term.root / "demo").stdout
    assert f"serve {term.folder}" in said
    for who in ("abello", "Instructor", "Sam Rivera"):
        assert f"http://127.0.0.1:8000{term.link(who)}" in said
    state = term.serve().site.term_state(term.now)
    standings = state.standings(state.course.students[0])
    assert [id for id, own in standings.items() if own.may_answer] == ["hw4"]
    assert state.shown_grade(standings).having(QuizStatus.GRADED) == ["hw1", "hw2", "hw3", "test1"]

    page.set_viewport_size({"width": 390, "height": 800})
    page.goto((term.folder / "results/report.html").as_uri())
    assert page.locator("#stopped bdi").all_inner_texts() == ["Yael Zamir"]
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    assert Axe().run(page).response["violations"] == []
