from collections.abc import Iterator
from random import Random
from typing import Literal, Self

from sympy import Float

from exercises.authoring import (
    Exercise,
    Matrix,
    Scalar,
    Vector,
    Vectors,
    part,
    require,
    shown,
)
from exercises.bank.eigen import _matrices
from exercises.bank.eigen._kinds import Eigenspace
from exercises.caching import cached_property
from exercises.printing import SHOWN_DIGITS, plain
from solutions import eigen
from solutions.elimination import Reduction, null_space

_ROUNDING = 0.01  # how far off, as a share of its size, a pinned decimal may be


class Eigenvectors(Exercise):
    """Find a basis for an eigenspace.

    With `repeated`, the eigenvalue is a double root: a 3 × 3 matrix then has a plane of
    eigenvectors, and a 2 × 2 matrix has only a line. A pinned `eigenvalue` must be one of `A`'s.
    One that is not a whole number may be rounded, to within 1%.
    """

    A: Matrix
    eigenvalue: Scalar

    @classmethod
    def draw(cls, rng: Random, *, size: Literal[2, 3] = 2, repeated: bool = False) -> Self | None:
        values = _matrices.whole_eigenvalues(rng, size)
        if repeated:
            values[1] = values[0]
        A = _matrices.with_eigenvalues(rng, values)
        return cls(A=A, eigenvalue=values[0]) if A else None

    def validate(self) -> None:
        rows, columns = self.A.shape
        require(rows == columns, f"A is {rows} x {columns}; only a square matrix has eigenvalues.")
        _matrices.require_small(self.A)
        if not self.basis:
            values = dict.fromkeys(eigen.eigenvalues(self.A))
            listed = (v.evalf(SHOWN_DIGITS) if v.has(Float) else v for v in values)
            require(
                False,
                f"{plain(self.eigenvalue, decimals=self.decimals)} is not an eigenvalue of A. "
                f"Give one of: {', '.join(plain(v, decimals=self.decimals) for v in listed)}.",
            )

    @part(lambda problem: Eigenspace(basis=problem.spanning))
    def basis(self) -> Vectors:
        return self.spanning

    @basis.mistake(
        r"The zero vector solves $Av = \lambda v$ for every $\lambda$, so it is never an "
        "eigenvector. Give a free unknown a value other than 0."
    )
    def zero_vector(self) -> Vectors:
        return Vectors([[0] * len(self.A)])

    @basis.mistake(
        r"This works for $A^T$, not for $A$. Each *row* of $A - \lambda I$ is one equation."
    )
    def transposed(self) -> Vectors | None:
        return eigen.eigenspace(self.A.T, self.value) or None

    @basis.mistake(
        r"This comes from $A + \lambda I$. *Subtract* $\lambda$ from each diagonal entry, and "
        "check your vector in every row."
    )
    def added(self) -> Iterator[Vectors]:
        shifted = eigen.shifted(self.A, -self.value)
        # That matrix is seldom singular, so the student will have used all its rows but one.
        for rows in (shifted[:-1], shifted[1:]) if len(shifted) == 2 else (shifted[:-1],):
            if rows:
                yield null_space(Matrix(rows))

    @basis.mistake(
        "These are eigenvectors, but they do not span the eigenspace. A basis has one vector for "
        "each free unknown."
    )
    def too_few(self) -> Vectors | None:
        return Vectors(self.basis[:1]) if len(self.basis) > 1 else None

    @basis.mistake(
        "A term changes sign when it moves to the other side of its equation. Check by "
        "multiplying: $Av$ must be a multiple of $v$."
    )
    def sign_kept(self) -> Vectors:
        pivots = self.reduction.pivots
        return Vectors(
            Vector(-entry if j in pivots else entry for j, entry in enumerate(vector))
            for vector in self.basis
        )

    @cached_property
    def value(self) -> Scalar:
        """The eigenvalue in full, where the given one was rounded."""
        given = self.eigenvalue
        if given.is_Integer or eigen.eigenspace(self.A, given):
            return given
        nearest = min(eigen.eigenvalues(self.A), key=lambda value: abs(complex(value - given)))
        close = abs(complex(nearest - given)) <= _ROUNDING * abs(complex(nearest))
        return nearest if close and not nearest.is_Integer else given

    @shown
    def is_rounded(self) -> bool:
        return bool(self.value != self.eigenvalue)

    @property
    def shifted(self) -> Matrix:
        return eigen.shifted(self.A, self.value)

    @cached_property
    def reduction(self) -> Reduction:
        return eigen.eigenspace_reduction(self.A, self.value)

    @cached_property
    def spanning(self) -> Vectors:
        return self.reduction.null_space

    @property
    def images(self) -> Vectors:
        return Vectors(vector * self.value for vector in self.basis)
