import re
from collections import Counter

import pytest
from msgspec.structs import replace

from exercises.quiz.issuing import standalone_problem
from exercises.quiz.model import Spec
from grader.marking.written import mark_problem


def choices(name, count, **options):
    return [
        standalone_problem(Spec([name], options, style="choice"), seed) for seed in range(count)
    ]


def size(text):
    return sum(map(int, re.findall(r"\d+", text)))


@pytest.mark.parametrize("name", ["matrix-product", "determinant", "norm", "eigenvalues"])
def test_no_way_of_guessing_does_much_better_than_chance(name):
    hits = Counter()
    problems = choices(name, 50)
    for problem in problems:
        (right,) = problem.model_answers().values()
        texts = dict(zip("ABCD", (option.text for option in problem.issued.options), strict=True))
        hits[right] += 1
        for measure in (len, size):
            ranked, own = sorted(map(measure, texts.values())), measure(texts[right])
            for rank in range(4):
                hits[measure, rank] += (ranked[rank] == own) / ranked.count(own)
    assert max(hits.values()) < 0.45 * len(problems)


def test_a_distractor_is_diagnosed_and_earns_nothing():
    for problem in choices("matrix-product", 10):
        marks = [mark_problem(problem, {"1": letter})["product"] for letter in "ABCD"]
        assert sorted(mark.credit for mark in marks) == [0, 0, 0, 1]
        assert any(mark.mistake for mark in marks)
        assert mark_problem(problem, {"1": "A, B, C, D"})["product"].credit == 0


def test_a_pinned_problem_with_no_answer_still_has_four_options():
    spec = Spec(
        ["inner-product"], given={"x": [1, 2], "y": [1, 2, 3]}, parts=["inner"], style="choice"
    )
    assert len(standalone_problem(spec, 0).options) == 4
    assert len(standalone_problem(replace(spec, parts=["orthogonal"]), 0).options) == 3


def test_undefined_is_offered_whether_or_not_it_is_the_answer():
    problems = choices("inverse", 12, may_be_singular=True)
    assert {problem.exercise.is_invertible for problem in problems} == {True, False}
    for problem in problems:
        assert "undefined" in [option.text for option in problem.issued.options]
