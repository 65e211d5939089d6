"""The exercises on diagonalization and the SVD, against numpy and scipy."""

import numpy as np
import pytest
import scipy.linalg
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from numpy.linalg import matrix_rank
from pytest import approx

from exercises.errors import InputError
from solutions.values import UNDEFINED
from tests.bank.support import array, drawn, feedback, marks, pinned, quick, typed
from tests.bank.working import checked_steps

DIGITS = st.sampled_from([None, 3, 4])
GENERATORS = st.integers(0, 10**6).map(np.random.default_rng)
PLANE = [[1, 3, 3], [-3, -5, -3], [3, 3, 1]]  # its eigenvalue -2 has a plane of eigenvectors
FIBONACCI = [[1, 1], [1, 0]]
ROTATION = [[0, -1], [1, 0]]
SHEAR = [[2, 1], [0, 2]]
TIED = [[[1, 1], [1, -1]], [[2, 1, 1], [1, 2, 1], [1, 1, 2]], [[1, 1, 0, 0], [0, 0, 1, 1]]]
MATRICES = st.sampled_from(TIED) | st.tuples(st.integers(1, 3), st.integers(1, 3)).flatmap(
    lambda shape: st.tuples(*[st.tuples(*[st.integers(-2, 2)] * shape[1])] * shape[0])
)


def diagonalization(p):
    A = array(p.A)
    values, vectors = np.linalg.eig(A)
    assert p.diagonalizable == (
        np.allclose(values.imag, 0) and matrix_rank(vectors, 1e-4) == len(A)
    )
    if p.diagonalizable:
        assert array(p.P) @ array(p.D) @ np.linalg.inv(array(p.P)) == approx(A, abs=1e-9)
    else:
        assert p.D is p.P is UNDEFINED


def matrix_power(p):
    for k in (p.first, 6) if p.k == "n" else (p.k,):
        ours = array([[entry.subs("n", k) for entry in row] for row in p.power])
        assert ours == approx(np.linalg.matrix_power(array(p.A), k), abs=1e-9)


def markov_chain(p):
    P, steady = array(p.P), array(p.steady)
    assert array(p.next) == approx(P @ array(p.x))
    assert P @ steady == approx(steady)
    assert steady.sum() == approx(1)


def quadratic_form(p):
    A, v = array(p.A), array(p.direction)
    low, *_, high = np.linalg.eigvalsh((A + A.T) / 2).round(9)
    assert [float(p.maximum), v @ A @ v / (v @ v)] == approx([high, high], abs=1e-8)
    assert ("positive" in p.definiteness, "negative" in p.definiteness) == (low >= 0, high <= 0)
    assert ("semi" in p.definiteness) == (0 in (low, high))


def svd(p):
    A, U, V = array(p.A), array(p.U), array(p.V)
    assert array(p.values) == approx(scipy.linalg.svdvals(A), abs=1e-9)
    assert U @ scipy.linalg.diagsvd(array(p.values), *A.shape) @ V.T == approx(A, abs=1e-9)
    assert approx(np.eye(len(U)), abs=1e-9) == U.T @ U
    assert approx(np.eye(len(V)), abs=1e-9) == V.T @ V


def low_rank(p):
    A, B = array(p.A), array(p.approximation)
    best = np.linalg.norm(scipy.linalg.svdvals(A)[p.r :])
    assert matrix_rank(B, 1e-9) <= p.r
    assert [float(p.error), np.linalg.norm(A - B)] == approx([best, best], abs=1e-9)


def check(problem):
    globals()[problem.name.replace("-", "_")](problem)
    checked_steps(problem)


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("diagonalization", {}),
        ("diagonalization", {"size": 3}),
        ("matrix-power", {}),
        ("matrix-power", {"size": 3, "formula": True}),
        ("markov-chain", {}),
        ("quadratic-form", {}),
        ("quadratic-form", {"size": 3}),
        ("svd", {}),
        ("svd", {"shape": "tall", "singular": True}),
        ("svd", {"shape": "wide"}),
        ("low-rank", {"shape": "tall"}),
        ("low-rank", {"shape": "large", "r": 2}),
    ],
)
def test_drawn_problems_agree_with_numpy(name, options):
    for problem in drawn(name, 3, **options):
        check(problem)


