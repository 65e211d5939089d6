"""A student who does no work earns little. benchmarks/guessing.py measures the whole bank."""

import pytest

from benchmarks import guessing
from solutions.entries import entries_of


@pytest.mark.parametrize(
    "name", ["angle", "inner-product", "independence", "orthonormal-set", "eigen-check"]
)
def test_fixed_answers_earn_little(name):
    share, answers = guessing.fixed_answers(name, draws=40)
    assert share <= guessing.LIMIT, answers


@pytest.mark.parametrize(
    ("name", "part"),
    [
        ("spherical-distance", "distance"),
        ("pca-reconstruction", "error"),
        ("image-compression", "ratio"),
        ("projection", "variability"),
        ("cauchy-schwarz", "bound"),
        ("matrix-product", "product"),
    ],
)
def test_no_rule_of_thumb_finds_the_right_option(name, part):
    ((rule, rate),) = guessing.no_work_rules(name, part, draws=50).most_common(1)
    assert rate <= 0.5, rule  # the best of 80 rules on so few draws is near 0.4 by chance


@pytest.mark.parametrize(
    ("name", "part", "least", "most"),
    [
        ("pca", "explained", 0, 1),
        ("angle", "cosine", -1, 1),
        ("distance", "distance", 0, 100),
        ("image-compression", "ratio", 1, 1000),
    ],
)
def test_no_option_is_impossible(name, part, least, most):
    for problem in guessing.problems(name, range(15), parts=[part], style="choice"):
        assert len(problem.options) == 4
        for option in problem.issued.options:
            (value,) = entries_of(problem.kind(part).truth(option.text))
            assert least <= value <= most


def test_a_yes_or_no_that_is_asked_alone_is_as_often_either():
    asked = guessing.problems("independence", range(100), parts=["basis"])
    assert 38 <= sum(problem.truth("basis") for problem in asked) <= 62


def test_an_expansion_is_never_the_vector_shuffled():
    for size in (2, 3, 4):
        for problem in guessing.problems(
            "orthonormal-expansion", range(15), options={"size": size}
        ):
            x, answer = problem.exercise.x, problem.truth("coefficients")
            assert sorted(map(abs, x)) != sorted(map(abs, answer))
