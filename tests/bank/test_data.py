"""The data exercises, worked from their files alone."""

import re
from hashlib import sha256
from pathlib import Path

import numpy as np
import pytest

from exercises.catalogue import find
from exercises.data_files import StableRandom, files_of
from exercises.errors import InputError
from exercises.quiz.issuing import standalone_problem
from exercises.quiz.model import Spec
from templates import wording
from tests.bank.support import marks, pinned

VARIANTS = [
    ("data-documents", {}),
    ("data-documents", {"histograms": True, "documents": 500}),
    ("data-kmeans", {}),
    ("data-kmeans", {"k": 5, "count": 500}),
    ("data-pca", {}),
    ("data-pca", {"features": 6, "samples": 500}),
    ("data-image", {}),
    ("data-image", {"patch": 12}),
]


def documents_by_scipy(p, X):
    from scipy.spatial.distance import cdist

    X = X / X.sum(axis=1)[:, None] if p.histograms else X
    (distances,), (cosines,) = (cdist(X[[p.query - 1]], X, by) for by in ("euclidean", "cosine"))
    near, similar = distances.argsort()[1], cosines.argsort()[1]
    angle = np.degrees(np.arccos(1 - cosines[similar]))
    return {
        "nearest": near + 1,
        "distance": distances[near],
        "similar": similar + 1,
        "angle": angle,
    }


def kmeans_by_scikit_learn(p, X):
    from scipy.cluster.vq import kmeans2
    from sklearn.cluster import KMeans

    starts = [X[np.array(start) - 1] for start in p.starts]
    fits = [KMeans(len(start), init=start, n_init=1).fit(X) for start in starts]
    for start, fit in zip(starts, fits, strict=True):
        assert kmeans2(X, start)[0] == pytest.approx(fit.cluster_centers_)
    best = min(fits, key=lambda fit: fit.inertia_)
    sizes = np.bincount(best.labels_)
    objectives = [fit.inertia_ / len(X) for fit in fits]
    return {
        "objectives": objectives,
        "sizes": sizes,
        "center": best.cluster_centers_[sizes.argmax()],
    }


def pca_by_scikit_learn(p, X):
    from sklearn.decomposition import PCA

    fit, x = PCA(p.percent / 100, svd_solver="full").fit(X), X[[p.sample - 1]]
    return {
        "component": -fit.components_[0],
        "explained": fit.explained_variance_ratio_[0],
        "rank": fit.n_components_,
        "error": np.linalg.norm(fit.inverse_transform(fit.transform(x)) - x),
    }


def image_by_scikit_learn(p, image):
    """Down and then across, and each patch by its columns, as MATLAB and R would."""
    from sklearn.decomposition import PCA

    corners = [(i, j) for j in range(0, 120, p.patch) for i in range(0, 120, p.patch)]
    X = np.array([image[i : i + p.patch, j : j + p.patch].ravel("F") for i, j in corners])
    fit = PCA(20, svd_solver="full").fit(X)
    for rank in range(1, 21):
        rebuilt = fit.mean_ + fit.transform(X)[:, :rank] @ fit.components_[:rank]
        if (error := np.sqrt(np.mean((rebuilt - X) ** 2))) <= p.target:
            break
    (i, down), (j, across) = divmod(p.row - 1, p.patch), divmod(p.column - 1, p.patch)
    pixel = rebuilt[corners.index((i * p.patch, j * p.patch)), across * p.patch + down]
    return {"rank": rank, "error": error, "pixel": pixel}


LIBRARIES = {
    "data-documents": documents_by_scipy,
    "data-kmeans": kmeans_by_scikit_learn,
    "data-pca": pca_by_scikit_learn,
    "data-image": image_by_scikit_learn,
}


@pytest.fixture(autouse=True)
def one_thread():
    from threadpoolctl import threadpool_limits

    with threadpool_limits(1):
        yield


def statuses(problem, results):
    answers = {name: str(np.array(results[name]).tolist()) for name in problem.labels}
    return set(marks(problem, **answers).values())


@pytest.mark.parametrize(("name", "options"), VARIANTS)
@pytest.mark.parametrize("seed", range(2))
def test_the_solutions_numpy_and_other_libraries_earn_full_marks(
    name, options, seed, tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    problem = standalone_problem(Spec([name], options), seed)
    ((file, text),) = files_of(problem.exercise).items()
    Path(file).write_text(text)
    assert f"`{file}`" in wording.question(problem.exercise)

    results = {}
    exec(re.search(r"(?s)```python\n(.*?)```", wording.solution(problem.exercise))[1], results)
    assert statuses(problem, results) == {"correct"}

    table = np.loadtxt(file, delimiter=",", skiprows=int(name != "data-image"))
    assert statuses(problem, LIBRARIES[name](problem.exercise, table)) == {"correct"}


ISSUED = {
    "data-documents": ({"query": 7}, "4f1143d79afc5c81"),
    "data-kmeans": ({"starts": [[1, 2, 3, 4], [5, 6, 7, 8]]}, "118737237dcd5cc7"),
    "data-pca": ({"percent": 90, "sample": 7}, "df24657e6a10cbe8"),
    "data-image": ({"target": 8, "row": 7, "column": 9}, "f321c0c2bdfa8a74"),
}


@pytest.mark.parametrize("name", ISSUED)
def test_an_issued_data_set_never_changes(name):
    """Keys store only the seed. If this fails, restore the generator: never change a digest."""
    given, digest = ISSUED[name]
    texts = (
        text
        for seed in ("a", "b", "0123456789ab")
        for text in files_of(find(name)(seed=seed, **given)).values()
    )
    assert sha256("".join(texts).encode()).hexdigest()[:16] == digest


def test_stable_random_numbers_never_change():
    rng = StableRandom("a")
    assert [rng.integer(1, 1000), rng.choice("abcdef"), rng.bell(100)] == [273, "a", -16]


def test_an_error_follows_from_the_students_own_rank():
    problem = pinned("data-pca", seed="a", **ISSUED["data-pca"][0])
    p, short = problem.exercise, int(problem.truth("rank")) - 1
    centered = p.X - p.X.mean(axis=0)
    error = np.linalg.norm(np.linalg.svd(centered).Vh[short:] @ centered[6])
    assert marks(problem, rank=str(short), error=str(error)) == {
        "rank": "one-short",
        "error": "follows",
    }
    assert marks(problem, rank="8", error="0")["error"] == "wrong"


def test_an_answer_that_leaves_no_work_is_not_followed():
    problem = standalone_problem(Spec(["data-image"]), 0)
    p = problem.exercise
    copied = str(p.image.array[p.row - 1, p.column - 1])
    assert {marks(problem, rank=r, pixel=copied)["pixel"] for r in ("50", "63", "64")} == {
        "original"
    }
    problem = standalone_problem(Spec(["data-documents"]), 0)
    own = f"document {problem.exercise.query}"
    assert marks(problem, nearest=own, distance="0") == {"nearest": "itself", "distance": "wrong"}


@pytest.mark.parametrize(
    ("name", "change", "message"),
    [
        ("data-documents", {"query": 201}, "query must be from 1 to 200"),
        ("data-documents", {"documents": 10**9}, "documents must be from"),
        ("data-kmeans", {"starts": [[1, 2], [3, 3]]}, "2 different points"),
        ("data-pca", {"features": 500}, "features must be from"),
        ("data-image", {"target": 200}, "target must be"),
    ],
)
def test_givens_that_make_no_problem_are_refused(name, change, message):
    with pytest.raises(InputError, match=message):
        standalone_problem(Spec([name], {}, {"seed": "a", **ISSUED[name][0], **change}), 0)
