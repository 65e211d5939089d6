"""Solution sets, sets of values, bases and counts, as students and textbooks write them."""

import pytest
import sympy
from hypothesis import given, settings
from hypothesis import strategies as st

from exercises.answers import kinds
from exercises.answers.kind import Rules
from tests.answers.support import status, verdict

LINE = "(1, 2, 0) + t(3, 0, 1)"
PLANE = "(4, 0, -1, 0) + s(2, 1, 0, 0) + t(-1/3, 0, 5, 1)"

# The kind, the true value, and answers that are correct, wrong and unreadable.
CASES = [
    (
        "solutions",
        LINE,
        [
            "[1, 2, 0] + t[3, 0, 1]",
            "[1 2 0] + t[3 0 1]",
            "[1; 2; 0] + t*[3; 0; 1]",
            "(1 2 0) + t (3 0 1)",
            "[1,2,0]^T + t[3,0,1]^T",
            "[1 2 0]' + s*[3 0 1]'",
            "<1,2,0> + t<3,0,1>",
            "t(3,0,1) + (1,2,0)",
            "(4,2,1) - (6,0,2)λ",
            "(1,2,0) + 1/3 t(9,0,3)",
            "(1,2,0) + t/3 (3,0,1)",
            "(1,2,0)\n+ t(3,0,1)",
            "(1 + 3t, 2, t)",
            "1 + 3t, 2, t",
            "[1+3t 2 t]",
            "[1+3t; 2; t]",
            "(t, 2, (t - 1)/3)",
            "(t, 2, 1/3 t - 1/3)",
            "(t, 2, 0.333t - 0.333)",
            "(0, 2, -0.333) + t(0.949, 0, 0.316)",
            "x = (1,2,0) + x3(3,0,1)",
            "x = (1,2,0) + x_3 (3,0,1), x_3 free",
            "x = xp + xn = (1,2,0) + c(3,0,1)",
            "(x1, x2, x3) = (1 + 3t, 2, t), t ∈ ℝ",
            "(z, y, x) = (t, 2, 1 + 3t)",
            "x, y, z = 1 + 3t, 2, t",
            "{(1 + 3t, 2, t) : t in R}",
            "{(1 + 3z, 2, z) | z ∈ R}",
            "S = {(1,2,0) + t(3,0,1) | t is any real number}",
            "{(x, y, z) : x = 1 + 3t, y = 2, z = t}",
            "(1,2,0) + span{(3,0,1)}",
            "(1,2,0) + span((3,0,1), (6,0,2))",
            "(1,2,0) + s(3,0,1) + t(6,0,2)",
            "(1,2,0) + t(3,0,1) for any t",
            "(1,2,0) + t(3,0,1) for all real t",
            "(1,2,0) + t(3,0,1) (t real)",
            "(1,2,0) + t(3,0,1), where t = x3",
            "(1,2,0) + t(3,0,1), -∞ < t < ∞",
            "x1 = 1 + 3x3, x2 = 2, x3 free",
            "x1 = 1 + 3x3, x2 = 2, x3 is free.",
            "x1 = 1 + 3*x3\nx2 = 2\nx3 = x3",
            "x1 = 1 + 3x3; x2 = 2",
            "x₁ = 1 + 3x₃, x₂ = 2, x₃ arbitrary",
            "X1=1+3X3 X2=2 X3=X3",
            "x1 = 1 + 3C, x2 = 2, x3 = C",
            "{x ∈ R^3 : x = (1,2,0) + t(3,0,1), t ∈ R}",
            "x3 = t, x2 = 2, x1 = 1 + 3t",
            "x1 = 1 + 3x3, x2 = 2, x3 = t",
            "x1 = 1 + 3t, x2 = 2, t = x3",
            "x1 = 1 + 3x3 = 1 + 3t, x2 = 2 and x3 = t (free)",
            "x1 = 1 + 3x3, x2 = 2, x3 = free",
            "x1 = 1 + 3x3, x2 = 2, x3 can be anything",
            "x1 = 1 + 3x3, x2 = 2 with x3 a free variable",
            "x1 free, x2 = 2, x3 = 1/3 x1 - 1/3",
            "Let x3 = t. Then x2 = 2 and x1 = 1 + 3t.",
            "x1 - 3x3 = 1, x2 = 2, so x1 = 1 + 3x3, x3 free",
            "x1 = 1 + 3t, x2 = 2, x3 = t, so x = (1,2,0) + t(3,0,1)",
            "[1 0 -3 | 1; 0 1 0 | 2] -> (1 + 3t, 2, t)",
            "infinitely many solutions: (1 + 3t, 2, t)",
            "(1 + 3t, 2, t), so there are infinitely many",
            "(1 + 3t, 2, t), since column 3 has no pivot",
            "The general solution is x = 1 + 3z, y = 2, z free",
            "z = t, y = 2, x = 1 + 3t",
            "a = 1 + 3c, b = 2, c free",
            "{(3*x3 + 1, 2, x3)}",
            "{x1: 3*x3 + 1, x2: 2}",
            "{{x -> 1 + 3 z, y -> 2}}",
            "Matrix([[3*tau0 + 1], [2], [tau0]])",
            r"\begin{bmatrix}1\\2\\0\end{bmatrix}"
            r"+t\begin{bmatrix}3\\0\\1\end{bmatrix},\ t\in\mathbb{R}",
            r"\begin{cases}x_1=1+3x_3\\x_2=2\\x_3\text{ is free}\end{cases}",
            r"\left\{(1+3t,2,t) \mid t \in \mathbb{R}\right\}",
        ],
        [
            "(1, 2, 0)",
            "t(3, 0, 1)",
            "(3, 0, 1) + t(1, 2, 0)",
            "(1, 2, 0) + t(-3, 0, 1)",
            "(1, 2, 0) + t(3, 0, 0)",
            "(1, 2, 0) + t(0, 0, 0)",
            "(1 + 3t, 2, s)",
            "(1 + 3t, 2)",
            "(1 + 3t, 2, t, 0)",
            "(1, 2, 0) + t(3, 0, 1) + s(0, 1, 0)",
            "span{(1, 2, 0), (3, 0, 1)}",
            "(t, 2, 0.33t - 0.33)",
            "(y, x, z) = (1 + 3t, 2, t)",
            "x1 = 1 + 3t, x2 = 2, x3 free",
            "x2 = 1 + 3t, x1 = 2, x3 = t",
            "no solution",
        ],
        [
            "(1 + 3t^2, 2, t^2)",
            "(1 + 3t, 2, t), t > 0",
            "(1 + 3t, 2, t), t ≠ 0",
            "(1 + 3t, 2, t), t = 0",
            "(1 + 3t, 2, t) for any integer t",
            "(1 + 3t, 2, t), t ∈ Z",
            "(1 + 3t, 2, t) or (1, 2, 0)",
            "(1 + 3t, 2, t) or no solution",
            "not (1 + 3t, 2, t)",
            "maybe (1 + 3t, 2, t)",
            "(1, 2, 0), (3, 0, 1)",
            "(1, 2, 0) + t(3, 0)",
            "(1, 2, 0) + t",
            "x1 - 3x3 = 1, x2 = 2",
            "x1 = 3 - x2 + 3x3, x2 = 2, x3 free",
            "x1 = 1 + 3x3, x3 free",
            "x1 = 1 + 3x3, x2 = 2, x2 = 3",
            "x1 = 1 + 3x3, x2 = 2, x3 = 0, x3 free",
            "infinitely many",
            "no unique solution",
        ],
    ),
    (
        "solutions",
        PLANE,
        [
            "x1 = 4 + 2x2 - x4/3, x3 = -1 + 5x4, x2, x4 free",
            "x1 = 4 + 2x2 - (1/3)x4, x2 is free, x3 = 5x4 - 1, x4 is free",
            "x1 = 4 + 2s - 1/3t, x2 = s, x3 = -1 + 5t, x4 = t, where s and t are any real numbers",
            "x1 = 4 + 2s - t, x2 = s, x3 = -1 + 15t, x4 = 3t, s, t ∈ R",
            "free variables: x2, x4. x1 = 4 + 2x2 - x4/3, x3 = -1 + 5x4",
            "x = 4 + 2y - w/3, z = 5w - 1",
            "w = 4 + 2x - z/3, x = s, y = 5z - 1, z = t",
            "(4,0,-1,0) + α(2,1,0,0) + β(-1/3,0,5,1), α, β ∈ ℝ",
            "(6,1,-1,0) + a(1,1,15,3) + b(2,1,0,0)",
            "(4,0,-1,0) + t1(2,1,0,0) + t2(-0.333,0,5,1)",
        ],
        [
            "(4, 0, -1, 0) + s(2, 1, 0, 0)",
            "(4, 0, -1, 0) + t(2, 1, 0, 0) + t(-1/3, 0, 5, 1)",
            "(4, 0, -1, 0) + s(2, 1, 0, 0) + t(4, 2, 0, 0)",
            "(4, 0, -1, 0) + s(0.894, 0.447, 0, 0) + t(0.8944, 0.4472, 0, 0)",
        ],
        ["(4, 0, -1, 0) + st(2, 1, 0, 0)"],
    ),
    (
        "solutions",
        "(1/3, -2, -2)",
        [
            "[1/3 -2 -2]",
            "1/3\n-2\n-2",
            "1/3 -2 -2",
            "(0.333, -2, -2) (to 3 s.f.)",
            "u = 1/3 && v = -2 && w = -2",
            "since det = 3, x1 = 1/3, x2 = -2, x3 = -2 (check: 1 - 2 = -1)",
            "x = 1/3, -2, -2",
            "1/3 (1, -6, -6)",
            "array([0.33333333, -2., -2.])",
            "x1 = 1/3 = 0.33, x2 = x3 = -2",
            "x1 -> 1/3, x2 -> -2, x3 -> -2",
            "z = -2, y = -2, x = 0.333",
            "(x = 1/3, y = -2, z = -2)",
            "3x1 = 1, so x1 = 1/3, x2 = -2, x3 = -2",
            "unique solution (1/3, -2, -2)",
        ],
        ["(0.33, -2, -2)", "t(1/3, -2, -2)", "(1/3, -2, -2) + t(1, 0, 0)", "inconsistent"],
        ["(1/3, -2, -2", "c(1/3, -2, -2)"],
    ),
    ("solutions, simplest", "(1/2 + t, t)", ["(1/2, 0) - t(-1, -1)"], [], ["(2/4 + t, t)"]),
    ("solutions v u", "(1, 2)", ["u = 2, v = 1", "(u, v) = (2, 1)"], ["u = 1, v = 2"], ["v = 1"]),
    ("solutions", "(sqrt(2) t, t, i)", ["(2s, sqrt(2)s, i)", "(1.41t, t, i)"], ["(t, t, i)"], []),
    (
        "solutions",
        "no solution",
        [
            "No solutions.",
            "none",
            "undefined",
            "∅",
            "{}",
            r"\emptyset",
            "The system is inconsistent",
            "there is no solution, since 0 = 1",
            "0 = 5, so no solution",
            "since 0 = 1, no solution",
            "inconsistent (0 = 3)",
            "no solution, inconsistent",
            "no solution (row 3 says 0 = 1)",
        ],
        ["(0, 0)", "0"],
        ["not inconsistent", "no unique solution", "no solution or (1, 2)", "none, x1 = 2"],
    ),
    (
        "count",
        "none",
        ["0", "no solutions", "zero", "inconsistent", "It has no solution, since 0 = 1"],
        ["one", "1", "∞"],
        ["none or one", "2", "consistent", "not inconsistent"],
    ),
    (
        "count",
        "one",
        ["1", "unique", "a unique solution", "exactly one", "one solution, since det = 2"],
        ["0", "no unique solution"],
        ["not unique", "at least one", "more than one"],
    ),
    (
        "count",
        "infinitely many",
        [
            "infinite",
            "inf",
            "∞",
            r"\infty",
            "There are infinitely many solutions",
            "an infinite number of solutions",
            "infinitely many (one free variable)",
            "infinitely many, since 0 = 0",
        ],
        ["none"],
        ["finitely many"],
    ),
    (
        "set",
        "2, -3",
        ["-3, 2", "k = 2 or k = -3", "{2, -3}", "k ∈ {-3, 2}", "2, 2, -3", "k = 2, -3"],
        ["2", "2, -3, 0", "-2, 3", "k ≠ 2, -3", "all except 2 and -3", "none", "all"],
        ["k > 2", "k = 2, k ≠ -3", "not 2, -3"],
    ),
    ("set", "sqrt(2), -sqrt(2)", ["k = ±sqrt(2)", "1.41, -1.41"], ["1.4, -1.4"], []),
    (
        "set",
        "all except 2, -2",
        [
            "h ≠ ±2",
            "h != 2 and h != -2",
            r"h \neq 2, -2",
            "all real h except 2, -2",
            "any h other than ±2",
            "all h ≠ ±2",
            r"\mathbb{R} \setminus \{2, -2\}",
        ],
        ["±2", "h ≠ 2", "all"],
        ["all except"],
    ),
    ("set", "none", ["no such k", "no value of h", "never", "∅", "undefined"], ["0", "all"], []),
    (
        "set",
        "all",
        ["all k", "every real number", "any value of h", "k ∈ R"],
        ["none", "k ≠ 0"],
        [],
    ),
    (
        "pivots",
        "1, 2, 4",
        [
            "[1 2 4]",
            "4, 2, 1",
            "columns 1, 2 and 4",
            "The pivot columns are 1, 2, 4",
            "1st, 2nd and 4th",
            "the first, second and fourth columns",
            "c1, c2, c4",
            "(1, 1), (2, 2), (3, 4)",
        ],
        ["0, 1, 3", "1, 2", "1-4", "none"],
        ["1, 2 or 4"],
    ),
    (
        "basis",
        "none",
        ["{0}", "{ }", "∅", "(0, 0, 0)", "{(0, 0)}", "N(A) = {0}", "only the zero vector", "0"],
        ["(1, 0, 0)"],
        ["not {0}"],
    ),
    (
        "basis",
        "(1, 0, 2), (0, 1, 3)",
        ["{(1, 1, 5), (0, -1, -3)}", "[1 0; 0 1; 2 3]", "s(1, 0, 2) + t(0, 1, 3)"],
        ["none", "{0}", "(1, 0, 2), (0, 1, 3), (0, 0, 0)", "(1, 0, 2)"],
        [],
    ),
]


