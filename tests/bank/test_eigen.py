"""The exercises on eigenvalues and eigenvectors, against numpy."""

from typing import get_args

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.linalg import matrix_rank
from pytest import approx

from exercises.bank.eigen.eigenvalues import Case
from exercises.catalogue import find
from exercises.drawing import pin
from exercises.errors import InputError
from solutions.values import UNDEFINED
from templates.wording import solution
from tests.bank.support import array, drawn, marks, pinned
from tests.bank.working import checked_steps


def eigenvalues(p):
    # By their polynomial, since numpy finds a defective eigenvalue to only a few digits.
    theirs = np.poly(array(p.A))
    assert array(p.polynomial) == approx(theirs, abs=1e-8)
    assert np.poly(array(p.eigenvalues)) == approx(theirs, abs=1e-8)
    assert checked_steps(p) or len(p.A) == 1


def eigenvectors(p):
    shifted = array(p.A) - array(p.value) * np.eye(len(p.A))
    basis = array(p.basis)
    assert np.allclose(shifted @ basis.T, 0)
    assert len(basis) == matrix_rank(basis) == len(shifted) - matrix_rank(shifted, tol=1e-8)
    assert checked_steps(p)


def eigen_check(p):
    image, v = array(p.A) @ array(p.v), array(p.v)
    assert array(p.product) == approx(image)
    assert p.eigenvector == (v.any() and len(v) == len(image) and matrix_rank([v, image]) == 1)
    if p.eigenvector:
        assert array(p.eigenvalue) * v == approx(image)
    else:
        assert p.eigenvalue is UNDEFINED
    assert checked_steps(p)


@pytest.mark.parametrize("size", [2, 3])
@pytest.mark.parametrize("case", get_args(Case))
def test_drawn_eigenvalues_agree_with_numpy(size, case):
    for problem in drawn("eigenvalues", 3, size=size, case=case):
        eigenvalues(problem)
        values = problem.eigenvalues
        assert (len(set(values)) < size) == (case == "repeated")
        assert (0 in values) == (case == "singular")
        assert all(value.is_real for value in values) == (case != "complex")
        assert all(value.is_Integer for value in values) == (case not in ("complex", "irrational"))


@pytest.mark.parametrize("size", [2, 3])
@pytest.mark.parametrize("repeated", [False, True])
def test_drawn_eigenvectors_agree_with_numpy(size, repeated):
    for problem in drawn("eigenvectors", 4, size=size, repeated=repeated):
        eigenvectors(problem)


def test_drawn_vectors_are_eigenvectors_or_not():
    problems = drawn("eigen-check")
    assert {problem.eigenvector for problem in problems} == {True, False}
    for problem in problems:
        eigen_check(problem)


@settings(max_examples=15)
@given(st.integers(1, 4).flatmap(lambda n: st.tuples(*[st.tuples(*[st.integers(-3, 3)] * n)] * n)))
def test_any_small_matrix_agrees_with_numpy(A):
    eigenvalues(pin(find("eigenvalues"), {"A": A}, {}))


ROTATION = [[0, -1], [1, 0]]
FIBONACCI = [[1, 1], [1, 0]]
IRREDUCIBLE = [[0, 1, 0], [0, 0, 1], [1, 1, 0]]
DEFECTIVE = [[5, 4, 2, 1], [0, 1, -1, -1], [-1, -1, 3, 0], [1, 1, -1, 2]]
MARKOV = [[0.5, 0.2, 0.3], [0.3, 0.8, 0.3], [0.2, 0, 0.4]]
PLANE = [[2, 1, 1], [1, 2, 1], [1, 1, 2]]


@pytest.mark.parametrize(
    ("A", "typed"),
    [
        ([[5]], "5"),
        ([[0, 0], [0, 0]], "0, 0"),
        ([[2, 0, 0], [0, 5, 0], [0, 0, 1]], "2, 5, 1"),
        ([[2, 1], [-1, 4]], "3, 3"),
        ([["1/2", "1/3"], ["1/2", "2/3"]], "1, 0.167"),
        ([[2, "1 + i"], ["1 - i", 3]], "1, 4"),
        ([["sqrt(3)/2", "-1/2"], ["1/2", "sqrt(3)/2"]], "(sqrt(3) ± i)/2"),
        ([[1, 2, 3], [4, 5, 6], [7, 8, 9]], "16.1, -1.12, 0"),
        ([[1, 2, 0], [2, 0, 1], [0, 1, 2]], "3, sqrt(3), -sqrt(3)"),
        ([[2, 1, 0], [1, 1, 1], [0, 1, 1]], "2.80, 1.45, -0.247"),  # no root in real radicals
        ([[1] * 5] * 5, "5, 0, 0, 0, 0"),
        (ROTATION, "i, -i"),
        (FIBONACCI, "(1 + sqrt(5))/2, -0.618"),
        (IRREDUCIBLE, "1.32, -0.662 + 0.562i, -0.662 - 0.562i"),
        (DEFECTIVE, "1, 2, 4, 4"),
        (MARKOV, "1, 0.5, 0.2"),
        (PLANE, "1, 1, 4"),
    ],
)
def test_textbook_eigenvalues(A, typed):
    problem = pinned("eigenvalues", A=A)
    eigenvalues(problem.exercise)
    assert marks(problem, eigenvalues=typed) == {"eigenvalues": "correct"}


