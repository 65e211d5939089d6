from random import Random
from typing import Self

from exercises.answers.kinds.orthonormal import MatchedOrthonormal, Orthonormal
from exercises.authoring import Matrix, Vector, kinds, part
from exercises.bank.spectra import _drawing
from exercises.bank.spectra._singular import Singular
from exercises.caching import cached_property
from solutions import svd
from solutions.pca import Axis
from solutions.polynomials import descending
from solutions.vectors import norm

_STRAY_V = "Column {0} is not an eigenvector of AᵀA for the square of singular value {0}."
_STRAY_U = "Column {0} is not an eigenvector of AAᵀ for the square of singular value {0}."


class Svd(Singular):
    """Find a singular value decomposition.

    `A` is `square` (2 × 2), `tall` (3 × 2) or `wide` (2 × 3), and with `singular` it has rank 1.
    V and U may be full or thin, with any signs, and any basis where singular values repeat. U is
    judged beside the student's own V. A pinned `A` may be up to 8 × 8.
    """

    @classmethod
    def draw(
        cls, rng: Random, *, shape: _drawing.Layout = "square", singular: bool = False
    ) -> Self | None:
        A = _drawing.with_tidy_svd(rng, shape, singular=singular)
        return cls(A=A) if A else None

    @part(lambda problem: kinds.SingularValues(most=max(problem.A.shape)))
    def values(self) -> Vector:
        return self.sigmas

    @values.mistake("These are the eigenvalues of $A^T A$. The singular values are their roots.")
    def not_rooted(self) -> Vector:
        return Vector(value**2 for value in self.sigmas)

    @values.mistake("These are the right values. List the largest first.")
    def ascending(self) -> Vector | None:
        return Vector(self.sigmas[::-1]) if self.rank == len(self.sigmas) else None

    @values.mistake(
        "These are the lengths of the columns of $A$. They are the singular values only when the "
        "columns are orthogonal: find the eigenvalues of $A^T A$."
    )
    def column_lengths(self) -> Vector:
        return descending(map(norm, self.A.T))

    def kind_of_V(self) -> Orthonormal:
        labels = [axis.value for axis in self.ordered_axes]
        return Orthonormal(labels=labels, least=self.rank, stray=_STRAY_V)

    @part(kind_of_V, follows=[values], uses_givens=True)
    def V(self) -> Matrix:
        return Matrix(axis.component for axis in self.ordered_axes).T

    @V.mistake("These are the right directions. Divide each column by its length.")
    def not_normalized(self) -> Matrix:
        return Matrix(axis.direction for axis in self.ordered_axes).T

    @V.mistake("This is $V^T$. The eigenvectors of $A^T A$ are the *columns* of $V$.")
    def transposed(self) -> Matrix | None:
        return self.V.T if self.V != self.V.T else None

    @V.mistake("The columns are out of order. The first goes with the largest singular value.")
    def reversed_columns(self) -> Matrix:
        return Matrix(self.V.T[::-1]).T

    @V.mistake("These are eigenvectors of $AA^T$, which make $U$. Those of $A^T A$ make $V$.")
    def gave_u(self) -> Matrix:
        return self.U

    def kind_of_U(self, kind: type[Orthonormal] = Orthonormal) -> Orthonormal:
        labels = [axis.value for axis in self.ordered_axes[: self.rank]]
        zeros = [0] * (len(self.A) - self.rank)
        return kind(labels=[*labels, *zeros], least=self.rank, stray=_STRAY_U)

    @part(
        kind_of_U,
        follows=[values, V],
        uses_givens=True,
        beside=lambda problem: problem.kind_of_U(MatchedOrthonormal),
    )
    def U(self) -> Matrix:
        return svd.left_vectors(self.A, self.values, self.V)

    @U.mistake(r"These are the vectors $Av$. Divide each by its singular value: $u = Av/\sigma$.")
    def undivided(self) -> Matrix:
        return self._u_times(1)

    @U.mistake(r"You divided $Av$ by $\sigma^2$. Divide by $\sigma$, which is its length.")
    def divided_by_square(self) -> Matrix:
        return self._u_times(-1)

    @U.mistake(r"This is $U^T$. The vectors $Av/\sigma$ are the *columns* of $U$.")
    def as_rows(self) -> Matrix | None:
        return self.U.T if self.U != self.U.T else None

    @cached_property
    def ordered_axes(self) -> list[Axis]:
        """The axes in the order of `values`, which a student may have listed in another."""
        sizes = [float(value) for value in self.values[: self.rank]]
        places = sorted(range(self.rank), key=lambda place: -sizes[place])
        return [*(self.axes[places.index(j)] for j in range(self.rank)), *self.axes[self.rank :]]

    @property
    def left_null_vectors(self) -> tuple[Vector, ...]:
        return svd.left_null_vectors(self.A)

    def _u_times(self, power: int) -> Matrix:
        """The thin U, with each column multiplied by this power of its singular value."""
        pairs = zip(self.U.T[: self.rank], self.values, strict=False)
        return Matrix([entry * value**power for entry in u] for u, value in pairs).T
