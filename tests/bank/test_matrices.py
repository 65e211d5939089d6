"""The exercises on matrices, against numpy."""

import numpy as np
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from pytest import approx

from exercises.catalogue import find
from exercises.drawing import pin
from exercises.errors import InputError
from solutions.values import UNDEFINED
from templates.notation import Notation
from tests.bank.support import array, drawn, marks, pinned
from tests.bank.working import checked_steps


def agrees(ours, compute):
    """Undefined exactly where numpy refuses."""
    try:
        theirs = compute()
    except ValueError:
        return ours is UNDEFINED
    return array(ours).shape == np.shape(theirs) and array(ours) == approx(theirs, abs=1e-9)


def matrix_entry(p):
    A = array(p.A)
    assert tuple(p.shape) == A.shape
    assert agrees(p.entry, lambda: A[p.i - 1, p.j - 1])
    assert agrees(p.identity, lambda: np.eye(len(A)))
    assert agrees(p.column, lambda: A[:, (p.k or p.j) - 1])


def transpose(p):
    assert agrees(p.transpose, lambda: array(p.A).T)


def matrix_arithmetic(p):
    terms = [array(p.c) * array(p.A), *([array(p.d) * array(p.B)] if p.B else [])]
    assert agrees(p.result, lambda: np.stack(terms).sum(axis=0))


def matrix_vector(p):
    assert agrees(p.product, lambda: array(p.A) @ array(p.x))


def network_layer(p):
    def z():
        return array(p.weights) @ array(p.input) + array(p.bias or 0)

    assert agrees(p.weighted, z)
    if p.activation == "relu":
        assert agrees(p.output, lambda: np.maximum(z(), 0))
    else:
        assert agrees(p.output, lambda: (1 + np.tanh(z() / 2)) / 2)


def matrix_product(p):
    assert agrees(p.product, lambda: array(p.A) @ array(p.B))


def commutativity(p):
    A, B = array(p.A), array(p.B)
    assert agrees(p.AB, lambda: A @ B)
    assert agrees(p.BA, lambda: B @ A)
    assert p.agree == (A.shape == B.shape == A.T.shape and np.allclose(A @ B, B @ A))


def determinant(p):
    assert agrees(p.determinant, lambda: np.linalg.det(array(p.A)))


def inverse(p):
    determinant(p)
    A = array(p.A)
    if np.linalg.matrix_rank(A) < max(A.shape):
        assert p.inverse is UNDEFINED
    else:
        assert agrees(p.inverse, lambda: np.linalg.inv(A))


def dimension_check(p):
    """Of a drawn expression with numbers for sides."""

    def shape():
        ones = {name: np.ones(tuple(map(int, sides))) for name, sides in p.shapes.items()}
        ones |= {f"{name}^T": each.T for name, each in ones.items()}
        first, *added = p.expression.split(" + ")
        product = np.linalg.multi_dot([ones[name] for name in first.split()])
        return np.stack([product, *(ones[name] for name in added)]).shape[1:]

    assert agrees(p.shape, shape)


# Each exercise's check, and its givens made from two matrices.
CHECKS = {
    "matrix-entry": (matrix_entry, lambda A, B: {"A": A, "i": len(A)}),
    "transpose": (transpose, lambda A, B: {"A": A}),
    "matrix-arithmetic": (matrix_arithmetic, lambda A, B: {"A": A, "B": B, "d": B[0][0]}),
    "matrix-vector": (matrix_vector, lambda A, B: {"A": A, "x": B[0]}),
    "network-layer": (network_layer, lambda A, B: {"weights": A, "input": B[0]}),
    "matrix-product": (matrix_product, lambda A, B: {"A": A, "B": B}),
    "commutativity": (commutativity, lambda A, B: {"A": A, "B": B}),
    "determinant": (determinant, lambda A, B: {"A": A}),
    "inverse": (inverse, lambda A, B: {"A": A}),
}

entries = st.integers(-3, 3) | st.sampled_from([0.5, -1.25, "1/3"])
shapes = st.sampled_from([(1, 1), (2, 2), (3, 3), (2, 3), (3, 2)])
matrices = shapes.flatmap(
    lambda shape: st.tuples(*[st.tuples(*[entries] * shape[1]).map(list)] * shape[0]).map(list)
)


@pytest.mark.parametrize(
    ("name", "options"),
    [
        *((name, {}) for name in CHECKS),
        ("matrix-product", {"size": 3, "rectangular": True}),
        ("network-layer", {"activation": "sigmoid", "biased": True}),
        ("determinant", {"size": 4}),
        ("inverse", {"size": 3, "may_be_singular": True}),
    ],
)
def test_drawn_problems_agree_with_numpy(name, options):
    for problem in drawn(name, 6, **options):
        CHECKS[name][0](problem)
        assert checked_steps(problem) or name in ("transpose", "matrix-arithmetic")


