"""The parser's place among the tokens, and its count of what the limits bound."""

from dataclasses import dataclass

from exercises.answers.notation import limits
from exercises.answers.notation.spacing import (
    Spacing,
)
from exercises.answers.notation.tokens import Token, complaint
from exercises.answers.unreadable import Unreadable


@dataclass(frozen=True)
class Grammar:
    """What the kind of answer lets the same text mean."""

    spacing: Spacing = Spacing.PARTS
    letters: bool = False  # stand for unknowns
    ordered: bool = True  # the entries have an order


class Cursor:
    def __init__(self, text: str, tokens: list[Token], grammar: Grammar) -> None:
        self._text, self._tokens, self._grammar = text, tokens, grammar
        self._at = 0
        self._next = tokens[0]
        self._spacing = grammar.spacing
        self._nesting = self._functions = self._entries = 0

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
