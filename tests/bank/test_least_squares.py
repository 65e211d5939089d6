"""The exercises on projection, QR and least squares, against numpy and scipy."""

import numpy as np
import pytest
import scipy.linalg
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from pytest import approx

from exercises.errors import InputError
from tests.bank.support import array, drawn, feedback, marks, pinned, quick, typed
from tests.bank.working import checked_steps

DIGITS = st.sampled_from([None, 3, 4])
MATRICES = st.tuples(st.integers(1, 4), st.integers(1, 3)).flatmap(
    lambda shape: st.tuples(*[st.tuples(*[st.integers(-3, 3)] * shape[1])] * shape[0])
)
GROUPS = [[1, 1, 0], [1, 1, 0], [1, 0, 1], [1, 0, 1]]  # its columns are dependent


def subspace_projection(p):
    A, x = array(p.vectors).T, array(p.x)
    theirs = A @ np.linalg.lstsq(A, x)[0]
    assert array(p.projection) == approx(theirs, abs=1e-9)
    assert float(p.distance) == approx(np.linalg.norm(x - theirs), abs=1e-9)


def qr(p):
    Q, R = array(p.Q), array(p.R)
    assert approx(array(p.A)) == Q @ R
    assert approx(np.eye(len(R))) == Q.T @ Q
    assert (np.triu(R) == R).all()


def least_squares(p):
    A, b = array(p.A), array(p.b)
    theirs = A @ np.linalg.lstsq(A, b)[0]
    assert array(p.gram) == approx(A.T @ A)
    assert A @ array(p.solution) == approx(theirs, abs=1e-9)
    assert float(p.residual) == approx(np.linalg.norm(b - theirs), abs=1e-9)


def line_fit(p):
    assert [float(p.slope), float(p.intercept)] == approx(np.polyfit(*array(p.points).T, 1))


def check(problem):
    globals()[problem.name.replace("-", "_")](problem)
    assert checked_steps(problem)


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("subspace-projection", {}),
        ("subspace-projection", {"size": 4, "orthogonal": True}),
        ("subspace-projection", {"size": 2}),
        ("qr", {}),
        ("qr", {"rows": 4, "columns": 3}),
        ("least-squares", {}),
        ("least-squares", {"columns": 3}),
        ("line-fit", {}),
    ],
)
def test_drawn_problems_agree_with_numpy(name, options):
    for problem in drawn(name, 3, **options):
        check(problem)


@pytest.mark.parametrize(
    ("name", "givens"),
    [
        ("subspace-projection", {"vectors": [[1, 2, 0], [2, 4, 0], [0, 1, 1]], "x": [1, 1, 5]}),
        ("subspace-projection", {"vectors": [[1, 0, 0]], "x": [0, 0, 1]}),
        ("qr", {"A": [[1, 2, 3], [-1, 0, -3], [0, -2, 3]]}),
        ("qr", {"A": [[4, 11, 14], [8, 7, -2]]}),
        ("qr", {"A": GROUPS}),
        ("qr", {"A": [[-3, 0], [0, 0]]}),
        ("least-squares", {"A": GROUPS, "b": [1, 3, 8, 2]}),
        ("least-squares", {"A": "[1 sqrt(2); 1 0; 0 1]", "b": [1, 2, 3]}),
        ("line-fit", {"points": [[-1, 0], [0, 1], [1, 3]]}),
        ("line-fit", {"points": [[1990, 3.2], [1995, 4.1], [1995, 4.4], [2005, 6.1]]}),
    ],
)
def test_pinned_problems_agree_with_numpy(name, givens):
    check(pinned(name, **givens).exercise)


@settings(max_examples=40)
@given(MATRICES, DIGITS, st.randoms(use_true_random=False))
def test_any_qr_from_scipy_is_right_and_any_change_that_breaks_it_is_not(A, digits, rng):
    assume(np.any(A))
    problem = quick("qr", A=A)
    Q, R = scipy.linalg.qr(A, mode="economic")
    signs = np.diag(rng.choices([1, -1], k=len(R)))
    Q, R = Q @ signs, signs @ R
    answers = {"Q": typed(Q, digits), "R": typed(R, digits)}
    assert marks(problem, **answers) == {"Q": "correct", "R": "correct"}
    assert marks(problem, R=answers["R"]) == {"R": "correct"}

    for name, factor in (("Q", Q), ("R", R)):
        changed = factor.copy()
        changed.flat[rng.randrange(changed.size)] += rng.choice([0.07, -0.07])
        assert marks(problem, **answers | {name: typed(changed, digits)})[name] != "correct"
    R[np.abs(R).sum(axis=1).argmax()] *= -1
    assert marks(problem, Q=answers["Q"], R=typed(R, digits))["R"] not in ("correct", "follows")


