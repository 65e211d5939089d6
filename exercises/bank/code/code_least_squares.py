from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from exercises.bank.code import _systems
from exercises.bank.code._inputs import Array
from exercises.code import CodeExercise, function, kinds
from solutions import numeric_least_squares as reference

_INTEGERS = "An array of integers cuts off what you store in it. Work in a new array of floats."


@function(
    kinds.Matrix(),
    inputs=_systems.tall_matrices,
    examples=[([[1.0, 4.0], [2.0, 5.0], [2.0, 2.0]],)],
    reference=reference.orthonormal_columns,
)
def gram_schmidt(A: Array) -> Any:
    """The m x n matrix Q that the Gram-Schmidt process makes of the columns of A.

    A is m x n, with independent columns, and may hold integers. Column k of Q is column k of A,
    less its projections on the earlier columns of Q, divided by its length.
    """
    Q = np.zeros(A.shape)
    for k in range(A.shape[1]):
        remainder = A[:, k] - Q[:, :k] @ (Q[:, :k].T @ A[:, k])
        Q[:, k] = remainder / np.linalg.norm(remainder)
    return Q


def _by_columns(A: Array, Q: Array, remainder: Callable[[Array, Array], Any]) -> Array:
    """Q, filled with the unit `remainder` of each column of A and the earlier columns of Q."""
    for k in range(A.shape[1]):
        left = remainder(A[:, k], Q[:, :k])
        Q[:, k] = left / np.linalg.norm(left)
    return Q


@gram_schmidt.mistake("The columns are orthogonal, but each must be divided by its length.")
def not_normalized(A: Array) -> Any:
    return gram_schmidt(A) * np.diag(gram_schmidt(A).T @ A)


@gram_schmidt.mistake("Return the orthonormal vectors as the columns of $Q$, not as its rows.")
def transposed(A: Array) -> Any:
    return gram_schmidt(A).T


@gram_schmidt.mistake("Subtract the projection on every earlier column, not only on the last.")
def only_previous(A: Array) -> Any:
    return _by_columns(A, np.zeros(A.shape), lambda a, Q: a - Q[:, -1:] @ (Q[:, -1:].T @ a))


@gram_schmidt.mistake("Subtract each projection from the column. You added it.")
def added(A: Array) -> Any:
    return _by_columns(A, np.zeros(A.shape), lambda a, Q: a + Q @ (Q.T @ a))


@gram_schmidt.mistake(_INTEGERS)
def integer_array(A: Array) -> Any:
    return _by_columns(A, np.zeros_like(A), lambda a, Q: a - Q @ (Q.T @ a))


@gram_schmidt.mistake(
    "Some columns have the other sign. `np.linalg.qr` uses reflections, which may do that. "
    "In Gram-Schmidt, each $q_k^T a_k$ is positive."
)
def other_signs(A: Array) -> Any:
    return np.linalg.qr(A).Q


@function(
    kinds.Vector(),
    inputs=_systems.triangular_systems,
    examples=[([[2.0, 1.0], [0.0, 4.0]], [5.0, 12.0])],
    reference=reference.solution,
)
def back_substitute(R: Array, b: Array) -> Any:
    """The vector x with R x = b.

    R is n x n and upper triangular, with no 0 on its diagonal. R and b may hold integers.
    """
    x = np.zeros(len(b))
    for i in reversed(range(len(b))):
        x[i] = (b[i] - R[i, i + 1 :] @ x[i + 1 :]) / R[i, i]
    return x


def _upwards(R: Array, x: Array, entry: Callable[[int, Any], Any]) -> Array:
    """x, filled from its end with the `entry` for each row and the known terms of that row."""
    for i in reversed(range(len(x))):
        x[i] = entry(i, R[i, i + 1 :] @ x[i + 1 :])
    return x


@back_substitute.mistake("Start at the last row. Each row needs the entries of $x$ after its own.")
def top_down(R: Array, b: Array) -> Any:
    return b / np.diag(R)


@back_substitute.mistake("Divide by the diagonal entry, once the known terms are subtracted.")
def not_divided(R: Array, b: Array) -> Iterator[Any]:
    yield _upwards(R, np.zeros(len(b)), lambda i, known: b[i] - known)
    yield _upwards(R, np.zeros(len(b)), lambda i, known: b[i] - known / R[i, i])


@back_substitute.mistake("The known terms change sign as they cross to $b$'s side.", name="added")
def known_terms_added(R: Array, b: Array) -> Any:
    return _upwards(R, np.zeros(len(b)), lambda i, known: (b[i] + known) / R[i, i])


@back_substitute.mistake(_INTEGERS, name="integer-array")
def integer_solution(R: Array, b: Array) -> Any:
    return _upwards(R, np.zeros_like(b), lambda i, known: (b[i] - known) / R[i, i])


@function(
    kinds.Vector(),
    inputs=_systems.tall_systems,
    examples=[([[1.0, 0.0], [1.0, 1.0], [1.0, 2.0]], [6.0, 0.0, 0.0])],
    reference=reference.solution,
)
def solve(A: Array, b: Array) -> Any:
    """The vector x that makes the norm of A x - b least.

    A is m x n, with independent columns, and b has m entries.
    """
    Q = gram_schmidt(A)
    return back_substitute(Q.T @ A, Q.T @ b)


@solve.mistake("This is $Q^T b$. Go on to solve $Rx = Q^T b$.")
def not_substituted(A: Array, b: Array) -> Any:
    return gram_schmidt(A).T @ b


@solve.mistake("This is $A\\hat{x}$, the projection of $b$. Return $\\hat{x}$ itself.")
def projection(A: Array, b: Array) -> Any:
    return A @ solve(A, b)


@solve.mistake("The right side of the triangular system is $Q^T b$, not $b$ or $A^T b$.")
def wrong_right_side(A: Array, b: Array) -> Iterator[Any]:
    R = gram_schmidt(A).T @ A
    yield from (back_substitute(R, side) for side in (b[: len(R)], A.T @ b))


@solve.mistake("$R$ is $Q^T A$, which is upper triangular. You used its transpose.")
def lower_triangular(A: Array, b: Array) -> Iterator[Any]:
    Q = gram_schmidt(A)
    yield from (back_substitute(A.T @ Q, Q.T @ b), np.linalg.solve(A.T @ Q, Q.T @ b))


class CodeLeastSquares(CodeExercise):
    """Solve least squares in numpy, by Gram-Schmidt and back substitution."""
