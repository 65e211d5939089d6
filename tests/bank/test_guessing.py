"""A student who does no work earns little. benchmarks/guessing.py measures the whole bank."""

import pytest

from grader.services.verify import guessing
from solutions.entries import entries_of
from tests.support import linquiz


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
    rate, rule = guessing.best_rule(name, part, draws=50)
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


GUESSABLE = """
from exercises.authoring import Exercise, kinds, part

class Mostly(Exercise):
    '''Add a number to its negative.'''

    a: int

    @classmethod
    def draw(cls, rng):
        return cls(a=rng.randint(1, 500))

    @part(kinds.Number())
    def total(self):
        return self.a - self.a
"""
WORDING = (
    "{% block question %}Let a = {{ a }}.{% endblock %}{% block total %}Find a - a.{% endblock %}"
)


def test_verify_fails_an_exercise_that_fixed_answers_win(tmp_path):
    (path := tmp_path / "mostly.py").write_text(GUESSABLE)
    (tmp_path / "mostly.md.j2").write_text(WORDING + "{% block solution %}It is 0.{% endblock %}")
    assert "(1: 0) earn 100% of the marks" in linquiz("verify", path, code=1).stdout


def test_verify_fails_options_of_which_the_right_one_stands_out(monkeypatch):
    monkeypatch.setitem(guessing.MEASURES, "shine", lambda own, _: own.text in right)
    right = {
        each.model_answer("distance") for each in guessing.problems("spherical-distance", range(50))
    }
    (fault,) = guessing.faults("spherical-distance", 50)
    assert "by its options' shine" in fault
