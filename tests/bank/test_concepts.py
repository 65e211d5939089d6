"""Every claim's verdict, against an experiment on small random cases."""

import re
from collections import Counter
from itertools import combinations, product
from typing import get_args

import numpy as np
import pytest
from numpy.linalg import det, eig, eigvals, inv, norm, solve
from numpy.linalg import matrix_rank as rank

from exercises.bank.concepts._claims import VERDICTS, Topic, claims
from exercises.catalogue import find
from exercises.drawing import pin
from exercises.errors import InputError
from templates import markup, wording
from tests.bank.support import drawn, marks, pinned

ENOUGH = 15  # cases that fit a claim's setting, where it is always or never true
TINY = 1e-7


class Case:
    """Vectors a, b, c of size 2 and u, v, w of size 3, matrices A and B, and centered data X."""

    def __init__(self, seed):
        rng = np.random.default_rng(seed)
        whole = rng.integers(-2, 3, (14, 2)).astype(float)
        self.a, self.b, self.c = whole[:3]
        self.A, self.B, self.points = whole[3:5], whole[5:7], whole[7:11]
        self.u, self.v, self.w = self.M = rng.integers(-2, 3, (3, 3)).astype(float)
        self.R, self.S = (np.ones(rng.integers(1, 4, 2)) for _ in range(2))  # of any shape
        self.X = self.points - self.points.mean(axis=0)
        self.v1, self.v2 = np.linalg.svd(self.X)[2]
        self.Q = np.linalg.qr(self.M)[0]
        values, vectors = eig(self.A)
        self.value, self.x, self.y = values[0], *vectors.T


def same(x, y):
    return np.shape(x) == np.shape(y) and bool(np.abs(np.subtract(x, y)).max() < TINY)


def zero(x):
    return bool(np.abs(x).max() < TINY)


def more(x, y):
    return bool(x > y + TINY)


def nonzero(*arrays):
    return not any(map(zero, arrays))


def varied(*vectors):
    return all(map(np.ptp, vectors))


def independent(*vectors):
    return rank(vectors, tol=TINY) == len(vectors)


def invertible(*matrices):
    return all(independent(*matrix) for matrix in matrices)


def cos(a, b):
    return a @ b / norm(a) / norm(b)


def rho(a, b):
    return np.corrcoef(a, b)[0, 1]


def is_eigenvector(A, v):
    return nonzero(v) and not independent(v, A @ v)


def is_first_component(X, v):
    return same(norm(X @ v), norm(X, 2))


def fits(A, B):
    return A.shape[1] == len(B)


def distances(points, centers):
    return ((points[:, None] - np.array(centers)) ** 2).sum(axis=2)


def cost(points, centers):
    return distances(points, centers).min(axis=1).mean()


def moved(points, centers):
    nearest = distances(points, centers).argmin(axis=1)
    return [points[nearest == j].mean(axis=0) if j in nearest else z for j, z in enumerate(centers)]


def converged(points, centers):
    return centers if same(after := moved(points, centers), centers) else converged(points, after)


def least_cost(points, k):
    def spread(labels):
        groups = [points[np.equal(labels, j)] for j in set(labels)]
        return sum(group.var(axis=0).sum() * len(group) for group in groups) / len(points)

    return min(spread((0, *rest)) for rest in product(range(k), repeat=len(points) - 1))


def error(X, *components):
    return norm(X - X @ np.transpose(components) @ components) ** 2


def projector(a):
    return np.outer(a, a) / (a @ a)


def fitted(c):
    """The least-squares fit of w by u and v."""
    return np.linalg.lstsq(c.M[:2].T, c.w)[0] @ c.M[:2]


def tall(c):
    return independent(c.u, c.v)


def experiment(claim, setting=lambda c: True):
    return setting, claim


def pair(c):
    return nonzero(c.a, c.b)


def series(c):
    return varied(c.u, c.v)


def data(c):
    return nonzero(c.X)


def real(c):
    return zero(np.imag(c.value))