@pytest.mark.parametrize(
    ("name", "givens"),
    [
        ("diagonalization", {"A": FIBONACCI}),
        ("diagonalization", {"A": ROTATION}),
        ("diagonalization", {"A": [[2, 4, 3], [-4, -6, -3], [3, 3, 1]]}),
        ("matrix-power", {"A": SHEAR, "k": "n"}),
        ("matrix-power", {"A": ROTATION, "k": "n"}),
        ("matrix-power", {"A": [[0, 1, 0], [0, 0, 0], [0, 0, 2]], "k": "n"}),
        ("matrix-power", {"A": FIBONACCI, "k": -3}),
        ("matrix-power", {"A": [[0.8, 0.3], [0.2, 0.7]], "k": 100}),
        ("markov-chain", {"P": [[0.95, 0.03], [0.05, 0.97]], "x": [600, 400]}),
        ("markov-chain", {"P": [[1, 0.5, 0], [0, 0, 0], [0, 0.5, 1]], "x": [0, 1, 0]}),
        ("quadratic-form", {"A": [[1, 4], [0, 2]]}),
        ("svd", {"A": [[1, 1], [0, 1]]}),
        ("svd", {"A": "[sqrt(3) 2; 0 sqrt(3)]"}),
        ("low-rank", {"A": [[1, 2], [3, 4], [5, 6]], "r": 1}),
        ("low-rank", {"A": [[1, 2], [2, 4]], "r": 1}),
    ],
)
def test_pinned_problems_agree_with_numpy(name, givens):
    check(pinned(name, **givens).exercise)


def mixing(labels, rng):
    """A random orthogonal matrix that mixes only the columns with equal labels."""
    W, labels = np.eye(len(labels)), np.round(labels, 6)
    for label in set(labels):
        places = np.flatnonzero(labels == label)
        turn = np.linalg.qr(rng.normal(size=(len(places),) * 2)).Q * rng.choice([1, -1])
        W[np.ix_(places, places)] = turn
    return W


def with_a_slip(matrix, rng):
    """With one entry moved, by more than rounding explains."""
    changed = matrix.copy()
    changed.flat[rng.integers(changed.size)] += 0.08 * max(1, np.abs(matrix).max())
    return changed


@settings(max_examples=25)
@given(MATRICES, st.booleans(), DIGITS, GENERATORS)
def test_any_svd_is_right_and_any_change_that_breaks_it_is_not(A, full, digits, rng):
    assume(np.any(A))
    problem, rank = quick("svd", A=A), matrix_rank(A)
    U, values, Vh = scipy.linalg.svd(A, full_matrices=full)
    shared = mixing(values[:rank], rng)
    U, V = (
        M @ scipy.linalg.block_diag(shared, mixing([0] * (M.shape[1] - rank), rng))
        for M in (U, Vh.T)
    )
    answers = {"values": typed(values, digits), "V": typed(V, digits), "U": typed(U, digits)}
    assert set(marks(problem, **answers).values()) == {"correct"}
    assert marks(problem, U=answers["U"]) == {"U": "correct"}

    for name, factor in (("V", V), ("U", U)):
        assert marks(problem, **{name: typed(with_a_slip(factor, rng), digits)})[name] != "correct"
    U[:, rank - 1] *= -1
    assert marks(problem, **answers | {"U": typed(U, digits)})["U"] not in ("correct", "follows")


@settings(max_examples=25)
@given(MATRICES, st.integers(1, 2), DIGITS, GENERATORS)
def test_any_best_approximation_is_right_and_no_other(A, r, digits, rng):
    assume(r < matrix_rank(A))
    problem = quick("low-rank", A=A, r=r)
    U, values, Vh = scipy.linalg.svd(A, full_matrices=False)
    W = mixing(values, rng)
    B = ((U @ W) * values)[:, :r] @ (W.T @ Vh)[:r]
    error = typed(np.linalg.norm(values[r:]), digits)
    assert set(marks(problem, approximation=typed(B, digits), error=error).values()) == {"correct"}
    for other in (with_a_slip(B, rng), A, B * 0):
        assert marks(problem, approximation=typed(other, digits)) != {"approximation": "correct"}


def test_an_entry_of_1_00_may_be_more_than_1_but_hardly_less():
    shears = quick("low-rank", A=scipy.linalg.block_diag(*[[[1, 1], [0, 1]]] * 2).tolist(), r=3)
    B = "[.994 1.00 .0411 -.0254; .0101 .994 -.0666 .0411; .0411 -.0254 .730 1.17; "
    B += "-.0666 .0411 .437 .730]"
    assert marks(shears, approximation=B) == {"approximation": "correct"}
    assert "length 1" in feedback(quick("svd", A=TIED[0]), V="[1.00 -0.1; 0.1 1.00]")


