"""References in floating point, for problems too large to do by hand and for code.

Points and samples are rows, and indices start at 0.
"""

from collections.abc import Iterator

import numpy as np
from numpy.typing import ArrayLike, NDArray

Floats = NDArray[np.float64]
Indices = NDArray[np.intp]


def _floats(values: ArrayLike) -> Floats:
    return np.asarray(values, dtype=np.float64)


def center(X: ArrayLike) -> Floats:
    """A vector less its mean, or each column of a matrix less its own."""
    return _floats(_floats(X) - _floats(X).mean(axis=0))


def std(x: ArrayLike) -> float:
    """Over n, not n - 1."""
    return float(np.sqrt(np.mean(center(x) ** 2)))


def cosine(a: ArrayLike, b: ArrayLike) -> float:
    a, b = _floats(a), _floats(b)
    return float(np.clip(a @ b / (np.linalg.norm(a) * np.linalg.norm(b)), -1, 1))


def angle(a: ArrayLike, b: ArrayLike) -> float:
    """In radians."""
    return float(np.arccos(cosine(a, b)))


def correlation(a: ArrayLike, b: ArrayLike) -> float:
    return cosine(center(a), center(b))


def squared_distances(points: ArrayLike, centers: ArrayLike) -> Floats:
    """A row for each point, and a column for each center."""
    return _floats(((_floats(points)[:, None] - _floats(centers)) ** 2).sum(axis=2))


def nearest(x: ArrayLike, points: ArrayLike) -> int:
    return int(assign(_floats(x)[None], points)[0])


def assign(points: ArrayLike, centers: ArrayLike) -> Indices:
    """The index of each point's nearest center. The lowest wins a tie."""
    return np.asarray(squared_distances(points, centers).argmin(axis=1))


def update(points: ArrayLike, assignment: ArrayLike, k: int) -> Floats:
    """The mean of each of k groups, none of which is empty."""
    return np.array([_floats(points)[np.equal(assignment, j)].mean(axis=0) for j in range(k)])


def objective(points: ArrayLike, assignment: ArrayLike, centers: ArrayLike) -> float:
    """The mean squared distance from a point to its center."""
    gaps = _floats(points) - _floats(centers)[np.asarray(assignment)]
    return float((gaps**2).sum(axis=1).mean())


def kmeans_rounds(points: ArrayLike, centers: ArrayLike) -> Iterator[tuple[Indices, Floats]]:
    """Each round's assignment and the centers that it gives, until an assignment repeats.

    A center with no points stays where it is.
    """
    points, centers = _floats(points), _floats(centers)
    seen = set()  # rounding could make a tie alternate for ever
    while (assignment := assign(points, centers)).tobytes() not in seen:
        seen.add(assignment.tobytes())
        centers = centers.copy()
        for j in np.unique(assignment):
            centers[j] = points[assignment == j].mean(axis=0)
        yield assignment, centers


def kmeans(points: ArrayLike, centers: ArrayLike) -> tuple[Indices, Floats]:
    """The assignment and the centers at convergence."""
    *_, last = kmeans_rounds(points, centers)
    return last


def directions(X: ArrayLike) -> Floats:
    """The eigenvectors of XᵀX as rows, largest eigenvalue first. X is taken as it is.

    Each has the sign that makes its largest entry positive.
    """
    samples, features = np.shape(X)
    rows = np.linalg.svd(_floats(X), full_matrices=samples < features).Vh
    largest = np.take_along_axis(rows, np.abs(rows).argmax(axis=1, keepdims=True), axis=1)
    return _floats(rows * np.sign(largest))


def variances(X: ArrayLike) -> Floats:
    """Along each principal component, largest first, over n."""
    return _floats(np.linalg.svd(center(X), compute_uv=False) ** 2 / np.shape(X)[0])


def components(X: ArrayLike, r: int) -> Floats:
    """The first r principal components, as rows."""
    return directions(center(X))[:r]


def reconstruct(X: ArrayLike, r: int) -> Floats:
    """Each sample, rebuilt from the mean and its first r components."""
    basis = components(X, r)
    return _floats(center(X) @ basis.T @ basis + _floats(X).mean(axis=0))
