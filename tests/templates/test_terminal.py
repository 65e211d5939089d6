import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from templates.terminal import text
from tests.templates.samples import FIGURE, WIDE


@pytest.mark.parametrize(
    ("latex", "shown"),
    [
        (r"a^T b - (-2) \cdot x_1^2", "aᵀb - (-2) · x₁²"),
        (r"\frac{1 + \sqrt{2}}{2 x}", "(1 + √2)/(2x)"),
        (r"\frac{1}{2} x", "(1/2)x"),
        (r"\frac{1}{\frac{2}{3}}", "1/(2/3)"),
        (r"\frac{1}{2}^2", "(1/2)²"),
        (r"\sqrt{2 x} + \sqrt[3]{5}", "√(2x) + ³√5"),
        (r"\sqrt{2} x", "√2 x"),
        (r"A^{-1} e^{y + z}", "A⁻¹e^(y+z)"),
        (r"\|x\| \le 90^\circ", "‖x‖ ≤ 90°"),
        (r"\cos \theta = \det(A)", "cos θ = det(A)"),
        (r"\begin{aligned} a &= 2 \cos \theta \end{aligned}", "a = 2 cos θ"),
        (r"{a,} b", "a, b"),
        (r"(1, -2)", "(1, -2)"),
    ],
)
def test_formulas(latex, shown):
    assert text(f"${latex}$") == shown


def test_a_matrix_stands_in_its_sentence():
    matrix = r"\begin{bmatrix} 1 & -2 \\ \frac{1}{2} & 30 \\ 0 & 1 \end{bmatrix}"
    assert text(f"Let $A = {matrix}^T$ be.").split("\n") == [
        "        ⎡   1  -2 ⎤ᵀ",
        "Let A = ⎢ 1/2  30 ⎥  be.",
        "        ⎣   0   1 ⎦",
    ]


def test_aligned_rows_line_up():
    assert text(r"So $$\begin{aligned} a + b &= -1 \\ &= c \end{aligned}$$").split("\n") == [
        "So",
        "",
        "    a + b = -1",
        "          = c",
    ]


def test_lists_tables_code_and_figures():
    source = f"3. **a**\n4. `b`\n\n| x | y |\n|-|-|\n| $10$ | 2 |\n\n```\nf($x$)\n```\n{FIGURE}"
    assert text(source).split("\n\n") == [
        "3. a\n4. b",
        "     x   y\n    10   2",
        "    f($x$)",
        "[Figure: A [round] <dot>]",
    ]


def test_a_wide_table_is_listed_by_row():
    table = "| first thing | second thing |\n|-|-|\n| 1 | 2 |\n| 3 | 4 |"
    assert text(table, 24).split("\n\n") == [
        "    first thing: 1\n    second thing: 2",
        "    first thing: 3\n    second thing: 4",
    ]


@settings(max_examples=15)
@given(st.integers(20, 100))
def test_wrapping_fits_and_loses_nothing(width):
    source = f"Some words, ${WIDE}$, and $${WIDE}$$ to end with."
    assert max(map(len, text(source, width).split("\n"))) <= width
    assert text(source, width).split() == text(source, 1000).split()


def test_control_characters_do_not_reach_the_terminal():
    assert text("a\x1b[2Jb") == "a\ufffd[2Jb"