@pytest.mark.parametrize("name", CHECKS)
@settings(max_examples=12)
@given(A=matrices, B=matrices)
@example(A=[[1, 2]], B=[[1], [2], [3]])
def test_pinned_problems_agree_with_numpy(name, A, B):
    check, givens = CHECKS[name]
    problem = pin(find(name), givens(A, B), {})
    check(problem)
    checked_steps(problem)


FIVE = [[2, 1, 0, 3, 1], [1, 0, 2, 1, 1], [0, 3, 1, 1, 2], [4, 1, 1, 0, 1], [1, 2, 0, 1, 3]]
HILBERT = [[f"1/{i + j + 1}" for j in range(4)] for i in range(4)]


@pytest.mark.parametrize(
    ("name", "givens"),
    [
        ("inverse", {"A": [[0, 2], [3, 0]]}),
        ("inverse", {"A": [[1, 2, 3], [4, 5, 6], [7, 8, 9]]}),
        ("inverse", {"A": [[1, 2, 3], [4, 5, 6]]}),
        ("inverse", {"A": [[-4]]}),
        ("inverse", {"A": [[0]]}),
        ("inverse", {"A": [[0.8, 0.3], [0.2, 0.7]]}),
        ("inverse", {"A": [["sqrt(3)/2", "-1/2"], ["1/2", "sqrt(3)/2"]]}),
        ("inverse", {"A": [["1 + i", 2], [1, "i"]]}),
        ("inverse", {"A": [["sqrt(2)", 2], [1, "sqrt(2)"]]}),
        ("inverse", {"A": HILBERT}),
        ("inverse", {"A": FIVE}),
        ("inverse", {"A": [*FIVE[:4], FIVE[0]]}),
        (
            "determinant",
            {"A": [[(i * j + i) % 7 - 3 * (i == j) for j in range(7)] for i in range(7)]},
        ),
        ("determinant", {"A": np.eye(5, dtype=int)[[1, 2, 4, 0, 3]].tolist()}),
        ("determinant", {"A": [[2, 7, 1], [0, -3, 5], [0, 0, 4]]}),
        ("determinant", {"A": [[1, 2, 3], [0, 0, 0], [4, 5, 6]]}),
        ("matrix-vector", {"A": [[1, 2], [3, 1], [1, 1]], "x": [0, 1]}),
        ("matrix-vector", {"A": [[1, 2], [3, 1], [1, 1]], "x": [0, 1, 1]}),
        ("matrix-product", {"A": [[1, 2, 3]], "B": [[4], [5], [6]]}),
        ("matrix-product", {"A": [[1, 2, 3]], "B": [[4, 5, 6]]}),
        ("matrix-product", {"A": FIVE, "B": FIVE}),
        ("matrix-arithmetic", {"A": [[1, 2]], "c": "1/2"}),
        ("commutativity", {"A": [[1, 2]], "B": [[3], [4]]}),
        ("network-layer", {"weights": [[0.5, -1]], "input": [2, 1], "activation": "sigmoid"}),
    ],
)
def test_textbook_cases_agree_with_numpy(name, givens):
    problem = pinned(name, **givens).exercise
    CHECKS[name][0](problem)
    checked_steps(problem)


@pytest.mark.parametrize("added", [False, True])
def test_drawn_shapes_agree_with_numpy(added):
    problems = drawn("dimension-check", 20, letters=False, added=added)
    assert {problem.shape is UNDEFINED for problem in problems} == {True, False}
    for problem in problems:
        dimension_check(problem)


SHAPES = {"A": "m x n", "B": "d x m", "C": "p x n"}


@pytest.mark.parametrize(
    ("expression", "shape"),
    [
        ("BAC^T", "d x p"),
        (r"B \cdot A C^{\top}", "d x p"),
        ("2(B A)'", "n x d"),
        ("(AᵀA)⁻¹Aᵀ", "n x m"),
        ("A^T A - C^T C", "n x n"),
        ("A + C", "undefined"),
        ("A^2", "undefined"),
        ("A B", "undefined"),
    ],
)
def test_expressions_are_read_as_books_write_them(expression, shape):
    problem = pinned("dimension-check", shapes=SHAPES, expression=expression)
    assert marks(problem, shape=shape) == {"shape": "correct"}


