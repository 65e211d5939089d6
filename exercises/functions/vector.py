"""Vectors"""

from exercises.functions.checks import require_fit, require_modest, require_size
from exercises.givens import require
from solutions import bases, statistics, vectors
from solutions.elimination import without_fractions
from solutions.values import Matrix, Scalar, Undefined, Vector, Vectors


def ones(size: int) -> Vector:
    """The vector of so many ones."""
    require_size(size)
    return Vector([1] * size)


def zeros(size: int) -> Vector:
    """The vector of so many zeros."""
    require_size(size)
    return Vector([0] * size)


def dot(x: Vector, y: Vector) -> Scalar:
    """The inner product, which is also `x @ y`."""
    require_fit(len(x) == len(y), x, y)
    return x @ y


def cross(x: Vector, y: Vector) -> Vector:
    """The cross product."""
    require(len(x) == len(y) == 3, "it needs two vectors of 3 entries.")
    return Vector(Vector([x[i - 2], -x[i - 1]]) @ Vector([y[i - 1], y[i - 2]]) for i in range(3))


def outer(x: Vector, y: Vector) -> Matrix:
    """The matrix xyᵀ."""
    return vectors.outer(x, y)


def norm(x: Vector) -> Scalar:
    """The length."""
    return vectors.norm(x)


def distance(x: Vector, y: Vector) -> Scalar:
    """The length of x − y."""
    require_fit(len(x) == len(y), x, y)
    return vectors.distance(x, y)


def unit(x: Vector) -> Vector:
    """The vector of length 1 in the same direction."""
    return vectors.unit(x)


def whole(x: Vector) -> Vector:
    """The least positive multiple of x that has no fractions."""
    return without_fractions(x)


def cosine(x: Vector, y: Vector) -> Scalar:
    """The cosine of the angle between x and y."""
    require_fit(len(x) == len(y), x, y)
    return vectors.cosine(x, y)


def project(x: Vector, onto: Vector) -> Vector:
    """The projection of x on the line through `onto`."""
    return Vector(onto * (dot(x, onto) / dot(onto, onto)))


def mean(x: Vector) -> Scalar:
    """The mean of the entries."""
    return vectors.mean(x)


def centered(x: Vector) -> Vector:
    """x with its mean taken from every entry."""
    return statistics.centered(x)


def rms(x: Vector) -> Scalar:
    """The root of the mean square."""
    return statistics.rms(x)


def std(x: Vector) -> Scalar:
    """The standard deviation, over n."""
    return statistics.rms(statistics.centered(x))


def is_independent(vectors: Vectors) -> bool:
    """Whether a list of vectors, such as `[u, v]`, is independent."""
    return bases.is_independent(vectors)


def gram_schmidt(vectors: Vectors) -> Vectors | Undefined:
    """The orthonormal vectors that it makes of a list, or undefined if that is dependent."""
    require_modest(vectors)
    found = bases.normalized([stage.remainder for stage in bases.gram_schmidt_stages(vectors)])
    return found if isinstance(found, Undefined) else Vectors(found)
