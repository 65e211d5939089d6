from random import Random
from typing import Literal, Self

from exercises.answers.kinds.factors import Eigenbasis
from exercises.authoring import UNDEFINED, Exercise, Matrix, Undefined, Vector, kinds, part
from exercises.bank.spectra import _drawing
from exercises.bank.spectra._spectrum import Spectrum, require_square
from solutions import diagonalization, matrices
from solutions.diagonalization import diagonal_matrix, eigenspaces, eigenvector_matrix

_IMPOSSIBLE = 1 / 10  # of the draws; with more, "no" and two `undefined` would be a good guess


class Diagonalization(Exercise):
    """Decide whether a matrix is diagonalizable, and diagonalize it.

    It is over the real numbers. The eigenvalues may be in any order, and P is judged beside the
    student's own D. With `case = "either"`, one matrix in ten is not diagonalizable, and a 3 × 3
    one has a double eigenvalue. The other cases are always diagonalizable, with `distinct`
    eigenvalues or, in a 3 × 3 matrix, a `repeated` one.
    """

    A: Matrix

    @classmethod
    def draw(
        cls,
        rng: Random,
        *,
        size: Literal[2, 3] = 2,
        case: Literal["either", "distinct", "repeated"] = "either",
    ) -> Self:
        if case == "either" and rng.random() < _IMPOSSIBLE:
            return cls(A=_drawing.not_diagonalizable(rng, size))
        if case == "repeated" or (case, size) == ("either", 3):
            return cls(A=_drawing.diagonalizable(rng, 3, repeated=True))
        return cls(A=_drawing.diagonalizable(rng, size))

    def validate(self) -> None:
        require_square(self.A)

    @part(kinds.Truth("diagonalizable"))
    def diagonalizable(self) -> bool:
        return diagonalization.is_diagonalizable(self.A)

    @diagonalizable.mistake(
        "A repeated eigenvalue does not settle it. Count its independent eigenvectors: there "
        "must be as many as the times that it is a root."
    )
    def repeat_decides(self) -> bool | None:
        return not self.diagonalizable if self._is_real and self._repeats else None

    @diagonalizable.mistake(
        "Over the real numbers, $D$ cannot hold an eigenvalue that is not real."
    )
    def complex_allowed(self) -> bool | None:
        return None if self._is_real else True

    @part(kinds.Diagonal())
    def D(self) -> Matrix | Undefined:
        return diagonal_matrix(self.eigenvalues) if self.diagonalizable else UNDEFINED

    @D.mistake(
        "These are the diagonal entries of $A$. The diagonal of $D$ holds the eigenvalues: the "
        "roots of the characteristic polynomial."
    )
    def own_diagonal(self) -> Matrix | None:
        return None if self.spectrum.is_triangular else diagonal_matrix(self.spectrum.diagonal)

    @D.mistake(r"The signs are flipped. The factor $\lambda - c$ is zero at $\lambda = c$.")
    def signs_flipped(self) -> Matrix | None:
        return diagonal_matrix(-Vector(self.eigenvalues[::-1])) if self._is_real else None

    @D.mistake(
        "These are the eigenvalues, but no $P$ goes with them. Count the independent "
        "eigenvectors of the repeated one."
    )
    def too_few_eigenvectors(self) -> Matrix | None:
        is_short = self._is_real and not self.diagonalizable
        return diagonal_matrix(self.eigenvalues) if is_short else None

    @part(
        lambda problem: Eigenbasis(eigenvalues=problem.order),
        follows=[D],
        beside=lambda problem: Eigenbasis(eigenvalues=problem.order, ordered=True),
    )
    def P(self) -> Matrix | Undefined:
        return UNDEFINED if self.D is UNDEFINED else eigenvector_matrix(self.A, self.order)

    @P.mistake("These are the eigenvectors, written as rows. They are the *columns* of $P$.")
    def as_rows(self) -> Matrix | None:
        return self.P.T if isinstance(self.P, Matrix) else None

    @P.mistake(
        r"These are eigenvectors of $A^T$, not of $A$. Each *row* of $A - \lambda I$ is one "
        "equation."
    )
    def transposed(self) -> Matrix | None:
        if not self.diagonalizable or self.A == self.A.T:
            return None
        return eigenvector_matrix(self.A.T, self.order)

    @P.mistake(
        "A term changes sign when it moves to the other side of its equation. Check by "
        "multiplying: $Av$ must be a multiple of $v$."
    )
    def sign_kept(self) -> Matrix | None:
        if not isinstance(self.P, Matrix):
            return None
        pivots = {each.value: each.reduction.pivots for each in eigenspaces(self.A)}
        return Matrix(
            [-entry if j in pivots[value] else entry for j, entry in enumerate(vector)]
            for value, vector in zip(self.order, self.P.T, strict=True)
        ).T

    @property
    def spectrum(self) -> Spectrum:
        return Spectrum(self.A)

    @property
    def eigenvalues(self) -> Vector:
        spaces = eigenspaces(self.A)
        return Vector(each.value for each in spaces for _ in range(each.multiplicity))

    @property
    def order(self) -> Vector:
        """The eigenvalues as D has them."""
        return self.eigenvalues if self.D is UNDEFINED else matrices.diagonal(self.D)

    @property
    def _is_real(self) -> bool:
        return all(value.is_real for value in self.eigenvalues)

    @property
    def _repeats(self) -> bool:
        return len(eigenspaces(self.A)) < len(self.A)