@pytest.mark.parametrize(
    ("name", "givens", "message"),
    [
        ("dimension-check", {"shapes": SHAPES, "expression": "A Z"}, 'a matrix at "Z"'),
        ("dimension-check", {"shapes": SHAPES, "expression": "(A"}, "closing parenthesis"),
        ("determinant", {"A": [[1] * 11] * 11}, "at most 10 rows"),
        ("matrix-entry", {"A": [[1, 2]], "i": 2}, "from 1 to 1"),
        ("network-layer", {"weights": [[1]], "input": [1], "bias": [1, 2]}, "one entry for each"),
    ],
)
def test_givens_that_make_no_problem_are_refused(name, givens, message):
    with pytest.raises(InputError, match=message):
        pin(find(name), givens, {})


ONE = {"A": [[1, 2], [3, 4]]}
TWO = {**ONE, "B": [[0, 1], [5, 2]]}
LAYER = {"weights": [[1, -2], [3, 1]], "input": [1, 2]}
CHAIN = {"shapes": SHAPES, "expression": "B A C^T"}


@pytest.mark.parametrize(
    ("name", "givens", "part", "answer", "mark"),
    [
        ("matrix-entry", {**ONE, "i": 1, "j": 2}, "entry", "3", "row-for-column"),
        ("matrix-entry", {**ONE, "j": 2}, "column", "3, 4", "row-for-column"),
        ("transpose", ONE, "transpose", "[1 2; 3 4]", "unchanged"),
        ("matrix-arithmetic", {**TWO, "c": 2, "d": 3}, "result", "[2 5; 11 10]", "scales-one-term"),
        ("matrix-vector", {**ONE, "x": [1, 1]}, "product", "4, 6", "transposed"),
        ("network-layer", LAYER, "output", "-3, 5", "no-activation"),
        ("matrix-product", TWO, "product", "[3 4; 11 18]", "reversed"),
        ("matrix-product", TWO, "product", "[0 2; 15 8]", "entry-by-entry"),
        ("matrix-product", TWO, "product", "[2 9; 4 23]", "rows-by-rows"),
        ("dimension-check", CHAIN, "shape", "p x d", "reversed"),
        ("dimension-check", CHAIN, "shape", "d x n", "ignores-transpose"),
        ("dimension-check", {**CHAIN, "expression": "A B"}, "shape", "m x m", "misses-mismatch"),
        ("commutativity", TWO, "AB", "[3 4; 11 18]", "swapped"),
        ("determinant", ONE, "determinant", "10", "added"),
        ("determinant", {"A": "[1 2 3; 4 5 6; 7 8 10]"}, "determinant", "-11", "cofactor-signs"),
        ("inverse", ONE, "inverse", "[4 -2; -3 1]", "undivided"),
        ("inverse", ONE, "inverse", "[-2 1.5; 1 -0.5]", "untransposed"),
        ("inverse", ONE, "inverse", "[1 1/2; 1/3 1/4]", "reciprocals"),
    ],
)
def test_mistakes_are_named(name, givens, part, answer, mark):
    assert marks(pinned(name, **givens), **{part: answer}) == {part: mark}


@pytest.mark.parametrize(
    ("name", "givens", "answers", "expected"),
    [
        ("inverse", ONE, ["10", "[0.4 -0.2; -0.3 0.1]"], ["added", "follows"]),
        ("inverse", ONE, ["0", "undefined"], ["wrong", "wrong"]),  # made up
        ("network-layer", LAYER, ["-3, 6", "0, 6"], ["wrong", "follows"]),
        ("network-layer", LAYER, ["8, 9", "8, 9"], ["wrong", "wrong"]),
        ("commutativity", TWO, ["[9 9; 9 9]", "[9 9; 9 9]", "yes"], ["wrong", "wrong", "wrong"]),
    ],
)
def test_one_slip_costs_once_and_invention_earns_nothing(name, givens, answers, expected):
    problem = pinned(name, **givens)
    typed = dict(zip(problem.labels, answers, strict=True))
    assert list(marks(problem, **typed).values()) == expected


def test_drawn_pairs_commute_or_not():
    assert {problem.agree for problem in drawn("commutativity")} == {True, False}


def test_long_working_is_folded_and_short_working_is_not():
    notation = Notation(decimals=False)
    assert notation.equation("y", "1 + 2", 3, 3) == "y &= 1 + 2 = 3"
    terms = notation.products([-1] * 6, [-2] * 6)
    rows = notation.equation("y", terms, 12).split(r" \\ ")
    assert max(row.count(r"\cdot") for row in rows) <= 3
    assert " ".join(rows).replace(r"&\quad ", "") == f"y &= {terms} &= 12"
    root = notation.root(terms)  # a sum within anything is never broken
    assert notation.equation("y", root) == f"y &= {root}"
