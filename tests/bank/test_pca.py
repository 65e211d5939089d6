"""The exercises on compression and principal components, against numpy and scikit-learn."""

import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from sklearn.decomposition import PCA

from exercises.catalogue import find
from exercises.drawing import pin
from exercises.errors import InputError
from exercises.quiz.issuing import standalone_problem
from exercises.quiz.model import Spec
from solutions import compression
from templates.wording import question, solution
from tests.bank.support import array, drawn, marks, pinned

SLANTED = [[5, 4], [-2, 3], [2, 7], [3, 6]]  # eigenvalues 28 and 8, the first along (3, 1)
ROUND = [[1, 0], [-1, 0], [0, 1], [0, -1]]
DISC = [[1, -1, 0], [0, 1, -1], [-1, 0, 1]]  # round, in the plane x + y + z = 0
DECIMALS = [[2.5, 2.4], [0.5, 0.7], [2.2, 2.9], [1.9, 2.2], [3.1, 3.0]]
WIDE = [[1, 4, 2, 0, 3], [2, 2, 7, 1, 1], [5, 0, 3, 3, 2], [0, 1, 1, 8, 4]]
ROOTS = [["sqrt(2)", 1], [0, "1/3"], [-1, "pi"]]
TALL = [[n % 7, n * n % 11] for n in range(60)]
TEXTBOOK = [TALL, DECIMALS, WIDE, ROOTS, [[1, 2], [2, 4], [3, 6]], [[1], [4], [6]]]


def issued(name, **givens):
    return standalone_problem(Spec([name], {}, givens), 0)


def parallel(ours, theirs):
    return np.isclose(abs(array(ours) @ theirs), 1) and np.isclose(np.linalg.norm(array(ours)), 1)


def check_pca(p):
    X = array(p.X)
    fit = PCA().fit(X)
    assert np.allclose(array(p.mean), fit.mean_)
    assert np.allclose(array(p.covariance), np.cov(X.T, ddof=int(p.divisor == "n-1")))
    assert np.allclose(array(p.gram), np.cov(X.T, ddof=0) * len(X))
    assert parallel(p.component, fit.components_[0])
    assert float(p.explained) == pytest.approx(fit.explained_variance_ratio_[0])


def check_reconstruction(p):
    X = array(p.X)
    fit = PCA(p.r).fit(X)
    rebuilt = fit.inverse_transform(fit.transform(X))
    errors = ((X - rebuilt) ** 2).sum(axis=1)
    assert np.allclose(array(p.reconstruction), rebuilt)
    assert float(p.error) == pytest.approx(getattr(errors, p.measure)(), abs=1e-9)


@pytest.mark.parametrize(
    "options",
    [{}, {"size": 3}, {"matrix": "covariance"}, {"matrix": "covariance", "divisor": "n-1"}],
)
def test_drawn_components_agree_with_scikit_learn_and_are_exact(options):
    for p in drawn("pca", 8, **options):
        check_pca(p)
        assert p.explained.is_Rational
        assert not parallel(p.component, np.linalg.svd(array(p.X))[2][0])  # centering matters


@pytest.mark.parametrize("options", [{}, {"size": 3, "measure": "mean"}, {"r": 2}])
def test_drawn_reconstructions_agree_with_scikit_learn_and_are_whole(options):
    for p in drawn("pca-reconstruction", 8, **options):
        check_reconstruction(p)
        assert all(entry.is_Integer for entry in p.reconstruction.entries)


@pytest.mark.parametrize("X", TEXTBOOK)
def test_pinned_data_agrees_with_scikit_learn(X):
    check_pca(pinned("pca", X=X).exercise)
    check_reconstruction(pinned("pca-reconstruction", X=X, r=min(2, len(X[0]) - 1) or 1).exercise)


@settings(max_examples=25, deadline=None, derandomize=True)
@given(st.lists(st.lists(st.integers(-2, 2), min_size=3, max_size=3), min_size=2, max_size=5))
def test_the_component_keeps_the_most_variance_even_in_a_tie(X):
    assume(len(set(map(tuple, X))) > 1)
    p, centered = pin(find("pca"), {"X": X}, {}), X - np.mean(X, axis=0)
    assert np.linalg.norm(array(p.component)) == pytest.approx(1)
    assert np.linalg.norm(centered @ array(p.component)) == pytest.approx(
        np.linalg.norm(centered, 2)
    )
    assert "+ -" not in solution(p)


