"""The references of the exercises on vectors, against numpy."""

from itertools import combinations

import numpy as np
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from numpy.linalg import norm

from exercises.catalogue import find
from exercises.drawing import pin
from solutions.values import UNDEFINED
from templates.wording import part_question, question, solution
from tests.bank.support import array, drawn, marks, pinned
from tests.bank.working import checked_steps


def near(ours, theirs):
    return np.allclose(array(ours), theirs, atol=1e-6)


def first_least(values):
    return int(np.argmin(np.round(values, 9)))


def cosine(a, b):
    return np.clip(a @ b / norm(a) / norm(b), -1, 1)


def vector_arithmetic(p):
    assert near(p.result, array(p.coefficients) @ array(p.vectors))


def inner_product(p):
    inner = array(p.x) @ array(p.y)
    assert near(p.inner, inner)
    assert p.orthogonal == np.isclose(inner, 0)


def outer_product(p):
    assert near(p.product, np.outer(array(p.x), array(p.y)))


def length(p):
    x = array(p.x)
    assert near(p.norm, norm(x))
    assert near(p.unit, x / norm(x)) if x.any() else p.unit is UNDEFINED


def distance(p):
    assert near(p.distance, norm(array(p.x) - array(p.y)))


def nearest_neighbor(p):
    assert p.nearest == first_least(norm(array(p.points) - array(p.x), axis=1)) + 1


def document_similarity(p):
    counts = array(p.counts)
    pairs = list(combinations(range(len(counts)), 2))
    nearest = pairs[first_least([norm(counts[i] - counts[j]) for i, j in pairs])]
    narrowest = pairs[first_least([-cosine(counts[i], counts[j]) for i, j in pairs])]
    assert near(p.by_distance, np.add(nearest, 1))
    assert near(p.by_angle, np.add(narrowest, 1))


def mean_std(p):
    x = array(p.x)
    assert near([p.mean, *p.centered, p.std], [x.mean(), *(x - x.mean()), x.std()])


def risk_return(p):
    means, risks = array(p.returns).mean(axis=1), array(p.returns).std(axis=1)
    assert near([p.means, p.risk], [means, risks])
    best = np.flatnonzero(np.isclose(means, means.max()) & np.isclose(risks, risks.min()))
    assert p.dominant == ("abc"[best[0]] if len(best) == 1 else "none")


def cauchy_schwarz(p):
    a, b = array(p.a), array(p.b)
    assert near([p.inner, p.bound], [abs(a @ b), norm(a) * norm(b)])
    assert p.equality == (np.linalg.matrix_rank([a, b], tol=1e-9) < 2)


def triangle_inequality(p):
    a, b = array(p.a), array(p.b)
    assert near([p.left, p.right], [norm(a + b), norm(a) + norm(b)])
    assert p.equality == np.allclose(a * norm(b), b * norm(a))


def angle(p):
    a, b = array(p.a), array(p.b)
    if not (a.any() and b.any()):
        assert p.cosine is p.angle is p.type is UNDEFINED
        return
    assert near(p.cosine, cosine(a, b))
    per_radian = 180 / np.pi if p.unit == "degrees" else 1
    assert near(p.angle / per_radian, np.arccos(cosine(a, b)))
    assert p.type == ["right", "acute", "obtuse"][int(np.sign(round(a @ b, 9)))]


def spherical_distance(p):
    a, b = array(p.a), array(p.b)
    if p.coordinates == "cartesian":
        assert near(p.distance, norm(a) * 2 * np.arcsin(min(1, norm(a - b) / 2 / norm(a))))
        return
    a, b = np.radians(a), np.radians(b)
    north, east = np.sin((a - b) / 2) ** 2
    haversine = north + np.cos(a[0]) * np.cos(b[0]) * east
    assert near(p.distance, float(p.radius) * 2 * np.arcsin(np.sqrt(haversine)))


def correlation(p):
    a, b = array(p.a), array(p.b)
    if np.ptp(a) == 0 or np.ptp(b) == 0:
        assert p.correlation is p.strength is UNDEFINED
        return
    rho = round(np.corrcoef(a, b)[0, 1], 9)
    assert near(p.correlation, rho)
    rules = {"highly correlated": rho > 0.8, "highly anti-correlated": rho < -0.8}
    rules |= {"uncorrelated": rho == 0, "none of these": True}
    assert p.strength == next(name for name, holds in rules.items() if holds)