@settings(max_examples=20)
@given(st.sampled_from([PLANE, FIBONACCI, [[1, 1, 1]] * 3, [[7, 2], [-4, 1]]]), DIGITS, GENERATORS)
def test_any_diagonalization_is_right_and_any_change_that_breaks_it_is_not(A, digits, rng):
    problem = quick("diagonalization", A=A)
    values = rng.permutation(scipy.linalg.eigvals(A).real.round(12))
    P = np.zeros((len(A),) * 2)
    for value in set(values):
        places = np.flatnonzero(values == value)
        basis = scipy.linalg.null_space(A - value * np.eye(len(A)), 1e-9)
        P[:, places] = basis @ mixing(values[places], rng) * rng.uniform(0.5, 9, len(places))
    D = typed(np.diag(values), digits)
    assert marks(problem, D=D, P=typed(P, digits)) == {"D": "correct", "P": "correct"}
    moved = np.roll(P, 1, axis=1)
    assert marks(problem, P=typed(moved, digits)) == {"P": "correct"}
    for other in (moved, with_a_slip(P, rng), P[:, [0] * len(A)]):
        assert marks(problem, D=D, P=typed(other, digits))["P"] not in ("correct", "follows")


@pytest.mark.parametrize(
    ("D", "P", "told"),
    [
        ("diag(1, -2, -2)", "v1 = (1, -1, 1), v2 = (-1, 1, 0), v3 = (-1, 0, 1)", ""),
        ("diag(1, 1, -2)", "[-1 -1 1; 1 0 -1; 0 1 1]", ""),
        ("np.diag([-2, 1, -2])", "[1 -1 -1; -1 1 0; 1 0 1]", "not for the eigenvalue in column 1"),
        ("diag(1, -2, -2)", "[1 -1 -2; -1 1 2; 1 0 0]", "Column 3 depends on earlier columns"),
        ("diag(1, -2, -2)", "[1 -1 0; -1 1 0; 1 0 0]", "Column 3 is zero"),
        ("diag(1, -2, -2)", "[1 -1 1; -1 1 0; -1 0 1]", "rows and columns are exchanged"),
        ("diag(1, -2, -2)", "[i -1 -1; -i 1 0; i 0 1]", "real number"),
    ],
)
def test_feedback_says_what_is_invalid_in_p(D, P, told):
    said = feedback(quick("diagonalization", A=PLANE), D=D, P=P)
    assert told in said if told else not said


def test_a_matrix_with_no_diagonalization():
    problem = quick("diagonalization", A=SHEAR)
    words = dict.fromkeys(problem.labels, "not diagonalizable")
    assert set(marks(problem, **words).values()) == {"correct"}
    assert marks(problem, D="2I", P="I") == {"D": "too-few-eigenvectors", "P": "wrong"}


V, U = "1/sqrt(2) [1 -1; 1 1]", "1/sqrt(10) [1 -3; 3 1]"


@pytest.mark.parametrize(
    ("answers", "expected"),
    [
        (["σ1 = 3√5, σ2 = √5", "V^T = 1/sqrt(2) [1 1; -1 1]", U], "correct correct correct"),
        (["diag(6.71, 2.24)", V, "u1 = (1, 3)/√10, u2 = (3, -1)/√10"], "correct correct wrong"),
        (["√5, √45", "[-1 1; 1 1]/√2", "[-3 1; 1 3]/√10"], "ascending follows follows"),
        (["45, 5", V, "[3/45, -3/5; 9/45, 1/5]/√2"], "not-rooted correct follows"),
        (["√45, √5", "[1 -1; 1 1]", "[1 -3; 3 1]/√5"], "correct not-normalized follows"),
        (["√45", "I", "[3/√45 0; 4/√45 √5]"], "wrong wrong wrong"),
    ],
)
def test_each_factor_of_an_svd_is_judged_beside_the_earlier_ones(answers, expected):
    problem = quick("svd", A=[[3, 0], [4, 5]])
    marked = marks(problem, **dict(zip(problem.labels, answers, strict=True)))
    assert " ".join(marked.values()) == expected


