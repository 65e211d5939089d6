"""Short calculations, each in four lines, and a named wrong way to do each line.

A task takes its givens and the mistake to make, or "" for none. It returns the value of each line.
"""

from collections.abc import Callable
from random import Random
from typing import Any, NamedTuple

import sympy

from exercises.bank.drawing import nonzero, random_matrix, random_vector
from solutions import matrices, statistics
from solutions.values import Matrix, Scalar, Vector, tidy, total
from solutions.vectors import entrywise, norm


class Task(NamedTuple):
    givens: tuple[str, ...]
    mistakes: tuple[str, ...]  # one for each line
    work: Callable[..., tuple[Any, ...]]
    draw: Callable[[Random], tuple[Any, ...]]


def _system(A: Matrix, b: Vector, mistake: str) -> tuple[Scalar, Matrix, Vector, Vector]:
    (p, q), (r, s) = A
    det = p * s + q * r if mistake == "products-added" else matrices.determinant(A)
    adjugate = Matrix([[p, -q], [-r, s]] if mistake == "not-swapped" else [[s, -q], [-r, p]])
    y = (adjugate.T if mistake == "columns-for-rows" else adjugate) @ b
    return det, adjugate, y, y * det if mistake == "multiplied" else y / det


def _draw_system(rng: Random) -> tuple[Matrix, Vector]:
    while True:
        p, q, r, s = (nonzero(rng, 5) for _ in range(4))
        if 1 < abs(p * s - q * r) < 10 and p * s + q * r:
            return Matrix([[p, q], [r, s]]), random_vector(rng, 2)


def _distance(a: Vector, x: Vector, mistake: str) -> tuple[Scalar, Scalar, Vector, Scalar]:
    inner = total(map(abs, entrywise(a, x))) if mistake == "sign-dropped" else a @ x
    weight = tidy(inner / (norm(a) if mistake == "norm-not-squared" else a @ a))
    rest = x + a * weight if mistake == "projection-added" else x - a * weight
    return inner, weight, rest, rest @ rest if mistake == "no-root" else norm(rest)


def _draw_distance(rng: Random) -> tuple[Vector, Vector]:
    """Every line but the last is whole, right or wrong, so that no fraction points to the error."""
    while True:
        a = [each * rng.choice((1, -1)) for each in rng.sample((1, 2, 2), 3)]
        x = [nonzero(rng, 9) for _ in a]
        terms = [p * q for p, q in zip(a, x, strict=True)]
        if sum(terms) % 9 == 0 == sum(map(abs, terms)) % 9:
            return Vector(a), Vector(x)


def _std(x: Vector, mistake: str) -> tuple[Scalar, Vector, Scalar, Scalar]:
    mean = total(x) / (len(x) - (mistake == "n-minus-one"))
    deviations = statistics.shifted(x, mean)
    if mistake == "negative-entry":
        deviations = Vector(each + mean if each < 0 else each - mean for each in x)
    squares = deviations @ deviations
    if mistake == "negative-square":
        squares -= 2 * max((each for each in deviations if each < 0), default=0) ** 2
    outside = mistake == "root-first"
    std = sympy.sqrt(squares) / len(x) if outside else sympy.sqrt(squares / len(x))
    return mean, deviations, squares, std


def _draw_std(rng: Random) -> tuple[Vector]:
    """The mean is whole over n and over n - 1."""
    while True:
        x = rng.sample(range(-9, 14), 4)
        if sum(x) in (-12, 12, 24) and min(x) < 0:
            return (Vector(x),)


def _eigenvalue(A: Matrix, mistake: str) -> tuple[Scalar, Vector, Scalar, Scalar]:
    (p, q), (r, s) = A
    constant = tidy(q * r if mistake == "products-added" else -q * r)
    middle, last = p + s if mistake == "middle-sign" else -p - s, tidy(p * s + constant)
    discriminant = tidy(middle**2 - (2 if mistake == "two-for-four" else 4) * last)
    lead = middle if mistake == "root-sign" else -middle
    return constant, Vector([1, middle, last]), discriminant, (lead + sympy.sqrt(discriminant)) / 2


def _draw_eigenvalue(rng: Random) -> tuple[Matrix]:
    return (random_matrix(rng, 2, 2),)


TASKS = {
    "system": Task(
        ("A", "b"),
        ("products-added", "not-swapped", "columns-for-rows", "multiplied"),
        _system,
        _draw_system,
    ),
    "distance": Task(
        ("a", "x"),
        ("sign-dropped", "norm-not-squared", "projection-added", "no-root"),
        _distance,
        _draw_distance,
    ),
    "std": Task(
        ("x",), ("n-minus-one", "negative-entry", "negative-square", "root-first"), _std, _draw_std
    ),
    "eigenvalue": Task(
        ("A",),
        ("products-added", "middle-sign", "two-for-four", "root-sign"),
        _eigenvalue,
        _draw_eigenvalue,
    ),
}
