"""A tree multiplied out, where it is a polynomial, so that its coefficients can be judged."""

from collections.abc import Container, Iterable, Mapping
from functools import reduce
from typing import TypeAlias

from exercises.answers.notation import arithmetic, limits
from exercises.answers.notation.arithmetic import Value
from exercises.answers.notation.evaluating import evaluate
from exercises.answers.notation.tree import Node

Monomial: TypeAlias = tuple[str, ...]  # its letters in order, each as often as its power
Polynomial: TypeAlias = dict[Monomial, Value]

_HIGHEST_DEGREE = 20
_MOST_PRODUCTS = 3000


class NotPolynomial(Exception):
    """Or not one that is small enough to multiply out."""


def expand(tree: Node, letters: Container[str], constants: Mapping[str, Value]) -> Polynomial:
    products = 0

    def times(left: Polynomial, right: Polynomial) -> Polynomial:
        nonlocal products
        products += len(left) * len(right)
        degree = max(map(len, left)) + max(map(len, right))
        if products > _MOST_PRODUCTS or degree > _HIGHEST_DEGREE:
            raise NotPolynomial
        return _added(
            {tuple(sorted(one + other)): arithmetic.multiply(a, b) for other, b in right.items()}
            for one, a in left.items()
        )

    def expanded(node: Node) -> Polynomial:
        if node.operation == "name" and node.text in letters:
            return {(node.text,): 1}
        if not any(each.operation == "name" and each.text in letters for each in node.walk()):
            return {(): evaluate(node, constants)}
        operands = [expanded(each) for each in node.operands]
        first, last = operands[0], operands[-1]
        if node.operation == "sum":
            return _added(operands)
        if node.operation == "negative":
            return {monomial: -value for monomial, value in first.items()}
        if node.operation == "product":
            return times(first, last)
        if node.operation == "quotient" and list(last) == [()]:
            return times(first, {(): arithmetic.divide(1, last[()])})
        is_whole = list(last) == [()] and type(last[()]) is int
        if node.operation == "power" and is_whole and 0 <= last[()] <= _HIGHEST_DEGREE:
            return reduce(times, [first] * last[()], {(): 1})
        raise NotPolynomial

    return {monomial: value for monomial, value in expanded(tree).items() if value != 0}


def _added(polynomials: Iterable[Polynomial]) -> Polynomial:
    total: Polynomial = {}
    for polynomial in polynomials:
        for monomial, value in polynomial.items():
            total[monomial] = arithmetic.add(total[monomial], value) if monomial in total else value
    if len(total) > limits.TERMS:
        raise NotPolynomial
    return total
