"""What the parser makes of an answer."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Literal, TypeAlias

from exercises.answers.notation import limits

Operation: TypeAlias = Literal[
    "number",  # a numeral, in `text`
    "name",  # a letter or a constant, in `text`
    "call",  # of the function in `text`
    "sum",  # of one term, it is a pair of brackets
    "negative",
    "either",  # ± its operand
    "product",
    "quotient",
    "power",
    "percent",
    "degrees",
    "transpose",
    "list",  # of rows
    "row",
]


class Node:
    __slots__ = ("depth", "has_lists", "operands", "operation", "text")

    def __init__(self, operation: Operation, *operands: Node, text: str = "") -> None:
        self.operation = operation
        self.operands = operands
        self.text = text
        self.depth: int = 0
        self.has_lists: bool = operation == "list"
        for each in operands:
            if each.depth >= self.depth:
                self.depth = each.depth + 1
            self.has_lists |= each.has_lists
        if self.depth > limits.CHAIN:
            limits.within(self.depth, limits.CHAIN, "operations in a row")

    def walk(self) -> Iterator[Node]:
        waiting = [self]
        while waiting:
            yield (node := waiting.pop())
            waiting += node.operands

    @property
    def bare(self) -> Node:
        """Without brackets around it."""
        is_bracket = self.operation == "sum" and len(self.operands) == 1
        return self.operands[0].bare if is_bracket else self

    @property
    def unsigned(self) -> Node:
        return self.operands[0].unsigned if self.operation == "negative" else self

    @property
    def has_decimals(self) -> bool:
        if not self.operands:
            return self.operation == "number" and not self.text.isdigit()
        return any(each.has_decimals for each in self.operands)

    @property
    def has_either_sign(self) -> bool:
        return any(node.operation == "either" for node in self.walk())

    def taking(self, plus: bool) -> Node:
        """With the upper sign of each ±, or the lower."""
        operands = [each.taking(plus) for each in self.operands]
        if self.operation == "either":
            return operands[0] if plus else Node("negative", *operands)
        return Node(self.operation, *operands, text=self.text)


def number(text: object) -> Node:
    return Node("number", text=str(text))


def fraction(top: int, bottom: int) -> Node:
    size = number(abs(top)) if bottom == 1 else Node("quotient", number(abs(top)), number(bottom))
    return Node("negative", size) if top < 0 else size
