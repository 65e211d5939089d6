"""The exercises on clustering, against numpy and scikit-learn."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.cluster import KMeans

from exercises.catalogue import find
from exercises.drawing import pin
from exercises.errors import InputError
from grader.views.sheets import solved
from templates.wording import question, solution
from tests.bank.support import array, drawn, marks, pinned

OPTIONS = [{}, {"clusters": 3, "measure": "sum"}, {"dimension": 1}]
SQUARE = [[0, 0], [0, 2], [6, 0], [6, 4], [3, 7]]


def table(points, centers):
    return ((array(points)[:, None] - array(centers)) ** 2).sum(axis=2)


def measured(p, total):
    return total / len(p.points) if p.measure == "mean" else total


def groups_of(labels):
    return tuple(sorted(tuple(np.flatnonzero(labels == j) + 1) for j in set(labels)))


@pytest.mark.parametrize("options", OPTIONS)
def test_objective_agrees_with_numpy(options):
    for p in drawn("clustering-objective", 8, **options):
        labels = np.array(p.assignment) - 1
        errors = (array(p.points) - array(p.centers)[labels]) ** 2
        assert p.groups == groups_of(labels)
        assert float(p.objective) == pytest.approx(measured(p, errors.sum()))


@pytest.mark.filterwarnings("ignore:Number of distinct clusters")  # in the round after ours
@pytest.mark.parametrize("options", OPTIONS)
def test_a_step_agrees_with_scikit_learn_and_is_tidy(options):
    for p in drawn("kmeans-step", 8, **options):
        points, distances = array(p.points), table(p.points, p.centers)
        labels = distances.argmin(axis=1)
        fit = KMeans(len(p.centers), init=array(p.centers), n_init=1, max_iter=1).fit(points)
        errors = (points - fit.cluster_centers_[labels]) ** 2
        assert list(p.assignment) == list(labels + 1)
        assert np.allclose(array(p.new_centers), fit.cluster_centers_)
        assert float(p.objective) == pytest.approx(measured(p, errors.sum()))
        assert all(entry.is_Integer for entry in p.new_centers.entries)
        assert np.diff(np.sort(distances))[:, 0].all()


@pytest.mark.parametrize("options", OPTIONS)
def test_convergence_agrees_with_scikit_learn(options):
    for p in drawn("kmeans", 8, **options):
        fit = KMeans(len(p.centers), init=array(p.centers), n_init=1, tol=0).fit(array(p.points))
        assert p.partition == groups_of(fit.labels_)
        assert float(p.objective) == pytest.approx(measured(p, fit.inertia_))
        assert [work.tied for work in p.rounds] == [[], [], []]


places = st.lists(st.integers(-4, 4), min_size=2, max_size=2)


@settings(max_examples=30, deadline=None, derandomize=True)
@given(st.lists(places, min_size=1, max_size=7), st.lists(places, min_size=1, max_size=3))
def test_any_start_ends_with_each_point_nearest_its_own_mean(points, centers):
    p = pin(find("kmeans"), {"points": points, "centers": centers}, {})
    means = [array(points)[np.array(group) - 1].mean(axis=0) for group in p.partition]
    assert float(p.objective) == pytest.approx(table(points, means).min(axis=1).mean())
    assert "+ -" not in solution(p)


def test_a_tie_goes_to_the_lowest_index_and_an_empty_cluster_stays():
    p = pinned("kmeans-step", points=[1, 2, 3, 4.5], centers=[1, 3, 50])
    answers = marks(p, assignment="1 1 2 2", centers="1.5, 3.75, 50", objective="13/32")
    assert set(answers.values()) == {"correct"}
    assert "$x_{2}$ is in a tie" in solution(p.exercise)
    assert "$G_{3}$ is empty" in solution(p.exercise)


def test_a_long_run_in_one_dimension():
    p = pinned(
        "kmeans", {"measure": "sum"}, points=[2, 3, 4, 10, 11, 12, 20, 25, 30], centers=[2, 4]
    )
    assert marks(p, partition="{7,8,9}, {1,2,3,4,5,6}", objective="150") == {
        "partition": "correct",
        "objective": "correct",
    }
    assert marks(p, partition="{1,2}, {3,4,5,6,7,8,9}", objective="514.5") == {
        "partition": "one-round",
        "objective": "follows",
    }


def test_a_slip_in_a_step_costs_once():
    p = pinned("kmeans-step", points=SQUARE, centers=[[1, 2], [6, 1]])
    assert marks(p, assignment="1 1 2 2 2", centers="(0,1), (5,11/3)", objective="98/15") == {
        "assignment": "wrong",
        "centers": "follows",
        "objective": "follows",
    }
    assert marks(p, assignment="0 0 1 1 0", centers="(3,9), (12,4)") == {
        "assignment": "from-zero",
        "centers": "sum-for-mean",
    }
    assert marks(p, objective="40") == {"objective": "summed"}


def test_a_made_up_partition_earns_nothing():
    p = pinned("kmeans", points=SQUARE, centers=[[0, 0], [6, 0]])
    assert marks(p, partition="{1,2}, {3}, {4}, {5}", objective="2/5")["objective"] == "wrong"


def test_the_given_assignment_counts_even_where_it_is_not_the_nearest():
    p = pinned(
        "clustering-objective", points=[0, 1, 9, 10], assignment=[3, 3, 3, 1], centers=[10, 5, 0]
    )
    assert marks(p, objective="20.5") == {"objective": "correct"}
    assert marks(p, groups="{1,2}, {3,4}") == {"groups": "regrouped"}


def test_the_sheet_of_a_full_run_does_not_picture_its_groups():
    (p,) = drawn("kmeans", 1)
    assert "![" not in question(p)
    assert solution(p).count("![") == 2


@pytest.mark.parametrize(
    ("name", "givens", "cure"),
    [
        ("kmeans", {"points": SQUARE, "centers": [1, 2]}, "same number of entries"),
        ("kmeans-step", {"points": ["i", 2], "centers": [1]}, "real"),
        ("clustering-objective", {"points": [1, 2], "centers": [1], "assignment": [1]}, "each of"),
        ("clustering-objective", {"points": [1], "centers": [1], "assignment": [0]}, "from 1"),
    ],
)
def test_givens_that_make_no_problem_are_refused(name, givens, cure):
    with pytest.raises(InputError, match=cure):
        pin(find(name), givens, {})


def test_some_draws_end_in_a_local_optimum_and_the_solution_says_so():
    stuck = [p for p in drawn("kmeans", 24) if "local optimum" in solution(p)]
    assert 3 <= len(stuck) <= 14
    for p in stuck:
        groups = [array(p.points)[np.array(group) - 1] for group in p.improvement[1].partition]
        cost = sum(group.var(axis=0).sum() * len(group) for group in groups) / len(p.points)
        assert float(p.improvement[1].cost) == pytest.approx(cost)
        assert cost < p.objective


@pytest.mark.parametrize(("last", "shown"), [(4, r"$\frac{8}{3} \approx 2.667$"), (0, "$0$")])
def test_a_numeric_answer_is_shown_as_the_fraction_that_it_is(last, shown):
    problem = pinned("kmeans", points=[0, last, 50], centers=[0, 50])
    assert solved(problem).parts[-1].answer == shown
