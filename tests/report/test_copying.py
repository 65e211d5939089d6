from itertools import chain
from math import log10
from random import Random

import msgspec
import pytest

from benchmarks.copying import built, graded, simulate
from exercises.answers import kinds
from grader.exports.results_json import results_json
from grader.marking.fingerprints import _text
from grader.report import copying
from grader.report.copying import possible_copying

EXERCISES = ("matrix-vector", "matrix-product", "inverse", "gram-schmidt", "eigenvalues")


def named(course, results):
    return {(pair.student.id, pair.classmate.id) for pair in possible_copying(course, results)}


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    return built(tmp_path_factory.mktemp("small"), 12, 1, EXERCISES)


@pytest.fixture(scope="module")
def right(course):
    return {
        id: {k: v for p in course.problems.of(each.sheet) for k, v in p.model_answers().items()}
        for id, each in course.enrolments.items()
    }


@pytest.mark.parametrize("seed", range(2))
def test_planted_copiers_are_found_and_nobody_else(tmp_path, seed):
    simulated = simulate(tmp_path, 50, 3, seed)
    assert named(simulated.grading.built, simulated.grading.results) == simulated.planted


def test_the_evidence_is_right_for_the_classmate_and_no_mark_changes(course, right):
    results = graded(course, right | {"s0": right["s1"]}).results
    before = msgspec.json.encode(results)
    (pair,) = possible_copying(course, results)
    assert (pair.student.id, pair.classmate.id) == ("s0", "s1")
    assert len(pair.evidence) >= len(EXERCISES)
    assert all(each.typed == each.theirs == right["s1"][each.label] for each in pair.evidence)
    assert msgspec.json.encode(results) == before


def test_a_classmate_who_sent_nothing_is_found_however_it_was_retyped(course, right):
    problems = course.problems.of(course.enrolments["s1"].sheet)
    retyped = {
        label: problem.kind(name).write(problem.truth(name), decimals=True).replace(", ", ",  ")
        for problem in problems
        for name, label in problem.labels.items()
    }
    assert named(course, graded(course, {"s0": retyped}).results) == {("s0", "s1")}


def test_matches_with_several_classmates_or_on_two_problems_are_chance(course, right):
    scattered = {label: right[f"s{label[0]}"][label] for label in right["s0"]}
    two = right["s9"] | {label: right["s1"][label] for label in ("1", "2")}
    assert named(course, graded(course, right | {"s0": scattered, "s9": two}).results) == set()


def test_true_values_reach_no_file(course, right):
    results = graded(course, {"s0": right["s1"]}).results
    assert results.students[0].fingerprints["2"].true.encode() not in results_json(results)
    assert named(course, results) == {("s0", "s1")}


@pytest.mark.parametrize(
    ("spec", "one", "same", "other"),
    [
        ("number", "sqrt(2)", "1.414", "1.43"),
        ("matrix", "[1/3 0; 1 2]", "[0.333 -0; 1.0 2]", "[1/3 1; 0 2]"),
        ("multiset", "1+i, 1-i, 2", "2, 1-i, 1+i", "1, 1, 2"),
        ("direction", "[0, 1, 2]", "[0, -3, -6]", "[0, 2, 1]"),
        ("axis", "[3/5, -4/5]", "[-0.6, 0.8]", "[4/5, -3/5]"),
        ("angle", "pi/4", "45 deg", "45"),
        ("partition", "{1, 2}, {3}", "{3}, {2, 1}", "{1}, {2, 3}"),
    ],
)
def test_a_fingerprint_depends_on_the_value_alone(spec, one, same, other):
    kind = kinds.named(spec)
    first, second, third = (_text(kind, kind.truth(text)) for text in (one, same, other))
    assert first == second != third


def test_the_index_misses_no_pair_that_comparing_all_would_find():
    rng, size, found = Random(0), 40, 0
    for _ in range(100):
        hits = [
            [
                copying._Hit(type("Answer", (), {"label": (number, part)}), sheets)
                for part in range(rng.randint(1, 2))
                if (sheets := set(rng.sample(range(size), rng.randint(1, 15))))
            ]
            for number in range(rng.randint(2, 6))
        ]
        for other in range(size):
            alike = {hit.answer.label for hit in chain(*hits) if other in hit.sheets}
            if copying._weight(hits, alike, size) >= log10(5):
                found += 1
                assert other in copying._candidates(hits, size, log10(5))
    assert found > 20
