"""The shape of a result from the shapes that go into it. Different letters are different sizes."""

from solutions.values import UNDEFINED, Scalar, Shape, Undefined, tidy


def same(side: Scalar, other: Scalar) -> bool:
    return bool(side == other or tidy(side - other) == 0)


def transpose(shape: Shape) -> Shape:
    return Shape(shape.columns, shape.rows)


def outer_sides(left: Shape, right: Shape) -> Shape:
    return Shape(left.rows, right.columns)


def product(left: Shape, right: Shape) -> Shape | Undefined:
    return outer_sides(left, right) if same(left.columns, right.rows) else UNDEFINED


def addition(left: Shape, right: Shape) -> Shape | Undefined:
    return left if all(map(same, left, right)) else UNDEFINED


def power(shape: Shape) -> Shape | Undefined:
    """Of any whole power, the inverse included."""
    return shape if same(*shape) else UNDEFINED