# Each exercise's check, and its givens made from three vectors of one size.
CHECKS = {
    "vector-arithmetic": (
        vector_arithmetic,
        lambda x, y, z: {"coefficients": [z[0], z[-1]], "vectors": [x, y]},
    ),
    "inner-product": (inner_product, lambda x, y, z: {"x": x, "y": y}),
    "outer-product": (outer_product, lambda x, y, z: {"x": x, "y": y + z[:1]}),
    "norm": (length, lambda x, y, z: {"x": x, "normalize": True}),
    "distance": (distance, lambda x, y, z: {"x": x, "y": y}),
    "nearest-neighbor": (nearest_neighbor, lambda x, y, z: {"x": x, "points": [y, z, y[::-1]]}),
    "document-similarity": (
        document_similarity,
        lambda *rows: {"counts": [[*row, 1] for row in rows]},
    ),
    "mean-std": (mean_std, lambda x, y, z: {"x": x}),
    "risk-return": (risk_return, lambda *rows: {"returns": list(rows)}),
    "cauchy-schwarz": (cauchy_schwarz, lambda x, y, z: {"a": x, "b": y}),
    "triangle-inequality": (triangle_inequality, lambda x, y, z: {"a": x, "b": y}),
    "angle": (angle, lambda x, y, z: {"a": x, "b": y}),
    "spherical-distance": (spherical_distance, lambda x, y, z: {"a": [*x, 1], "b": [1, *x]}),
    "correlation": (correlation, lambda x, y, z: {"a": x, "b": y}),
}

entries = st.integers(-4, 4) | st.sampled_from([0.5, -1.25, "1/3", "sqrt(2)"])
triples = st.integers(1, 4).flatmap(
    lambda size: st.tuples(*[st.lists(entries, min_size=size, max_size=size)] * 3)
)


@pytest.mark.parametrize(
    ("name", "options"),
    [
        *((name, {}) for name in CHECKS),
        ("angle", {"unit": "degrees", "calculator": True}),
        ("norm", {"whole": False, "size": 2}),
        ("risk-return", {"assets": 3, "periods": 5}),
        ("mean-std", {"size": 4}),
        ("spherical-distance", {"coordinates": "geographic"}),
    ],
)
def test_drawn_problems_agree_with_numpy(name, options):
    for problem in drawn(name, 8, **options):
        CHECKS[name][0](problem)
        assert checked_steps(problem)


@pytest.mark.parametrize("name", CHECKS)
@settings(max_examples=8)
@given(rows=triples)
@example(rows=([0, 0], [0, 0], [0, 0]))
def test_pinned_problems_agree_with_numpy(name, rows):
    check, givens = CHECKS[name]
    problem = pin(find(name), givens(*rows), {})
    check(problem)
    checked_steps(problem)


