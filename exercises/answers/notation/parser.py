"""Tokens to a tree, by recursive descent.

list     = row {(";" | new line) row}
row      = entry {("," | "&" | space) entry}
entry    = sum {"=" sum}
sum      = product {("+" | "-" | "±") product}
product  = signed {("*" | "/" | nothing) signed}
signed   = {"+" | "-" | "±"} power
power    = atom {"%" | "°" | "'" | "^" signed}
atom     = number | name | function atom | "\\frac" atom atom | bracket list bracket
"""

from dataclasses import dataclass

from exercises.answers.notation import complaints, limits
from exercises.answers.notation.cleaning import without_stop
from exercises.answers.notation.labels import without_labels
from exercises.answers.notation.programs import without_dressing
from exercises.answers.notation.spacing import (
    SIGNS,
    Spacing,
    is_plain,
    spacing_of,
    starts_an_entry,
)
from exercises.answers.notation.tokens import CLOSERS, FUNCTIONS, Token, complaint, tokenize
from exercises.answers.notation.tree import Node, Operation, number
from exercises.answers.unreadable import Unreadable

_STARTS_A_VALUE = {"number", "name", "function", "word", r"\frac", r"\sqrt", "(", "[", "{", "⟦"}
_POSTFIX: dict[str, Operation] = {"%": "percent", "°": "degrees", "'": "transpose"}
_CONSTANTS = {"π": "π", "i": "i", "I": "i", "j": "i", "J": "i", "e": "e", "E": "e"}
_ONE_LETTER_CALLS = {"c": "list", "S": "list", "t": "transpose"}  # R's, and sympy's


@dataclass(frozen=True)
class Grammar:
    """What the kind of answer lets the same text mean."""

    spacing: Spacing = Spacing.PARTS
    letters: bool = False  # stand for unknowns
    ordered: bool = True  # the entries have an order


def parse(text: str, grammar: Grammar) -> Node:
    """The tree of cleaned text."""
    text = without_dressing(text)
    if not text[-2:-1].isdigit() or "." in text[:-1].rpartition(" ")[2]:
        text = without_stop(text)
    tokens = tokenize(text, grammar.letters)
    if any(token.kind in ("=", ":") for token in tokens):
        tokens = without_labels(text, tokens, grammar.ordered)
    return _Parser(text, tokens, grammar).whole()


