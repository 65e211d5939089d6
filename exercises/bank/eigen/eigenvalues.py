from collections import Counter
from collections.abc import Iterator
from random import Random
from typing import Literal, Self

from exercises.authoring import UNDEFINED, Exercise, Matrix, Scalar, Undefined, Vector, kinds, part
from exercises.bank.eigen import _matrices
from exercises.caching import cached_property
from solutions import eigen, matrices, polynomials

Case = Literal[
    "distinct", "repeated", "singular", "diagonal", "triangular", "irrational", "complex"
]


class Eigenvalues(Exercise):
    """Find a characteristic polynomial and its roots.

    The polynomial may be typed in any one letter, and as either det(λI − A) or det(A − λI).
    `case` picks the kind of matrix: whole eigenvalues that are `distinct`, one that is `repeated`,
    one that is 0 (`singular`), a `diagonal` or `triangular` matrix, or an `irrational` or `complex`
    pair. A pinned `A` may be up to 8 × 8. Its eigenvalues are exact where plain square roots can
    express them, and otherwise numeric. If it is not square, both answers are `undefined`.
    """

    A: Matrix

    @classmethod
    def draw(cls, rng: Random, *, size: Literal[2, 3] = 2, case: Case = "distinct") -> Self | None:
        values = _matrices.whole_eigenvalues(rng, size)
        values[0] = {"repeated": values[1], "singular": 0}.get(case, values[0])
        if case == "diagonal":
            return cls(A=Matrix(_matrices.diagonal(values)))
        if case == "triangular":
            return cls(A=_matrices.triangular(rng, values))
        if case in ("irrational", "complex"):
            A = _matrices.with_conjugates(rng, size, real=case == "irrational")
        else:
            A = _matrices.with_eigenvalues(rng, values)
        return cls(A=A) if A else None

    def validate(self) -> None:
        _matrices.require_small(self.A)

    @part(kinds.CharacteristicPolynomial())
    def polynomial(self) -> Vector | Undefined:
        return eigen.sum_of(self.terms) if self.is_square else UNDEFINED

    @polynomial.mistake(
        r"This is $\det(\lambda I + A)$. Subtract $A$ from $\lambda I$: every entry changes sign."
    )
    def added(self) -> Vector | None:
        return matrices.alternating(self.coefficients) if self.is_square else None

    @polynomial.mistake(
        "You multiplied down the diagonal and stopped. A determinant uses the other entries too."
    )
    def diagonal_product(self) -> Vector | None:
        return polynomials.with_roots(self.diagonal_entries) if self._needs_expanding else None

    @polynomial.mistake(
        r"The signs in a determinant alternate along the row: a $2 \times 2$ one is $ad - bc$."
    )
    def cofactor_signs(self) -> Vector | None:
        if all(term.sign > 0 or term.minor.is_zero for term in self.terms):
            return None
        return polynomials.add(term.product for term in self.terms)

    @part(kinds.Multiset(), follows=[polynomial])
    def eigenvalues(self) -> Vector | Undefined:
        return UNDEFINED if self.polynomial is UNDEFINED else self.roots

    @eigenvalues.mistake(
        "These are the diagonal entries. That shortcut is for diagonal and triangular matrices; "
        "here you need the roots of the characteristic polynomial."
    )
    def diagonal(self) -> Vector | None:
        return self.diagonal_entries if self._needs_expanding else None

    @eigenvalues.mistake(
        r"The signs are flipped. The factor $\lambda - c$ is zero at $\lambda = c$."
    )
    def signs_flipped(self) -> Vector | None:
        return -self.roots or None

    @eigenvalues.mistake("List a repeated root once for each time that its factor appears.")
    def drops_repeat(self) -> Vector | None:
        return Vector(dict.fromkeys(self.roots)) if self.repeats else None

    @eigenvalues.mistake(
        r"Dividing by $\lambda$ loses a root. An eigenvector cannot be zero, but an eigenvalue can."
    )
    def drops_zero(self) -> Iterator[Vector]:
        rest = Vector(value for value in self.roots if value != 0)
        if 0 < len(rest) < len(self.roots):
            yield rest

    @cached_property
    def terms(self) -> list[eigen.Term]:
        return eigen.characteristic_terms(self.A) if self.is_square else []

    @property
    def is_square(self) -> bool:
        return matrices.is_square(self.A)

    @property
    def coefficients(self) -> Vector:
        """The polynomial's coefficients or, where there is none, a constant, with no roots."""
        return Vector([1]) if self.polynomial is UNDEFINED else self.polynomial

    @property
    def roots(self) -> Vector:
        return polynomials.roots(self.coefficients)

    @property
    def _needs_expanding(self) -> bool:
        return self.is_square and not self.is_triangular

    @property
    def shifted(self) -> list[list[Vector]]:
        return eigen.characteristic_matrix(self.A)

    @property
    def diagonal_entries(self) -> Vector:
        return matrices.diagonal(self.A)

    @cached_property
    def is_triangular(self) -> bool:
        return matrices.is_triangular(self.A)

    @property
    def repeats(self) -> bool:
        return len(set(self.roots)) < len(self.roots)

    @property
    def factors(self) -> list[tuple[Vector, int]]:
        """The polynomial's factors, each with its power."""
        return list(Counter(polynomials.factors(self.coefficients)).items())

    @cached_property
    def divisions(self) -> list[polynomials.Division]:
        """The divisions by tidy roots that bring the polynomial down to a quadratic."""
        rest, divisions = self.coefficients, []
        for factor in polynomials.factors(rest):
            if len(factor) == 2 and len(rest) > 3:
                divisions.append(polynomials.division(rest, -factor[1]))
                rest = divisions[-1].quotient
        return divisions

    @property
    def is_whole(self) -> bool:
        return all(coefficient.is_Integer for coefficient in self.coefficients)

    @property
    def unsolved(self) -> list[tuple[Vector, Scalar | None, Vector]]:
        """The factors whose roots cannot be read off, with any discriminant, and those roots."""
        rest = self.divisions[-1].quotient if self.divisions else self.coefficients
        hard = [factor for factor, _ in self.factors if len(factor) > 2]
        return [
            (p, polynomials.discriminant(p) if len(p) == 3 else None, polynomials.roots(p))
            for p in ([rest] if len(rest) == 3 and not self.is_whole else hard)
        ]
