"""The functions that a network's layer applies to each entry."""

from collections.abc import Callable

import sympy

from solutions.values import Scalar, Vector

ACTIVATIONS: dict[str, Callable[[Scalar], Scalar]] = {
    "relu": lambda z: z if z.is_positive else sympy.S.Zero,
    "sigmoid": lambda z: 1 / (1 + sympy.exp(-z)),
}


def activated(z: Vector, activation: str) -> Vector:
    return Vector(map(ACTIVATIONS[activation], z))
