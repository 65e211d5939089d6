"""Orthogonal bases, the QR factorization, and least squares."""

from typing import NamedTuple

from solutions.bases import Stage, split
from solutions.elimination import settled, without_fractions
from solutions.values import Matrix, Scalar, Vector, tidy, total


def stages(vectors: Matrix) -> list[Stage]:
    """Each vector's turn in Gram-Schmidt. One that depends on the earlier ones leaves 0."""
    found: list[Stage] = []
    for vector in vectors:
        found.append(split(vector, orthogonal_basis(found)))
    return found


def orthogonal_basis(found: list[Stage]) -> list[Vector]:
    """The orthogonal basis that these stages give, in whole numbers where it can be."""
    return [without_fractions(each.remainder) for each in found if not each.remainder.is_zero]


def r_factor(A: Matrix, Q: Matrix) -> Matrix:
    """The R that goes with this Q: the upper triangle of QᵀA."""
    return Matrix(
        [settled(q @ a) if i <= j else 0 for j, a in enumerate(A.T)] for i, q in enumerate(Q.T)
    )


class LineSums(NamedTuple):
    """The sums over some points that decide their least-squares line."""

    n: int
    x: Scalar
    y: Scalar
    xx: Scalar
    xy: Scalar

    @property
    def determinant(self) -> Scalar:
        return tidy(self.n * self.xx - self.x**2)

    @property
    def intercept(self) -> Scalar:
        return tidy((self.xx * self.y - self.x * self.xy) / self.determinant)

    def slope(self, intercept: Scalar) -> Scalar:
        """The slope that goes with this intercept, by the first normal equation that has it."""
        if self.x.is_zero:
            return tidy(self.xy / self.xx)
        return tidy((self.y - self.n * intercept) / self.x)


def line_sums(xs: Vector, ys: Vector) -> LineSums:
    return LineSums(len(xs), total(xs), total(ys), xs @ xs, xs @ ys)
