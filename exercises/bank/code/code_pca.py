from collections.abc import Iterator
from itertools import product
from typing import Any

import numpy as np

from exercises.bank.code import _inputs
from exercises.bank.code._inputs import Array
from exercises.code import CodeExercise, Rows, function, kinds
from solutions import numeric

_X = [[8, 9], [2, 1], [1, 8], [9, 2], [11, 13], [-1, -3]]
_CENTER = "Subtract the mean of each column before you look for components."
_ASCENDING = "Take the largest eigenvalues first. `eigh` returns them in ascending order."
_UNSORTED = "Sort by eigenvalue, largest first. `eig` returns them in no particular order."


@function(
    kinds.Matrix(),
    inputs=_inputs.samples,
    examples=[([[1, 2], [2, 8]],)],
    reference=numeric.center,
)
def center(X: Array) -> Any:
    """X with the mean sample subtracted from every row. Each row of X is a sample."""
    return X - X.mean(axis=0)


@center.mistake("Subtract each column's own mean, with `axis=0`.")
def overall_mean(X: Array) -> Any:
    return X - X.mean()


@center.mistake("The samples are rows, so take the mean of each column, with `axis=0`.")
def row_means(X: Array) -> Any:
    return X - X.mean(axis=1, keepdims=True)


@center.mistake("Only subtract the mean. Do not divide by the standard deviation.")
def standardized(X: Array) -> Any:
    return center(X) / X.std(axis=0)


@function(
    Rows(kinds.Axis()), inputs=_inputs.tables, examples=[(_X, 1)], reference=numeric.components
)
def components(X: Array, r: int) -> Any:
    """The first r principal components of X, as the rows of an r x d array.

    X is n x d, with a sample in each row, and is not centered. The component with the most
    variance comes first. Each has length 1, and may have either sign.
    """
    centered = center(X)
    # The eigenvectors are the columns, from the smallest eigenvalue to the largest.
    _, eigenvectors = np.linalg.eigh(centered.T @ centered)
    return eigenvectors.T[::-1][:r]


def _scatters(X: Array) -> Iterator[Array]:
    """The matrices that a student may decompose. Rounding can give each another order or sign."""
    gram = center(X).T @ center(X)
    yield from (gram, gram / len(X), gram / (len(X) - 1), np.cov(X.T))


def _smallest(X: Array, r: int) -> Iterator[Array]:
    if len(X) > X.shape[1]:  # or else several eigenvalues are 0, and their vectors arbitrary
        yield numeric.directions(center(X))[::-1][:r]


def _as_eig_gives(X: Array, r: int) -> Iterator[Array]:
    return (np.linalg.eig(each).eigenvectors.T[:r].real for each in _scatters(X))


@components.mistake(_CENTER)
def not_centered(X: Array, r: int) -> Any:
    return numeric.directions(X)[:r]


@components.mistake(_ASCENDING)
def ascending_order(X: Array, r: int) -> Iterator[Array]:
    if len(X) > X.shape[1]:
        yield from _smallest(X, r)
        yield numeric.components(X, r)[::-1]


components.mistake(_UNSORTED, name="unsorted")(_as_eig_gives)


@components.mistake("Return the components as rows, in an $r \\times d$ array.")
def columns(X: Array, r: int) -> Iterator[Array]:
    for signs in product((1, -1), repeat=r):
        yield numeric.components(X, r).T * signs


@components.mistake("numpy returns eigenvectors as columns. You took rows of that matrix.")
def rows_of_eigenvectors(X: Array, r: int) -> Iterator[Array]:
    if len(X) > X.shape[1]:
        for signs in product((1, -1), repeat=X.shape[1]):
            vectors = numeric.directions(center(X)).T * signs
            yield from (vectors[:r], vectors[::-1, ::-1][:r])


@components.mistake("Decompose the $d \\times d$ matrix $X^T X$, not $X X^T$.")
def sample_gram(X: Array, r: int) -> Any:
    return numeric.directions(center(X).T)[:r]


@function(kinds.Matrix(), inputs=_inputs.tables, examples=[(_X, 1)], reference=numeric.reconstruct)
def reconstruct(X: Array, r: int) -> Any:
    """The approximation of X from its mean and its first r principal components.

    X is n x d and is not centered. So is the result.
    """
    basis = components(X, r)
    return center(X) @ basis.T @ basis + X.mean(axis=0)


def _rebuilt(X: Array, basis: Array) -> Any:
    return center(X) @ basis.T @ basis + X.mean(axis=0)


@reconstruct.mistake("Add the mean back at the end.")
def mean_not_added(X: Array, r: int) -> Any:
    return reconstruct(X, r) - X.mean(axis=0)


@reconstruct.mistake("Subtract the mean first, and add it back at the end.", name="not-centered")
def projects_uncentered(X: Array, r: int) -> Iterator[Any]:
    right, wrong = numeric.components(X, r), numeric.directions(X)[:r]
    yield _rebuilt(X, wrong)
    for basis in (right, wrong):
        yield from (X @ basis.T @ basis, X @ basis.T @ basis + X.mean(axis=0))


@reconstruct.mistake(_ASCENDING, name="ascending-order")
def from_smallest(X: Array, r: int) -> Iterator[Any]:
    return (_rebuilt(X, basis) for basis in _smallest(X, r))


@reconstruct.mistake(_UNSORTED, name="unsorted")
def from_unsorted(X: Array, r: int) -> Iterator[Any]:
    return (_rebuilt(X, basis) for basis in _as_eig_gives(X, r))


class CodePca(CodeExercise):
    """Write principal component analysis in numpy."""
