"""The solutions of a linear system, and the subspaces of a matrix."""

from collections.abc import Iterable
from typing import Any, Literal, Self, TypeAlias

from solutions.elimination import Reduction, augmented, row_reduce
from solutions.values import UNDEFINED, Matrix, Undefined, Vector, Vectors

Count: TypeAlias = Literal["none", "one", "infinitely many"]


class SolutionSet(tuple[Vector, ...]):
    """A point, and then the directions whose multiples may be added to it."""

    __slots__ = ()

    def __new__(cls, vectors: Iterable[Iterable[Any]]) -> Self:
        return super().__new__(cls, Vectors(vectors))

    @property
    def point(self) -> Vector:
        return self[0]

    @property
    def directions(self) -> Vectors:
        return Vectors(self[1:])


def solution_set(A: Matrix, b: Vector) -> SolutionSet | Undefined:
    """Every x with Ax = b, or undefined if there is none."""
    return solutions_in(row_reduce(augmented(A, b)))


def solutions_in(reduction: Reduction) -> SolutionSet | Undefined:
    """The solutions that a reduced augmented matrix shows, with a direction for each free unknown.

    The point has every free unknown at 0.
    """
    if reduction.result.shape[1] - 1 in reduction.pivots:
        return UNDEFINED
    # Ax = b says that (x, -1) is in the null space of the augmented matrix.
    *directions, last = (vector[:-1] for vector in reduction.special_solutions)
    return SolutionSet([-Vector(last), *directions])


def count(solutions: SolutionSet | Undefined) -> Count:
    """How many solutions there are, in words."""
    if solutions is UNDEFINED:
        return "none"
    return "infinitely many" if solutions.directions else "one"


def rank(A: Matrix) -> int:
    """The number of pivots."""
    return len(row_reduce(A).pivots)


def columns(A: Matrix, places: Iterable[int]) -> Vectors:
    """These columns, counted from 0. A matrix's pivot columns are a basis of its column space."""
    every = A.T
    return Vectors(every[place] for place in places)
