import re
from dataclasses import replace
from io import BytesIO
from pathlib import Path

import pytest
from fontTools.ttLib import TTFont

from exercises.errors import AuthorError
from exercises.quiz.issuing import standalone_problem
from exercises.quiz.model import Spec
from grader.views.sheets import solved, with_decimals
from templates import font, markup
from templates.pages import LAYOUTS, Pages
from tests.templates.samples import MARKED, SHEET, SOLVED

PAGES = Pages()
DOC = (Path(__file__).parents[2] / "docs" / "templates.md").read_text(encoding="utf-8")


def test_answers_file():
    lines = PAGES.answers_file(SHEET, {"1b": "1 2\n3 4"}).splitlines()
    assert lines[:3] == ["quiz: hw1", "student: akim", "sheet: 7kq2"]
    start = lines.index("# 1a (number, exact): A number.")
    assert lines[start + 1 : start + 6] == [
        "1a: ",
        "",
        "# 1b (matrix): One row a line.",
        "1b: 1 2",
        "    3 4",
    ]
    assert "3: " not in lines
    assert "student:" not in PAGES.answers_file(replace(SHEET, student=""))


@pytest.mark.parametrize("form", ["html", "md"])
def test_pages_show_what_they_are_for(form):
    assert "4096" in PAGES.solution(SOLVED, form)
    assert "hand that file in" in PAGES.sheet(SHEET, form)
    feedback = PAGES.feedback(MARKED, form)
    for words in ["[0 -2\n-3 0]", "Read as", "0 of 1.5 points", "Divide by", "Late.", "not run"]:
        assert words in feedback


def test_users_text_stays_text():
    text = "</pre></script><u>$\\oops$ ``` {{ x }}"
    problem = MARKED.problems[-1]
    mark = replace(problem.parts[0].mark, typed=text, feedback=text)
    problem = replace(problem, parts=(replace(problem.parts[0], mark=mark),))
    view = replace(MARKED, title=text, name=text, student=text, notes=(text,), problems=(problem,))
    pages = [PAGES.printout([view]), PAGES.answer_key([view])]
    for page in (PAGES.sheet, PAGES.solution, PAGES.feedback):
        pages += [page(view, "html"), markup.html(markup.portable(page(view, "md"))[0])]
    for page in pages:
        assert "<u>" not in page
        assert "&lt;u&gt;$\\oops$ ``` {{ x }}" in page


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_the_manuals_overrides(tmp_path, encoding):
    for language, name in [("css", "course.css"), ("jinja", "sheet.html.j2")]:
        example = re.search(f"```{language}\n(.*?)```", DOC, re.DOTALL)[1]
        (tmp_path / name).write_text(example, encoding=encoding, newline="\r\n")
    page = Pages(tmp_path).sheet(SHEET, "html")
    assert page.startswith("<!doctype html>")
    for words in ["Alex Kim, you may use", "Keep 3 figures.", "--width: 52rem"]:
        assert words in page


def test_the_manual_names_real_blocks():
    rows = re.findall(r"^\| (`.*j2`) \|.*\| (`.*`) \|$", DOC, re.MULTILINE)
    assert len(rows) == 6
    for names, blocks in rows:
        for name in re.findall("`(.*?)`", names):
            source = (LAYOUTS / name).read_text(encoding="utf-8")
            assert set(re.findall("`(.*?)`", blocks)) <= set(re.findall(r"% block (\w+)", source))


@pytest.mark.parametrize(
    "line",
    ["{{ sheet.nmae }}", "{% if %}", "{{ 1 // 0 }}", '{% include "gone.j2" %}', "{{ 1|no }}"],
)
def test_an_overrides_error_names_its_line(tmp_path, line):
    (tmp_path / "base.html.j2").write_text(f"fine\n{line}\n")
    with pytest.raises(AuthorError, match=r"base\.html\.j2, line 2: "):
        Pages(tmp_path).sheet(SHEET, "html")


def test_the_font_can_be_served_apart():
    assert 'url("math.woff2")' in PAGES.stylesheet("math.woff2")
    assert len(PAGES.stylesheet("math.woff2")) < len(font.woff2()) < 30_000
    assert "MATH" in TTFont(BytesIO(font.woff2()))


def test_the_font_carries_its_licence():
    names = TTFont(BytesIO(font.woff2()))["name"]
    assert "STIX Fonts Project Authors" in names.getDebugName(0)
    assert "SIL Open Font License" in names.getDebugName(13)


def test_the_printed_key_has_decimals_beside_a_matrix_of_fractions():
    problem = standalone_problem(Spec(["inverse"], given={"A": [[1, 2], [3, 9]]}), 1)
    determinant, inverse = with_decimals(solved(problem), problem).parts
    assert determinant.answer == "$3$"
    assert inverse.answer.endswith(r"3 & -0.6667 \\ -1 & 0.3333 \end{bmatrix}$")
