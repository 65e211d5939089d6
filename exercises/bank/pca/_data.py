"""What the exercises on a data matrix share."""

from itertools import combinations
from typing import NamedTuple

from exercises.authoring import Exercise, Matrix, Scalar, Vector, require
from exercises.bank.vectors._checks import require_real
from exercises.caching import cached_property
from solutions import eigen, matrices, pca, polynomials
from solutions.vectors import centroid

NOT_UNIT = "Divide the eigenvector by its length to make a unit vector."
SMALLEST = "This goes with the smallest eigenvalue. The most variance goes with the *largest*."

LARGEST = 20  # rows of a Gram matrix that anyone could type
_BY_HAND = 3  # features; beyond that, eigenvalues are a computer's work


class Data(Exercise):
    X: Matrix

    def validate(self) -> None:
        require_real(*self.X)
        require(
            all(entry == 0 or 1e-30 < abs(entry) < 1e30 for entry in self.X.entries),
            "each entry of X must be 0, or between 1e-30 and 1e30 in size.",
        )

    def _require_spread(self) -> None:
        require(len(set(self.X)) > 1, "X must have two or more different samples, one a row.")
        require(self.X.shape[1] <= LARGEST, f"X may have at most {LARGEST} columns (features).")

    @cached_property
    def center(self) -> Vector:
        return centroid(self.X)


class Eigenvector(NamedTuple):
    axis: pca.Axis
    shifted: Matrix  # G - λI
    reduced: Matrix | None  # where it is exact
    repeats: int

    @property
    def squared_length(self) -> Scalar:
        return self.axis.direction @ self.axis.direction


class Spectrum:
    """The way to a Gram matrix's eigenvalues and eigenvectors, as a solution sets it out."""

    def __init__(self, G: Matrix) -> None:
        self.G = G
        self.axes = pca.axes(G)
        self.values = Vector(axis.value for axis in self.axes)
        self.by_hand = len(G) <= _BY_HAND
        self.is_exact = all(value.is_Rational for value in self.values)

    @cached_property
    def polynomial(self) -> Vector:
        return eigen.characteristic_coefficients(self.G)

    @property
    def discriminant(self) -> Scalar:
        return polynomials.discriminant(self.polynomial)

    @property
    def factors(self) -> list[Vector]:
        return [Vector([1, -value]) for value in reversed(self.values)]

    @property
    def division(self) -> polynomials.Division:
        """The polynomial, with its least root divided out."""
        return polynomials.division(self.polynomial, self.values[-1])

    @property
    def diagonal(self) -> Vector:
        return matrices.diagonal(self.G)

    @property
    def trace(self) -> Scalar:
        return matrices.trace(self.G)

    @property
    def minors(self) -> list[Matrix]:
        """The 2 x 2 submatrices on the diagonal."""
        pairs = combinations(range(len(self.G)), 2)
        return [Matrix([self.G[i][j] for j in pair] for i in pair) for pair in pairs]

    @property
    def minor_values(self) -> Vector:
        return Vector(map(matrices.determinant, self.minors))

    @property
    def cofactors(self) -> Vector:
        """The cofactors of the first row."""
        return matrices.alternating(matrices.minors(self.G, 0))

    @property
    def determinant(self) -> Scalar:
        return matrices.determinant(self.G)

    def eigenvector(self, place: int) -> Eigenvector:
        axis = self.axes[place]
        return Eigenvector(
            axis,
            eigen.shifted(self.G, axis.value),
            eigen.eigenspace_reduction(self.G, axis.value).result if axis.is_exact else None,
            len(pca.tied_with(self.axes, place)),
        )
