"""Reading a matrix expression such as `(A + B)^T C^-1` into a tree. Nothing in it is ever run."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from typing import Literal

from exercises.givens import Unfit, require

MAX_LENGTH = 200  # characters; this also bounds the nesting
NAME = re.compile(r"([^\W\d_]+)_?(\d*)")

_RESPELLED = {
    r"\\left|\\right|\\[,;! ]|\$": " ",
    r"\\(?:math[a-z]+|text[a-z]*)\s*\{?\s*T\s*\}?|\\top|\\intercal": "T",
    r"\*\*": "^",
    r"\\cdot|\\times|[·⋅×@]": "*",
    r"[−–]": "-",
    r"\^?\s*[⊤'′’]|\.T": "^T",
    r"[⁻⁰¹²³⁴⁵⁶⁷⁸⁹]+ᵀ?|ᵀ": r"^(\g<0>)",
    r"_\{(\d+)\}": r"_\1",
}
_LEVELLED = str.maketrans("⁻⁰¹²³⁴⁵⁶⁷⁸⁹ᵀ₀₁₂₃₄₅₆₇₈₉[]{}", "-0123456789T0123456789()()")
_EXPONENT = r"\^\s*(?:\(\s*(-?\s*(?:\d+|[Tt]))\s*\)|(-?\s*(?:\d+|[Tt])))"
_NUMBER = r"\d*\.?\d+(?:\s*/\s*\d+)?"
_FUNCTIONS = {"transpose": "T", "inverse": "-1", "inv": "-1"}

Operation = Literal["matrix", "transpose", "inverse", "power", "multiple", "product", "sum"]


@dataclass(frozen=True)
class Node:
    operation: Operation
    latex: str
    operands: tuple["Node", ...] = ()
    name: str = ""  # of a matrix
    enclosed: bool = False

    @property
    def written(self) -> str:
        """With the parentheses that it was given."""
        return f"({self.latex})" if self.enclosed else self.latex

    def walk(self) -> Iterator["Node"]:
        """In the order of working: each node after its operands."""
        for operand in self.operands:
            yield from operand.walk()
        yield self


def name_latex(name: str) -> str:
    """`W1` has a subscript, and a word is upright."""
    match = NAME.fullmatch(name)
    if not match:
        raise Unfit(f"a matrix cannot be called {name!r}. Use letters, then digits, as in A or W1.")
    letters, digits = match.groups()
    symbol = letters if len(letters) == 1 else rf"\mathrm{{{letters}}}"
    return f"{symbol}_{{{digits}}}" if digits else symbol


def parse(text: str, names: Collection[str]) -> Node:
    """`names` tell where one matrix ends and the next begins, as in `BAC^T`."""
    require(len(text) <= MAX_LENGTH, f"the expression may have at most {MAX_LENGTH} characters.")
    for spelling, standard in _RESPELLED.items():
        text = re.sub(spelling, standard, text)
    parser = _Parser(text.translate(_LEVELLED), names)
    tree = parser.sum()
    if parser.rest:
        raise parser.complaint("an operation")
    return tree


class _Parser:
    def __init__(self, text: str, names: Collection[str]) -> None:
        self.rest = text.strip()
        self._names = sorted(names, key=len, reverse=True)

    def take(self, pattern: str) -> re.Match[str] | None:
        if match := re.match(pattern, self.rest):
            self.rest = self.rest[match.end() :].lstrip()
        return match

    def complaint(self, expected: str) -> Unfit:
        place = f'at "{self.rest}"' if self.rest else "at its end"
        return Unfit(
            f"the expression needs {expected} {place}. Use the names in shapes "
            f"({', '.join(sorted(self._names))}) with +, -, ^T, ^-1, ^2 and parentheses."
        )

    def sum(self) -> Node:
        left = self.term()
        while sign := self.take("[+-]"):
            right = self.term()
            left = Node("sum", f"{left.written} {sign[0]} {right.written}", (left, right))
        return left

    def term(self) -> Node:
        """A product, perhaps with a sign and a number in front."""
        scale = "-" if self.take("-") else ""
        if number := self.take(rf"(?:{_NUMBER}|\(\s*-?{_NUMBER}\s*\))\s*\*?"):
            scale += re.sub(r"([\d.]+)\s*/\s*(\d+)", r"\\frac{\1}{\2}", number[0].rstrip("* "))
        left = self.factor()
        while self.take(r"\*") or (self.rest and self.rest[0] not in "+-)"):
            right = self.factor()
            left = Node("product", f"{left.written} {right.written}", (left, right))
        return Node("multiple", scale + left.written, (left,)) if scale else left

    def factor(self) -> Node:
        node = self.atom()
        while exponent := self.take(_EXPONENT):
            node = _raised(node, "".join((exponent[1] or exponent[2]).upper().split()))
        return node

    def atom(self) -> Node:
        if call := self.take(rf"({'|'.join(_FUNCTIONS)})\s*(?=\()"):
            inner = self.atom()
            return _raised(replace(inner, enclosed=bool(inner.operands)), _FUNCTIONS[call[1]])
        if self.take(r"\("):
            inner = self.sum()
            if not self.take(r"\)"):
                raise self.complaint("a closing parenthesis")
            return replace(inner, enclosed=True)
        for name in self._names:
            if self.take(re.sub(r"_?(\d+)$", r"_?\1", name)):
                return Node("matrix", name_latex(name), name=name)
        raise self.complaint("a matrix")


def _raised(base: Node, exponent: str) -> Node:
    if exponent == "-T":
        return _raised(_raised(base, "-1"), "T")
    operation: Operation = "transpose" if exponent == "T" else "power"
    written = f"({base.latex})" if base.operands else base.written
    return Node(
        "inverse" if exponent[0] == "-" else operation, f"{written}^{{{exponent}}}", (base,)
    )
