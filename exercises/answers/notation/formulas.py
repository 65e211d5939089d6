"""The half of the parser that reads one value.

sum      = product {("+" | "-" | "±") product}
product  = signed {("*" | "/" | nothing) signed}
signed   = {"+" | "-" | "±"} power
power    = atom {"%" | "°" | "'" | "^" signed}
atom     = number | name | function atom | "\\frac" atom atom | bracket list bracket
"""

from abc import ABC, abstractmethod

from exercises.answers.notation import complaints, limits
from exercises.answers.notation.cursor import Cursor
from exercises.answers.notation.spacing import (
    SIGNS,
    Spacing,
    is_plain,
    starts_an_entry,
)
from exercises.answers.notation.tokens import CLOSERS, FUNCTIONS, complaint
from exercises.answers.notation.tree import Node, Operation, number

_STARTS_A_VALUE = {"number", "name", "function", "word", r"\frac", r"\sqrt", "(", "[", "{", "⟦"}
_POSTFIX: dict[str, Operation] = {"%": "percent", "°": "degrees", "'": "transpose"}
_CONSTANTS = {"π": "π", "i": "i", "I": "i", "j": "i", "J": "i", "e": "e", "E": "e"}
_ONE_LETTER_CALLS = {"c": "list", "S": "list", "t": "transpose"}  # R's, and sympy's


