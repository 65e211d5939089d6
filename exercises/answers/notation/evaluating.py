"""The value of a tree that stands for one number."""

from collections.abc import Mapping
from functools import reduce

from exercises.answers.notation import arithmetic
from exercises.answers.notation.arithmetic import Value, precise
from exercises.answers.notation.complaints import WORK_IT_OUT
from exercises.answers.notation.tokens import FUNCTIONS
from exercises.answers.notation.tree import Node
from exercises.answers.unreadable import Unreadable

CONSTANTS: Mapping[str, Value] = {"π": +precise.pi, "e": +precise.e, "i": precise.mpc(0, 1)}
OF_ANGLES = {"sin", "cos", "tan", "sec", "csc", "cot"}
RECIPROCALS = {"sec": "cos", "csc": "sin", "coth": "tanh"}
_OPERATIONS = {
    "product": arithmetic.multiply,
    "quotient": arithmetic.divide,
    "power": arithmetic.power,
}
_REFUSALS = {
    "either": "± gives two values, and one is asked for. Choose the sign.",
    "degrees": "Only an angle takes a degree sign, once and at its end, as in 60°.",
    "transpose": "Only a vector or a matrix has a transpose, as in [1, 2]^T.",
}


def evaluate(node: Node, names: Mapping[str, Value] = CONSTANTS, angle: bool = False) -> Value:
    """The tree's value, given the values of its names. It raises `Unreadable` if there is none.

    With `angle`, the tree is the argument of a sine or the like, and so may be in degrees.
    """
    operation, operands = node.operation, node.operands
    if operation == "number":
        return arithmetic.numeral(node.text)
    if operation == "name":
        return names[node.text]
    if operation == "negative":
        return -evaluate(operands[0], names, angle)
    if operation == "sum":
        return reduce(arithmetic.add, [evaluate(each, names, angle) for each in operands])
    if operation in _OPERATIONS:
        left, right = (evaluate(each, names, angle) for each in operands)
        return _OPERATIONS[operation](left, right)
    if operation == "percent":
        return arithmetic.divide(evaluate(operands[0], names), 100)
    if operation == "degrees" and angle:
        return arithmetic.multiply(evaluate(operands[0], names), CONSTANTS["π"] / 180)
    if operation == "call" and node.text in FUNCTIONS:
        return _call(node.text, evaluate(operands[0], names, node.text in OF_ANGLES))
    default = f"A list stands where one value is expected. {WORK_IT_OUT}"
    raise Unreadable(_REFUSALS.get(operation, default))


def is_formula(tree: Node) -> bool:
    """Whether it has only what `evaluate` works out: no list, ± or transpose, for example."""
    return not any(
        node.operation in _REFUSALS.keys() - {"degrees"}
        or node.has_lists
        or (node.operation == "call" and node.text not in FUNCTIONS)
        for node in tree.walk()
    )


def _call(function: str, argument: Value) -> Value:
    """The function's value. Those with poles divide, so that a pole is refused as 1/0 is."""
    if function == "cot":
        return arithmetic.divide(_call("cos", argument), _call("sin", argument))
    if function in RECIPROCALS:
        return arithmetic.divide(1, _call(RECIPROCALS[function], argument))
    return arithmetic.apply(function, argument)
