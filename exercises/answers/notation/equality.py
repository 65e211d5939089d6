"""Whether a typed expression is the same function of its letters as the true one."""

from collections.abc import Mapping
from contextlib import suppress
from itertools import islice

from exercises.answers.notation import arithmetic
from exercises.answers.notation.arithmetic import Value, precise
from exercises.answers.notation.compiling import Point, precise_formula
from exercises.answers.notation.evaluating import evaluate, is_formula
from exercises.answers.notation.sampling import first_point, letters_in, names_in, sample_points
from exercises.answers.notation.tree import Node
from exercises.answers.unreadable import Unreadable

_SAME = precise.mpf(10) ** -120
_EFFORT = 2_400  # precise operations, which bounds the time
_FUNCTION_COST = 20  # operations


def require_value(tree: Node) -> None:
    """Raise `Unreadable` unless the expression has a value, within the limits, somewhere."""
    try:
        evaluate(tree, first_point(letters_in(tree)))
    except Unreadable:
        if not (letters_in(tree) and is_formula(tree) and _has_value_elsewhere(tree)):
            raise


def agree(typed: Node, true: Node) -> bool:
    """Whether there are places where both are real at every step, and they agree in all of those.

    With i in either, they are compared as complex. The letters must be spelled alike.
    """
    if not letters_in(typed) and not letters_in(true):
        return arithmetic.same(evaluate(typed), evaluate(true))
    real = "i" not in names_in(typed) | names_in(true)
    first, second = (precise_formula(each, real=real) for each in (typed, true))
    compared = False
    for point in islice(sample_points(true, typed, real=real), _affordable(typed, true)):
        with suppress(ArithmeticError):  # a pole, or too large
            a, b = first(point), second(point)
            if (gap := abs(a - b)) > _SAME * abs(b):
                # Terms that cancel leave only rounding, as sin^2 + cos^2 - 1 does.
                noise = _noise(typed, point, a, real) + _noise(true, point, b, real)
                if gap > noise:
                    return False
                if noise > _SAME**0.5 * max(1, abs(b)):
                    continue
            compared = True
    return compared


def spelled_alike(typed: Node, true: Node) -> tuple[Node, Node]:
    """Both trees, with one spelling of each letter.

    A Latin capital and its small letter are one if the true expression uses just one of them. The
    constants e and i may be E and I, as sympy prints them, where those are not letters.
    """
    true = _renamed(true, _constants_in_capitals(true))
    theirs, own = names_in(true), names_in(typed)
    if any(node.text == "exp" for node in true.walk()):
        theirs.add("e")
    theirs |= {name for name in "ei" if name.upper() not in theirs or {name, name.upper()} <= own}
    by_small = {name.lower(): name for name in sorted(theirs) if name.isascii()}
    return _renamed(typed, {name: by_small.get(name.lower(), name) for name in own - theirs}), true


def _constants_in_capitals(true: Node) -> dict[str, str]:
    """I is the imaginary unit in `exp(I*t)`, but is a letter in `I*R`, `I^2` and `1/I`."""
    names = names_in(true)
    if "I" not in names or "i" in names or any(name[0].isupper() for name in names - {"I"}):
        return {}
    raised = any(n.operation == "power" and n.operands[0].text == "I" for n in true.walk())
    return {} if raised else {"I": "i"}


def _renamed(node: Node, names: Mapping[str, str]) -> Node:
    if node.operation == "name":
        return Node("name", text=names.get(node.text, node.text))
    if not names or not node.operands:
        return node
    return Node(node.operation, *(_renamed(each, names) for each in node.operands), text=node.text)


def _noise(tree: Node, point: Point, value: Value, real: bool) -> Value:
    """A generous bound on how far rounding has moved the tree's value."""
    return abs(precise_formula(tree, real=real, noisy=True)(point) - value)


def _has_value_elsewhere(tree: Node) -> bool:
    for point in islice(sample_points(tree, real=False), _affordable(tree) // 4):
        with suppress(Unreadable):
            evaluate(tree, point)
            return True
    return False


def _affordable(*trees: Node) -> int:
    """At how many points the trees can be worked out in the time allowed."""
    nodes = (node for tree in trees for node in tree.walk())
    cost = sum(_FUNCTION_COST if node.operation in ("call", "power") else 1 for node in nodes)
    return max(2, _EFFORT // cost)
