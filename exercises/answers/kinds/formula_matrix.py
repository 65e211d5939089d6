"""A matrix whose entries are formulas in a whole number n, such as a matrix's nth power."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from decimal import Decimal
from random import Random
from typing import Any

from exercises.answers.kind import Verdict
from exercises.answers.kinds.entries import OTHER_SHAPE, Rows, entrywise, has_decimals, shown_matrix
from exercises.answers.kinds.factors import misshapen
from exercises.answers.kinds.slips import TRIES
from exercises.answers.kinds.typed import Read, Typed
from exercises.answers.notation import arithmetic, textbook
from exercises.answers.notation.arithmetic import Value
from exercises.answers.notation.cursor import Grammar
from exercises.answers.notation.evaluating import CONSTANTS, evaluate
from exercises.answers.notation.grid import Entry, arrange
from exercises.answers.notation.parser import parse
from exercises.answers.notation.symbolic import from_sympy, to_sympy
from exercises.answers.notation.tree import Node, number
from exercises.answers.numbers import WORKED_OUT, Target
from exercises.answers.prose.pieces import Dialect
from exercises.answers.unreadable import Unreadable
from solutions import values

_GRAMMAR = Grammar(letters=True)
_FACTOR = re.compile(r"((?<![A-Za-z])[A-Za-z])(?=\d+\^)")  # n2^n has no subscript
_SPACED_FACTOR = re.compile(r"((?<![A-Za-z])[A-Za-z]|\)) ?(?=\d+\^)")  # where commas part entries
_N = Node("name", text="n")
_STAND_IN = number("2.")  # for n while the entries are arranged; a decimal is never simplified
_STEPS = (0, 1, 2, 3, 4, 5, 10, 17)  # past the first n, at which the formulas are compared


@dataclass(frozen=True)
class FormulaMatrix(Typed[Rows]):
    """Each entry must equal the true one for every whole n from `first`. Any one letter is n."""

    first: int = 1
    name = word = "formula-matrix"
    dialect = Dialect(letters=True, listed=True)

    @property
    def hint(self) -> str:
        return "A matrix of formulas in n, with commas between entries: [2^n, (-1)^n - 1, …; …]."

    def parse(self, text: str) -> Read[Rows]:
        if textbook.identity(text):
            raise Unreadable("Write out each entry of the matrix, as in [2^n, 0; 0, 2^n].")
        text = (_SPACED_FACTOR if "," in text else _FACTOR).sub(r"\1*", text)
        tree = _replaced(parse(text, _GRAMMAR), _imaginary_unit)
        if len({node.text.lower() for node in tree.walk() if _is_letter(node)}) > 1:
            raise Unreadable("Use just one letter, n, and write out each entry of the matrix.")
        rows = arrange(_replaced(tree, lambda node: _STAND_IN if _is_letter(node) else node)).rows()
        return shown_matrix([[_with_n(entry) for entry in row] for row in rows])

    def is_typical(self, content: Rows) -> bool:
        return len(content) * len(content[0]) > 1

    def compare(self, content: Rows, truth: Any, digits: int) -> Verdict:
        if wrong := misshapen(content, len(truth), [truth.shape[1]]):
            return replace(wrong, rule=OTHER_SHAPE)
        pairs = zip((entry.node for row in content for entry in row), truth.entries, strict=True)
        compared = [self._compared(typed, from_sympy(true), digits) for typed, true in pairs]
        # Each entry counts as 1 if it is right, so that wrong ones are named in the usual way.
        marks = [Entry(int(each is not None), WORKED_OUT, False) for each in compared]
        verdict = entrywise(marks, [Target(1)] * len(marks), digits, truth.shape[1])
        if not verdict.right:
            return replace(verdict, rule=f"For some whole n from {self.first}, an entry differs.")
        rule = f"Each entry agrees with the true one, at whole n from {self.first}."
        return Verdict(True, rule, rounded=any(compared) and has_decimals(content))

    def agrees(self, content: Rows, truth: Any, digits: int) -> bool:
        pairs = zip((entry.node for row in content for entry in row), truth.entries, strict=False)
        return not misshapen(content, len(truth), [truth.shape[1]]) and all(
            self._compared(typed, from_sympy(true), digits) is not None for typed, true in pairs
        )

    def _compared(self, typed: Node, true: Node, digits: int) -> bool | None:
        """Whether the formula is rounded, or None if it is wrong."""
        rounded = False
        for n in (self.first + step for step in _STEPS):
            try:
                expected = _at(true, n)
            except Unreadable:  # past the largest number that can be typed
                return rounded if n > self.first + 1 else None
            try:
                if not arithmetic.same(value := _at(typed, n), expected):
                    margin = sum(_gap(_at(each, n), value) for each in _nudged(typed, digits))
                    if not _gap(value, expected) < margin:
                        return None
                    rounded = True
            except Unreadable:
                return None
        return rounded

    def convert(self, value: Any) -> values.Matrix:
        return values.Matrix(value)

    def to_value(self, content: Rows) -> values.Matrix:
        return values.Matrix([to_sympy(each.node, letters=True) for each in row] for row in content)

    def to_usable(self, content: Rows, truth: Any) -> None:
        """No later part goes on from such a matrix."""

    def to_content(self, value: Any) -> Rows:
        return [[Entry(0, from_sympy(entry), False) for entry in row] for row in value]

    def slips(self, truth: Any, rng: Random) -> Iterator[Any]:
        """With some rows and the same columns negated or exchanged, which keeps the eigenvalues."""
        size = len(truth)
        for _ in range(TRIES if truth.shape == (size, size) else 0):
            order = [(i, rng.choice((1, -1))) for i in rng.sample(range(size), size)]
            rows = rng.choice((truth, truth.T))
            yield values.Matrix([s * t * rows[i][j] for j, t in order] for i, s in order)


def _is_letter(node: Node) -> bool:
    return node.operation == "name" and node.text not in CONSTANTS


def _imaginary_unit(node: Node) -> Node:
    return Node("name", text="i") if node.operation == "name" and node.text == "I" else node


def _with_n(entry: Entry) -> Entry:
    node = _swapped(entry.node, _STAND_IN, _N)
    return Entry(entry.value, node, node.has_decimals)


def _replaced(node: Node, change: Callable[[Node], Node]) -> Node:
    """The tree with each number and name changed."""
    if not node.operands:
        return change(node)
    return Node(
        node.operation, *(_replaced(each, change) for each in node.operands), text=node.text
    )


def _swapped(tree: Node, old: Node, new: Node) -> Node:
    return _replaced(tree, lambda each: new if each is old else each)


def _at(tree: Node, n: int) -> Value:
    return evaluate(tree, {**CONSTANTS, "n": n})


def _gap(a: Value, b: Value) -> float:
    return float(abs(arithmetic.add(a, -b)))


def _nudged(tree: Node, digits: int) -> Iterator[Node]:
    """The tree with each decimal that has enough figures moved, in turn, by nearly its last one."""
    for node in tree.walk():
        if node.operation == "number" and node.has_decimals:
            _, figures, place = Decimal(node.text).as_tuple()
            if len(figures) >= digits:
                moved = number(Decimal(node.text) + Decimal("0.9").scaleb(int(place)))
                yield _swapped(tree, node, moved)