@pytest.mark.parametrize(
    ("name", "givens"),
    [
        ("vector-arithmetic", {"coefficients": [1, -1, 0], "vectors": [[1, 2], [3, 4], [5, 6]]}),
        ("inner-product", {"x": ["sqrt(2)", 1], "y": ["sqrt(2)", -2]}),
        ("distance", {"x": [1.8, 2.0, 3.7], "y": [0.6, 2.1, 1.9]}),
        ("nearest-neighbor", {"x": [3], "points": [7, 1, 5]}),
        ("document-similarity", {"counts": [[1, 0], [2, 0], [3, 0]]}),
        ("mean-std", {"x": [4]}),
        ("risk-return", {"returns": [[1, 3], [3, 1]]}),
        ("risk-return", {"returns": [[1, 1, 1], [2, 0, 1]]}),
        ("cauchy-schwarz", {"a": [0, 0], "b": [1, 2]}),
        ("cauchy-schwarz", {"a": [1, "1 + sqrt(2)"], "b": ["sqrt(2) - 1", 1]}),
        ("triangle-inequality", {"a": [1, "1 + sqrt(2)"], "b": ["sqrt(2) - 1", 1]}),
        ("triangle-inequality", {"a": [1, 2], "b": [-1, -2]}),
        ("angle", {"a": [1, 2], "b": [-2, -4], "unit": "degrees"}),
        ("angle", {"a": [1, 2, -1], "b": [2, 0, -3], "unit": "degrees"}),
        ("angle", {"a": [1.5, 2.2], "b": [-0.3, 1]}),
        ("mean-std", {"x": [1.1, 2.3, 0.7]}),
        ("angle", {"a": [0, 0], "b": [1, 2]}),
        ("spherical-distance", {"a": [0, 0, 2], "b": [0, 0, -2]}),
        (
            "spherical-distance",
            {"a": [47.6, -122.3], "b": [35.7, 139.7], "radius": 6371, "coordinates": "geographic"},
        ),
        ("correlation", {"a": [2, 2, 2], "b": [1, 2, 4]}),
        ("correlation", {"a": [1, 2, 3, 4], "b": [1, 3, 2, 4]}),  # exactly 0.8
    ],
)
def test_edge_cases_agree_with_numpy(name, givens):
    problem = pinned(name, **givens).exercise
    CHECKS[name][0](problem)
    checked_steps(problem)


@pytest.mark.parametrize(
    ("name", "givens"),
    [
        ("vector-arithmetic", {"coefficients": [1, 1], "vectors": [[1, 2], [1, 2, 3]]}),
        ("inner-product", {"x": [1, 2], "y": [1, 2, 3]}),
        ("distance", {"x": [1, 2], "y": [1, 2, 3]}),
        ("angle", {"a": [1, 2], "b": [1, 2, 3]}),
        ("correlation", {"a": [1, 2], "b": [1, 2, 3]}),
    ],
)
def test_vectors_of_different_sizes_give_undefined(name, givens):
    problem = pin(find(name), givens, {})
    assert {getattr(problem, part) for part in problem.parts} == {UNDEFINED}
    assert "undefined" in solution(problem)


SPREAD = {"x": [1, 3, 5, 7, 9, 11, 13]}  # mean 7, std 4
ASSETS = {"returns": [[2, 6], [1, 3]]}
PAIR = {"a": [1, 2, 2], "b": [-4, 0, -3]}
DOCUMENTS = {"counts": [[1, 0], [1, 1], [9, 1]]}
NEIGHBORS = {"x": [1, 0], "points": [[4, 3], [1, 5], [9, 9]]}
SPHERE = {"a": [2, 0, 0], "b": [0, 2, 0]}
COMBINED = {"coefficients": [2, 3], "vectors": [[1, 2], [3, 4]]}


