"""When a space parts two entries, as in `[6 -2]`, and when it does not, as in `[6 - 2]`."""

from enum import Enum

from exercises.answers.notation.tokens import CLOSERS, Token
from exercises.answers.notation.tree import Node

SIGNS = ("+", "-", "±", "∓")


class Spacing(Enum):
    JOINS = "one value, or cells that & sets apart: 2 sqrt(3) is a product"
    PARTS_NUMERALS = "a list with commas or tabs: 2 sqrt(3) is a product, but 2 -3 is two entries"
    PARTS = "a list with only spaces: 2 sqrt(3) is two entries"


def spacing_of(tokens: list[Token], start: int, default: Spacing) -> Spacing:
    """Of the list whose first token is at `start`, by the separators that it uses."""
    depth, spacing = 0, default
    for index in range(start, len(tokens)):
        kind = tokens[index].kind
        if kind in CLOSERS:
            depth += 1
        elif kind in (")", "]", "}", ">", "⟧"):
            if (depth := depth - 1) < 0:
                break
        elif depth == 0:
            if kind == "&":
                return Spacing.JOINS
            in_cells = "\t" in tokens[index].gap and tokens[index - 1].kind not in ("\n", ";", "[")
            if spacing is Spacing.PARTS and (kind in (",", "±") or (in_cells and index > start)):
                spacing = Spacing.PARTS_NUMERALS
    return spacing


def starts_an_entry(spacing: Spacing, left: Node, ahead: list[Token]) -> bool:
    """`ahead` is the next three tokens, of which the first has a space before it."""
    first = ahead[0]
    signed = first.kind in SIGNS
    if spacing is Spacing.JOINS:
        return False
    if "\t" in first.gap and not (signed and ahead[1].gap):
        return True
    if not signed:
        return spacing is Spacing.PARTS or first.kind == "number"
    if ahead[1].gap or first.kind in "±∓" or (first.kind == "+" and left.has_lists):
        return False
    unit = ahead[2].text if len(ahead) > 2 and not ahead[2].gap and ahead[2].kind == "name" else ""
    if unit == "j" and "." in left.unsigned.text and "." in ahead[1].text:
        return False  # numpy pads a complex number to `1. +2.j`
    if spacing is Spacing.PARTS:
        return True
    return first.kind == "-" and is_plain(left) and ahead[1].kind == "number" and not unit


def is_plain(node: Node) -> bool:
    """A numeral, or a fraction of two."""
    node = node.unsigned
    if node.operation == "quotient":
        return all(each.bare.unsigned.operation == "number" for each in node.operands)
    return node.operation == "number"
