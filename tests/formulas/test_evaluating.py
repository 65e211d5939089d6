"""Formulas and functions, against sympy's own matrices."""

from contextlib import suppress
from random import Random

import pytest
import sympy
from hypothesis import given, settings
from hypothesis import strategies as st

from exercises import functions
from exercises.errors import PlacedError
from exercises.formulas.calls import MATHEMATICS
from exercises.formulas.definition import Source
from exercises.formulas.formula import Formula
from exercises.formulas.sandbox import Scope
from exercises.functions.index import FUNCTIONS
from exercises.printing import plain
from solutions.values import Matrix, Vector
from templates.notation import Notation
from tests.formulas.support import value
from tests.test_docs import table

entries = st.lists(st.integers(-6, 6), min_size=3, max_size=3)
matrices = st.lists(entries, min_size=3, max_size=3)


@pytest.mark.parametrize("row", table("docs/formulas.md", "Formula"))
def test_the_formulas_in_the_manual(row):
    assert plain(value(row[0].strip("`"))) == row[1].strip("`")


@settings(max_examples=15)
@given(matrices, matrices, entries, entries)
def test_formulas_agree_with_sympy(a, b, x, y):
    A, B, X, Y = map(sympy.Matrix, (a, b, x, y))
    expected = {
        "A @ B - 2 * A.T / 3": A * B - 2 * A.T / 3,
        "A^5 @ x": A**5 * X,
        "x @ A": A.T * X,
        "cross(x, y)": X.cross(Y),
        "outer(x, y)": X * Y.T,
        "adjugate(A)": A.adjugate(),
        "rref(augmented(A, x))": A.row_join(X).rref()[0],
        "from_columns(x, A[:, 1])": X.row_join(A[:, 1]),
        "[det(A), trace(A), rank(A), norm(x), -x[0]^2, max(x), sum(y)]": sympy.Matrix(
            [A.det(), A.trace(), A.rank(), X.norm(), -(x[0] ** 2), max(x), sum(y)]
        ),
        "characteristic_polynomial(A)": sympy.Matrix(A.charpoly().all_coeffs()),
    }
    if A[:, :2].rank() == 2:
        expected["least_squares(A[:, :2], x)"] = A[:, :2].pinv() * X
    for text, truth in expected.items():
        found = value(text, A=Matrix(a), B=Matrix(b), x=Vector(x), y=Vector(y))
        assert sympy.Matrix(found) == truth, text


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("n", [2, 3, 4])
def test_draws_have_what_they_promise(seed, n):
    def drawn(text):
        return sympy.Matrix(value(text, Random(seed), n=sympy.Integer(n)))

    assert 0 < abs(drawn("random_invertible(n)").det()) <= 3
    assert abs(drawn("random_invertible(n, bound=1)").det()) == 1
    reduced, pivots = drawn("random_of_rank(n, n + 1, n - 1)").rref()
    assert pivots == tuple(range(n - 1)) and all(each.is_Integer for each in reduced)
    similar = drawn("random_with_eigenvalues(range(1, n + 1))")
    assert all((similar - k * sympy.eye(n)).det() == 0 for k in range(1, n + 1))
    assert all(each.is_Integer for each in similar)
    columns = drawn("random_orthogonal_columns(n + 1, n)")
    assert (columns.T * columns).is_diagonal() and columns.rank() == n
    orthogonal = drawn("random_orthogonal(n)")
    assert orthogonal.T * orthogonal == sympy.eye(n)
    assert drawn("random_whole_length(n)").norm().is_Integer
    assert drawn("random_symmetric(n)").is_symmetric()
    assert drawn("random_triangular(n)").is_upper


def test_python_has_the_same_functions_and_no_name_means_two_things():
    assert all(getattr(functions, name) is each for name, each in FUNCTIONS.items())
    assert all(each.__doc__ for each in MATHEMATICS.values())
    assert not MATHEMATICS.keys() & Notation(False).helpers().keys()


@pytest.mark.parametrize(
    "text",
    [
        "sqrt(3 + 2 * sqrt(2)) == 1 + sqrt(2)",
        "0.1 + 0.2 == 0.3",
        "sum(eigenvalues([[1, 2, 0], [3, 1, 1], [1, 1, 4]])) == 6",
        '(letter("t") + 1)^2 == letter("t")^2 + 2 * letter("t") + 1',
        "inverse([[1, 2], [2, 4]]) == undefined",
        "all(a < b for a, b in zip([1, 2], [3, 4]))",
    ],
)
def test_equal_values_are_equal_however_they_are_written(text):
    assert value(text) is True


@pytest.mark.parametrize(
    "text",
    [
        "__import__('os')",
        "(1).__class__",
        "pi.func",
        "pi.subs(1, 2)",
        "'{0}'.format(1)",
        "(lambda: 1)()",
        "f'{pi}'",
        "[*[1]]",
        "(k := 1)",
        "open('key.json')",
        "'1 + 1' + 1",
        "'a' * 9",
        "2 ** '1 + 1'",
        "[1, 2] / '2'",
        "1 < '2'",
        "['1 + 1'] @ [1]",
        "sum([1, '1'])",
        "max(1, '2')",
    ],
)
def test_a_formula_cannot_reach_python(text):
    with pytest.raises(PlacedError, match=r"quiz\.toml, line 1"):
        value(text)


@pytest.mark.parametrize("text", ["sum(k^2 for k in range(99))", "det(R @ R)"])
def test_loops_and_roots_have_a_limit_in_every_draw(text):
    roots = Matrix([sympy.sqrt(3 * i + j) for i in range(3)] for j in range(3))
    with pytest.raises(PlacedError, match="takes too long"):
        Formula(Source(text, "quiz.toml", 1)).evaluate(Scope({"R": roots}.get, most_calls=1000))


def test_no_function_runs_text_as_sympy_would(tmp_path):
    code = f"\"open({str(tmp_path / 'ran')!r}, 'w')\""
    forms = [code, f"[{code}]", f"[[{code}]]", "2", "[1, 2]", "[[1, 2], [3, 4]]"]
    calls = [*forms[:3], *(f"{a}, {b}" for a in forms for b in forms if "open" in a + b)]
    for name in MATHEMATICS:
        for arguments in calls:
            with suppress(PlacedError):
                value(f"{name}({arguments})", Random(0))
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ("9^9^9", "at most 100 in size"),
        ("(99^49)^99", "100 digits"),
        ("((pi^99)^99)^99", "100 digits"),
        ("exp(exp(50))", "at most 100 in size"),
        ('2^(letter("t") + 10^50)', "at most 100 in size"),
        ("2^(1/10^50)", "denominator"),
        ("[[99, 98], [97, 1]]^99", "100 digits"),
        ("[10^50 for k in range(99)]", "2,000 digits in all"),
        ("eigenvalues(identity(9))", "8 rows and columns"),
        ("identity(1000)", "100 entries"),
        ("range(10^6)", "100 numbers"),
        ("random_matrix(10^9, 2)", "1,000,000"),
        ("[range(99) for k in range(99)]", "100 entries"),
        ("-" * 50 + "1", "40 operations"),
        ("(" * 400 + "1" + ")" * 400, "cannot be read"),
        ("1+" * 600 + "1", "1,000 characters"),
    ],
)
def test_what_is_past_a_limit_is_refused_with_the_limit(text, told):
    with pytest.raises(PlacedError, match=told):
        value(text, Random(0))
