"""Markov chains. Each column of a transition matrix sums to 1."""

from solutions import eigen
from solutions.values import Matrix, Vector, Vectors, scalar, total


def summing_to_one(x: Vector) -> Vector:
    """The multiple of x whose entries sum to 1."""
    return Vector(x / total(x))


def steady_states(P: Matrix) -> Vectors:
    """One steady state for each closed group of states. Every other is an average of these."""
    return Vectors(map(summing_to_one, eigen.eigenspace(P, scalar(1))))
