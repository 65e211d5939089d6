import re
import subprocess

import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from exercises.errors import AuthorError
from templates import markup
from tests.templates.samples import FIGURE, MATRIX, QUESTION, SVG


def test_formulas_return_to_their_places():
    for first, second in [(1, 2), (3, 4)]:
        assert markup.html(f"{{a}} **${first}$** or ${second}$") == (
            f"<p>{{a}} <strong><math><mn>{first}</mn></math></strong> "
            f"or <math><mn>{second}</mn></math></p>\n"
        )


def test_a_dropped_cell_shifts_no_formula():
    page = markup.html("| a |\n|---|\n| $1$ | $2$ |\n| $3$ |")
    assert re.findall("<mn>(.)", page) == ["1", "3"]


@pytest.mark.parametrize(
    "text",
    [
        "It costs $5 or $6.",
        "From $5-$6, or \\$x\\$.",
        "`$x$` and ``a ` $y$``",
        "[a](http://example.org/$x$)",
        "![$x$](a.png)",
        "$a\n\nb$",
        "<script>alert(1)</script> [a](javascript:alert(1))",
    ],
)
def test_what_is_not_a_formula_is_plain_markdown(text):
    assert markup.html(text) == MarkdownIt("commonmark", {"html": False}).render(text)


@given(st.text(" \n*_`{}[]()!\\ab1"))
def test_prose_reads_as_it_would_uncut(text):
    assert markup.inline(text) == markup.parser().renderInline(text)


def test_a_display_comes_apart_only_between_whole_formulas():
    assert markup.html(r"$$a, \qquad b$$").count("<math") == 2
    assert markup.html(r"$$\left(a \quad b\right)$$").count("<math") == 1


def test_a_figure_keeps_its_description():
    assert 'alt="A [round] &lt;dot&gt;" src="data:image/svg+xml;base64,' in markup.html(FIGURE)


def test_bad_latex_is_the_authors_error():
    with pytest.raises(AuthorError, match=r"\$1 \+ \\nonsense\$"):
        markup.html(r"Find $1 + \nonsense$.")


@pytest.mark.parametrize("latex", [r"\oops <b>", r"\text{<b>}", "{" * 5000, "\ud800<b>"])
def test_an_answer_is_shown_whatever_it_holds(latex):
    shown = markup.formula(latex)
    assert "<b>" not in shown
    assert shown.endswith(("</code>", "</math>", "</span>"))


@given(st.text("$\\`*_[]<>&|#~ab "))
def test_escaped_text_stays_text(text):
    shown = markup.inline(markup.escaped(text))
    assert "<" not in shown
    assert shown.unescape() == " ".join(text.split())


FRAGILE = r"""Since $\|a\|_{2} < \{b\}_{1} * [c](d) \, \operatorname{avg}(x)\,$ and
$$\begin{aligned} a &= 1 \\[2pt] - b &> 2 \end{aligned}$$
$$x$$
hold.

1. First $$y$$ then.
2. Second.
"""


def test_portable_figures_are_files():
    text, files = markup.portable(FIGURE)
    [(name, content)] = files.items()
    assert (text, content) == (rf"![A \[round\] <dot>]({name})" + "\n", SVG.encode())
    assert markup.portable(FIGURE, embed=True) == (FIGURE + "\n", {})


def test_a_portable_matrix_has_its_own_paragraph():
    assert markup.portable(r"Let $A = \begin{bmatrix} 1 \\ - 2 \end{bmatrix}$. Go.")[0] == (
        "Let \n\n$$\nA = \\begin{bmatrix} 1 \\\\\n-2 \\end{bmatrix}.\n$$\n\nGo.\n"
    )


def test_portable_formulas_survive_being_read_as_markdown_first():
    text = markup.portable(f"{FRAGILE}\nLet ${MATRIX}$.")[0]
    tokens = MarkdownIt().parse(text)
    read = "\n".join(
        "".join(child.content or "\n" for child in token.children or []) for token in tokens
    )
    for formula in re.findall(r"\$\$?([^$]+)\$\$?", text):
        # GitHub itself restores a doubled backslash at the end of a line.
        assert formula.replace("\\\\\n", "\\\n").split() in (
            found.split() for found in re.findall(r"\$\$?([^$]+)\$\$?", read)
        )
    assert "operatorname" not in text


def test_pandoc_converts_every_formula(program):
    source = f"{FRAGILE}\n{QUESTION}"
    command = [program("pandoc"), "--mathml", "--fail-if-warnings"]
    text = markup.portable(source)[0]
    done = subprocess.run(command, input=text, capture_output=True, encoding="utf-8", check=True)
    assert done.stdout.count("<math") == 8
    assert done.stdout.count("<li>") == 2
