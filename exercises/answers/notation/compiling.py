"""An expression as a function of its letters, in quick or in precise floating point.

Unlike `evaluate`, neither has the limits on a typed number: e^(-1000t) is tiny, but is not 0.
"""

import math
import operator
from collections.abc import Callable, Mapping
from random import Random
from typing import ClassVar, TypeAlias

from exercises.answers.notation.arithmetic import Value, precise
from exercises.answers.notation.evaluating import CONSTANTS, RECIPROCALS
from exercises.answers.notation.tree import Node, fraction

Point: TypeAlias = Mapping[str, Value]  # the value of each letter
Formula: TypeAlias = Callable[[Point], Value]

_SIMPLE: dict[str, Callable[[Value], Value]] = {
    "negative": operator.neg,
    "percent": lambda x: x / 100,
    "abs": abs,
}
_OVER = {**RECIPROCALS, "cot": "tan"}
_SLOWLY_GROWING = {"sqrt", "log", "asin", "acos", "atan"}
_MOST_BITS = 100_000  # in the size of a precise value, or of its reciprocal
_NOISE = precise.mpf(10) ** -220


def quick_formula(tree: Node) -> Formula:
    """The tree in Python's floats. It gives NaN unless every step is real."""
    compiled = _Quick().compile(tree)

    def value(point: Point) -> float:
        try:
            return float(compiled(point))
        except OverflowError:
            return math.inf
        except (ValueError, ZeroDivisionError):
            return math.nan

    return value


def precise_formula(tree: Node, *, real: bool, noisy: bool = False) -> Formula:
    """The tree to 256 digits. It raises `ArithmeticError` where it has no value, or no real one.

    With `noisy`, each step is put slightly off, which shows how far rounding can move the result.
    """
    return (_Noisy if noisy else _Precise)(real).compile(tree)


class _Quick:
    """Compiles a tree into closures over floats. A subclass gives other numbers."""

    constants: ClassVar[Point] = {"π": math.pi, "e": math.e, "i": math.nan}

    def number(self, text: str) -> Value:
        return float(text)

    def function(self, name: str) -> Callable[[Value], Value]:
        return getattr(math, name)  # type: ignore[no-any-return]

    def principal_power(self, base: Value, exponent: Value) -> Value:
        return math.pow(base, exponent)

    def compile(self, node: Node) -> Formula:
        operation = node.operation
        if operation == "name" and node.text not in self.constants:
            return operator.itemgetter(node.text)
        if not node.operands:
            constant = self.constants[node.text] if operation == "name" else self.number(node.text)
            return lambda _: constant
        if node.text == "cbrt":
            return self.compile(Node("power", node.operands[0], fraction(1, 3)))
        operands = [self.compile(each) for each in node.operands]
        first, last = operands[0], operands[-1]
        match operation:
            case "sum":
                return lambda point: sum([each(point) for each in operands])
            case "product":
                return lambda point: first(point) * last(point)
            case "quotient":
                return lambda point: first(point) / last(point)
            case "power":
                return lambda point: self._power(first(point), last(point))
        name = node.text or operation.replace("degrees", "radians")
        function = _SIMPLE.get(name) or self.function(_OVER.get(name, name))
        if name in _OVER:
            return lambda point: 1 / function(first(point))
        return lambda point: function(first(point))

    def _power(self, base: Value, exponent: Value) -> Value:
        """The power, which for a negative base is real at whole exponents and odd roots."""
        if base.real < 0 and not (base.imag or exponent.imag):
            for root in (1, 3, 5, 7, 9):
                multiple = float(exponent.real) * root
                if abs(multiple - (top := round(multiple))) < 1e-12:
                    return self.principal_power(-base, exponent) * (-1 if top % 2 else 1)
        return self.principal_power(base, exponent)


class _Precise(_Quick):
    constants = CONSTANTS

    def __init__(self, real: bool) -> None:
        self._real = real

    def number(self, text: str) -> Value:
        return precise.mpf(int(text) if text.isdigit() else f"0{text}")  # mpmath fails on .0

    def function(self, name: str) -> Callable[[Value], Value]:
        function = getattr(precise, name)

        def apply(value: Value) -> Value:
            if name not in _SLOWLY_GROWING and abs(value) > 10**9:
                raise OverflowError
            return self._checked(function(value))

        return apply

    def principal_power(self, base: Value, exponent: Value) -> Value:
        if abs(exponent) > 10**9:
            raise OverflowError
        return self._checked(precise.power(base, exponent))

    def _checked(self, value: Value) -> Value:
        if self._real and value.imag:
            raise ArithmeticError("not real")
        if any(part and not abs(precise.mag(part)) < _MOST_BITS for part in _parts(value)):
            raise OverflowError
        return value


class _Noisy(_Precise):
    def __init__(self, real: bool) -> None:
        super().__init__(real)
        self._rng = Random(0)

    def compile(self, node: Node) -> Formula:
        exact = super().compile(node)
        if node.unsigned.text.isdigit():
            return exact
        factor = 1 + _NOISE * self._rng.uniform(-1, 1)
        return lambda point: exact(point) * factor


def _parts(value: Value) -> tuple[Value, ...]:
    return (value.real, value.imag) if type(value) is precise.mpc else (value,)
