"""The exercises on independence and bases, against numpy."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.linalg import matrix_rank
from pytest import approx

from exercises.catalogue import find
from exercises.drawing import pin
from exercises.errors import InputError
from solutions.values import UNDEFINED
from tests.bank.support import array, drawn, marks, pinned
from tests.bank.working import checked_steps


def independence(p):
    rows = array(p.vectors)
    assert p.independent == (matrix_rank(rows) == len(rows))
    assert p.basis == (matrix_rank(rows) == max(rows.shape))
    if p.independent:
        assert p.witness is UNDEFINED
    else:
        assert array(p.witness).any()
        assert np.allclose(array(p.witness) @ rows, 0)


def expansion(p):
    columns, x = array(p.basis).T, array(p.x)
    best, _, rank, _ = np.linalg.lstsq(columns, x, rcond=None)
    if rank == len(p.basis) and np.allclose(columns @ best, x):
        assert array(p.coefficients) == approx(best, abs=1e-9)
    else:
        assert p.coefficients is UNDEFINED


def orthonormal_set(p):
    gram = array(p.vectors) @ array(p.vectors).T
    assert array(p.gram) == approx(gram, abs=1e-9)
    assert p.orthogonal == np.allclose(gram, np.diag(gram.diagonal()))
    assert p.normalized == np.allclose(gram.diagonal(), 1)
    assert p.orthonormal == np.allclose(gram, np.eye(len(gram)))


def gram_schmidt(p):
    rows = array(p.vectors)
    if matrix_rank(rows) < len(rows):
        assert p.orthonormal is UNDEFINED
    else:
        Q, R = np.linalg.qr(rows.T)
        assert array(p.orthonormal) == approx((Q * np.sign(R.diagonal())).T, abs=1e-9)


CHECKS = {
    "independence": independence,
    "basis-expansion": expansion,
    "orthonormal-set": orthonormal_set,
    "orthonormal-expansion": expansion,
    "gram-schmidt": gram_schmidt,
}


@pytest.mark.parametrize(
    ("name", "options"),
    [
        *((name, {"size": size}) for name in CHECKS for size in (2, 3, 4)),
        ("independence", {"k": 2}),
        ("orthonormal-expansion", {"normalized": False}),
    ],
)
def test_drawn_problems_agree_with_numpy(name, options):
    for problem in drawn(name, 4, **options):
        CHECKS[name](problem)
        assert checked_steps(problem) or name in ("independence", "basis-expansion")


entries = st.integers(-2, 2) | st.sampled_from([0.5, "1/3"])
lists = st.integers(1, 4).flatmap(
    lambda size: st.lists(st.lists(entries, min_size=size, max_size=size), min_size=2, max_size=4)
)


@settings(max_examples=20)
@given(lists)
def test_any_small_vectors_agree_with_numpy(vectors):
    for name in ("independence", "orthonormal-set", "gram-schmidt"):
        problem = pin(find(name), {"vectors": vectors}, {})
        CHECKS[name](problem)
        checked_steps(problem)
    expansion(pin(find("basis-expansion"), {"basis": vectors[1:], "x": vectors[0]}, {}))


TURNED = [[0, 0, -1], ["1/sqrt(2)", "1/sqrt(2)", 0], ["1/sqrt(2)", "-1/sqrt(2)", 0]]
STAIRS = [[1] * n + [0] * (5 - n) for n in range(5, 0, -1)]


@pytest.mark.parametrize(
    ("name", "givens"),
    [
        ("independence", {"vectors": [[0, 0]]}),
        ("independence", {"vectors": [[1, 2], [3, 4], [5, 6]]}),
        ("independence", {"vectors": [[0.2, -7, 8.6], [-0.1, 2, -1], [0, -1, 2.2]]}),
        ("independence", {"vectors": [[1, "i"], ["i", -1]]}),
        ("independence", {"vectors": [[1, "sqrt(2)"], ["sqrt(2)", 2]]}),
        ("independence", {"vectors": STAIRS}),
        ("basis-expansion", {"basis": [[1, 2], [2, 4]], "x": [1, 2]}),
        ("basis-expansion", {"basis": [[1, 0, 1], [0, 1, 1]], "x": [2, 3, 5]}),
        ("basis-expansion", {"basis": [[1, 0, 1], [0, 1, 1]], "x": [2, 3, 4]}),
        ("basis-expansion", {"basis": [[1.2, -2.6], [-0.3, -3.7]], "x": [1, 1]}),
        ("basis-expansion", {"basis": STAIRS, "x": [0, 0, 0, 0, 0]}),
        ("orthonormal-set", {"vectors": TURNED}),
        ("orthonormal-set", {"vectors": [[0.6, 0.8], [0, 0]]}),
        ("orthonormal-expansion", {"basis": TURNED, "x": [1, 2, 3]}),
        ("orthonormal-expansion", {"basis": TURNED[:2], "x": [1, 2, 3]}),
        ("orthonormal-expansion", {"basis": [[1, 1], [2, -2]], "x": [0.5, 3]}),
        ("gram-schmidt", {"vectors": [[1, 1, 0], [1, 0, 1], [0, 1, 1]]}),
        ("gram-schmidt", {"vectors": [[1, "sqrt(2)"], [1, 0]]}),
        ("gram-schmidt", {"vectors": [[1, 1], [2, 2]]}),
        ("gram-schmidt", {"vectors": [[0, 0], [2, 2]]}),
        ("gram-schmidt", {"vectors": [[-3]]}),
        ("gram-schmidt", {"vectors": STAIRS}),
        ("gram-schmidt", {"vectors": "[3 4 -2 5 1; 1 -5 2 4 3; -4 1 5 2 2; 2 3 3 -1 -5]"}),
    ],
)
def test_textbook_cases_agree_with_numpy(name, givens):
    problem = pinned(name, **givens).exercise
    CHECKS[name](problem)
    checked_steps(problem)


def test_a_slanted_basis_is_sent_to_the_exercise_that_takes_it():
    with pytest.raises(InputError, match=r"1 and 2 are not orthogonal.*basis-expansion"):
        pin(find("orthonormal-expansion"), {"basis": [[1, 0], [1, 1]], "x": [1, 2]}, {})


FLAT = {"vectors": [[1, 0, 1], [0, 1, 1], [1, 1, 2]]}
CROWDED = {"vectors": [[1, 0], [0, 1], [1, 1], [1, -1]]}
SLANTED = {"basis": [[1, 1], [1, 2]], "x": [3, 5]}
UNIT = {"basis": [["3/5", "4/5"], ["4/5", "-3/5"]], "x": [5, 10]}
TO_TURN = {"vectors": [[3, 4], [1, 0]]}


@pytest.mark.parametrize(
    ("name", "givens", "part", "answer", "mark"),
    [
        ("independence", FLAT, "independent", "yes", "pairs-only"),
        ("independence", FLAT, "witness", "2, 2, -2", "correct"),
        ("independence", FLAT, "witness", "0, 0, 0", "all-zero"),
        ("independence", FLAT, "witness", "1, 1, 1", "sign-kept"),
        ("independence", FLAT, "witness", "1, 2, -1", "wrong"),
        ("independence", CROWDED, "witness", "2, 0, -1, -1", "correct"),
        ("basis-expansion", SLANTED, "coefficients", "4, 13/5", "as-orthogonal"),
        (
            "basis-expansion",
            {**SLANTED, "basis": "[1 1; 2 3]"},
            "coefficients",
            "13, 18",
            "multiplied",
        ),
        ("orthonormal-set", {"vectors": [[1, 1], [1, -1]]}, "orthonormal", "yes", "skips-lengths"),
        ("orthonormal-expansion", UNIT, "coefficients", "55, -10", "skips-lengths"),
        ("gram-schmidt", TO_TURN, "orthonormal", "[0.6 0.8; 0.8 -0.6]", "correct"),
        ("gram-schmidt", TO_TURN, "orthonormal", "[3 4; 16/25 -12/25]", "not-normalized"),
        ("gram-schmidt", TO_TURN, "orthonormal", "[3 4; 4 -3]", "not-normalized"),
        ("gram-schmidt", TO_TURN, "orthonormal", "[0.6 0.8; -0.555 -0.832]", "undivided"),
    ],
)
def test_mistakes_are_named(name, givens, part, answer, mark):
    assert marks(pinned(name, **givens), **{part: answer}) == {part: mark}


def test_verdicts_follow_one_slip_but_not_an_invented_table():
    problem = pinned("orthonormal-set", vectors=UNIT["basis"])
    slipped = marks(problem, gram="[1 0; 0 7/25]", normalized="no", orthonormal="no")
    assert list(slipped.values()) == ["wrong", "follows", "follows"]
    assert marks(problem, gram="[2 2; 2 2]", orthonormal="no")["orthonormal"] == "wrong"


@pytest.mark.parametrize(
    ("name", "parts"),
    [
        ("independence", ["independent", "basis"]),
        ("orthonormal-set", ["orthogonal", "normalized", "orthonormal"]),
    ],
)
def test_yes_or_no_comes_out_both_ways(name, parts):
    problems = drawn(name)
    for part in parts:
        assert {getattr(problem, part) for problem in problems} == {True, False}


def test_a_drawn_set_has_one_denominator_whatever_its_lengths():
    for problem in drawn("orthonormal-set", 30):
        if not problem.normalized:
            assert len({entry.q for entry in problem.vectors.entries}) == 1