@pytest.mark.parametrize(
    ("name", "givens", "part", "answer", "mark"),
    [
        ("vector-arithmetic", COMBINED, "result", "(11, 16)", "correct"),
        ("vector-arithmetic", COMBINED, "result", "(11, 6)", "one-entry-scaled"),
        ("inner-product", {"x": [1, 2], "y": [3, 4]}, "inner", "[3, 8]", "unsummed"),
        ("outer-product", {"x": [1, 2], "y": [3, 4]}, "product", "[3 6; 4 8]", "transposed"),
        ("norm", {"x": [3, -4]}, "norm", "25", "no-root"),
        ("norm", {"x": [3, -4]}, "norm", "7", "absolute-values"),
        ("distance", {"x": [0, 2], "y": [3, -2]}, "distance", "7", "manhattan"),
        ("distance", {"x": [0, 2], "y": [3, -4]}, "distance", "3", "difference-of-norms"),
        ("nearest-neighbor", NEIGHBORS, "nearest", "1", "correct"),
        ("nearest-neighbor", NEIGHBORS, "nearest", "2", "manhattan"),
        ("nearest-neighbor", NEIGHBORS, "nearest", "3", "largest-inner-product"),
        ("document-similarity", DOCUMENTS, "by-distance", "1, 3", "used-angle"),
        ("document-similarity", DOCUMENTS, "by-angle", "2, 1", "used-distance"),
        ("mean-std", SPREAD, "std", "4.32", "n-minus-one"),
        ("mean-std", SPREAD, "std", "16", "variance"),
        ("risk-return", ASSETS, "risk", "2.83, 1.41", "n-minus-one"),
        ("risk-return", ASSETS, "risk", "4, 1", "variance"),
        ("risk-return", ASSETS, "dominant", "a", "ignores-risk"),
        ("cauchy-schwarz", PAIR, "inner", "-10", "no-absolute-value"),
        ("cauchy-schwarz", PAIR, "bound", "225", "squared-norms"),
        ("cauchy-schwarz", PAIR, "bound", "8", "summed-norms"),
        ("triangle-inequality", PAIR, "left", "14", "squared-norm"),
        ("triangle-inequality", PAIR, "right", "34", "squared-norms"),
        ("angle", PAIR, "angle", "2.30", "correct"),
        ("angle", PAIR, "angle", "131.8°", "correct"),
        ("angle", PAIR, "angle", "-2/3", "gave-cosine"),
        ("angle", PAIR, "angle", "131.8", "other-unit"),
        ("angle", {**PAIR, "unit": "degrees"}, "angle", "131.8", "correct"),
        ("angle", {**PAIR, "unit": "degrees"}, "angle", "2.30", "other-unit"),
        ("spherical-distance", SPHERE, "distance", "2.83", "chord"),
        ("spherical-distance", SPHERE, "distance", "pi/2", "no-radius"),
        ("correlation", {"a": [1, 2, 2], "b": [2, 1, 2]}, "correlation", "8/9", "not-centered"),
    ],
)
def test_mistakes_are_named(name, givens, part, answer, mark):
    assert marks(pinned(name, **givens), **{part: answer}) == {part: mark}


@pytest.mark.parametrize(
    ("name", "givens", "answers", "expected"),
    [
        ("mean-std", {"x": [1, 3]}, ["1", "0, 2", "sqrt(2)"], ["wrong", "follows", "follows"]),
        ("angle", PAIR, ["-2/45", "1.615", "obtuse"], ["no-roots", "follows", "correct"]),
        ("angle", PAIR, ["0", "pi/2", "right"], ["wrong", "wrong", "wrong"]),  # made up
        ("angle", PAIR, ["-0.667", "2.301", "obtuse"], ["correct", "correct", "correct"]),
        ("cauchy-schwarz", PAIR, ["7", "7", "yes"], ["wrong", "wrong", "wrong"]),
        (
            "correlation",
            {"a": [1, 2, 2], "b": [2, 1, 2]},
            ["8/9", "highly correlated"],
            ["not-centered", "follows"],
        ),
        ("risk-return", ASSETS, ["4, 1", "2, sqrt(2)", "none"], ["wrong", "follows", "correct"]),
    ],
)
def test_one_slip_costs_once_and_invention_earns_nothing(name, givens, answers, expected):
    problem = pinned(name, **givens)
    typed = dict(zip(problem.labels, answers, strict=True))
    assert list(marks(problem, **typed).values()) == expected


@pytest.mark.parametrize("name", ["angle", "correlation", "risk-return", "nearest-neighbor"])
def test_a_figure_that_shows_the_answer_is_in_the_solution_only(name):
    for problem in drawn(name, 3):
        assert "image/svg" in solution(problem)
        asked = [question(problem), *(part_question(problem, each) for each in problem.parts)]
        assert "image/svg" not in "".join(asked)


def test_the_figure_of_an_angle_in_space_keeps_lengths_and_angle():
    for problem in drawn("angle", 5):
        flat, real = array(problem.flattened), array([problem.a, problem.b])
        assert np.allclose(flat @ flat.T, real @ real.T)


@pytest.mark.parametrize(
    ("name", "part", "outcomes"),
    [
        ("inner-product", "orthogonal", 2),
        ("cauchy-schwarz", "equality", 2),
        ("triangle-inequality", "equality", 2),
        ("angle", "type", 3),
        ("correlation", "strength", 4),
        ("risk-return", "dominant", 3),
        ("mean-std", "std", 4),
        ("distance", "distance", 5),
    ],
)
def test_no_answer_can_be_counted_on(name, part, outcomes):
    assert len({getattr(problem, part) for problem in drawn(name, 30)}) >= outcomes
