"""The term that `init` and `demo` give."""

from datetime import timedelta

from axe_playwright_python.sync_playwright import Axe

from grader.policy.term import QuizStatus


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