class _Parser:
    def __init__(self, text: str, tokens: list[Token], grammar: Grammar) -> None:
        self._text, self._tokens, self._grammar = text, tokens, grammar
        self._at = 0
        self._next = tokens[0]
        self._spacing = grammar.spacing
        self._nesting = self._functions = self._entries = 0

    def whole(self) -> Node:
        rows = self._rows("end", self._grammar.spacing)
        if not rows:
            raise Unreadable("There is no value here. Type the answer itself, such as 5 or [1, 2].")
        return _alone(rows) or Node("list", *rows)

    # Lists

    def _rows(self, closer: str, spacing: Spacing) -> list[Node]:
        outer, self._spacing = self._spacing, spacing_of(self._tokens, self._at, spacing)
        rows: list[Node] = []
        while True:
            while self._next.kind == "\n" or (self._next.kind == ";" and rows):
                self._take()
            if self._next.kind in (closer, "end"):
                self._spacing = outer
                return rows
            rows.append(self._row(closer))

    def _row(self, closer: str) -> Node:
        entries = [self._entry()]
        while True:
            if closer == "⟧":
                self._skip_lines()
            token = self._next
            if token.kind in (closer, "end", ";", "\n"):
                return Node("row", *entries)
            if token.kind in (",", "&"):
                self._take()
                self._skip_lines()
                if self._next.text == "and":
                    self._take()
                if self._next.kind not in (closer, ";"):
                    entries.append(self._entry())
            elif self._parted(entries[-1]) or (entries[-1].has_lists and token.kind in CLOSERS):
                self._refuse_mixed_number(entries[-1])
                entry = self._entry()
                if closer == "end" and entry.has_lists and _is_factor(entries[-1]):
                    entry = Node("product", entries.pop(), entry)  # 1/13 [5 12]
                entries.append(entry)
            else:
                previous = self._tokens[self._at - 1]
                raise self._complaint(complaints.left_over(token, previous, self._peek()))

    def _entry(self) -> Node:
        self._entries += 1
        limits.within(self._entries, 3 * limits.ENTRIES, "entries and brackets")
        node = self._sum()
        while self._next.kind == "=":
            self._take()
            node = Node("equation", node, self._sum())
        return node

    def _bracketed(self, spacing: Spacing | None = None) -> Node:
        opener = self._take()
        if opener.kind == "⟦" or self._grammar.spacing is Spacing.JOINS:
            spacing = Spacing.JOINS
        elif spacing is None:
            arithmetic = opener.kind == "(" and (self._nesting > 1 or not self._grammar.ordered)
            spacing = Spacing.PARTS_NUMERALS if arithmetic else self._grammar.spacing
        rows = self._rows(closer := CLOSERS[opener.kind], spacing)
        if self._take().kind != closer:
            missing = r"\end{…}" if closer == "⟧" else closer
            raise complaint(self._text, opener, f"this bracket is never closed. Add {missing}")
        alone = _alone(rows)
        groups = opener.kind == "(" or (spacing is Spacing.JOINS and opener.kind != "⟦")
        return Node("sum", alone) if alone and groups else Node("list", *rows)

    # Arithmetic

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
            if token.kind in ("*", "/"):
                self._take()
                self._skip_lines()
                open_ended = token.kind == "/"
                node = Node("quotient" if open_ended else "product", node, self._signed())
            elif self._multiplies(node):
                factor = self._power()
                if open_ended and not factor.has_lists:
                    raise complaint(
                        self._text,
                        token,
                        "is this above the line or below it? Add brackets: (1/4)x or 1/(4x).",
                    )
                if token.kind == r"\frac" and node.unsigned.text.isdigit() and is_plain(factor):
                    top = factor.operands[0].bare.text
                    message = complaints.mixed_number(node.unsigned.text, top)
                    raise complaint(self._text, token, message)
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
        if token.text in _ONE_LETTER_CALLS and following.kind == "(":
            self._take()
            node = self._bracketed(Spacing.PARTS_NUMERALS)
            return Node("transpose", node) if token.text == "t" else node
        after_numeral = not token.gap and self._tokens[self._at - 1].kind == "number"
        if token.text in _CONSTANTS and not (after_numeral and token.text in "eE"):
            return Node("name", text=_CONSTANTS[self._take().text])
        raise self._complaint(complaints.unexpected(token, following))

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
        if self._next.kind == "°" and bare:
            argument = Node(_POSTFIX[self._take().kind], argument)
        if (
            bare
            and self._next.kind == "name"
            and not self._next.gap
            and self._next.text not in "iI"
        ):
            raise self._complaint(f"is this inside {name} or not? Add brackets, as in {name}(2)*x.")
        if raised and f"a{name}" in FUNCTIONS and _is_minus_one(raised.bare):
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

    # Looking about

    def _parted(self, left: Node) -> bool:
        if not self._next.gap or self._next.kind not in (*_STARTS_A_VALUE, *SIGNS, "<"):
            return False
        return starts_an_entry(self._spacing, left, self._tokens[self._at : self._at + 3])

    def _multiplies(self, left: Node) -> bool:
        """Does a factor follow with no sign before it?"""
        token = self._next
        if token.kind not in _STARTS_A_VALUE or self._parted(left):
            return False
        if token.kind == "number":
            return not token.gap and self._tokens[self._at - 1].kind in (")", "}")
        return not (token.kind in CLOSERS and left.has_lists)

    def _refuse_mixed_number(self, left: Node) -> None:
        """`[2 3/4]` has two entries, but `[2 3/4, 1]` may have two or three."""
        whole, top = left.unsigned.text, self._next.text
        in_doubt = self._spacing is Spacing.PARTS_NUMERALS and "\t" not in self._next.gap
        if in_doubt and whole.isdigit() and top.isdigit() and self._peek().kind == "/":
            raise self._complaint(complaints.mixed_number(whole, top))

    def _take(self) -> Token:
        token = self._next
        if token.kind != "end":
            self._at += 1
            self._next = self._tokens[self._at]
        return token

    def _peek(self) -> Token:
        return self._tokens[min(self._at + 1, len(self._tokens) - 1)]

    def _skip_lines(self) -> None:
        while self._next.kind == "\n":
            self._take()

    def _descend(self) -> None:
        self._nesting += 1
        limits.within(self._nesting, limits.NESTING, "levels of brackets and powers")

    def _count_function(self) -> None:
        self._functions += 1
        limits.within(self._functions, limits.FUNCTIONS, "roots, powers and functions")

    def _complaint(self, message: str) -> Unreadable:
        return complaint(self._text, self._next, message)


def _alone(rows: list[Node]) -> Node | None:
    return rows[0].operands[0] if len(rows) == 1 and len(rows[0].operands) == 1 else None


def _with_sign(sign: str, node: Node) -> Node:
    if sign in "-∓":
        node = Node("negative", node)
    return Node("either", node) if sign in "±∓" else node


def _is_minus_one(node: Node) -> bool:
    return node.operation == "negative" and node.operands[0].text == "1"


def _is_factor(node: Node) -> bool:
    return not node.has_lists and (node.operation != "sum" or len(node.operands) == 1)
