"""The exercises on choosing a rank, reading plots, spotting errors and giving examples."""

import re
from collections import Counter

import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from exercises.bank.understanding._worked import TASKS
from exercises.errors import InputError
from exercises.quiz.issuing import standalone_problem
from exercises.quiz.model import Spec
from grader.views.sheets import asked
from tests.bank.support import array, drawn, marks, pinned
from tests.bank.working import checked_steps


def typed(numbers, digits=4):
    rows = np.atleast_2d(numbers)
    return "; ".join(" ".join(f"{entry:#.{digits}g}" for entry in row) for row in rows)


@pytest.mark.parametrize("shuffled", [False, True])
def test_choose_rank_agrees_with_scikit_learn(shuffled):
    from scipy.linalg import helmert
    from sklearn.decomposition import PCA

    for p in drawn("choose-rank", 8, shuffled=shuffled):
        X = helmert(9).T * np.sqrt(array(p.variances))  # centered, with these variances
        fit = PCA(float(p.share), svd_solver="full").fit(X)
        stored = p.samples * fit.n_components_ + fit.components_.size + fit.mean_.size
        assert p.rank == fit.n_components_
        assert float(p.explained) == pytest.approx(fit.explained_variance_ratio_.sum())
        assert float(p.ratio) == pytest.approx(p.samples * 8 / stored)
        assert checked_steps(p)


def test_choose_rank_counts_a_share_that_is_just_reached_and_follows_a_slip():
    problem = pinned("choose-rank", variances=[1, 6, 0.5, 2, 0.5], share=0.9)
    assert set(marks(problem, rank="3", explained="90%", ratio="5/3").values()) == {"correct"}
    assert marks(problem, rank="2", explained="0.8", ratio="2.5") == {
        "rank": "one-short",
        "explained": "follows",
        "ratio": "follows",
    }
    assert marks(problem, rank="50", explained="1")["explained"] == "wrong"


def test_read_plot_agrees_with_numpy_and_scikit_learn():
    from sklearn.cluster import KMeans
    from sklearn.decomposition import PCA

    for p in drawn("read-plot", 10):
        assert np.corrcoef(array(p.scatter).T)[0, 1] == pytest.approx(
            float(p.correlation), abs=0.06
        )
        risk, gain = array(p.assets).T
        assert p.dominant == ("abcde"[gain.argmax()] if gain.argmax() == risk.argmin() else "none")
        line = array(p.lines["abcd".index(p.component)])
        assert abs(PCA().fit(array(p.cloud)).components_[0] @ line) > 0.95 * np.linalg.norm(line)
        labels = KMeans(3, n_init=3, random_state=0).fit(array(p.points)).labels_
        assert set(p.clusters) == {tuple(np.flatnonzero(labels == j) + 1) for j in range(3)}


def test_a_plots_text_alternative_has_its_points_and_no_verdict():
    problem = standalone_problem(Spec(["read-plot"]), 3)
    for part, name in zip(
        asked(problem).parts, ["scatter", "assets", "cloud", "points"], strict=True
    ):
        alt = re.search(r"!\[(.*?)\]\(data", part.question)[1]
        assert all(f"({x}, {y})" in alt for x, y in getattr(problem.exercise, name))
        assert not re.search("correl|domin|component|cluster|rise|fall", alt)


def test_read_plot_asks_only_about_the_plots_that_are_pinned():
    problem = pinned("read-plot", points=[[0, 0], [9, 9], [1, 0], [9, 8]], k=2)
    assert list(problem.labels) == ["clusters"]
    assert marks(problem, clusters="{4, 2}, {1, 3}") == {"clusters": "correct"}
    problem = pinned("read-plot", cloud=[[0, 5], [2, 7], [5, 9]])
    assert marks(problem, component="Line b") == {"component": "correct"}


RESULTS = {
    "system": lambda p: np.linalg.solve(array(p.A), array(p.b)),
    "distance": lambda p: np.sqrt(np.linalg.lstsq(array(p.a)[:, None], array(p.x))[1][0]),
    "std": lambda p: np.std(array(p.x)),
    "eigenvalue": lambda p: np.linalg.eigvals(array(p.A)).max(),
}


@pytest.mark.parametrize("task", TASKS)
def test_the_error_is_in_the_first_line_that_differs_from_the_right_working(task):
    problems = drawn("spot-the-error", 24, task=task)
    for p in problems:
        assert array(p.result) == pytest.approx(RESULTS[task](p))
        differs = [written != right for written, right in zip(p.written, p.right, strict=True)]
        assert differs.index(True) + 1 == p.line and differs[-1]
    assert len(Counter(p.line for p in problems)) == 4


def test_spot_the_error_names_a_result_that_was_copied():
    problem = pinned("spot-the-error", task="std", mistake="root-first", x=[-1, 3, 3, 7])
    assert marks(problem, line="line 4", result="2.83") == {"line": "correct", "result": "correct"}
    assert marks(problem, line="1", result="sqrt(2)") == {"line": "sound-line", "result": "copied"}