@pytest.mark.parametrize("size", [2, 3])
def test_deflation_agrees_with_scikit_learn(size):
    for p in drawn("pca-deflation", 8, size=size):
        X = array(p.X)
        first, second, *_ = PCA().fit(X).components_
        assert np.allclose(array(p.deflated), X - np.outer(X @ first, first))
        assert parallel(p.second, second)


@pytest.mark.parametrize("size", [2, 3])
def test_projection_agrees_with_numpy(size):
    for p in drawn("projection", 8, size=size):
        coordinates = array(p.X) @ array(p.v) / np.linalg.norm(array(p.v))
        assert np.allclose(array(p.coordinates), coordinates)
        assert float(p.variability) == pytest.approx(coordinates @ coordinates)


@pytest.mark.parametrize("v", [[1, 1], [0.6, 0.8], ["1/sqrt(2)", "-1/sqrt(2)"], [0.707, 0.707]])
def test_any_direction_can_be_pinned(v):
    p = pinned("projection", X=DECIMALS, v=v).exercise
    assert np.allclose(array(p.coordinates) * np.linalg.norm(array(p.v)), DECIMALS @ array(p.v))


@pytest.mark.parametrize(
    ("X", "typed", "right"),
    [
        (ROUND, "[0, -1]", True),
        (ROUND, "[3/5, 4/5]", True),
        (ROUND, "[1, 2]/sqrt(5)", True),
        (ROUND, "[0.316, 0.949]", True),
        (ROUND, "[0.32, 0.95]", False),
        (ROUND, "[1, 1]", False),
        (ROUND, "[0, 0]", False),
        (ROUND, "[1, 0, 0]", False),
        (ROUND, "[i, 0]", False),
        (DISC, "[0.408, 0.408, -0.816]", True),
        (DISC, "[0, 1, -1]/sqrt(2)", True),
        (DISC, "[1, 0, 0]", False),
        (SLANTED, "[-0.949, -0.316]", True),
        (SLANTED, "[3/5, 4/5]", False),
    ],
)
def test_just_the_valid_components_are_accepted(X, typed, right):
    assert (marks(issued("pca", X=X), component=typed)["component"] == "correct") == right


@pytest.mark.parametrize(
    ("typed", "right"),
    [
        ("[1 0; -1 0; 0 0; 0 0]", True),
        ("[0 0; 0 0; 0 1; 0 -1]", True),
        ("[0.1 0.3; -0.1 -0.3; 0.3 0.9; -0.3 -0.9]", True),
        ("[1 0; -1 0; 0 1; 0 -1]", False),
        ("[1 1; -1 -1; 1 1; -1 -1]", False),
        ("[0 0; 0 0; 0 0; 0 0]", False),
        ("[1 0]", False),
    ],
)
def test_just_the_valid_reconstructions_are_accepted(typed, right):
    marked = marks(issued("pca-reconstruction", X=ROUND, r=1), reconstruction=typed, error="2")
    assert (marked["reconstruction"] == "correct") == right
    assert marked["error"] == "correct"


@pytest.mark.parametrize("name", ["pca", "pca-reconstruction"])
def test_the_solution_says_when_there_is_a_choice(name):
    assert "there is a choice" in solution(pinned(name, X=DISC).exercise)


def test_a_slip_in_pca_costs_once():
    p = pinned("pca", X=SLANTED)
    assert marks(p, component="[1, -3]/sqrt(10)", explained="2/9") == {
        "component": "smallest",
        "explained": "follows",
    }
    values, vectors = np.linalg.eigh(array(SLANTED).T @ array(SLANTED))
    component, share = str(vectors[:, 1].round(4).tolist()), f"{values[1] / values.sum():.4}"
    assert marks(p, gram="[42 46; 46 110]", component=component, explained=share) == {
        "gram": "not-centered",
        "component": "follows",
        "explained": "follows",
    }
    assert marks(p, gram="[5 0; 0 1]", component="[1, 0]")["component"] == "wrong"


def test_a_slip_in_a_covariance_costs_once():
    p = pinned("pca", {"matrix": "covariance"}, X=SLANTED)
    assert marks(p, covariance="[26 6; 6 10]/3") == {"covariance": "other-divisor"}
    assert marks(p, covariance="[6.5 0; 1.5 2.5]", explained="13/18")["explained"] == "follows"