@pytest.mark.parametrize(("kind", "truth", "correct", "wrong", "unreadable"), CASES)
def test_as_people_write_them(kind, truth, correct, wrong, unreadable):
    expected = {"correct": correct, "wrong": wrong, "unreadable": unreadable}
    got = [(text, status(kind, truth, text), s) for s, texts in expected.items() for text in texts]
    assert [each for each in got if each[1] != each[2]] == []


@pytest.mark.parametrize(
    ("truth", "answer", "told"),
    [
        (LINE, "(4, 2, 1)", "A direction is missing"),
        (LINE, "(1, 2, 1) + t(3, 0, 1)", "With every parameter at 0"),
        (PLANE, "(4,0,-1,0) + s(2,1,0,0) + t(1,0,5,1)", "Direction 2 does not"),
        (PLANE, "(4,0,-1,0) + s(2,1,0,0) + t(4,2,0,0)", "dependent"),
        (LINE, "(t, 2, 0.33t - 0.33)", "more digits"),
        ("(1, 2)", "(1, 2) + t(1, 0)", "no unknown is free"),
        ("(1, 2)", "(1, 3)", "Entry 2"),
    ],
)
def test_feedback_says_what_is_invalid(truth, answer, told):
    assert told in verdict("solutions", truth, answer).feedback


