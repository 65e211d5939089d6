import subprocess
from dataclasses import replace

import pytest
from axe_playwright_python.sync_playwright import Axe

from exercises.quiz.issuing import standalone_problem
from exercises.quiz.model import Spec
from grader.intake.answers_file import parse_answers
from grader.views.sheets import solved
from templates.pages import Pages
from tests.templates.samples import MARKED, SHEET, SOLVED

PAGES = Pages()


@pytest.fixture
def visit(page, tmp_path):
    def show(html, tab=page):
        path = tmp_path / "page.html"
        path.write_text(html, encoding="utf-8")
        tab.goto(path.as_uri())
        return tab

    return show


def test_a_draft_is_kept_and_saved_as_an_answers_file(visit):
    typed = {"1a": "$& 5:1", "1b": "1 2\n3 4", "2a": "B", "2b": "A, C", "4": ""}
    page = visit(PAGES.sheet(SHEET))
    for label in ("1a", "1b"):
        page.get_by_label(f"Answer to {label}").fill(typed[label])
    for label, letter in [("2a", "B"), ("2b", "A"), ("2b", "C")]:
        page.check(f'[name="{label}"][value="{letter}"]')
    assert visit(PAGES.sheet(replace(SHEET, code="next"))).input_value("#answer-1a") == ""
    visit(PAGES.sheet(SHEET))
    with page.expect_download() as download:
        page.click("#save")
    saved = download.value.path().read_text(encoding="utf-8")
    assert download.value.suggested_filename == "answers.txt"
    assert saved == PAGES.answers_file(SHEET, typed)
    assert parse_answers(saved).answers == typed
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.click("#copy")
    page.get_by_text("Copied.").wait_for()
    assert page.evaluate("navigator.clipboard.readText()").splitlines() == saved.splitlines()


def test_without_storage_the_sheet_warns_and_still_works(page, visit):
    page.add_init_script("Object.defineProperty(window, 'localStorage', {get() { throw 0 }})")
    visit(PAGES.sheet(SHEET)).fill("#answer-4", "45")
    assert "keeps no draft" in page.inner_text("#status")
    assert page.text_content("#file") == PAGES.answers_file(SHEET, {"4": "45"})


def test_without_scripts_the_sheet_says_how_to_answer(browser, visit):
    with browser.new_context(java_script_enabled=False) as context:
        shown = visit(PAGES.sheet(SHEET), context.new_page()).inner_text("main")
    assert "Scripts are off" in shown
    assert "sheet: 7kq2" in shown
    assert "Save answers.txt" not in shown


def test_brackets_are_as_tall_as_their_matrix_with_only_our_font(visit):
    page = visit(PAGES.sheet(SHEET).replace('"Sheet Math", math', '"Sheet Math"'))
    assert page.evaluate("document.fonts.ready.then(all => [...all][0].status)") == "loaded"
    matrix = page.locator("mtable").first.bounding_box()
    bracket = page.locator("mo:has(+ mtable)").first.bounding_box()
    assert bracket["height"] > 0.9 * matrix["height"] > 60


@pytest.mark.parametrize(
    ("name", "view", "scheme"),
    [
        ("sheet", SHEET, "light"),
        ("solution", SOLVED, "dark"),
        ("feedback", MARKED, "light"),
        ("feedback", MARKED, "dark"),
    ],
)
def test_pages_are_accessible_and_fit_a_phone(page, visit, name, view, scheme):
    page.set_viewport_size({"width": 340, "height": 700})
    page.emulate_media(color_scheme=scheme)
    visit(getattr(PAGES, name)(view))
    assert page.evaluate("document.documentElement.scrollWidth") == 340
    results = Axe().run(page)
    assert results.violations_count == 0, results.generate_report()


def test_each_printed_sheet_starts_a_leaf_and_has_numbered_pages(page, visit, program):
    views = [replace(SHEET, name=name) for name in ("Ann One", "Bo Two")]
    pdf = visit(PAGES.printout(views)).pdf()
    done = subprocess.run([program("pdftotext"), "-", "-"], input=pdf, capture_output=True)
    pages = done.stdout.decode().split("\f")[:-1]
    assert all(("Ann One" in page) != ("Bo Two" in page) for page in pages)
    assert [page.startswith("Homework 1") for page in pages] == [True, False, True, False]
    assert all(f"page {place % 2 + 1} of 2" in page for place, page in enumerate(pages))
    heights = [box.bounding_box()["height"] for box in page.locator(".room p").all()]
    assert heights[1] > 2 * heights[0]  # a matrix's, and a number's


def solutions_to(*specs):
    views = (solved(standalone_problem(spec, 3, place)) for place, spec in enumerate(specs, 1))
    return PAGES.solution(replace(SHEET, problems=tuple(views)))


def test_long_working_wraps_on_paper_and_tables_fit_a_phone(page, visit):
    values = [112 + 7 * n * n % 90 for n in range(24)]
    samples = [[n * n % 13, 7 * n % 11] for n in range(10)]
    visit(
        solutions_to(Spec(["mean-std"], given={"x": values}), Spec(["pca"], given={"X": samples}))
    )
    page.set_viewport_size({"width": 673, "height": 900})  # A4, less its margins
    page.emulate_media(media="print")
    edges = "all => all.map(each => each.getBoundingClientRect().right)"
    assert max(page.locator("math").evaluate_all(edges)) <= 673

    page.set_viewport_size({"width": 390, "height": 800})
    page.emulate_media(media="screen")
    visit(solutions_to(Spec(["kmeans"], {"clusters": 3}), Spec(["pca"])))
    hidden = "all => all.map(each => each.scrollWidth - each.clientWidth)"
    assert max(page.locator(".scroll, .long, .display").evaluate_all(hidden)) < 10
