"""Parts that take any answer which meets a condition."""

from fractions import Fraction

import numpy as np
import pytest
import sympy
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from exercises.answers import kinds
from exercises.answers.accepting import accepting
from exercises.answers.kind import Rules
from exercises.answers.uncertain import Source, Uncertain
from exercises.answers.unreadable import Unreadable
from exercises.givens import require
from solutions import eigen, elimination, matrices, vectors
from solutions.values import UNDEFINED, Matrix, Vector, scalar

a, A, I2 = Vector([1, 2, 3]), Matrix([[1, 2], [2, 4]]), Matrix.identity(2)

# By name: the kind, one example, and the condition.
PARTS = {
    "orthogonal": (kinds.Vector(), [1, 1, -1], lambda x: a @ x == 0 and vectors.norm(x) > 0),
    "unit": (kinds.Vector(), [1, 0], lambda x: vectors.norm(x) == 1),
    "inside": (kinds.Vector(), [0, 0], lambda x: vectors.norm(x) < 1),
    "solves": (kinds.Vector(), [1, 0], lambda x: Vector([1, 2]) == A @ x),
    "sixty degrees": (kinds.Vector(), [1, 0], lambda x: 2 * vectors.cosine(x, A[0]) == 1),
    "rotation": (kinds.Matrix(), I2, lambda Q: Q.T @ Q == I2 and matrices.determinant(Q) > 0),
    "inverse": (kinds.Matrix(), I2, lambda B: matrices.inverse(B) @ B == I2),
    "rank one": (kinds.Matrix(), A, lambda B: len(elimination.row_reduce(B).pivots) == 1),
    "eigenvalues": (kinds.Matrix(), I2, lambda B: set(eigen.eigenvalues(B)) == {1}),
    "differs": (kinds.Matrix(), [[0, 1], [0, 0]], lambda B: A @ B != B @ A),
    "root": (kinds.Number(), sympy.sqrt(2), lambda t: t**2 == 2),
    "surd": (kinds.Number(), sympy.sqrt(2), lambda t: t == sympy.sqrt(2)),
}


def verdict(name, text, rules=Rules()):  # noqa: B008
    plain, example, condition = PARTS[name]
    kind = accepting(plain, condition)
    return kind.judge(kind.read(text), kind.coerce(example), rules)


@pytest.mark.parametrize(
    ("name", "right", "wrong"),
    [
        (
            "orthogonal",
            "[3, 0, -1] | [1, 0, -0.333] | [0.577, 0.577, -0.577] | [2, -1, 0]/sqrt(5) "
            "| [0.894, -0.447, 1e-17] | [0.0003, 0, -0.0001] | [1.5, 0, -0.5] | [31.6, 0, -10.5]",
            "[0, 0, 0] | [0.0, 0.0, 0.0] | [1, 1, -1.01] | [1, 1, -1.001] | [1.0, 1.0, -1.01] "
            "| [1, 0, -0.33] | [0.577, 0.577, -0.582] | [0.0001, 0.0001, 0.0001] | [3, 0] "
            "| [3, 0, -1, 0] | [3 0 -1; 3 0 -1] | 0 | undefined | [3i, 0, -i] | [1, 0, -333/1000] "
            "| [3*10^30 + 1, 0, -10^30]",
        ),
        ("unit", "[0.707, -0.707] | [0.6, 0.8] | [1/2, sqrt(3)/2]", "[0.7, 0.7] | [1, 0.1]"),
        ("inside", "[0.7, 0.7]", "[0.7071, 0.7071] | [0.6, 0.8]"),
        ("solves", "[0.333, 0.333] | [0.586, 0.207] | [1 - 2pi, pi]", "[0.333, 0.34]"),
        ("sixty degrees", "[-0.551, 0.835]", "[0, 0] | [-0.5, 0.866]"),
        (
            "rotation",
            "[0.540 -0.841; 0.841 0.540] | [cos(1) -sin(1); sin(1) cos(1)] | I",
            "[0.540 0.841; 0.841 -0.540] | [0.540 -0.841; 0.841 0.55] | [1 0 0; 0 1 0]",
        ),
        ("inverse", "[0.123 1; 2 3]", "[1 2; 2 4]"),
        ("rank one", "[0.333 1; 1 3] | [0.707 1; 1 1.414]", "[0.34 1; 1 3] | [0 0; 0 0]"),
        ("eigenvalues", "[1 0.123; 0 1] | [0.667 0.333; -0.333 1.333]", "[1.01 0; 0 1]"),
        ("differs", "[1 0; 0 1.001]", "[0.333 0.667; 0.667 1.333] | [2 2; 2 5]"),
        ("root", "-1.41 | sqrt(2) | 2/sqrt(2)", "1.4 | 1.43 | [1.41, 1.41]"),
        ("surd", "1.414 | sqrt(8)/2", "-1.414"),
    ],
)
def test_rounding_passes_and_near_misses_do_not(name, right, wrong):
    assert [text for text in right.split(" | ") if not verdict(name, text).right] == []
    assert [text for text in wrong.split(" | ") if verdict(name, text).right] == []