@pytest.mark.parametrize(
    ("given", "right", "wrong"),
    [
        ({"a": [1, 0, 2]}, "[0, 1, 0] | e.g. [2, 7, -1]", "[0, 0, 0] | [2, -1] | [2, 0, 1]"),
        ({"a": [1, 2, 3], "strict": True}, "[1, 1, -1]", "[2, -1, 0]"),
        ({"a": [0, 2], "strict": True}, "undefined", "[1, 0]"),
        ({"property": "unit-orthogonal", "a": [3, 4]}, "[-0.8, 0.6]", "[4, -3] | [0.6, 0.8]"),
        ({"property": "eigenvalues", "values": [2, 2]}, "[2 0; 0 2] | [3 1; -1 1]", "[2 1; 1 2]"),
        (
            {"property": "eigenvalues", "values": [1, 0, -1], "strict": True},
            "[-1 1 -1; 1 2 -1; 1 2 -1]",
            "[1 0 0; 0 0 0; 0 0 -1]",
        ),
        (
            {"property": "eigenvalues", "values": [3, -1]},
            "[1 1.41; 2.83 1]",
            "[100.3 100.3; -98.3 -98.3]",
        ),
        ({"property": "eigenvalues", "values": ["i", "-i"]}, "[0 -1; 1 0]", "[i 0; 0 -i]"),
        ({"property": "eigenvalues", "values": "[2i, -2i]", "strict": True}, "[1 5; -1 -1]", "I"),
        ({"property": "noncommuting", "A": [[1, 2], [3, 4]]}, "[0 1; 1 0]", "I | [2 2; 3 5]"),
        ({"property": "noncommuting", "A": [[2, 0], [0, 2]]}, "does not exist", "[0 1; 0 0]"),
        (
            {"property": "noncommuting", "A": [[1, 2], [3, 6]], "strict": True},
            "[2 2; -1 -1]",
            "[0 1; 1 0] | [6 -2; -3 1] | [0 0; 0 0]",
        ),
    ],
)
def test_find_example_takes_every_example_and_nothing_else(given, right, wrong):
    problem = pinned("find-example", **given)
    assert {marks(problem, example=text)["example"] for text in right.split(" | ")} == {"correct"}
    statuses = {marks(problem, example=text)["example"] for text in wrong.split(" | ")}
    assert statuses.isdisjoint({"correct", "unreadable", "unmarked"})


@settings(max_examples=25)
@given(st.integers(0, 10**6))
def test_an_example_from_numpy_is_right_until_it_is_changed(seed):
    from scipy.linalg import null_space

    rng = np.random.default_rng(seed)
    for name in ("unit-orthogonal", "eigenvalues", "noncommuting"):
        problem = standalone_problem(Spec(["find-example"], {"property": name}), seed)
        p, mix = problem.exercise, rng.normal(size=(2, 2))
        if p.a:
            example = null_space(array(p.a)[None]) @ mix[0] / np.linalg.norm(mix[0])
        elif p.A:
            example = np.outer(null_space(array(p.A)), mix[0])
            assume(np.abs(example @ array(p.A)).max() > 0.2)
        else:
            example = mix @ np.diag(array(p.values)) @ np.linalg.inv(mix)
        assume(np.abs(example).min() > 0.01 and np.abs(example).max() < 20)
        assert marks(problem, example=typed(example)) == {"example": "correct"}
        example.flat[0] += 0.3
        assert marks(problem, example=typed(example)) != {"example": "correct"}


@pytest.mark.parametrize("name", ["orthogonal", "unit-orthogonal", "eigenvalues", "noncommuting"])
def test_the_working_of_an_example_is_right(name):
    steps = [checked_steps(p) for p in drawn("find-example", 5, property=name)]
    assert all(steps) or name == "noncommuting"


@pytest.mark.parametrize(
    ("name", "given", "message"),
    [
        ("choose-rank", {"variances": [3, 1], "share": 90}, "write 0.9"),
        ("choose-rank", {"variances": [3, -1], "share": 0.9}, "none negative"),
        ("read-plot", {"k": 2}, "at least one of"),
        ("read-plot", {"scatter": [[1, 1], [2, 1]]}, "must vary"),
        ("read-plot", {"points": [[0, 0], [1, 0], [2, 0], [3, 0]], "k": 2}, "must fall in"),
        ("read-plot", {"cloud": [[1, 0], [-1, 0], [0, 1], [0, -1]]}, "equally well"),
        ("spot-the-error", {"mistake": "no-root"}, "one of: products-added"),
        (
            "spot-the-error",
            {"mistake": "multiplied", "A": "[1 2; 2 4]", "b": [1, 1]},
            "divides by 0",
        ),
        ("spot-the-error", {"mistake": "multiplied", "A": "[1 0; 0 1]", "b": [1, 1]}, "no harm"),
        ("find-example", {"property": "eigenvalues"}, "needs the given values"),
        ("find-example", {"property": "noncommuting", "A": "[1 2]"}, "square"),
    ],
)
def test_givens_that_make_no_problem_are_refused(name, given, message):
    with pytest.raises(InputError, match=message):
        standalone_problem(Spec([name], {}, given), 0)
