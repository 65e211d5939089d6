"""Answers with letters in them."""

import re
from collections.abc import Iterator
from contextlib import suppress
from random import Random
from typing import Any

import sympy

from exercises.answers.kind import Verdict
from exercises.answers.kinds.entries import entrywise, more_digits
from exercises.answers.kinds.slips import TRIES
from exercises.answers.kinds.typed import Read, Typed
from exercises.answers.notation import limits
from exercises.answers.notation.arithmetic import Value
from exercises.answers.notation.cursor import Grammar
from exercises.answers.notation.equality import agree, require_value, spelled_alike
from exercises.answers.notation.evaluating import CONSTANTS
from exercises.answers.notation.expanding import NotPolynomial, expand
from exercises.answers.notation.grid import Entry
from exercises.answers.notation.parser import parse
from exercises.answers.notation.sampling import letters_in
from exercises.answers.notation.showing import as_latex, as_text
from exercises.answers.notation.spacing import Spacing
from exercises.answers.notation.symbolic import from_sympy, to_sympy
from exercises.answers.notation.tree import Node
from exercises.answers.numbers import WORKED_OUT, Target
from exercises.answers.prose.pieces import Dialect
from exercises.answers.unreadable import Unreadable
from solutions import values

_WITH_LETTERS = Grammar(Spacing.JOINS, letters=True)
_LONGEST = 300  # nodes
_MOST_FUNCTIONS = 20
_BARS = re.compile(r"\|([^|]{0,200}[^-+*/^(|\s]) ?\|")  # the innermost pair
# Factors that would be something else in a list: R's whole number 2L, and a new entry in n 2^n.
_FACTOR = re.compile(r"(?<=\d)L\b|(?<=[A-Za-z)}] )(?<![A-Za-z]{2} )\d+(?=\^)")


def expression_of(text: str) -> Node:
    """The tree of cleaned text that holds one expression, or raise `Unreadable`."""
    text = _BARS.sub(r"abs(\1)", _BARS.sub(r"abs(\1)", text))
    tree = parse(_FACTOR.sub(r"(\g<0>)", text), _WITH_LETTERS)
    nodes = list(tree.walk())
    limits.within(len(nodes), _LONGEST, "numbers, letters and signs")
    hard = [
        n
        for n in nodes
        if n.operation in ("call", "power") and not n.operands[-1].bare.text.isdigit()
    ]
    limits.within(len(hard), _MOST_FUNCTIONS, "roots and functions")
    if tree.has_lists:
        raise Unreadable("This is a list. Type one expression, such as t^2 - 3t + 2.")
    require_value(tree)
    return tree


def same_function(typed: Node, true: Node) -> bool:
    """Whether a typed expression is right, with no rounding allowed."""
    return agree(*spelled_alike(typed, true))


class Expression(Typed[Node]):
    name = word = "expression"
    dialect = Dialect(letters=True)

    @property
    def hint(self) -> str:
        return "An expression in the question's letters, such as 2x^2 - x/3."

    def parse(self, text: str) -> Read[Node]:
        tree = expression_of(text)
        return Read(tree, as_text(tree), as_latex(tree), tree.has_decimals)

    def compare(self, content: Node, truth: Any, digits: int) -> Verdict:
        content, true = spelled_alike(content, from_sympy(truth))
        if agree(content, true):
            return Verdict(True, "It is the same function of its letters.")
        why, letters = "It is another function of its letters.", letters_in(true)
        if strangers := sorted(letters_in(content) - letters):
            return Verdict(False, why, f"The answer has no {' or '.join(strangers[:5])} in it.")
        numeric = truth.has(sympy.Float)
        with suppress(NotPolynomial, Unreadable):
            typed, expected = (expand(each, letters, CONSTANTS) for each in (content, true))
            terms = sorted(typed.keys() | expected.keys())
            entries = [coefficient(typed.get(term, 0), content) for term in terms]
            targets = [Target(expected.get(term, 0), numeric) for term in terms]
            if terms:
                return of_coefficients(entrywise(entries, targets, digits), digits)
        return Verdict(False, why)

    def convert(self, value: Any) -> values.Scalar:
        return values.scalar(value)

    def to_value(self, content: Node) -> values.Scalar:
        return to_sympy(content, letters=True)

    def to_usable(self, content: Node, truth: Any) -> values.Scalar | None:
        if truth is not values.UNDEFINED:
            content, _ = spelled_alike(content, from_sympy(truth))
        with suppress(NotPolynomial):
            expand(content, letters_in(content), CONSTANTS)  # so that sympy has little to do
            return self.to_value(content)
        return None

    def to_content(self, value: Any) -> Node:
        return from_sympy(value)

    def slips(self, truth: Any, rng: Random) -> Iterator[Any]:
        for _ in range(TRIES):
            term = rng.choice(sympy.Add.make_args(truth))
            yield truth + term * rng.choice((-2, 1, 2))


def coefficient(value: Value, tree: Node) -> Entry:
    """A coefficient as an entry, which may be rounded only if the expression has a decimal."""
    return Entry(value, WORKED_OUT, tree.has_decimals, (tree,))


def of_coefficients(verdict: Verdict, digits: int) -> Verdict:
    """A verdict on entries, reworded for the coefficients of a polynomial."""
    off = verdict.wrong_entries
    feedback = f"Multiplied out, {off} of the coefficients {'is' if off == 1 else 'are'} off."
    if verdict.right or verdict.coarse:
        feedback = "" if verdict.right else more_digits(digits)
    rule = f"Coefficient by coefficient: {verdict.rule}"
    return Verdict(verdict.right, rule, feedback, verdict.credit, rounded=verdict.rounded)