def test_feedback_says_what_is_off():
    assert verdict("orthogonal", "[3, 0]").feedback == "This has 2 entries, and should have 3."
    assert "more digits" in verdict("orthogonal", "[1, 0, -0.33]").feedback
    kind = accepting(kinds.Number(), lambda t: require(t > 0, "It must be positive.") or True)
    assert kind.judge(kind.read("-0.123"), scalar(1), Rules()).feedback == "It must be positive."


def test_an_exact_quiz_refuses_only_decimals_that_are_rounded():
    assert verdict("unit", "[0.6, 0.8]", Rules(exact=True)).right
    with pytest.raises(Unreadable, match="exact answer"):
        verdict("unit", "[0.707, 0.707]", Rules(exact=True))


def test_where_no_example_exists_undefined_is_right():
    kind = accepting(kinds.Vector(), lambda x: x @ x < 0)
    assert kind.judge(kind.read("undefined"), UNDEFINED, Rules()).right
    assert not kind.judge(kind.read("[1, 2]"), UNDEFINED, Rules()).right


def test_a_condition_that_fails_on_its_own_example_is_the_authors_error():
    kind = accepting(kinds.Vector(), lambda x: x.inv())
    with pytest.raises(AttributeError):
        kind.judge(kind.read("[1, 2]"), Vector([1, 2]), Rules())
    with pytest.raises(TypeError, match="not the kind truth"):
        accepting(kinds.Truth(), bool)


@settings(max_examples=40)
@given(st.floats(0, 6.28), st.integers(3, 16))
def test_any_rotation_passes_at_any_allowed_rounding(turn, digits):
    Q = np.array([[np.cos(turn), -np.sin(turn)], [np.sin(turn), np.cos(turn)]])
    assume(np.abs(Q).min() > 0.01)

    def typed(rows):
        return "; ".join(" ".join(f"{entry:#.{digits}g}" for entry in row) for row in rows)

    assert verdict("rotation", typed(Q)).right
    assert not verdict("rotation", typed(Q * [1, 1.03])).right


fractions = st.fractions(1, 9, max_denominator=50)
shifts = st.fractions(-1, 1, max_denominator=50)


@settings(max_examples=40)
@given(fractions, fractions, shifts, shifts)
def test_an_uncertain_result_holds_every_value_that_its_sources_allow(x, y, s, t):
    def formula(x, y):
        return sympy.sqrt(x * x + y) / (x + 2 * y) - (1 - x) ** 3 + 2 / abs(-y)

    radius = Fraction(1, 10)
    result = formula(*(Uncertain(each, {Source(radius, bool): Fraction(1)}) for each in (x, y)))
    true = formula(scalar(x + s * radius), scalar(y + t * radius))
    assert abs(float(true) - float(result)) <= result.slack