def whole(rows, columns):
    entries = st.lists(st.integers(-3, 3), min_size=rows * columns, max_size=rows * columns)
    return entries.map(lambda each: sympy.Matrix(rows, columns, each))


@settings(max_examples=60, derandomize=True, deadline=None)
@given(whole(2, 4), whole(4, 1), whole(4, 4), whole(4, 3), st.integers(0, 3), st.booleans())
def test_a_parametrization_is_right_just_when_it_gives_the_same_set(A, x, mix, off, spoil, named):
    """Directions are mixed at random, which may lose one, and one vector may be moved."""
    null = sympy.Matrix.hstack(*A.nullspace())
    vectors = null * mix[: null.cols, :]
    vectors[:, 0] += x
    if spoil < 3:
        vectors[:, spoil] += off[:, spoil]
    point, directions = vectors[:, 0], vectors[:, 1:]
    is_same = A * point == A * x and (A * directions).is_zero_matrix
    is_same = is_same and directions.rank() == null.cols
    entries = list(point + directions * sympy.Matrix(sympy.symbols("r s t")))
    text = ", ".join(f"x{i} = {e}" for i, e in enumerate(entries, 1)) if named else str(entries)
    kind = kinds.Solutions()
    truth = kind.coerce([list(x), *map(list, A.nullspace())])
    assert kind.judge(kind.read(text), truth, Rules()).right == is_same
