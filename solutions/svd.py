"""The singular value decomposition A = UΣVᵀ, and approximations of low rank.

They are exact where AᵀA has rational eigenvalues and small eigenvectors, and otherwise numeric.
"""

from collections.abc import Sequence
from functools import lru_cache

import sympy

from solutions import pca
from solutions.elimination import null_space
from solutions.least_squares import orthogonal_basis, stages
from solutions.pca import Axis
from solutions.values import Matrix, Scalar, Vector, tidy
from solutions.vectors import unit


@lru_cache(maxsize=256)
def axes(A: Matrix) -> tuple[Axis, ...]:
    """The eigenvalues of AᵀA, largest first, each with one of some orthogonal eigenvectors."""
    return pca.axes(pca.gram(A))


def singular_values(A: Matrix) -> Vector:
    """Largest first, and as many as the shorter side of A."""
    return Vector(sympy.sqrt(axis.value) for axis in axes(A)[: min(A.shape)])


def rank(A: Matrix) -> int:
    """The number of singular values that are not 0."""
    return sum(not axis.value.is_zero for axis in axes(A))


def right_vectors(A: Matrix) -> Matrix:
    """The full V."""
    return Matrix(axis.component for axis in axes(A)).T


@lru_cache(maxsize=256)
def left_null_vectors(A: Matrix) -> tuple[Vector, ...]:
    """Orthogonal vectors that span what the columns of A do not reach."""
    return tuple(orthogonal_basis(stages(null_space(A.T)))) if rank(A) < len(A) else ()


def left_vectors(A: Matrix, values: Vector, V: Matrix) -> Matrix:
    """The full U that goes with V: Av/σ for each value σ that is not 0, and then the rest."""
    pairs = zip(values[: rank(A)], V.T[: rank(A)], strict=True)
    return Matrix(
        [*(_image(A, v, 1 / value) for value, v in pairs), *map(unit, left_null_vectors(A))]
    ).T


def _image(A: Matrix, v: Vector, factor: Scalar) -> Vector:
    """Av times the factor. A root that all of v shares is taken out first, which is far quicker."""
    root = next((entry.as_coeff_Mul()[1] for entry in v if entry), sympy.S.One)
    factor = tidy(factor * root)
    return Vector(entry * factor for entry in A @ Vector(entry / root for entry in v))


def low_rank(A: Matrix, r: int) -> Matrix:
    """A matrix of rank at most r that is nearest to A."""
    return A if r >= rank(A) else keeping(A, axes(A)[:r])


def keeping(A: Matrix, kept: Sequence[Axis]) -> Matrix:
    """The sum of the terms σuvᵀ that belong to these axes."""
    return pca.projected(A, [axis.direction for axis in kept])


def frobenius(A: Matrix) -> Scalar:
    """The square root of the sum of the squares of the entries."""
    return sympy.sqrt(pca.sum_of_squares(A))