def test_deflation_takes_a_rounded_component_and_uncentered_data():
    fit = PCA().fit(DECIMALS)
    p = pinned("pca-deflation", X=DECIMALS, component=fit.components_[0].round(3).tolist())
    assert "after centering" in question(p.exercise)
    assert np.isclose(abs(array(p.exercise.second) @ fit.components_[1]), 1)
    raw = pinned("pca-deflation", X=[[3, 1], [3, -1]], component=[1, 0])
    assert "without centering" in question(raw.exercise)
    assert marks(raw, deflated="[0 1; 0 -1]") == {"deflated": "correct"}


def test_with_nothing_left_any_orthogonal_second_component_is_right():
    p = pinned("pca-deflation", X=[[1, 2, 2], [-1, -2, -2]], component=["1/3", "2/3", "2/3"])
    assert marks(p, second="[2/3, 1/3, -2/3]") == {"second": "correct"}
    assert marks(p, second="[1/3, 2/3, 2/3]") == {"second": "first-again"}


@pytest.mark.parametrize(
    ("typed", "mark"),
    [
        ("20", "correct"),
        ("20X", "correct"),
        ("20:1", "correct"),
        ("1/20", "inverted"),
        ("2.5", "bytes-for-bits"),
        ("5X", "bits-per-sample"),
    ],
)
def test_the_lecture_quiz_on_compression(typed, mark):
    p = pinned("compression-ratio", samples=10000, features=100, bits=1, capacity=50000)
    assert marks(p, ratio=typed) == {"ratio": mark}


@pytest.mark.parametrize(("unit", "bits"), [("bits", 1), ("bytes", 8)])
def test_a_drawn_capacity_gives_each_sample_whole_bits(unit, bits):
    for p in drawn("compression-ratio", unit=unit):
        assert p.capacity * bits % p.samples == 0
        assert p.ratio * p.capacity * bits == p.samples * p.features * p.bits


def test_an_image_stores_what_scikit_learn_keeps():
    image = compression.landscape(96)
    corners = [(i, j) for i in range(0, 96, 6) for j in range(0, 96, 6)]
    patches = np.array([image[i : i + 6, j : j + 6].ravel() for i, j in corners])
    fit = PCA(4).fit(patches)
    coordinates = fit.transform(patches)
    stored = coordinates.size + fit.components_.size + fit.mean_.size
    p = pinned("image-compression", image="96 x 96", patch=6, components=4)
    answers = marks(p, dimension="36", storage=str(stored), ratio=f"{image.size}/{stored}")
    assert set(answers.values()) == {"correct"}
    assert marks(p, storage="1024", ratio="9") == {"storage": "no-basis", "ratio": "follows"}
    _, ours = compression.demonstration(6, 4)
    rebuilt = [ours[i : i + 6, j : j + 6].ravel() for i, j in corners]
    assert np.allclose(rebuilt, fit.inverse_transform(coordinates))


@pytest.mark.parametrize(
    ("name", "givens", "cure"),
    [
        ("pca", {"X": [[1, 2], [1, 2]]}, "different samples"),
        ("pca", {"X": [[0] * 21, [1] * 21]}, "at most 20 columns"),
        ("pca", {"X": [["i", 2], [1, 2]]}, "real"),
        ("pca-reconstruction", {"X": SLANTED, "r": 3}, "from 1 to 2"),
        ("pca-deflation", {"X": SLANTED, "component": [1, -3]}, r"along \[0.9487, 0.3162\]"),
        ("pca-deflation", {"X": SLANTED, "component": [0, 0]}, "first principal component"),
        ("projection", {"X": SLANTED, "v": [0, 0]}, "zero"),
        ("projection", {"X": SLANTED, "v": [1, 0, 0]}, "2 entries"),
        ("compression-ratio", {"samples": 5, "features": 2, "capacity": 0}, "capacity"),
        ("image-compression", {"image": [50, 48], "patch": 12, "components": 2}, "multiple"),
        ("image-compression", {"image": "m x n", "patch": 2, "components": 2}, "multiple"),
        ("image-compression", {"image": [4, 4], "patch": 2, "components": 5}, "from 1 to 4"),
    ],
)
def test_givens_that_make_no_problem_are_refused(name, givens, cure):
    with pytest.raises(InputError, match=cure):
        pin(find(name), givens, {})
