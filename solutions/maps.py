"""The matrices of rotations, reflections, projections and shears, and a map in another basis."""

import sympy

from solutions.elimination import row_reduce
from solutions.values import Matrix, Scalar, Vector, tidy
from solutions.vectors import outer, squared_norm, unit


def rotation(degrees: Scalar) -> Matrix:
    """The rotation of the plane, counterclockwise."""
    cosine, sine = _cosine_and_sine(degrees)
    return Matrix([[cosine, -sine], [sine, cosine]])


def rotation_about(axis: Vector, degrees: Scalar) -> Matrix:
    """The rotation of space, counterclockwise as seen from the tip of the axis."""
    cosine, sine = _cosine_and_sine(degrees)
    x, y, z = unit(axis)
    along, cross = projection(axis), Matrix([[0, -z, y], [z, 0, -x], [-y, x, 0]])
    turned: Matrix = along + (Matrix.identity(3) - along) * cosine + cross * sine
    return turned


def projection(direction: Vector) -> Matrix:
    """The orthogonal projection on the line through 0 with this direction."""
    projected: Matrix = outer(direction, direction) / squared_norm(direction)
    return projected


def complement(P: Matrix) -> Matrix:
    """The projection on all that is orthogonal to what P projects on."""
    return Matrix.identity(len(P)) - P


def reflection(P: Matrix) -> Matrix:
    """The reflection across what P projects on."""
    return P + P - Matrix.identity(len(P))


def shear(factor: Scalar) -> Matrix:
    """The horizontal shear that adds `factor` times y to x. Its transpose is the vertical one."""
    return Matrix([[1, factor], [0, 1]])


def beside(left: Matrix, right: Matrix) -> Matrix:
    """The two matrices side by side."""
    return Matrix((*one, *other) for one, other in zip(left, right, strict=True))


def coordinates(P: Matrix, vectors: Matrix) -> Matrix:
    """Each column of `vectors` in the basis of the columns of P, which is P⁻¹ times `vectors`."""
    return Matrix(row[len(P) :] for row in row_reduce(beside(P, vectors)).result)


def in_basis(A: Matrix, P: Matrix) -> Matrix:
    """The matrix P⁻¹AP of the map x ↦ Ax, in the basis of the columns of P."""
    return coordinates(P, A @ P)


def _cosine_and_sine(degrees: Scalar) -> tuple[Scalar, Scalar]:
    radians = degrees * sympy.pi / 180
    return tidy(sympy.cos(radians)), tidy(sympy.sin(radians))
