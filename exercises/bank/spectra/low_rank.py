from random import Random
from typing import Literal, Self

from exercises.authoring import Matrix, Scalar, kinds, part, require, shown
from exercises.bank.spectra import _drawing
from exercises.bank.spectra._kinds import AnyBest, SameRank
from exercises.bank.spectra._singular import Singular
from solutions import svd
from solutions.diagonalization import diagonal_matrix
from solutions.values import total


class LowRank(Singular):
    """Find the nearest matrix of low rank, and its error.

    `A` is `square` (2 × 2), `tall` (3 × 2) or `wide` (2 × 3), and `r` is then 1. Or it is `large`
    (3 × 3), and the question shows its SVD, as it does for a pinned `A` with `factored = true`.
    Where a tie leaves several nearest matrices, any one is right.
    """

    r: int
    factored: bool = False

    @classmethod
    def draw(
        cls,
        rng: Random,
        *,
        shape: Literal["square", "tall", "wide", "large"] = "square",
        r: Literal[1, 2] = 1,
    ) -> Self | None:
        if shape == "large":
            A = _drawing.with_whole_svd(rng)
            return cls(A=A, r=r, factored=True) if A else None
        A = _drawing.with_tidy_svd(rng, shape)
        return cls(A=A, r=1) if A else None

    def validate(self) -> None:
        super().validate()
        most = min(self.A.shape)
        require(1 <= self.r <= most, f"r must be from 1 to {most}, the shorter side of A.")

    def kind_of_approximation(self) -> kinds.Matrix:
        if not self.is_tied:
            return SameRank()
        cut = self.axes[self.r].value
        return AnyBest(
            A=self.A, settled=[each.direction for each in self.axes if each.value != cut]
        )

    @part(kind_of_approximation)
    def approximation(self) -> Matrix:
        return svd.low_rank(self.A, self.r)

    @approximation.mistake("You kept the smallest singular values. Keep the largest.")
    def kept_smallest(self) -> Matrix:
        return svd.keeping(self.A, self.axes[: self.rank][-self.r :])

    @approximation.mistake(r"Each term is $\sigma uv^T$. You left out the $\sigma$.")
    def without_values(self) -> Matrix:
        return self._weighted([1 / value for value in self._kept])

    @approximation.mistake(
        r"You weighted each term by $\sigma^2$, the eigenvalue of $A^T A$. Use its root, $\sigma$."
    )
    def squared_values(self) -> Matrix:
        return self._weighted(list(self._kept))

    @approximation.mistake(r"This is the transpose. Each term is $\sigma uv^T$, with $u$ first.")
    def transposed(self) -> Matrix:
        return self.approximation.T

    @part(kinds.Number(), follows=[approximation], uses_givens=True)
    def error(self) -> Scalar:
        return svd.frobenius(self.A - self.approximation)

    @error.mistake("This is the square of the error. Take its root.")
    def squared(self) -> Scalar:
        return self.error**2

    @error.mistake(
        "This is the norm of the approximation. The error comes from the singular values that "
        "were *left out*."
    )
    def norm_of_kept(self) -> Scalar:
        return svd.frobenius(self.approximation)

    @error.mistake("Add the *squares* of the singular values that are left out, and take the root.")
    def added(self) -> Scalar | None:
        return total(self.dropped) if len(self.dropped) > 1 else None

    @error.mistake(
        "This is the largest singular value that is left out, which is the error in the spectral "
        "norm. The Frobenius norm counts them all."
    )
    def spectral(self) -> Scalar | None:
        return self.dropped[0] if len(self.dropped) > 1 else None

    @shown
    def factors(self) -> tuple[Matrix, Matrix, Matrix]:
        """The thin U, Σ and V, for a question that shows them."""
        V = svd.right_vectors(self.A)
        U = svd.left_vectors(self.A, self.sigmas, V)
        count = len(self.sigmas)
        return Matrix(U.T[:count]).T, diagonal_matrix(self.sigmas), Matrix(V.T[:count]).T

    @property
    def terms(self) -> list[Matrix]:
        """Each σuvᵀ that is kept."""
        return [svd.keeping(self.A, [axis]) for axis in self.axes[: len(self._kept)]]

    @property
    def is_tied(self) -> bool:
        """Whether the last singular value that is kept equals the first that is dropped."""
        return self.r < self.rank and self.axes[self.r - 1].value == self.axes[self.r].value

    @property
    def dropped(self) -> tuple[Scalar, ...]:
        return self.sigmas[self.r : self.rank]

    @property
    def _kept(self) -> tuple[Scalar, ...]:
        return self.sigmas[: min(self.r, self.rank)]

    def _weighted(self, weights: list[Scalar]) -> Matrix:
        first, *others = (term * each for term, each in zip(self.terms, weights, strict=True))
        return Matrix(sum(others, first))
