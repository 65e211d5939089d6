import pprint

import numpy as np
import pytest
import sympy
from hypothesis import assume, given
from hypothesis import strategies as st

from exercises.answers import kinds
from exercises.answers.kind import Rules
from exercises.answers.unreadable import Unreadable
from templates import markup
from tests.answers.fuzz import KINDS, try_everything
from tests.answers.support import status

whole = st.integers(-99, 99).map(sympy.Integer)
rational = st.builds(sympy.Rational, st.integers(-99, 99), st.integers(1, 30))
radical = st.builds(lambda a, b, n: a + b * sympy.sqrt(n), rational, rational, st.integers(2, 30))
complex_ = st.builds(lambda a, b: a + b * sympy.I, rational | radical, rational)
scalars = whole | rational | radical | complex_ | rational.map(lambda share: share * sympy.pi)
sides = st.integers(1, 4)
nonzero = (rational | radical).filter(lambda value: value != 0)


def matrices(entries, rows=sides, columns=sides):
    return st.tuples(rows, columns).flatmap(
        lambda shape: st.lists(
            entries, min_size=shape[0] * shape[1], max_size=shape[0] * shape[1]
        ).map(lambda values: sympy.Matrix(*shape, values))
    )


def is_right(kind, truth, text):
    return kind.judge(kind.read(text), kind.coerce(truth), Rules()).right


def rows_of(matrix, between, within):
    return between.join(
        within.join(str(x).replace(" ", "") for x in row) for row in matrix.tolist()
    )


EXACT_PRINTERS = [
    str,
    sympy.latex,
    lambda matrix: sympy.latex(matrix, mat_delim="(", mode="inline", fold_short_frac=False),
    lambda matrix: sympy.latex(matrix, mat_str="array"),
    lambda matrix: pprint.pformat(matrix.tolist(), width=30),
    lambda matrix: sympy.mathematica_code(matrix),
    lambda matrix: f"[{rows_of(matrix, '; ', ' ')}]",
    lambda matrix: rows_of(matrix, "\n", "\t"),
    lambda matrix: f"[{rows_of(matrix.T, '; ', ', ')}]'",
    lambda matrix: kinds.Matrix().write(kinds.Matrix().coerce(matrix)),
    lambda matrix: kinds.Matrix().latex(kinds.Matrix().coerce(matrix)),
]


@given(scalars, st.sampled_from([str, sympy.latex, sympy.mathematica_code, sympy.octave_code]))
def test_a_printed_number_reads_back(value, printer):
    assert is_right(kinds.Number(), value, printer(value))


@pytest.mark.parametrize("printer", EXACT_PRINTERS)
@given(matrix=matrices(scalars))
def test_a_printed_matrix_reads_back(matrix, printer):
    assert is_right(kinds.Matrix(), matrix, printer(matrix))


@given(matrices(rational) | matrices(radical) | matrices(complex_), st.sampled_from([str, repr]))
def test_what_numpy_prints_reads_back(matrix, printer):
    array = np.real_if_close(np.array(matrix.evalf(), dtype=complex))
    assert is_right(kinds.Matrix(), matrix, printer(array))
    assert is_right(kinds.Vector(), matrix[0, :], printer(array[0]))


@given(matrices(scalars))
def test_how_it_was_read_reads_the_same_way(matrix):
    reading = kinds.Matrix().read(sympy.latex(matrix))
    assert is_right(kinds.Matrix(), matrix, reading.text)
    assert is_right(kinds.Matrix(), matrix, reading.latex)
    assert "<math" in markup.html(f"${reading.latex}$")


@given(st.lists(rational, min_size=2, max_size=5), st.sampled_from([str, sympy.latex]))
def test_a_polynomial_reads_back_in_any_form(coefficients, printer):
    polynomial = sympy.Poly(coefficients, sympy.Symbol("t")).as_expr()
    for form in (polynomial, sympy.factor(polynomial)):
        assert is_right(kinds.Expression(), polynomial, printer(form))
        assert not is_right(kinds.Expression(), polynomial + 1, printer(form))


