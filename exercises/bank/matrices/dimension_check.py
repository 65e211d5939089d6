from collections.abc import Callable, Iterator, Mapping
from random import Random
from typing import Literal, Self

import sympy

from exercises.authoring import UNDEFINED, Exercise, Shape, Undefined, kinds, part, require, shown
from exercises.bank.matrices._expressions import Node, name_latex, parse
from exercises.caching import cached_property
from solutions import shapes as rule

_Rules = Mapping[str, Callable[..., Shape | Undefined]]

_LETTERS = sympy.symbols("d k m n p q r")
_NUMBERS = tuple(map(sympy.Integer, range(2, 10)))
_UNDEFINED_SHARE = 1 / 3


def _first(shape: Shape, *_: Shape) -> Shape:
    return shape


_RULES: _Rules = {
    "transpose": rule.transpose,
    "inverse": rule.power,
    "power": rule.power,
    "multiple": _first,
    "product": rule.product,
    "sum": rule.addition,
}
_UNCHECKED: _Rules = {
    "inverse": _first,
    "power": _first,
    "product": rule.outer_sides,
    "sum": _first,
}
_UNTRANSPOSED: _Rules = {"transpose": _first}


class DimensionCheck(Exercise):
    """Find the shape of a matrix expression, if it has one.

    `size` is the number of factors, `letters = false` gives numbers for sides, and `added` adds one
    more matrix to the product. About a third of the drawn expressions are undefined.

    Pin `shapes = { A = "m x n", B = "3 x m" }` and an `expression` such as `"2(B A)^T"`. It may
    have products, sums, differences, parentheses, a number in front of a term, transposes (`A^T`,
    `A'`, `Aᵀ`), inverses (`A^-1`) and whole powers.
    """

    shapes: dict[str, Shape]
    expression: str

    @classmethod
    def draw(
        cls, rng: Random, *, size: Literal[2, 3, 4] = 3, letters: bool = True, added: bool = False
    ) -> Self | None:
        sides = rng.sample(_LETTERS if letters else _NUMBERS, size + 1)
        fitting = [*map(Shape, sides, sides[1:]), Shape(sides[0], sides[-1])]
        names = rng.sample("ABCDE"[: size + added], size + added)
        transposed = [name for name in names if rng.random() < 0.5]
        if not transposed:
            return None
        # An undefined expression is one that would have fitted without its transposes.
        flipped = [] if rng.random() < _UNDEFINED_SHARE else transposed
        written = [f"{name}^T" if name in transposed else name for name in names]
        return cls(
            shapes={
                name: rule.transpose(shape) if name in flipped else shape
                for name, shape in sorted(zip(names, fitting, strict=False))
            },
            expression=" + ".join([" ".join(written[:size]), *written[size:]]),
        )

    def validate(self) -> None:
        for name, shape in self.shapes.items():
            name_latex(name)
            require(
                all(side.free_symbols or (side.is_Integer and side > 0) for side in shape),
                f"each side of {name} must be a letter or a whole number above 0.",
            )
        parse(self.expression, self.shapes)

    @part(kinds.Shape())
    def shape(self) -> Shape | Undefined:
        return self.shape_of(self.tree)

    @shape.mistake("Rows come first and columns second. You have them the other way round.")
    def reversed(self) -> Shape | None:
        return None if self.shape is UNDEFINED else rule.transpose(self.shape)

    @shape.mistake(
        "The outer sides are not the whole story. Check each step: a product needs its inner sides "
        "to match, a sum needs equal shapes, and a power or an inverse needs a square matrix."
    )
    def misses_mismatch(self) -> Shape | Undefined | None:
        return self.shape_of(self.tree, _UNCHECKED) if self.shape is UNDEFINED else None

    @shape.mistake(
        "A transpose turns rows into columns. Write down the shape of each transposed matrix "
        "before you compare any sides."
    )
    def ignores_transpose(self) -> Iterator[Shape | Undefined]:
        if any(node.operation == "transpose" for node in self.tree.walk()):
            yield self.shape_of(self.tree, _UNTRANSPOSED)
            read_off = self.shape_of(self.tree, {**_UNCHECKED, **_UNTRANSPOSED})
            if read_off != self.shape_of(self.tree, _UNCHECKED):
                yield read_off

    def shape_of(self, node: Node, changed: _Rules | None = None) -> Shape | Undefined:
        """By the true rules, or with some of them changed."""
        if node.name:
            return self.shapes[node.name]
        operands = [self.shape_of(operand, changed) for operand in node.operands]
        if UNDEFINED in operands:
            return UNDEFINED
        return {**_RULES, **(changed or {})}[node.operation](*operands)

    @cached_property
    def tree(self) -> Node:
        return parse(self.expression, self.shapes)

    @shown
    def formula(self) -> str:
        return self.tree.latex

    @shown
    def symbols(self) -> list[str]:
        return list(map(name_latex, self.shapes))

    @shown
    def conventions(self) -> dict[str, bool]:
        """Those that this problem needs the question to state."""
        sides = [side for shape in self.shapes.values() for side in shape]
        return {
            "letters": any(side.free_symbols for side in sides),
            "inverses": any(node.operation == "inverse" for node in self.tree.walk()),
            "scalars": 1 in sides,
        }

    @property
    def steps(self) -> Iterator[tuple[Node, list[Shape | Undefined], Shape | Undefined]]:
        """Each operation once, with its operands' shapes and its own, until one fails."""
        for node in {node.latex: node for node in self.tree.walk() if node.operands}.values():
            result = self.shape_of(node)
            yield node, [self.shape_of(operand) for operand in node.operands], result
            if result is UNDEFINED:
                return