Q = "[1/sqrt(2) 1/sqrt(6); 1/sqrt(2) -1/sqrt(6); 0 2/sqrt(6)]"
R = "[sqrt(2) 1/sqrt(2); 0 3/sqrt(6)]"
FLIPPED_Q = "q1 = (1, 1, 0)/sqrt(2), q2 = (-1, 1, -2)/sqrt(6)"
FLIPPED_R = "[sqrt(2) 1/sqrt(2); 0 -3/sqrt(6)]"


@pytest.mark.parametrize(
    ("first", "second", "expected"),
    [
        (FLIPPED_Q, FLIPPED_R, ["correct", "correct"]),
        (FLIPPED_Q, R, ["correct", "wrong"]),
        ("[1 0; 0 1; 0 0]", FLIPPED_R, ["wrong", "correct"]),
        ("[1 1/2; 1 -1/2; 0 1]", "[1 1/2; 0 1]", ["not-normalized", "follows"]),
        ("[1 1/2; 1 -1/2; 0 1]", "[2 1; 0 3/2]", ["not-normalized", "follows"]),
        ("[1 1; 1 0; 0 1]", "I", ["wrong", "wrong"]),
        ("[0 0; 1 0; 0 1]", "[1 0; 0 1]", ["wrong", "wrong"]),
    ],
)
def test_r_is_judged_beside_q(first, second, expected):
    problem = quick("qr", A=[[1, 1], [1, 0], [0, 1]])
    assert list(marks(problem, Q=first, R=second).values()) == expected


def test_feedback_says_what_is_invalid_in_a_qr():
    problem = quick("qr", A=[[1, 1], [1, 0], [0, 1]])
    assert "sign of row 2 does not match column 2 of your Q" in feedback(problem, Q=Q, R=FLIPPED_R)
    assert "not orthogonal" in feedback(problem, Q="[1 1; 1 0; 0 1]/sqrt(2)")
    assert "Column 2 must be" in feedback(problem, Q="[1/sqrt(2) 0; 1/sqrt(2) 0; 0 1]")


def test_the_identity_for_q_earns_no_follow_through():
    problem = quick("qr", A=[[3, 5], [4, 2]])
    assert marks(problem, Q="I", R="[3 5; 0 2]")["R"] == "wrong"


@pytest.mark.parametrize(
    ("solution", "expected"),
    [
        ("(5, -3, 0)", "correct"),
        ("(2.33, -0.333, 2.67)", "correct"),
        ("(0, 2, 5) + t(1, -1, -1)", "correct"),
        ("(0, 2, 5) + t(1, 1, 1)", "wrong"),
        ("(5, -3, 1)", "wrong"),
    ],
)
def test_dependent_columns_leave_a_choice_of_solutions(solution, expected):
    problem = quick("least-squares", A=GROUPS, b=[1, 3, 8, 2])
    marked = marks(problem, solution=solution, residual="sqrt(20)")
    assert marked == {"solution": expected, "residual": "correct"}


def test_one_slip_in_a_line_costs_once():
    points = [[2, 1], [5, 2], [7, 3], [8, 3]]
    slope, intercept = np.polyfit([2, 5, 7, 8], [1, 2, 4, 3], 1)
    marked = marks(
        quick("line-fit", points=points), intercept=typed(intercept, 4), slope=typed(slope, 4)
    )
    assert marked == {"intercept": "wrong", "slope": "follows"}


@pytest.mark.parametrize(
    ("name", "givens", "message"),
    [
        ("line-fit", {"points": [[1, 2], [1, 3]]}, "two different x"),
        ("least-squares", {"A": [[1], [2]], "b": [1]}, "b must have 2 entries"),
        ("subspace-projection", {"vectors": [[1, 2]], "x": [1]}, "x must have 2 entries"),
        ("qr", {"A": [[0, 0]]}, "zero matrix"),
    ],
)
def test_unfit_givens_are_refused(name, givens, message):
    with pytest.raises(InputError, match=message):
        quick(name, **givens)
