"""Trees to and from sympy, node by node, so that sympy never sees typed text."""

from fractions import Fraction
from functools import reduce

import sympy

from exercises.answers.notation import limits
from exercises.answers.notation.arithmetic import precise
from exercises.answers.notation.latex import GREEK
from exercises.answers.notation.tokens import FUNCTIONS
from exercises.answers.notation.tree import Node, fraction, number
from exercises.answers.unreadable import Unreadable
from solutions.values import Scalar, scalar

_CONSTANTS = {"π": sympy.pi, "e": sympy.E, "i": sympy.I}
_IN_EXPRESSIONS = {"π": sympy.pi, "e": sympy.E}  # i stays a symbol, so that it prints as typed
_NAMES = {constant: name for name, constant in _CONSTANTS.items()}
_MOST_BITS = 10_000  # of a fraction; Python will not print much more
_SPELLED = {letter: name for name, letter in GREEK.items()}


def to_sympy(node: Node, letters: bool = False) -> Scalar:
    """The tree as a sympy scalar. It must have been evaluated, and so be within the limits."""
    operands = [to_sympy(each, letters) for each in node.operands]
    match node.operation:
        case "number":
            return scalar(Fraction(node.text))
        case "name":
            if (constants := _IN_EXPRESSIONS if letters else _CONSTANTS).get(node.text):
                return constants[node.text]
            letter, mark, index = node.text.partition("_")
            return sympy.Symbol(_SPELLED.get(letter, letter) + mark + index)
        case "sum":
            return sympy.Add(*operands)
        case "negative":
            return -operands[0]
        case "product":
            return operands[0] * operands[1]
        case "quotient":
            return operands[0] / operands[1]
        case "power":
            return _power(*operands)
        case "percent":
            return operands[0] / 100
        case "degrees":
            return operands[0] * sympy.pi / 180
    if node.text == "cbrt":
        return _power(operands[0], sympy.Rational(1, 3))
    if node.text == "abs":  # sympy would take the letters for complex, and bring in re(x)
        return sympy.Abs(operands[0], evaluate=not operands[0].free_symbols)
    return getattr(sympy, node.text)(*operands)


def _power(base: Scalar, exponent: Scalar) -> Scalar:
    """The power, in which an odd root of a negative number is the real one."""
    if base.is_negative and exponent.is_Rational and exponent.q % 2:
        return sympy.real_root(base, exponent.q) ** exponent.p
    return base**exponent


def from_sympy(value: Scalar) -> Node:
    """The scalar as a tree. It raises `Unreadable` for a value that cannot be typed."""
    if value.is_Rational:
        if max(value.p.bit_length(), value.q.bit_length()) > _MOST_BITS:
            raise limits.out_of_range()
        return fraction(value.p, value.q)
    if value.is_Float:
        size = number(repr(abs(float(value))))
        return Node("negative", size) if value < 0 else size
    if value in _NAMES:
        return Node("name", text=_NAMES[value])
    if value.is_Symbol:
        stem = value.name.rstrip("0123456789")
        letter, _, index = (stem + "_" * ("_" not in stem) + value.name[len(stem) :]).partition("_")
        index = index.strip("{}")
        return Node("name", text=GREEK.get(letter, letter) + (index and f"_{index}"))
    if value.is_Add:
        return Node("sum", *map(from_sympy, value.args))
    if value.is_Mul:
        return reduce(lambda a, b: Node("product", a, b), map(from_sympy, value.args))
    if value.is_Pow and not (value.base.is_negative and value.exp.is_Rational):
        return Node("power", *map(from_sympy, value.args))
    if (name := type(value).__name__.lower()) in FUNCTIONS:
        return Node("call", from_sympy(value.args[0]), text=name)
    return _worked_out(value)


def _worked_out(value: Scalar) -> Node:
    if not (value.is_number and value.is_finite):
        raise Unreadable(f"{value} is not a value that can be typed.")
    real, imaginary = (
        from_sympy(sympy.Rational(part)) for part in value.evalf(precise.dps).as_real_imag()
    )
    return Node("sum", real, Node("product", imaginary, Node("name", text="i")))