class FormulaParser(Cursor, ABC):
    @abstractmethod
    def _bracketed(self, spacing: Spacing | None = None) -> Node: ...

    def _sum(self) -> Node:
        terms = [self._product()]
        while self._next.kind in SIGNS and not self._parted(terms[-1]):
            sign = self._take().kind
            self._skip_lines()
            terms.append(_with_sign(sign, self._product()))
            limits.within(len(terms), limits.CHAIN, "operations in a row")
        return Node("sum", *terms) if len(terms) > 1 else terms[0]

    def _product(self) -> Node:
        node = self._signed()
        open_ended = False  # after a/b, where a factor could be above the line or below it
        while True:
            token = self._next
            if token.kind in ("*", "/") or self._is_times():
                self._take()
                self._skip_lines()
                open_ended = token.kind == "/"
                node = Node("quotient" if open_ended else "product", node, self._signed())
            elif self._multiplies(node):
                factor = self._power()
                is_imaginary = factor.text == "i" and token.gap and not self._grammar.letters
                if open_ended and not (factor.has_lists or is_imaginary):  # 2/5 - 4/5 i
                    raise complaint(
                        self._text,
                        token,
                        "is this above the line or below it? Add brackets: (1/4)x or 1/(4x).",
                    )
                if token.kind == r"\frac" and node.unsigned.text.isdigit() and is_plain(factor):
                    raise complaint(self._text, token, complaints.MIXED_NUMBER)
                numeral = node.unsigned.operation == "number" and factor.bare.text.isdigit()
                if token.kind == "(" and numeral and (token.gap or node.has_decimals):
                    raise complaint(self._text, token, complaints.PRODUCT_OR_REMARK)
                node = Node("product", node, factor)
            else:
                return node

    def _signed(self) -> Node:
        signs = []
        while self._next.kind in SIGNS:
            signs.append(self._take().kind)
        node = self._power()
        for sign in reversed(signs):
            node = _with_sign(sign, node)
        return node

    def _power(self) -> Node:
        node = self._atom()
        while True:
            if self._next.kind in _POSTFIX:
                node = Node(_POSTFIX[self._take().kind], node)
            elif self._next.kind == "^":
                node = Node("power", node, self._exponent())
            else:
                return node

    def _exponent(self) -> Node:
        self._take()
        self._count_function()
        self._descend()
        node = self._argument() if self._next.kind == "{" else self._signed()
        self._nesting -= 1
        return node

    def _atom(self) -> Node:
        token = self._next
        if token.kind == "number":
            limits.within(len(token.text), limits.DIGITS, "digits in a number")
            return number(self._take().text)
        self._descend()
        if token.kind in CLOSERS:
            node = self._bracketed()
        elif token.kind == r"\frac":
            self._take()
            node = Node("quotient", self._argument(), self._argument())
        elif token.kind in ("function", r"\sqrt"):
            node = self._call()
        else:
            node = self._name()
        self._nesting -= 1
        return node

    def _name(self) -> Node:
        token, following = self._next, self._peek()
        if token.kind == "name" and self._grammar.letters:
            return Node("name", text=self._take().text)
        if token.text in _ONE_LETTER_CALLS and following.kind == "(" and not self._is_multiple():
            self._take()
            node = self._bracketed(Spacing.PARTS_NUMERALS)
            return Node("transpose", node) if token.text == "t" else node
        after_numeral = self._tokens[self._at - 1].kind == "number" and following.kind != "^"
        if token.text in _CONSTANTS and not (after_numeral and token.text in "eE"):
            return Node("name", text=_CONSTANTS[self._take().text])
        raise self._complaint(complaints.unexpected(token, following))

    def _is_multiple(self) -> bool:
        """`t(1, 2)` is t times a vector, while R's `t(c(1, 2))` is a transpose."""
        return self._next.text == "t" and self._tokens[self._at + 2].kind not in (
            "name",
            "function",
        )

    def _call(self) -> Node:
        token = self._take()
        name = token.text.lstrip("\\")
        if name not in FUNCTIONS:
            return self._constructed(name)
        self._count_function()
        if token.kind == r"\sqrt" and self._next.kind == "[":
            exponent = Node("quotient", number(1), self._argument())
            return Node("power", self._argument(), exponent)
        raised = None
        if self._next.kind == "^":  # sin^2(x), or cos^-1(x)
            self._take()
            raised = self._argument()
        bare = self._next.kind not in CLOSERS and token.kind == "function"
        argument = self._argument()
        if argument.bare.operation == "list":
            raise complaint(self._text, token, f"{name} takes one number, as in {name}(1/2).")
        if self._next.kind == "°" and bare:
            argument = Node(_POSTFIX[self._take().kind], argument)
        if (
            bare
            and self._next.kind == "name"
            and not self._next.gap
            and self._next.text not in "iI"
        ):
            raise self._complaint(f"is this inside {name} or not? Add brackets, as in {name}(2)*x.")
        if bare and self._next.kind == "^" and name not in ("sqrt", "cbrt", "abs"):
            raise self._complaint(f"add brackets, as in {name}(x^2) or {name}(x)^2.")
        if raised and _is_minus_one(raised.bare):
            if f"a{name}" not in FUNCTIONS:
                raise complaint(
                    self._text, token, f"its inverse is not read. For 1/{name}(x), type that."
                )
            return Node("call", argument, text=f"a{name}")
        call = Node("call", argument, text=name)
        return Node("power", call, raised) if raised else call

    def _constructed(self, name: str) -> Node:
        argument = self._atom()
        if name in ("rational", "fraction") and argument.depth:
            pair = argument.operands[0].operands
            if argument.operation == "list" and len(argument.operands) == 1 and len(pair) == 2:
                return Node("sum", Node("quotient", *pair))
        return Node("call", argument, text=name)

    def _argument(self) -> Node:
        self._descend()
        if self._next.kind in CLOSERS:
            node = self._bracketed(Spacing.JOINS)
        elif self._next.kind == "-":
            self._take()
            node = Node("negative", self._argument())
        else:
            node = self._atom()
        self._nesting -= 1
        return node

    def _parted(self, left: Node) -> bool:
        if not self._next.gap or self._next.kind not in (*_STARTS_A_VALUE, *SIGNS, "<"):
            return False
        return starts_an_entry(self._spacing, left, self._tokens[self._at : self._at + 3])

    def _is_times(self) -> bool:
        """The letter in `2 x 10^3`."""
        is_x = self._next.text in ("x", "X") and not self._grammar.letters
        return is_x and self._peek().kind in ("number", "function", r"\sqrt")

    def _multiplies(self, left: Node) -> bool:
        """Does a factor follow with no sign before it?"""
        token = self._next
        if token.kind not in _STARTS_A_VALUE or self._parted(left):
            return False
        if token.kind == "number":
            return not token.gap and self._tokens[self._at - 1].kind in (")", "}")
        return not (token.kind in CLOSERS and left.has_lists)


def _with_sign(sign: str, node: Node) -> Node:
    if sign in "-∓":
        node = Node("negative", node)
    return Node("either", node) if sign in "±∓" else node


def _is_minus_one(node: Node) -> bool:
    return node.operation == "negative" and node.operands[0].text == "1"
