import numpy as np
import pytest
from axe_playwright_python.sync_playwright import Axe
from bs4 import BeautifulSoup
from msgspec.structs import replace

from benchmarks.copying import built, graded, simulate
from grader.marking.mark import Mark, Status
from grader.marking.results import Results, Skipped
from grader.report import report_page, statistics

MARKUP = "<script>alert(1)</script>"


@pytest.fixture(scope="module")
def grading(tmp_path_factory):
    return simulate(tmp_path_factory.mktemp("class"), 30, 1, 7).grading


@pytest.fixture(scope="module")
def awkward(grading):
    """The class's page, with someone missing, an unmarked part, and text that looks like HTML."""
    students = [replace(each, name=f"{MARKUP}{'W' * 60}") for each in grading.results.students]
    first, *rest = students[0].parts
    unreadable = replace(first, mark=Mark(Status.UNREADABLE, 0, MARKUP), answer=MARKUP * 99)
    unmarked = replace(
        rest[0], mark=Mark(Status.UNMARKED, None, rule="Its author erred."), score=None
    )
    students[0] = replace(students[0], parts=[unreadable, unmarked, *rest[1:]], score=None)
    students[1] = replace(students[1], submitted=False, parts=[], score=None)
    students[2] = replace(students[2], submitted=False, parts=[], score=None, dropped=True)
    results = Results(quiz="quiz", students=students, skipped=[Skipped(MARKUP * 9, MARKUP)])
    return report_page(grading.built, results)


def test_the_figures_agree_with_numpy(grading):
    students = grading.results.students
    scores = np.array([[part.score for part in each.parts] for each in students], float)
    totals, points = scores.sum(axis=1), np.array([part.points for part in students[0].parts])
    parts = statistics.parts(students)
    assert [each.difficulty for each in parts] == pytest.approx(scores.mean(axis=0) / points)
    expected = [np.corrcoef(column, totals - column)[0, 1] for column in scores.T]
    assert [each.discrimination for each in parts] == pytest.approx(expected, abs=0.005)
    percents = 100 * totals / points.sum()
    found = statistics.distribution(students)
    assert found.bars == np.histogram(percents, bins=10, range=(0, 100))[0].tolist()
    assert (found.mean, found.median, found.deviation) == pytest.approx(
        (percents.mean(), np.median(percents), percents.std()), abs=0.01
    )


def test_mistakes_are_counted_and_credit_hides_no_difficulty(tmp_path):
    course = built(tmp_path, 4, 0, ("norm",))
    (course.folder / "adjustments.toml").write_text("[[credit]]\nproblem = 1\n")
    norms = {
        id: course.problems.of(e.sheet)[0].truth("norm") for id, e in course.enrolments.items()
    }
    answers = {id: {"1": str(norm if id == "s0" else norm**2)} for id, norm in norms.items()}
    results = graded(course, answers).results
    page = BeautifulSoup(report_page(course, results), "html.parser")
    text = " ".join(page.find(id="reteach").get_text(" ").split())
    assert "25% of the points earned on 1 norm" in text
    assert "3 of 4 1 norm, no-root" in text
    assert statistics.parts(results.students)[0].discrimination is None


def test_a_class_that_has_sent_nothing(tmp_path):
    course = built(tmp_path, 2, 0, ("norm",))
    page = BeautifulSoup(report_page(course, graded(course, {}).results), "html.parser")
    assert [section["id"] for section in page("section")] == ["missing"]
    assert [each.text for each in page("li")] == ["s0", "s1"]


def test_it_says_what_needs_a_look_and_text_stays_text(awkward):
    page = BeautifulSoup(awkward, "html.parser")
    assert not page.select("script, link, [src]")
    assert all(page.find(id=link["href"][1:]) for link in page.select('a[href^="#"]'))
    assert "28 of 29 submitted" in page.header.text
    assert [each.text[-4:] for each in page.select("#missing li")] == ["(s1)"]
    assert "Its author erred." in page.select_one(".note").text
    assert MARKUP in page.select_one("#unreadable pre").text
    assert "wrong answers are right for" in page.select_one("#copying summary").text


@pytest.mark.parametrize(("width", "scheme"), [(1200, "light"), (340, "dark")])
def test_it_is_accessible_and_fits_the_screen(awkward, page, width, scheme):
    page.set_viewport_size({"width": width, "height": 800})
    page.emulate_media(color_scheme=scheme)
    page.set_content(awkward.replace("<details>", "<details open>"))
    found = Axe().run(page)
    assert found.violations_count == 0, found.generate_report()
    assert page.evaluate("document.documentElement.scrollWidth") == width
