from random import Random
from typing import Literal, Self

from sympy import Float

from exercises.answers.kind import Kind
from exercises.authoring import (
    UNDEFINED,
    Exercise,
    Matrix,
    Scalar,
    Undefined,
    Vector,
    kinds,
    part,
    require,
    shown,
)
from exercises.bank.eigen import _matrices
from exercises.bank.spectra._kinds import LargePower
from exercises.bank.spectra._spectrum import Spectrum, require_square
from exercises.caching import cached_property
from solutions import diagonalization, eigen, matrices
from solutions.diagonalization import N, PowerTerm, diagonal_matrix, powers_of
from solutions.entries import entries_of
from solutions.values import scalar

_HIGHEST = 10_000  # power
_LARGEST = 10**99  # entry of the answer that can be typed
_LONGEST = 10**12  # entry that is written out, where it could be left as powers
_LONGEST_FRACTION = 10**24  # denominator, past which an entry is given as a decimal
_EIGENVALUES = (-3, -2, -1, 1, 2, 3, 4)


class MatrixPower(Exercise):
    """Raise a matrix to a high power, by diagonalizing it.

    With `formula`, the power `k` is the letter n, and the answer has a formula for each entry. A
    pinned `k` is a whole number or `"n"`. A pinned `A` need not be diagonalizable, but for a
    formula its eigenvalues must be expressible by square roots.
    """

    A: Matrix
    k: int | Literal["n"]

    @classmethod
    def draw(cls, rng: Random, *, size: Literal[2, 3] = 2, formula: bool = False) -> Self | None:
        values = rng.sample(_EIGENVALUES, size)
        if values[0] == -values[1] or not (A := _matrices.with_eigenvalues(rng, values)):
            return None
        # The larger the eigenvalue, the lower the power, so that all answers are of a size.
        k = {2: 9, 3: 6, 4: 5}[max(map(abs, values))] + rng.randint(0, 1)
        return cls(A=A, k="n" if formula else k)

    def validate(self) -> None:
        require_square(self.A)
        if self.k == "n":
            require(self._is_exact, "the eigenvalues of A have no exact form. Give a number for k.")
            return
        require(abs(self.k) <= _HIGHEST, f"k may be at most {_HIGHEST}.")
        require(
            self._largest < _LARGEST,
            'the entries of that power are too large to type. Give a smaller k, or k = "n".',
        )

    def kind_of_power(self) -> Kind:
        if self.k == "n":
            return kinds.FormulaMatrix(first=self.first)
        return (
            LargePower(power=self._worked_out, short=self.short) if self.short else kinds.Matrix()
        )

    @part(kind_of_power)
    def power(self) -> Matrix | Undefined:
        return self.formula if self.k == "n" else self._worked_out

    @power.mistake("You raised each entry to the power. That works only for a diagonal matrix.")
    def entry_by_entry(self) -> Matrix | None:
        return Matrix(self._raised(row) for row in self.A) if self._has_mistakes else None

    @power.mistake(r"This is $D^k$. Multiply by $P$ on the left, and by $P^{-1}$ on the right.")
    def diagonal_only(self) -> Matrix | None:
        return self.raised if self._has_mistakes else None

    @power.mistake(
        "This is $P^{-1} D^k P$. With the eigenvectors as the columns of $P$, the power is "
        "$P D^k P^{-1}$."
    )
    def inverse_first(self) -> Matrix | None:
        return self.inverse @ self.raised @ self.P if self._has_mistakes else None

    @power.mistake(
        "The eigenvalues in $D$ are not in the order of their eigenvectors in $P$. They must be."
    )
    def order_mixed(self) -> Matrix | None:
        if not self._has_mistakes:
            return None
        return self.P @ diagonal_matrix(Vector(self._raised(self.eigenvalues)[::-1])) @ self.inverse

    @power.mistake("You used $P^T$ for $P^{-1}$. They are equal only if $P$ is orthogonal.")
    def transpose_for_inverse(self) -> Matrix | None:
        return self.P @ self.raised @ self.P.T if self._has_mistakes else None

    @shown
    def first(self) -> int:
        """The least n for which a formula must hold."""
        return diagonalization.first_power(self.A)

    @property
    def spectrum(self) -> Spectrum:
        return Spectrum(self.A)

    @cached_property
    def eigenvalues(self) -> Vector:
        return eigen.eigenvalues(self.A)

    @cached_property
    def is_diagonalized(self) -> bool:
        """Whether the solution goes by way of PDP⁻¹."""
        if self.k == "n" or self.short:
            return all(space.is_full for space in self.spectrum.spaces)
        tidy = 2 < self.k <= 40 and all(value.is_Rational for value in self.eigenvalues)
        return tidy and diagonalization.is_diagonalizable(self.A)

    @cached_property
    def P(self) -> Matrix:
        return diagonalization.eigenvector_matrix(self.A, self.eigenvalues)

    @cached_property
    def inverse(self) -> Matrix:
        inverse = matrices.inverse(self.P)
        assert isinstance(inverse, Matrix)
        return inverse

    @cached_property
    def raised(self) -> Matrix:
        return diagonal_matrix(self._raised(self.eigenvalues))

    @cached_property
    def terms(self) -> list[PowerTerm]:
        return diagonalization.power_terms(self.A)

    @cached_property
    def formula(self) -> Matrix:
        return diagonalization.power_formula(self.terms, len(self.A))

    @cached_property
    def short(self) -> Matrix | None:
        """A large power, with the eigenvalues' powers left as they are."""
        if self.k == "n" or self.k < self.first or self._largest < _LONGEST or not self._is_exact:
            return None
        return diagonalization.power_formula(self.terms, len(self.A), scalar(self.k))

    @cached_property
    def base(self) -> Matrix | Undefined:
        """A, or its inverse for a negative power."""
        return matrices.inverse(self.A) if self.k != "n" and self.k < 0 else self.A

    @property
    def squarings(self) -> dict[int, Matrix]:
        assert isinstance(self.base, Matrix) and self.k != "n"
        found = diagonalization.squarings(self.base, abs(self.k)).items()
        return {n: Matrix(map(_typable, row) for row in each) for n, each in found}

    @property
    def binary(self) -> list[int]:
        """The powers of 2 that add up to the size of k."""
        return [n for n in self.squarings if n & abs(int(self.k))]

    @cached_property
    def _worked_out(self) -> Matrix | Undefined:
        if self.base is UNDEFINED:
            return UNDEFINED
        exact = diagonalization.power(self.base, abs(int(self.k)))
        return Matrix(map(_typable, row) for row in exact)

    @property
    def _largest(self) -> Scalar:
        return max(map(abs, entries_of(self._worked_out)), default=scalar(0))

    @property
    def _has_mistakes(self) -> bool:
        """Whether wrong ways of using PDP⁻¹ apply, and give numbers that can be typed."""
        return self.is_diagonalized and not self.short

    @property
    def _is_exact(self) -> bool:
        return not any(value.has(Float) for value in self.eigenvalues)

    def _raised(self, values: Vector) -> Vector:
        return powers_of(values, N if self.k == "n" or self.short else self.k)


def _typable(entry: Scalar) -> Scalar:
    return entry.evalf(20) if entry.is_Rational and entry.q > _LONGEST_FRACTION else entry
