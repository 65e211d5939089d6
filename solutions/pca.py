"""Principal components. A data matrix has one sample a row."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from math import lcm
from typing import TYPE_CHECKING, NamedTuple

import sympy

from solutions import eigen
from solutions.elimination import without_fractions
from solutions.values import Matrix, Scalar, Vector, Vectors, scalar, total
from solutions.vectors import centroid, outer, unit

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

_NOISE = 1e-12  # as a share of the largest value
_TIDY = 200  # the largest entry of a direction that is worth keeping exact


class Axis(NamedTuple):
    """An eigenvalue and an eigenvector: in whole numbers if it is exact, and else of length 1."""

    value: Scalar
    direction: Vector

    @property
    def is_exact(self) -> bool:
        return all(entry.is_Rational for entry in self.direction)

    @property
    def component(self) -> Vector:
        return unit(self.direction) if self.is_exact else self.direction


def array(values: Vector | Matrix) -> NDArray[np.float64]:
    import numpy as np

    if isinstance(values, Matrix):
        return np.array([array(row) for row in values])
    return np.array([x.p / x.q if x.is_Rational else float(x) for x in values])


def shifted(X: Matrix, offset: Vector) -> Matrix:
    """X, with the offset added to every row."""
    return Matrix(row + offset for row in X)


def centered(X: Matrix) -> Matrix:
    return shifted(X, -centroid(X))


def gram(X: Matrix) -> Matrix:
    return X.T @ X


def sum_of_squares(X: Matrix) -> Scalar:
    return total(row @ row for row in X)


def weights(X: Matrix, direction: Vector) -> Vector:
    """The multiple of the direction that is nearest to each row."""
    return Vector(X @ direction / (direction @ direction))


def projected(X: Matrix, directions: Sequence[Vector]) -> Matrix:
    """Each row, projected on the span of these orthogonal directions."""
    first, *others = (outer(weights(X, direction), direction) for direction in directions)
    return sum(others, first)


@lru_cache(maxsize=256)
def axes(G: Matrix) -> tuple[Axis, ...]:
    """The axes of a Gram matrix, largest eigenvalue first. The directions are orthogonal.

    A matrix that a slip has left unsymmetric has axes too, if its eigenvalues are real.
    """
    import numpy as np

    numeric = array(G)
    symmetric = bool((numeric == numeric.T).all())
    values, vectors = (np.linalg.eigh if symmetric else np.linalg.eig)(numeric)
    if values.imag.any():
        raise ValueError("the eigenvalues are not real")
    values, vectors = values.real, vectors.real  # `eig` may give them a complex type
    noise = _NOISE * abs(values).max()
    left, found = list(np.argsort(-values)), []
    while left:
        value = float(values[left[0]])
        equal = [i for i in left if value - values[i] <= noise]
        left = left[len(equal) :]
        shared = scalar(value if abs(value) > noise else 0)
        found += _exact_axes(G, value, len(equal)) or [
            Axis(shared, _numeric_direction(vectors[:, i])) for i in equal
        ]
    return tuple(found)


def tied_with(found: Sequence[Axis], place: int) -> list[Vector]:
    """The directions that have the same eigenvalue as the axis at this place, itself included."""
    return [axis.direction for axis in found if axis.value == found[place].value]


def is_near(v: Vector, directions: Sequence[Vector], cosine: float) -> bool:
    """Whether v is within this cosine of the span of the orthogonal directions."""
    x, basis = array(v), _orthonormal(directions)
    return bool(((basis @ x) ** 2).sum() > cosine**2 * (x @ x))


def is_first_component(v: Vector, X: Matrix, cosine: float) -> bool:
    """Whether v is within this cosine of a direction along which the rows of X spread most."""
    import numpy as np

    x, rows = array(v), array(X)
    values, vectors = np.linalg.eigh(rows.T @ rows)
    leading = vectors[:, values >= values[-1] * (1 - _NOISE)]
    return bool(((x @ leading) ** 2).sum() > cosine**2 * (x @ x))


def leading_within(X: Matrix, directions: Sequence[Vector], count: int) -> Vectors:
    """So many orthonormal vectors in the span of the directions, which keep the most of X."""
    import numpy as np

    basis = _orthonormal(directions)
    return Vectors(np.linalg.svd(array(X) @ basis.T)[2][:count] @ basis)


def _orthonormal(directions: Sequence[Vector]) -> NDArray[np.float64]:
    rows = array(Matrix(directions))
    scaled: NDArray[np.float64] = rows / (rows**2).sum(axis=1, keepdims=True) ** 0.5
    return scaled


def _exact_axes(G: Matrix, near: float, count: int) -> list[Axis]:
    """The exact axes for the eigenvalue near this number, or none if they are not tidy."""
    # A rational eigenvalue has the entries' common denominator, so there is just one to try.
    if not all(entry.is_Rational for row in G for entry in row):
        return []
    denominator = lcm(*(entry.q for row in G for entry in row))
    value = sympy.Rational(round(Fraction(near) * denominator), denominator)
    if abs(value.p / value.q - near) > 1e-6 * max(1, abs(near)):
        return []
    basis: list[Vector] = []
    for vector in eigen.eigenspace(G, value):
        rest = vector - projected(Matrix([vector]), basis)[0] if basis else vector
        leading = next(entry for entry in rest if entry != 0)
        basis.append(without_fractions(rest if leading > 0 else -rest))
    if len(basis) != count or max(abs(entry) for each in basis for entry in each) > _TIDY:
        return []
    return [Axis(value, direction) for direction in basis]


def _numeric_direction(vector: NDArray[np.float64]) -> Vector:
    """The vector without its noise, and with its first nonzero entry positive."""
    cleaned = vector * (abs(vector) > _NOISE)
    return Vector(cleaned if cleaned[cleaned.nonzero()[0][0]] > 0 else -cleaned)