E = experiment
I = np.eye(2)  # noqa: E741
EXPERIMENTS = {
    # vectors
    "self-inner-positive": E(lambda c: more(c.a @ c.a, 0), pair),
    "obtuse-inner-product": E(
        lambda c: c.a @ c.b < 0,
        lambda c: pair(c) and more(norm(c.a - c.b) ** 2, norm([c.a, c.b]) ** 2),
    ),
    "orthogonal-sum-shorter": E(
        lambda c: more(norm(c.a) + norm(c.b), norm(c.a + c.b)),
        lambda c: pair(c) and zero(c.a @ c.b),
    ),
    "sum-longer-than-part": E(lambda c: more(norm(c.a + c.b), norm(c.a)), pair),
    "positive-entries-correlation": E(lambda c: more(0, rho(c.u + 3, c.v + 3)), series),
    "std-below-mean": E(lambda c: more((4**c.u).mean(), (4**c.u).std())),
    "cosine-at-least-two": E(lambda c: not more(2 * norm(c.a) * norm(c.b), c.a @ c.b), pair),
    "difference-at-most-sum": E(lambda c: not more(norm(c.a - c.b), norm(c.a + c.b)), pair),
    "inner-product-symmetric": E(lambda c: same(c.u @ c.v, c.v @ c.u)),
    "cauchy-schwarz-holds": E(lambda c: not more(abs(c.a @ c.b), norm(c.a) * norm(c.b))),
    "distance-triangle": E(lambda c: not more(norm(c.a - c.c), norm(c.a - c.b) + norm(c.b - c.c))),
    "std-shift": E(lambda c: same((c.u + c.a[0]).std(), c.u.std())),
    "angle-scaling": E(lambda c: same(cos(2 * c.a, 3 * c.b), cos(c.a, c.b)), pair),
    "correlation-affine": E(lambda c: same(rho(c.u, 2 * c.v + 5), rho(c.u, c.v)), series),
    "outer-product-symmetric": E(lambda c: same(np.outer(c.a, c.b), np.outer(c.b, c.a))),
    "triangle-equality": E(lambda c: same(norm(c.a + c.b), norm(c.a) + norm(c.b)), pair),
    "pythagoras": E(lambda c: same(norm(c.a + c.b) ** 2, c.a @ c.a + c.b @ c.b), pair),
    "nearest-has-least-angle": E(
        lambda c: more(cos(c.a, c.b), cos(c.a, c.c)),
        lambda c: nonzero(c.a, c.b, c.c) and more(norm(c.a - c.c), norm(c.a - c.b)),
    ),
    "orthogonal-uncorrelated": E(
        lambda c: zero(rho(c.u, c.v)), lambda c: series(c) and zero(c.u @ c.v)
    ),
    "return-and-risk": E(lambda c: more(c.u.std(), c.v.std()), lambda c: c.u.mean() > c.v.mean()),
    "self-orthogonal": E(lambda c: zero(c.a @ c.a), pair),
    "triangle-exceeded": E(lambda c: more(norm(c.a + c.b), norm(c.a) + norm(c.b))),
    "zero-std": E(lambda c: zero(c.u.std()), series),
    "word-counts-obtuse": E(lambda c: more(0, cos(abs(c.a), abs(c.b))), pair),
    "correlation-above-one": E(lambda c: more(rho(c.u, c.v), 1), series),
    "arc-shorter-than-chord": E(
        lambda c: more(norm(c.a - c.b), norm(c.a) * np.arccos(np.clip(cos(c.a, c.b), -1, 1))),
        lambda c: pair(c) and same(norm(c.a), norm(c.b)),
    ),
    "vector-sum-any-order": E(lambda c: same((c.u + c.v) + c.w, (c.w + c.u) + c.v)),
    "centered-sums-to-zero": E(lambda c: zero((c.u - c.u.mean()).sum())),
    "norm-of-multiple": E(lambda c: same(norm(c.u[0] * c.a), c.u[0] * norm(c.a)), pair),
    "cauchy-schwarz-equality": E(lambda c: same(abs(c.a @ c.b), norm(c.a) * norm(c.b)), pair),
    "nearest-neighbor-unique": E(
        lambda c: more(*np.sort(norm(c.points[:3] - c.a, axis=1))[1::-1]),
        lambda c: len(np.unique(c.points[:3], axis=0)) == 3,
    ),
    "repeated-document": E(
        lambda c: same(cos(abs(c.a), 2 * abs(c.a)), 1) and nonzero(2 * abs(c.a) - abs(c.a)), pair
    ),
    "negative-inner-product-acute": E(lambda c: cos(c.a, c.b) > 0, lambda c: c.a @ c.b < 0),
    "std-negated": E(lambda c: more(c.u.std(), (-c.u).std())),
    "perfect-correlation": E(
        lambda c: same(c.a, c.b), lambda c: varied(c.a, c.b) and same(rho(c.a, c.b), 1)
    ),
    # matrices
    "invertible-keeps-apart": E(
        lambda c: not same(c.A @ c.a, c.A @ c.b), lambda c: invertible(c.A) and nonzero(c.a - c.b)
    ),
    "swap-negates-determinant": E(lambda c: det(c.A[::-1]) < 0, lambda c: same(det(c.A), 3)),
    "doubling-raises-determinant": E(
        lambda c: more(det(2 * c.A), det(c.A)), lambda c: invertible(c.A)
    ),
    "square-has-negative-entry": E(lambda c: (c.A @ c.A).min() < 0),
    "transpose-of-product": E(lambda c: same((c.A @ c.B).T, c.B.T @ c.A.T)),
    "product-composes": E(lambda c: same((c.points @ c.B) @ c.a, c.points @ (c.B @ c.a))),
    "gram-symmetric": E(lambda c: same(c.points.T @ c.points, (c.points.T @ c.points).T)),
    "inverse-of-product": E(
        lambda c: same(inv(c.A @ c.B), inv(c.B) @ inv(c.A)), lambda c: invertible(c.A, c.B)
    ),
    "basis-vector-picks-column": E(lambda c: same(c.points @ I[1], c.points[:, 1])),
    "determinant-of-product": E(lambda c: same(det(c.A @ c.B), det(c.B @ c.A))),
    "matrices-commute": E(
        lambda c: same(c.A @ c.B, c.B @ c.A), lambda c: nonzero(c.A - I, c.B - I)
    ),
    "zero-product": E(
        lambda c: zero(np.outer(c.c, c.a) @ np.outer(c.b, c.c)), lambda c: nonzero(c.a, c.b, c.c)
    ),
    "sum-invertible": E(lambda c: invertible(c.A + c.B), lambda c: invertible(c.A, c.B)),
    "square-of-sum": E(
        lambda c: same((c.A + c.B) @ (c.A + c.B), c.A @ c.A + 2 * c.A @ c.B + c.B @ c.B)
    ),
    "reverse-product-defined": E(lambda c: fits(c.S, c.R), lambda c: fits(c.R, c.S)),
    "determinant-of-sum": E(lambda c: same(det(c.A + c.B), det(c.A) + det(c.B))),
    "zero-row-invertible": E(lambda c: invertible([c.u, 0 * c.v, c.w])),
    "invertible-sends-to-zero": E(lambda c: zero(c.A @ c.a), lambda c: invertible(c.A) and pair(c)),
    "singular-factor": E(lambda c: invertible(c.A @ c.B), lambda c: not invertible(c.A)),
    "rectangular-squared": E(lambda c: fits(c.R, c.R), lambda c: varied(c.R.shape)),
    "outer-product-invertible": E(lambda c: invertible(np.outer(c.a, c.b))),
    "relu-negative": E(lambda c: np.maximum(c.A @ c.a, 0).min() < 0, lambda c: c.A.min() < 0),
    "matrix-sum-commutes": E(lambda c: same(c.A + c.B, c.B + c.A)),
    "identity-commutes": E(lambda c: same(c.A @ I, I @ c.A)),
    "product-is-linear": E(lambda c: same(c.A @ (3 * c.a + c.b), 3 * (c.A @ c.a) + c.A @ c.b)),
    "layers-collapse": E(lambda c: same(c.B @ np.maximum(c.A @ c.a, 0), (c.B @ c.A) @ c.a)),
    "nonzero-invertible": E(lambda c: invertible(c.A), lambda c: c.A.all()),
    "one-sided-inverse": E(lambda c: not same(solve(c.A, I) @ c.A, I), lambda c: invertible(c.A)),
    "rectangular-symmetric": E(lambda c: same(c.R.T, c.R), lambda c: varied(c.R.shape)),
    # eigen
    "negative-determinant-eigenvalue": E(
        lambda c: eigvals(c.A).real.min() < 0, lambda c: same(det(c.A), -2)
    ),
    "invertible-eigenvalue-nonzero": E(lambda c: nonzero(c.value), lambda c: invertible(c.A)),
    "positive-matrix-negative-eigenvalue": E(lambda c: more(0, eigvals(c.A + 3).real.min())),
    "eigenvector-multiple": E(lambda c: same(c.A @ (-3 * c.x), c.value * -3 * c.x)),
    "eigenvalue-of-square": E(lambda c: same(c.A @ c.A @ c.x, c.value**2 * c.x)),
    "diagonal-eigenvalues": E(lambda c: same(np.sort(eigvals(np.diag(c.u))), np.sort(c.u))),
    "transpose-eigenvalues": E(lambda c: same(np.poly(c.M), np.poly(c.M.T))),
    "eigenvector-sum": E(lambda c: is_eigenvector(c.A, c.x + c.y), real),
    "real-eigenvalue": E(real),
    "eigenvector-basis": E(lambda c: independent(c.x, c.y), real),
    "transpose-eigenvectors": E(lambda c: is_eigenvector(c.A.T, c.x), real),
    "invertible-zero-eigenvalue": E(
        lambda c: zero(abs(eigvals(c.A)).min()), lambda c: invertible(c.A)
    ),
    "zero-eigenvector": E(lambda c: is_eigenvector(c.A, 0 * c.a)),
    "one-vector-two-eigenvalues": E(lambda c: not same(np.vdot(c.x, c.A @ c.x), c.value)),
    "symmetric-complex-eigenvalue": E(lambda c: nonzero(eigvals(c.A + c.A.T).imag)),
    "eigenvector-same-way": E(lambda c: more((c.x @ c.A @ c.x).real, 0), real),
    "eigenvalues-on-diagonal": E(lambda c: same(np.poly(c.A), np.poly(c.A.diagonal()))),
    "too-many-eigenvalues": E(lambda c: len(set(eigvals(c.M))) == 4),
    # bases
    "remainder-shorter": E(
        lambda c: more(norm(c.b), norm(c.b - c.a / (c.a @ c.a))), lambda c: c.a @ c.b == 1
    ),
    "negative-coefficient": E(
        lambda c: more(0, solve(c.A + 3, c.a + 3).min()), lambda c: invertible(c.A + 3)
    ),
    "too-many-vectors": E(lambda c: not independent(c.a, c.b, c.c)),
    "orthonormal-independent": E(lambda c: independent(*c.Q)),
    "unique-expansion": E(lambda c: same(solve(c.A, c.A @ c.a), c.a), lambda c: invertible(c.A)),
    "orthonormal-keeps-norm": E(lambda c: same(norm(solve(c.Q, c.u)), norm(c.u))),
    "pairwise-independent": E(
        lambda c: independent(*c.M), lambda c: all(independent(*x) for x in combinations(c.M, 2))
    ),
    "independent-orthogonal": E(lambda c: zero(c.a @ c.b), lambda c: independent(c.a, c.b)),
    "inner-product-coefficients": E(
        lambda c: same(c.c, (c.a @ c.c) * c.a + (c.b @ c.c) * c.b), lambda c: independent(c.a, c.b)
    ),
    "first-is-combination": E(lambda c: rank([c.a, c.b, c.c]) == rank([c.b, c.c])),
    "zero-vector-independent": E(lambda c: independent(c.u, 0 * c.v)),
    "too-few-vectors": E(lambda c: rank([c.u, c.v]) == 3),
    "three-orthonormal-in-plane": E(
        lambda c: zero([c.a @ c.b, c.b @ c.c, c.c @ c.a]), lambda c: nonzero(c.a, c.b, c.c)
    ),
    "gram-schmidt-zero": E(
        lambda c: not nonzero(*np.linalg.qr(c.M.T)[1].diagonal()), lambda c: invertible(c.M)
    ),
    "two-dependent-multiple": E(
        lambda c: zero(c.a) or same(c.b, c.a * (c.a @ c.b) / (c.a @ c.a)),
        lambda c: not independent(c.a, c.b),
    ),
    "standard-basis-coefficients": E(lambda c: same(solve(I, c.a), c.a)),
    "orthogonal-is-orthonormal": E(
        lambda c: same([norm(c.a), norm(c.b)], [1, 1]), lambda c: pair(c) and zero(c.a @ c.b)
    ),
    "two-expansions": E(
        lambda c: same(c.u @ c.M, c.v @ c.M), lambda c: invertible(c.M) and nonzero(c.u - c.v)
    ),
    # clustering
    "fewer-points-than-centers": E(
        lambda c: more(least_cost(c.M, 2), least_cost(c.M, 3)),
        lambda c: len(np.unique(c.M, axis=0)) == 3,
    ),
    "moving-lowers-objective": E(lambda c: more(cost(c.X, [c.a]), cost(c.X, [0 * c.a]))),
    "mean-is-best-center": E(lambda c: more(cost(c.X, [c.a]), cost(c.X, [0 * c.a])), pair),
    "nearest-assignment-best": E(
        lambda c: all(
            not more(cost(c.points, c.A), ((c.points - c.A[list(labels)]) ** 2).sum() / 4)
            for labels in product(range(2), repeat=4)
        )
    ),
    "more-clusters-no-worse": E(lambda c: not more(least_cost(c.X, 3), least_cost(c.X, 2))),
    "kmeans-optimal": E(lambda c: same(cost(c.X, converged(c.X, c.A)), least_cost(c.X, 2))),
    "center-is-data-point": E(lambda c: c.u.mean() in c.u, lambda c: len(set(c.u)) == 3),
    "equal-group-sizes": E(lambda c: distances(c.X, converged(c.X, c.A)).argmin(axis=1).sum() == 2),
    "kmeans-objective-rises": E(lambda c: more(cost(c.X, moved(c.X, c.A)), cost(c.X, c.A))),
    "zero-objective": E(
        lambda c: zero(least_cost(np.array([*c.points, c.a]), 2)),
        lambda c: len(np.unique([*c.points, c.a], axis=0)) == 5,
    ),
    "center-outside-range": E(lambda c: more(c.points[:, 0].mean(), c.points[:, 0].max())),
    # pca
    "first-share-positive": E(
        lambda c: more(norm(c.M - c.M.mean(axis=0), 2) ** 2, 3 * c.M.var(axis=0).sum() / 4), data
    ),
    "centered-has-negative-entry": E(lambda c: c.X.min() < 0, data),
    "first-component-larger": E(lambda c: more(*np.linalg.svd([c.a, -c.a, c.b, -c.b])[1]), pair),
    "gram-negative-entry": E(lambda c: more(0, (c.X.T @ c.X).min()), data),
    "component-is-eigenvector": E(
        lambda c: same(c.X.T @ c.X @ c.v1, eigvals(c.X.T @ c.X).max() * c.v1), data
    ),
    "component-sign": E(lambda c: is_first_component(c.X, -c.v1), data),
    "deflation-removes-component": E(lambda c: zero((c.X - np.outer(c.X @ c.v1, c.v1)) @ c.v1)),
    "variance-and-error": E(
        lambda c: not more(error(c.X, c.v1), error(c.X, c.a / norm(c.a))), pair
    ),
    "component-is-axis": E(lambda c: zero(c.v1.prod()), data),
    "one-component-lossless": E(lambda c: zero(error(c.X, c.v1)), data),
    "rescaling-a-feature": E(lambda c: is_first_component(c.X * [10, 1], c.v1), data),
    "gram-invertible": E(lambda c: invertible(c.X.T @ c.X), data),
    "gram-negative-eigenvalue": E(lambda c: more(0, eigvals(c.X.T @ c.X).min()), data),
    "projection-lengthens": E(lambda c: more(norm((c.v1 @ c.a) * c.v1), norm(c.a))),
    "second-component-larger": E(lambda c: more(norm(c.X @ c.v2), norm(c.X @ c.v1)), data),
    "more-components-worse": E(lambda c: more(error(c.X, c.v1, c.v2), error(c.X, c.v1))),
    "components-orthogonal": E(lambda c: nonzero(c.v1 @ c.v2), data),
    "gram-and-covariance": E(
        lambda c: all(is_eigenvector(np.cov(c.X.T, ddof=0), v) for v in eig(c.X.T @ c.X)[1].T), data
    ),
    # systems
    "wide-null-space": E(lambda c: rank(c.M[:2]) < 3),
    "rank-of-transpose": E(lambda c: rank(c.points) == rank(c.points.T)),
    "wide-consistent": E(lambda c: rank(c.M[:2]) == rank(np.c_[c.M[:2], c.a])),
    "rank-of-product-less": E(lambda c: rank(c.A @ c.B) < rank(c.A)),
    "wide-unique-solution": E(lambda c: rank(c.M[:2]) == rank(np.c_[c.M[:2], c.a]) == 3),
    "rank-one-nullity": E(lambda c: 3 - rank(np.outer(c.a, c.u)) == 1, lambda c: nonzero(c.a, c.u)),
    "solutions-add": E(
        lambda c: same(c.A @ (c.a + c.b), c.A @ c.a),
        lambda c: zero(c.A @ (c.a - c.b)) and nonzero(c.A @ c.a),
    ),
    # maps
    "reflection-determinant": E(lambda c: det(2 * projector(c.a) - I) < 0, pair),
    "projection-twice": E(lambda c: same(projector(c.a) @ projector(c.a), projector(c.a)), pair),
    "shear-lengthens": E(lambda c: more(norm([c.a.sum(), c.a[1]]), norm(c.a)), pair),
    "same-matrix-in-new-basis": E(
        lambda c: not same(solve(c.B, c.A @ c.B), c.A), lambda c: invertible(c.B)
    ),
    "projection-invertible": E(lambda c: invertible(projector(c.a)), pair),
    "translation-linear": E(lambda c: same(c.A @ (0 * c.a), c.b), pair),
    # least-squares
    "residual-orthogonal": E(lambda c: zero(c.M[:2] @ (c.w - fitted(c))), tall),
    "other-x-worse": E(
        lambda c: more(norm(fitted(c) + c.a @ c.M[:2] - c.w), norm(fitted(c) - c.w)),
        lambda c: tall(c) and pair(c),
    ),
    "residual-nonzero": E(lambda c: not same(fitted(c), c.w), tall),
    "line-through-a-point": E(
        lambda c: zero(abs(np.polyval(np.polyfit(range(3), c.u, 1), range(3)) - c.u).min())
    ),
    "thin-q-both-ways": E(lambda c: same(c.Q[:, :2] @ c.Q[:, :2].T, np.eye(3))),
    "gram-singular": E(lambda c: zero(det(c.M[:2] @ c.M[:2].T)), tall),
    "points-above-line": E(
        lambda c: more(min(c.u - np.polyval(np.polyfit(range(3), c.u, 1), range(3))), 0)
    ),
    # spectra
    "symmetric-diagonalizable": E(lambda c: independent(*eig(c.A + c.A.T)[1].T)),
    "definite-determinant": E(
        lambda c: det(c.A + c.A.T) > 0, lambda c: more(eigvals(c.A + c.A.T).min(), 0)
    ),
    "singular-values-are-eigenvalues": E(
        lambda c: same(np.linalg.svd(c.A + c.A.T)[1][::-1], np.sort(eigvals(c.A + c.A.T)))
    ),
    "invertible-diagonalizable": E(
        lambda c: independent(c.x, c.y), lambda c: real(c) and invertible(c.A)
    ),
    "definite-zero-diagonal": E(lambda c: more(eigvals([[0, c.a[0]], c.a]).min(), 0)),
    "markov-eigenvalue-two": E(lambda c: zero(det((c.A + 3) / (c.A + 3).sum(axis=0) - 2 * I))),
    "invertible-zero-singular-value": E(
        lambda c: zero(np.linalg.svd(c.A)[1].min()), lambda c: invertible(c.A)
    ),
}