@pytest.mark.parametrize(
    ("V", "is_right"),
    [
        ("so Vᵀ = [3 4; -4 3]/5", True),
        (r"V^\top = [0.6 0.8; -0.8 0.6]", True),
        ("V^T = [3 4; -4 3]/5, so V = [3 -4; 4 3]/5", True),
        ("V^T = [3 -4; 4 3]/5", False),
    ],
)
def test_the_name_of_a_transpose_is_obeyed(V, is_right):
    marked = marks(quick("svd", A=[[6, 8], [4, -3]]), V=V)["V"]
    assert (marked == "correct") == is_right


def test_feedback_says_what_is_invalid_in_an_svd():
    problem = quick("svd", A=[[1, -1], [-2, 2], [2, -2]])
    assert not feedback(problem, values="sqrt(18)", V="(1, -1)/sqrt(2)", U="(1, -2, 2)/3")
    assert "sign of column 1" in feedback(problem, V="(-1, 1)/sqrt(2)", U="(1, -2, 2)/3")
    slanted = "[1/3 2/√5 -2/√5; -2/3 1/√5 0; 2/3 0 1/√5]"
    assert feedback(problem, U=slanted) == "Columns 2 and 3 are not orthogonal."
    assert "more digits" in feedback(problem, V="[0.71 0.71; -0.71 0.71]")


@pytest.mark.parametrize(
    ("A", "power", "expected"),
    [
        (SHEAR, "[2^n, n 2^(n-1); 0, 2^n]", "correct"),
        (SHEAR, "A^k = 2^(k-1) [2 k; 0 2]", "correct"),
        (SHEAR, "[2^n, n^2; 0, 2^n]", "wrong"),  # right for n = 1 and 2
        (SHEAR, "[2 1; 0 2]^n", "unreadable"),
        (ROTATION, "[cos(nπ/2), -sin(nπ/2); sin(nπ/2), cos(nπ/2)]", "correct"),
        ([[1, 1], [0, 4]], "[1, 0.333*4^n - 0.333; 0, 4^n]", "correct"),
        ([[1, 1], [0, 4]], "[1, 0.33*4^n - 0.33; 0, 4^n]", "wrong"),
        ([[1, 1], [0, -2]], "[1, (1 - 2^n)/3; 0, -2^n]", "wrong"),
    ],
)
def test_a_formula_for_a_power(A, power, expected):
    assert marks(quick("matrix-power", A=A, k="n"), power=power) == {"power": expected}


def test_a_large_power_is_left_as_powers():
    problem = quick("matrix-power", A=[[7, 2], [-4, 1]], k=100)
    assert problem.truth("power")[0][1] == 5**100 - 3**100
    assert "5^100" in (model := problem.model_answer("power"))
    assert marks(problem, power=model) == {"power": "correct"}


@pytest.mark.parametrize(
    ("steady", "expected"),
    [("(1/3, 0, 2/3)", "correct"), ("(2, 0, -1)", "wrong"), ("(1, 0, 1)", "wrong")],
)
def test_any_of_several_steady_states_is_right(steady, expected):
    problem = quick("markov-chain", P=[[1, 0.5, 0], [0, 0, 0], [0, 0.5, 1]], x=[0, 1, 0])
    assert marks(problem, steady=steady) == {"steady": expected}


def test_the_direction_of_a_maximum():
    problem = quick("quadratic-form", A=[[6, -2, 4], [-2, 9, 2], [4, 2, 6]])
    assert marks(problem, direction="(0, 2, 1)") == {"direction": "correct"}
    followed = marks(problem, maximum="1", direction="(2, 1, -2)")
    assert followed == {"maximum": "minimum", "direction": "follows"}
    singular = quick("quadratic-form", A=[[1, 2], [2, 4]])
    assert marks(singular, definiteness="PSD") == {"definiteness": "correct"}


@pytest.mark.parametrize(
    ("name", "givens", "message"),
    [
        ("diagonalization", {"A": [[1, 2]]}, "must be square"),
        ("markov-chain", {"P": [[0.9, 0.1], [0.5, 0.5]], "x": [1, 0]}, "give its transpose"),
        ("matrix-power", {"A": SHEAR, "k": 1000}, "too large to type"),
        ("matrix-power", {"A": SHEAR, "k": 0.5}, "whole number"),
        ("svd", {"A": [[1, 1], [1, 1.00000001]]}, "too near 0"),
        ("low-rank", {"A": SHEAR, "r": 3}, "r must be from 1 to 2"),
    ],
)
def test_unfit_givens_are_refused(name, givens, message):
    with pytest.raises(InputError, match=message):
        quick(name, **givens)
