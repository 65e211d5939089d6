"""The working that leads to a matrix's eigenvalues and eigenvectors, for solutions to show."""

from collections import Counter
from dataclasses import dataclass
from itertools import combinations

from exercises.authoring import Matrix, Scalar, Vector, require
from exercises.bank.eigen._matrices import require_small
from exercises.bank.vectors._checks import require_real
from solutions import eigen, matrices, polynomials
from solutions.diagonalization import Eigenspace, eigenspaces


def require_square(A: Matrix, name: str = "A") -> None:
    """Real, square, and small enough to work by hand."""
    require(matrices.is_square(A), f"{name} is {len(A)} x {A.shape[1]}, and must be square.")
    require_small(A)
    require_real(*A)


@dataclass(frozen=True)
class Spectrum:
    """What `_spectrum.md.j2` shows of one square matrix."""

    A: Matrix

    @property
    def is_triangular(self) -> bool:
        return matrices.is_triangular(self.A)

    @property
    def diagonal(self) -> Vector:
        return matrices.diagonal(self.A)

    @property
    def polynomial(self) -> Vector:
        return eigen.characteristic_coefficients(self.A)

    @property
    def principal_minors(self) -> list[Scalar]:
        """The 2 x 2 determinants that have two entries of the diagonal."""
        blocks = ([[self.A[i][j] for j in two] for i in two] for two in self._pairs)
        return [matrices.determinant(Matrix(block)) for block in blocks]

    @property
    def cofactors(self) -> Vector:
        """Those of the first row."""
        return matrices.alternating(matrices.minors(self.A, 0))

    @property
    def factors(self) -> list[tuple[Vector, int]]:
        """The polynomial's factors, each with its power."""
        return list(Counter(polynomials.factors(self.polynomial)).items())

    @property
    def spaces(self) -> tuple[Eigenspace, ...]:
        return eigenspaces(self.A)

    def shifted(self, value: Scalar) -> Matrix:
        return eigen.shifted(self.A, value)

    @property
    def _pairs(self) -> list[tuple[int, int]]:
        return list(combinations(range(len(self.A)), 2))