@pytest.mark.parametrize(
    ("A", "value", "typed"),
    [
        ([[3]], 3, "(2)"),
        ([[2, 0], [0, 2]], 2, "(1, 1), (1, -1)"),
        ([[1, 2], [2, 4]], 0, "(2, -1)"),
        (ROTATION, "i", "(1, -i)"),
        (FIBONACCI, "(1 + sqrt(5))/2", "(1.62, 1)"),
        (FIBONACCI, 1.618, "(1 + sqrt(5), 2)"),
        (IRREDUCIBLE, 1.325, "(1, 1.325, 1.755)"),
        (DEFECTIVE, 4, "(1, 0, -1, 1)"),
        (MARKOV, 1, "(0.3, 0.6, 0.1)"),
        (PLANE, 1, "(1, -1, 0), (1, 1, -2)"),
    ],
)
def test_textbook_eigenvectors(A, value, typed):
    problem = pinned("eigenvectors", A=A, eigenvalue=value)
    eigenvectors(problem.exercise)
    assert marks(problem, basis=typed) == {"basis": "correct"}


@pytest.mark.parametrize(
    ("A", "v"),
    [
        (ROTATION, [1, "-i"]),
        (ROTATION, [0, 0]),
        (MARKOV, [3, 6, 1]),
        ([[1, 2], [2, 4]], [2, -1]),
        ([[1, 2], [0, 4]], [0, 1]),
        ([[1, 2, 3], [4, 5, 6]], [1, 1, 1]),
    ],
)
def test_textbook_checks(A, v):
    eigen_check(pin(find("eigen-check"), {"A": A, "v": v}, {}))


def test_roots_and_a_numeric_eigenvalue_are_not_mixed():
    A = [["sqrt(2)", -1, 1], ["sqrt(3)/2", 0, "sqrt(2)"], [-1, -1, 0]]
    problem = pinned("eigenvectors", A=A, eigenvalue=0.904).exercise
    eigenvectors(problem)
    assert all(entry.is_Atom for entry in problem.basis.entries)


def test_shapes_that_do_not_fit_give_undefined():
    wide = pin(find("eigenvalues"), {"A": [[1, 2, 3], [4, 5, 6]]}, {})
    assert wide.polynomial is wide.eigenvalues is UNDEFINED
    assert "Only a square matrix" in solution(wide)
    long = pin(find("eigen-check"), {"A": ROTATION, "v": [1, 2, 3]}, {})
    assert (long.product, long.eigenvector, long.eigenvalue) == (UNDEFINED, False, UNDEFINED)
    assert "cannot be paired off" in solution(long)


def test_a_number_that_is_no_eigenvalue_is_refused():
    with pytest.raises(InputError, match=r"2 is not an eigenvalue of A\. Give one of: 4, 1"):
        pin(find("eigenvectors"), {"A": PLANE, "eigenvalue": 2}, {})


SMALL = {"A": [[4, 1], [2, 3]]}  # 5 and 2
FIVE = {**SMALL, "eigenvalue": 5}


@pytest.mark.parametrize(
    ("name", "givens", "part", "answer", "mark"),
    [
        ("eigenvalues", SMALL, "polynomial", "(t - 5)(t - 2)", "correct"),
        ("eigenvalues", {"A": PLANE}, "polynomial", "-x^3 + 6x^2 - 9x + 4", "correct"),
        ("eigenvalues", SMALL, "eigenvalues", "4, 3", "diagonal"),
        ("eigenvalues", SMALL, "eigenvalues", "-2, -5", "signs-flipped"),
        ("eigenvalues", {"A": PLANE}, "eigenvalues", "1, 4", "drops-repeat"),
        ("eigenvalues", {"A": [[1, 2], [2, 4]]}, "eigenvalues", "5", "drops-zero"),
        ("eigenvectors", FIVE, "basis", "(0, 0)", "zero-vector"),
        ("eigenvectors", FIVE, "basis", "(2, 1)", "transposed"),
        ("eigenvectors", FIVE, "basis", "(1, -9)", "added"),
        ("eigenvectors", {"A": PLANE, "eigenvalue": 1}, "basis", "(1, -1, 0)", "too-few"),
        ("eigenvectors", {"A": PLANE, "eigenvalue": 1}, "basis", "(1, 1, -2)", "too-few"),
        ("eigenvectors", {"A": PLANE, "eigenvalue": 1}, "basis", "(1, 2, 3)", "wrong"),
        ("eigen-check", {**SMALL, "v": [1, 2]}, "eigenvalue", "6", "one-ratio"),
    ],
)
def test_mistakes_are_named(name, givens, part, answer, mark):
    assert marks(pinned(name, **givens), **{part: answer}) == {part: mark}


@pytest.mark.parametrize(
    ("name", "givens", "answers", "expected"),
    [
        ("eigenvalues", SMALL, ["t^2 + 7t + 10", "-2, -5"], ["added", "follows"]),
        ("eigenvalues", SMALL, ["t^2 - 1", "1, -1"], ["wrong", "wrong"]),  # made up
        ("eigenvalues", SMALL, ["t^2 - 7t", "0, 7"], ["wrong", "follows"]),
        (
            "eigen-check",
            {**SMALL, "v": [1, 1]},
            ["5, 6", "no", "undefined"],
            ["wrong", "follows", "follows"],
        ),
    ],
)
def test_one_slip_costs_once_and_invention_earns_nothing(name, givens, answers, expected):
    problem = pinned(name, **givens)
    typed = dict(zip(problem.labels, answers, strict=True))
    assert list(marks(problem, **typed).values()) == expected
