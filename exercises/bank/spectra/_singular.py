"""What the exercises on the singular value decomposition share."""

from exercises.authoring import Exercise, Matrix, Vector, require
from exercises.bank.eigen._matrices import MAX_SIZE
from exercises.bank.spectra._spectrum import Spectrum
from exercises.bank.vectors._checks import require_real
from exercises.caching import cached_property
from solutions import pca, svd, systems
from solutions.pca import Axis


class Singular(Exercise):
    """An exercise on a matrix of any shape, whose solution starts from AᵀA."""

    A: Matrix

    def validate(self) -> None:
        require(max(self.A.shape) <= MAX_SIZE, f"A may have at most {MAX_SIZE} rows and columns.")
        require_real(*self.A)
        require(not self.A.is_zero, "A must not be the zero matrix.")
        require(
            systems.rank(self.A) == self.rank,
            "a singular value of A is too near 0, beside the largest, to be found reliably.",
        )

    @property
    def axes(self) -> tuple[Axis, ...]:
        return svd.axes(self.A)

    @property
    def rank(self) -> int:
        return svd.rank(self.A)

    @cached_property
    def sigmas(self) -> Vector:
        return svd.singular_values(self.A)

    @cached_property
    def spectrum(self) -> Spectrum:
        return Spectrum(pca.gram(self.A))