@pytest.fixture(scope="module")
def cases():
    return [Case(seed) for seed in range(1000)]


@pytest.mark.parametrize("name", claims())
def test_the_verdict_is_what_an_experiment_finds(name, cases):
    setting, claim = EXPERIMENTS[name]
    verdict, seen = claims()[name].verdict, Counter()
    for case in filter(setting, cases):
        seen[bool(claim(case))] += 1
        if len(seen) == 2 or (verdict != "sometimes" and seen.total() == 4 * ENOUGH):
            break
    assert set(seen) == {"always": {True}, "sometimes": {True, False}, "never": {False}}[verdict]
    assert len(seen) == 2 or seen.total() >= ENOUGH


def test_every_claim_has_its_reason_and_no_verdict_is_a_safe_guess():
    assert len(claims()) >= 60
    for claim in claims().values():
        assert claim.reason
        assert bool(claim.example) == bool(claim.counterexample) == (claim.verdict == "sometimes")
    counts = Counter(claim.verdict for claim in claims().values())
    assert counts.keys() == set(VERDICTS)
    assert max(counts.values()) < 0.4 * len(claims())


@pytest.mark.parametrize(
    "cue",
    [
        r"<|>|\\ne\b|larger|longer|greater|less|more than|negative",
        "<",
        ">",
        r"\\ne\b",
        "larger",
        "negative",
        r"\\le|\\ge|at most",
        " = ",
        "invertible",
        "orthogonal",
        "eigenvalue",
        "0",
    ],
)
def test_no_wording_tells_the_verdict(cue):
    counts = Counter(claim.verdict for claim in claims().values() if re.search(cue, claim.claim))
    assert max(counts.values()) <= 0.4 * counts.total() + 1, counts


def test_every_claim_renders_and_its_question_hides_the_reason():
    for name, claim in claims().items():
        problem = pin(find("concepts"), {"statement": name}, {})
        assert markup.html(wording.solution(problem))
        assert markup.html(question := wording.question(problem))
        assert claim.reason not in question
        assert not any(verdict in question.lower() for verdict in VERDICTS)


@pytest.mark.parametrize("topic", get_args(Topic))
def test_a_topic_draws_only_its_own_claims(topic):
    assert {problem.entry.topic for problem in drawn("concepts", topic=topic)} == {topic}


@pytest.mark.parametrize(
    ("statement", "answer", "mark"),
    [
        ("matrices-commute", "Sometimes", "correct"),
        ("matrices-commute", "always", "misses-counterexample"),
        ("matrices-commute", "never", "misses-example"),
        ("transpose-of-product", "sometimes", "misses-proof"),
    ],
)
def test_mistakes_are_named(statement, answer, mark):
    assert marks(pinned("concepts", statement=statement), verdict=answer) == {"verdict": mark}


def test_a_misspelled_statement_is_refused_with_the_nearest():
    with pytest.raises(InputError, match="matrices-commute"):
        pin(find("concepts"), {"statement": "matrix-commute"}, {})
