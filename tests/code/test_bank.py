import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from exercises.catalogue import find
from grader.services.verify.code import problems
from solutions import numeric
from tests.code.support import EXERCISES, job, marked, model, statuses
from tests.code.versions import RIGHT, WRONG

MISTAKES = {
    (name, signature.partition("(")[0], mistake): f"def {signature}:\n    {body}\n"
    for (name, signature), bodies in WRONG.items()
    for mistake, body in bodies.items()
}


@pytest.fixture(scope="module")
def marks(can_confine):
    right = {key: job(key[0], source) for key, source in RIGHT.items()}
    wrong = {key: job(key[0], model(key[0]) + text, [key[1]]) for key, text in MISTAKES.items()}
    return marked(right | wrong)


@pytest.mark.parametrize("key", RIGHT, ids=" ".join)
def test_a_right_solution_earns_full_marks(marks, key):
    assert set(statuses(marks[key])) == {"correct"}, [m.feedback for m in marks[key].values()]


@pytest.mark.parametrize("key", MISTAKES, ids=" ".join)
def test_a_mistake_is_named(marks, key):
    mark = marks[key][key[1]]
    assert (mark.status, mark.credit, mark.mistake) == ("wrong", 0, key[2]), mark.feedback


@pytest.mark.parametrize("name", EXERCISES)
def test_the_exercise_is_sound(name):
    assert problems(find(name)) == []
    named = {(name, part, m.name) for part, each in find(name).mistakes.items() for m in each}
    assert named <= MISTAKES.keys()


def cases(name, function):
    return [(*case.arguments, case.expected) for case in find(name).functions[function].cases]


def test_the_references_agree_with_scikit_learn():
    from sklearn.cluster import KMeans
    from sklearn.decomposition import PCA

    for points, centers, (assignment, moved) in cases("code-kmeans", "kmeans"):
        fit = KMeans(len(centers), init=centers, n_init=1, tol=0).fit(points)
        assert fit.labels_.tolist() == assignment.tolist()
        assert fit.cluster_centers_ == pytest.approx(moved)
        assert numeric.objective(points, assignment, moved) * len(points) == pytest.approx(
            fit.inertia_
        )
    for X, r, rebuilt in cases("code-pca", "reconstruct"):
        fit = PCA(r, svd_solver="full").fit(X)
        assert fit.inverse_transform(fit.transform(X)) == pytest.approx(rebuilt)
        assert abs(fit.components_ @ numeric.components(X, r).T) == pytest.approx(np.eye(r))


rows = st.lists(st.lists(st.integers(-5, 5), min_size=2, max_size=2), min_size=1, max_size=8)


@given(rows, rows)
def test_kmeans_never_raises_the_objective(points, centers):
    rounds = list(numeric.kmeans_rounds(points, centers))
    objectives = [numeric.objective(points, *each) for each in rounds]
    assert (np.diff(objectives) <= 1e-9).all()
    assert all(len(moved) == len(centers) and np.isfinite(moved).all() for _, moved in rounds)


def test_a_tie_goes_to_the_lowest_index_and_an_empty_cluster_stays():
    assignment, centers = numeric.kmeans([[0], [2]], [[1], [1], [9]])
    assert (assignment.tolist(), centers.tolist()) == ([0, 0], [[1], [1], [9]])
