import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from exercises.answers import kinds
from exercises.answers.kind import Rules
from exercises.code.comparing import COMPARISONS
from exercises.code.examples import Case, Example, examples_in
from exercises.code.outputs import fault, spec_of


@pytest.mark.parametrize(
    ("spec", "got", "true", "told"),
    [
        ("number", [[2.00001]], 2, ""),
        ("number", 1e-8, 0, ""),
        ("number", (1000 / 999) ** 0.5, 1, "wrong"),
        ("number", "2", 2, "real numbers"),
        ("number", "nan", 2, "real numbers"),
        ("number", None, 2, "`return`"),
        ("number", [2, 2], 2, "one number, not a vector of length 2"),
        ("truth", True, np.True_, ""),
        ("vector", [[1], [2]], [1, 2], ""),
        ("vector", [[1, 2], [3, 4]], [1, 2, 3, 4], "not a 2 × 2 array"),
        ("vector", [], [1], "length 0"),
        ("matrix", [1, 2], [[1, 2]], ""),
        ("matrix", [[1], [2]], [[1, 2]], "1 × 2"),
        ("matrix", [[1, 2], [3]], [[1, 2], [3, 4]], "2 × 2"),
        ("axis", [3, 4], [0.6, 0.8], "length is not 1"),
        ("axis per row", [[-1, 0], [0, 1]], np.eye(2), ""),
        ("axis per row", [[0, 1], [1, 0]], np.eye(2), "Row 0"),
        ("direction", [1e300, 1e300], [1, 1], ""),
        ("span", [[1, 1, 0], [2, 2, 0]], np.eye(3)[:2], "dependent"),
        ("partition", [5, 5, 2], [0, 0, 1], ""),
        ("partition", [0, 1, 2], [0, 0, 1], "groups"),
        ("vector, number", [[1], 3], ([1], 2), "Result 2 of 2"),
        ("vector, number", 3, ([1], 2), "2 things"),
    ],
)
def test_what_is_off(spec, got, true, told):
    found = fault(spec, got, true)
    assert told in found if told else not found


small = st.lists(st.integers(-2, 2), min_size=2, max_size=2)


@given(st.sampled_from(["vector", "multiset", "direction"]), small, small.filter(any))
def test_code_is_judged_as_a_written_answer_would_be(name, got, true):
    kind = kinds.named(name)
    written = kind.judge(kind.read(str(got)), kind.coerce(true), Rules())
    assert written.right == (not fault(name, got, true))


bases = st.lists(st.lists(st.integers(-1, 1), min_size=3, max_size=3), min_size=2, max_size=2)


@given(bases, bases.filter(lambda rows: np.linalg.matrix_rank(rows) == 2))
def test_a_span_is_judged_by_rank(got, true):
    same = np.linalg.matrix_rank(got) == np.linalg.matrix_rank(got + true) == 2
    assert same == (not fault("span", got, true))


leaves = st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=2)


@given(st.sampled_from(list(COMPARISONS)), st.recursive(leaves, st.lists, max_leaves=6))
def test_any_plain_result_can_be_judged(name, got):
    for spec in (name, f"{name} per row"):
        assert fault(spec, got, np.arange(9.0).reshape(3, 3) ** 2)


def test_a_kind_that_code_cannot_return_is_refused():
    with pytest.raises(TypeError, match="cannot return the kind expression"):
        spec_of(kinds.Expression())


def test_an_example_is_read_back_as_it_was_written():
    case = Case((np.array([[1, -2]]), 0.5, "rows"), (np.array([1 / 3]), 2))
    [read] = examples_in("\n".join(Example("f", "vector, number", case).lines()))
    assert (read.function, read.spec) == ("f", "vector, number")
    assert (repr(read.case.arguments), read.case.expected) == (
        repr(case.arguments),
        ([0.333333], 2),
    )
