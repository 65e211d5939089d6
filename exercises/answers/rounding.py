"""Whether one typed value is another, rounded to the digits that it shows: `sqrt(90) = 9.5`."""

from collections.abc import Sequence
from fractions import Fraction

from exercises.answers.notation import arithmetic
from exercises.answers.notation.evaluating import evaluate
from exercises.answers.notation.grid import Entry, is_numeral
from exercises.answers.notation.tree import Node


def is_rounding(last: Sequence[Entry], before: Sequence[Entry]) -> bool:
    """Whether each entry of `last` equals the one in `before`, or is a rounding of it."""
    return 0 < len(last) == len(before) and all(map(_rounds, last, before))


def _rounds(last: Entry, before: Entry) -> bool:
    if arithmetic.same(last.value, before.value):
        return True
    if not is_numeral(last.node) or not (last.value or last.decimal):
        return False
    pairs = zip(arithmetic.parts(last.value), arithmetic.parts(before.value), strict=True)
    return all(2 * abs(shown - true) <= _last_place(last.node) for shown, true in pairs)


def _last_place(numeral: Node) -> Fraction:
    """The value of a 1 in the numeral's last digit."""
    operands = numeral.operands
    match numeral.operation:
        case "number":
            digits, _, exponent = numeral.text.lower().partition("e")
            return Fraction(10) ** (int(exponent or 0) - len(digits.partition(".")[2]))
        case "percent":
            return _last_place(operands[0]) / 100
        case "power":
            return Fraction(arithmetic.parts(evaluate(numeral))[0])
        case "product":  # by a power of ten, or by i
            scale = abs(arithmetic.parts(evaluate(operands[1]))[0]) or Fraction(1)
            return _last_place(operands[0]) * scale
    return min(map(_last_place, operands), default=Fraction(1))