@given(matrices(scalars), st.data(), nonzero)
def test_a_change_to_one_entry_is_wrong(matrix, data, change):
    changed = matrix.copy()
    changed[data.draw(st.integers(0, len(matrix) - 1))] += change
    assume(not any(entry.is_Integer for entry in changed if entry not in list(matrix)))
    assert not is_right(kinds.Matrix(), matrix, str(changed))
    assert not is_right(kinds.Multiset(), list(matrix), str(list(changed)))


@given(
    st.lists(scalars, min_size=1, max_size=6).flatmap(
        lambda v: st.tuples(st.just(v), st.permutations(v))
    )
)
def test_a_multiset_is_right_in_any_order(pair):
    assert is_right(kinds.Multiset(), pair[0], str(pair[1]))


@given(matrices(whole, rows=st.just(1), columns=st.integers(2, 5)), nonzero)
def test_a_direction_is_right_at_any_scale_exact_or_rounded(vector, scale):
    assume(any(vector))
    assert is_right(kinds.Direction(), vector, str(vector * scale))
    assume(max(abs(entry) for entry in vector * scale) < 1000)
    rounded = " ".join(f"{float(entry):.2e}" for entry in vector * scale)
    assert is_right(kinds.Direction(), vector, rounded)


@given(matrices(whole, st.just(2), st.just(4)), matrices(rational, st.just(2), st.just(2)))
def test_a_basis_is_right_exactly_when_the_change_of_basis_is_invertible(basis, change):
    assume(basis.rank() == 2)
    assert is_right(kinds.Span(), basis, str((change * basis).tolist())) == (change.det() != 0)


@given(matrices(st.integers(-5, 5), st.just(2), st.integers(3, 5)))
def test_numpys_orthonormal_basis_is_right_to_three_figures(basis):
    assume(basis.rank() == 2)
    vectors = np.linalg.qr(np.array(basis, dtype=float).T)[0].T
    typed = "; ".join(" ".join(f"{entry:.2e}" for entry in row) for row in vectors)
    assert is_right(kinds.Span(), basis, typed)


@given(matrices(whole, st.just(3), st.just(4)))
def test_a_vector_outside_the_span_is_wrong(rows):
    assume(rows.rank() == 3)
    assert not is_right(kinds.Span(), rows[:2, :], str(rows[1:, :].tolist()))


@given(st.fractions(-1000, 1000, max_denominator=999).filter(bool))
def test_three_figures_are_always_enough_and_two_percent_off_never_is(value):
    assume(abs(value) < 999)
    assert status("number", str(value), f"{float(value):.2e}") == "correct"
    assert status("number", str(value), f"{float(value) * 1.02:.6e}") == "wrong"


PIECES = [*"0129.,;+-*/^()[]{}<>=&|%'\\ \n\txyijeπ±°√²_:", "sqrt", "frac", "and", "1e9", "cos", "T"]


@given(st.text() | st.lists(st.sampled_from(PIECES), max_size=12).map("".join))
def test_any_text_gets_a_status(text):
    assert len(try_everything(text)) == len(KINDS)


@pytest.mark.parametrize(
    "text",
    [
        *("9^9^9^9", "1e999999999", f"sqrt({'7' * 5000})", "(x+1)^99999", "(" * 10_000),
        *(
            "-" * 9000 + "1",
            "1+" * 4000 + "1",
            "2*" * 4000 + "2",
            "sqrt" * 2000 + "2",
            "1" * 10_001,
        ),
        *("[" + "1 " * 401 + "]", "10^101", "exp(exp(exp(9)))", "1/10^60/10^60", "1" + "'" * 9000),
    ],
    ids=lambda text: text[:12],
)
def test_what_is_past_a_limit_is_refused(text):
    assert set(try_everything(text)) <= {"unreadable", "wrong"}
    with pytest.raises(Unreadable):
        kinds.Matrix().read(text)
