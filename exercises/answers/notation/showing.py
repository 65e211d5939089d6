"""A tree as text and as LaTeX, with just the brackets that show how it was read."""

from exercises.answers.notation.latex import GREEK
from exercises.answers.notation.tree import Node

_BINDING = {"sum": 1, "negative": 2, "product": 2, "quotient": 2, "power": 4, "percent": 4}
_COMMANDS = {letter: rf"\{name} " for name, letter in (GREEK | {"pi": "π"}).items()}


def as_text(node: Node) -> str:
    node = node.bare
    operands = node.operands
    match node.operation:
        case "number":
            return node.text
        case "name":
            return "pi" if node.text == "π" else node.text
        case "sum":
            return _sum([_text_within(term, 2) for term in operands])
        case "negative":
            return f"-{_text_within(operands[0], 2, signed=False)}"
        case "product":
            return f"{_text_within(operands[0], 2)}*{_text_within(operands[1], 3)}"
        case "quotient":
            return f"{_text_within(operands[0], 2)}/{_text_within(operands[1], 3)}"
        case "power":
            return f"{_text_within(operands[0], 5)}^{_text_within(operands[1], 5)}"
        case "call":
            return f"{node.text}({as_text(operands[0])})"
    return _text_within(operands[0], 5) + ("%" if node.operation == "percent" else "°")


def as_latex(node: Node) -> str:
    node = node.bare
    operands = node.operands
    match node.operation:
        case "number":
            digits, _, exponent = node.text.lower().partition("e")
            digits = digits.removesuffix(".")
            return rf"{digits} \times 10^{{{int(exponent)}}}" if exponent else digits
        case "name":
            letter, _, index = node.text.partition("_")
            index = "".join(filter(str.isalnum, index))
            return _COMMANDS.get(letter, letter) + (f"_{{{index}}}" if index else "")
        case "sum":
            return _sum([_latex_within(term, 2) for term in operands])
        case "negative":
            return f"-{_latex_within(operands[0], 2, signed=False)}"
        case "product":
            left, right = _latex_within(operands[0], 2), _latex_within(operands[1], 2, signed=False)
            dotted = right[0] in "0123456789." or right.startswith(r"\frac")
            return rf"{left} \cdot {right}" if dotted else f"{left} {right}"
        case "quotient":
            top = operands[0].bare
            if top.operation == "negative":
                return rf"-\frac{{{as_latex(top.operands[0])}}}{{{as_latex(operands[1])}}}"
            return rf"\frac{{{as_latex(top)}}}{{{as_latex(operands[1])}}}"
        case "power":
            return f"{{{_latex_within(operands[0], 5)}}}^{{{as_latex(operands[1])}}}"
        case "call":
            return _call_latex(node.text, as_latex(operands[0]))
    return _latex_within(operands[0], 5) + (r"\%" if node.operation == "percent" else r"{}^\circ")


def _call_latex(name: str, argument: str) -> str:
    if name in ("sqrt", "cbrt"):
        return rf"\sqrt{'[3]' if name == 'cbrt' else ''}{{{argument}}}"
    if name == "abs":
        return rf"\left|{argument}\right|"
    command = "ln" if name == "log" else name.replace("a", "arc", name[0] == "a")
    return rf"\{command}\left({argument}\right)"


def _sum(terms: list[str]) -> str:
    return terms[0] + "".join(f" - {t[1:]}" if t[0] == "-" else f" + {t}" for t in terms[1:])


def _needs_brackets(node: Node, shown: str, binding: int, signed: bool) -> bool:
    return _BINDING.get(node.bare.operation, 5) < binding or (not signed and shown[0] == "-")


def _text_within(node: Node, binding: int, signed: bool = True) -> str:
    shown = as_text(node)
    return f"({shown})" if _needs_brackets(node, shown, binding, signed) else shown


def _latex_within(node: Node, binding: int, signed: bool = True) -> str:
    shown = as_latex(node)
    return rf"\left({shown}\right)" if _needs_brackets(node, shown, binding, signed) else shown
