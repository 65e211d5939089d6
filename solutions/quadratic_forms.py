"""Quadratic forms xᵀAx."""

from solutions.values import Matrix, Vector, scalar
from solutions.vectors import sign

DEFINITENESS = {  # by the signs that the eigenvalues have
    frozenset({1}): "positive definite",
    frozenset({1, 0}): "positive semidefinite",
    frozenset({-1}): "negative definite",
    frozenset({-1, 0}): "negative semidefinite",
    frozenset({1, -1}): "indefinite",
}


def symmetric_part(A: Matrix) -> Matrix:
    """The symmetric matrix that has the same quadratic form."""
    return A if A == A.T else (A + A.T) / scalar(2)


def definiteness(eigenvalues: Vector) -> str:
    """The strongest word that is true of a form with these eigenvalues, which are not all 0."""
    return DEFINITENESS.get(frozenset(map(sign, eigenvalues)), "indefinite")
