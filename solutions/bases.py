"""Linear independence, expansion in a basis, and orthonormal vectors."""

from itertools import combinations
from typing import NamedTuple

from solutions import elimination
from solutions.elimination import settled
from solutions.values import UNDEFINED, Matrix, Scalar, Undefined, Vector, tidy
from solutions.vectors import norm, squared_norm, unit


class Share(NamedTuple):
    """How much of a vector lies along another, which need not have length 1."""

    inner: Scalar
    squared_length: Scalar

    @property
    def coefficient(self) -> Scalar:
        return tidy(self.inner / self.squared_length)


class Stage(NamedTuple):
    """One vector's turn in the Gram-Schmidt process."""

    shares: list[Share]  # along each earlier remainder
    remainder: Vector

    @property
    def length(self) -> Scalar:
        return norm(self.remainder)

    @property
    def squared_length(self) -> Scalar:
        return squared_norm(self.remainder)

    @property
    def direction(self) -> Vector:
        return unit(self.remainder)


def is_independent(vectors: Matrix) -> bool:
    return not elimination.null_space(vectors.T)


def inner_products(vectors: Matrix) -> Matrix:
    """Of each vector with each."""
    return Matrix([settled(a @ b) for b in vectors] for a in vectors)


def slanted_pairs(products: Matrix) -> list[tuple[int, int]]:
    """The pairs that are not orthogonal, going by the table of inner products."""
    pairs = combinations(range(len(products)), 2)
    return [(i, j) for i, j in pairs if products[i][j] != 0 or products[j][i] != 0]


def unnormalized(products: Matrix) -> list[int]:
    """The vectors whose length is not 1, going by the table of inner products."""
    return [i for i, row in enumerate(products) if settled(row[i] - 1) != 0]


def share(x: Vector, along: Vector) -> Share:
    return Share(along @ x, squared_norm(along))


def split(x: Vector, orthogonal: list[Vector]) -> Stage:
    """x as multiples of some orthogonal vectors, and a remainder that is orthogonal to them."""
    shares = [share(x, each) for each in orthogonal]
    for amount, each in zip(shares, orthogonal, strict=True):
        x -= each * amount.coefficient
    return Stage(shares, Vector(map(settled, x)))


def gram_schmidt_stages(vectors: Matrix) -> list[Stage]:
    """They end early, at a remainder of 0, if the vectors are dependent."""
    stages: list[Stage] = []
    for vector in vectors:
        stages.append(split(vector, [stage.remainder for stage in stages]))
        if stages[-1].remainder.is_zero:
            break
    return stages


def normalized(vectors: list[Vector]) -> Matrix | Undefined:
    """As rows of length 1, which the zero vector cannot be given."""
    return UNDEFINED if any(each.is_zero for each in vectors) else Matrix(map(unit, vectors))
