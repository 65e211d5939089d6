"""Vectors and matrices with letters in their entries, and entries that are linear in those."""

import re

from exercises.answers.notation import arithmetic, limits
from exercises.answers.notation.cursor import Grammar
from exercises.answers.notation.evaluating import evaluate
from exercises.answers.notation.grid import Entry
from exercises.answers.notation.parser import parse
from exercises.answers.notation.sampling import letters_in
from exercises.answers.notation.spacing import Spacing
from exercises.answers.notation.tree import Node, fraction, number
from exercises.answers.unreadable import Unreadable

Terms = dict[str, Entry]  # each letter's coefficient, and under "" the constant

ZERO, _ONE = number(0), number(1)
_WITH_LETTERS = Grammar(Spacing.JOINS, letters=True)
_REWRITES = [
    (re.compile(r"<([^<>]*[,;][^<>]*)>"), r"(\1)"),
    (re.compile(r"(?<=[\])⟧])(?:\^ ?\{?[Tt]\}?|\.?T\b|')"), ""),  # a row is as good as a column
    # A letter is never below the line here, so 1/2 t is half of t.
    (re.compile(r"(?<![\w.^/])(\d+ ?/ ?\d+)(?= ?(?!sqrt|pi)[^\W\d])"), r"(\1)"),
]
_SPACED_LIST = re.compile(r"\[(?:[^\[\],&(]|\([^()\[\]]*\))*\]|\([-\d\s./;]*\)")
_BETWEEN_ENTRIES = re.compile(r"(?<=[\w).])[ \t]+(?=[\w(.√]|-\S)")
_ONE_SUM = (
    "Write one sum: a solution, plus each direction times its own letter, as in (1, 2) + t(3, 1)."
)


def parse_with_letters(text: str) -> Node:
    """The tree of cleaned text. In square brackets with no commas, a space parts two entries."""
    for pattern, replacement in _REWRITES:
        text = pattern.sub(replacement, text)
    text = _SPACED_LIST.sub(lambda found: _BETWEEN_ENTRIES.sub(", ", found[0]), text)
    return parse(text, _WITH_LETTERS)


def components(node: Node) -> list[Node]:
    """Each entry of a sum of multiples of vectors, as a tree. A scalar is its own one entry."""
    if not node.has_lists:
        return [node]
    if node.operation == "list":
        items = [item for row in node.operands for item in row.operands]
        if len(items) == 1:
            return components(items[0])
        entries = [components(item) for item in items]
        if 1 < len(node.operands) < len(items) or set(map(len, entries)) != {1}:
            raise Unreadable(f"This is not one vector. {_ONE_SUM}")
        return [entry for (entry,) in entries]
    if node.operation == "call" and node.text == "span":
        return components(_spanned(node))
    operands = [components(each) for each in node.operands]
    if node.operation == "call" and node.text in ("matrix", "transpose"):
        return operands[0]
    length = max(map(len, operands))
    if node.operation == "sum" and len(set(map(len, operands))) > 1:
        raise Unreadable(f"The terms of this sum have different numbers of entries. {_ONE_SUM}")
    if node.operation != "sum" and length > 1:
        is_vector = [len(each) > 1 for each in operands]
        scales = node.operation in ("negative", "product", "quotient") and sum(is_vector) == 1
        if not scales or (node.operation == "quotient" and is_vector[1]):
            raise Unreadable(f"This operation on vectors is not worked out for you. {_ONE_SUM}")
    return [
        Node(node.operation, *(each[place % len(each)] for each in operands), text=node.text)
        for place in range(length)
    ]


def terms(node: Node) -> Terms:
    """A scalar's coefficients, or raise `Unreadable` if it is not linear in its letters."""
    return {letter: _entry(coefficient) for letter, coefficient in _coefficients(node).items()}


def substituted(node: Node, values: dict[str, Node]) -> Node:
    """The tree with these trees in place of letters, which are given in lower case."""
    if node.operation == "name":
        return values.get(node.text.lower(), node)
    return Node(node.operation, *(substituted(e, values) for e in node.operands), text=node.text)


def letters_of(node: Node) -> set[str]:
    """The letters in a tree that are not constants, in lower case."""
    return {letter.lower() for letter in letters_in(node)}


def _spanned(span: Node) -> Node:
    """`span{u, v}` as a sum of u and v, each times a letter that nobody can have typed."""
    inside = span.operands[0].bare
    items = [item for row in inside.operands for item in row.operands]
    is_several = inside.operation == "list" and items and all(item.has_lists for item in items)
    vectors = items if is_several else [inside]
    limits.within(len(vectors), limits.DIRECTIONS, "directions")
    multiples = (Node("product", Node("name", text=f"#{id(each)}"), each) for each in vectors)
    return Node("sum", *multiples)


def _coefficients(node: Node) -> dict[str, Node]:
    if node.operation == "name":
        return dict.fromkeys(letters_of(node), _ONE) or {"": node}
    operands = [_coefficients(each) for each in node.operands]
    has_letters = [list(each) != [""] for each in operands]
    if not any(has_letters):
        return {"": node}
    if node.operation == "sum":
        letters = dict.fromkeys(letter for each in operands for letter in each)
        return {k: Node("sum", *(each[k] for each in operands if k in each)) for k in letters}
    if node.operation == "negative":
        return {letter: Node("negative", each) for letter, each in operands[0].items()}
    if node.operation == "product" and not all(has_letters):
        factor, scaled = operands[::-1] if has_letters[0] else operands
        return {
            letter: factor[""] if each is _ONE else Node("product", factor[""], each)
            for letter, each in scaled.items()
        }
    if node.operation == "quotient" and not has_letters[1]:
        return {k: Node("quotient", each, node.operands[1]) for k, each in operands[0].items()}
    raise Unreadable("A letter may only be multiplied by a number, as in 1 + 3t or t(3, 1).")


def _entry(coefficient: Node) -> Entry:
    value, decimal = evaluate(coefficient), coefficient.has_decimals
    if arithmetic.is_rational(value) and (not decimal or value.denominator == 1):
        # A product or a second minus may come of multiplying out, and was then not typed.
        operations = [each.operation for each in coefficient.walk()]
        is_typed = "product" not in operations and operations.count("negative") < 2
        typed = (coefficient,) if is_typed else ()
        return Entry(value, fraction(value.numerator, value.denominator), False, typed)
    return Entry(value, coefficient, decimal)
