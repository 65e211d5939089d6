from random import Random
from typing import Literal, Self

from exercises.authoring import Exercise, Matrix, Scalar, Vector, kinds, part, require
from exercises.bank.spectra import _drawing
from exercises.bank.spectra._kinds import AnyEigenvector
from exercises.bank.spectra._spectrum import Spectrum, require_square
from exercises.caching import cached_property
from solutions import eigen, quadratic_forms
from solutions.diagonalization import Eigenspace
from solutions.quadratic_forms import DEFINITENESS

_LARGEST = {2: 30, 3: 9}  # entry, by size


class QuadraticForm(Exercise):
    """Classify a quadratic form, and find where it is largest on unit vectors.

    The five words are equally likely, and the signs of the diagonal never settle which it is. A
    pinned `A` need not be symmetric.
    """

    A: Matrix

    @classmethod
    def draw(cls, rng: Random, *, size: Literal[2, 3] = 2) -> Self:
        signs = sorted(rng.choice(list(DEFINITENESS)))
        while True:  # here, so that no word is drawn less often than another
            needed = [*signs, *rng.choices([each for each in signs if each], k=size - len(signs))]
            values = [each * rng.randint(1, 40 if size == 2 else 12) for each in needed]
            rows = _drawing.symmetric(_drawing.orthogonal_rows(rng, size), values)
            if rows and len(set(map(abs, values))) == size and _is_fair(rows):
                return cls(A=Matrix(rows))

    def validate(self) -> None:
        require_square(self.A)
        require(not self.spectrum.A.is_zero, "the form must not be 0 for every x.")

    @part(kinds.Word(*DEFINITENESS.values()))
    def definiteness(self) -> str:
        return quadratic_forms.definiteness(self.eigenvalues)

    @definiteness.mistake(
        "An eigenvalue of 0 means that the form is 0 along its eigenvector, so the form is only "
        "*semi*definite."
    )
    def zero_ignored(self) -> str | None:
        return self.definiteness.replace("semi", "") if "semi" in self.definiteness else None

    @definiteness.mistake(
        "That is true, but a stronger word is too: no eigenvalue is 0, so the form is 0 only at 0."
    )
    def too_weak(self) -> str | None:
        is_definite = " definite" in self.definiteness
        return self.definiteness.replace("definite", "semidefinite") if is_definite else None

    @definiteness.mistake("The signs of the *eigenvalues* decide it, not those of the diagonal.")
    def by_the_diagonal(self) -> str | None:
        word = quadratic_forms.definiteness(self.spectrum.diagonal)
        return word if word != self.definiteness == "indefinite" else None

    @part(kinds.Number())
    def maximum(self) -> Scalar:
        return self.eigenvalues[0]

    @maximum.mistake("This is the minimum. The maximum is the *largest* eigenvalue, sign and all.")
    def minimum(self) -> Scalar:
        return self.eigenvalues[-1]

    @maximum.mistake(
        "This is the largest diagonal entry, which is the most that the form reaches along an "
        "axis. The maximum is the largest *eigenvalue*."
    )
    def largest_diagonal(self) -> Scalar:
        return max(self.spectrum.diagonal)

    @maximum.mistake("This is the form at an eigenvector that does not have length 1.")
    def not_normalized(self) -> Scalar | None:
        v = self.spectrum.spaces[0].basis[0]
        return v @ (self.A @ v) if self.eigenvalues[0] != 0 else None

    @part(lambda p: AnyEigenvector(p.space.basis), follows=[maximum], uses_givens=True)
    def direction(self) -> Vector:
        return self.space.basis[0]

    @direction.mistake(
        "The form is *smallest* in this direction. Take an eigenvector of the largest eigenvalue."
    )
    def smallest(self) -> Vector:
        return self.spectrum.spaces[-1].basis[0]

    @direction.mistake(
        "A term changes sign when it moves to the other side of its equation. Check by "
        "multiplying: $Av$ must be a multiple of $v$."
    )
    def sign_kept(self) -> Vector:
        pivots = self.space.reduction.pivots
        return Vector(-entry if j in pivots else entry for j, entry in enumerate(self.direction))

    @cached_property
    def spectrum(self) -> Spectrum:
        return Spectrum(quadratic_forms.symmetric_part(self.A))

    @cached_property
    def eigenvalues(self) -> Vector:
        return eigen.eigenvalues(self.spectrum.A)

    @property
    def space(self) -> Eigenspace:
        """The eigenspace of the maximum. A student's own maximum may be another eigenvalue."""
        return {each.value: each for each in self.spectrum.spaces}[self.maximum]


def _is_fair(rows: list[list[int]]) -> bool:
    """Small, with few zeros, and with one sign all down the diagonal."""
    sizes = [abs(entry) for row in rows for entry in row]
    one_sign = all(rows[0][0] * row[i] > 0 for i, row in enumerate(rows))
    return one_sign and max(sizes) <= _LARGEST[len(rows)] and sizes.count(0) <= 2 * (len(rows) - 2)
