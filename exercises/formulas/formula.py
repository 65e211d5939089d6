"""One formula. It is checked when it is read, and its errors name its place."""

import ast
import re
from collections.abc import Iterable, Iterator
from typing import Any

from exercises.effort import TooMuchWork
from exercises.errors import InputError, PlacedError, suggest
from exercises.formulas import limits
from exercises.formulas.calls import MATHEMATICS
from exercises.formulas.definition import Source
from exercises.formulas.limits import NoResult
from exercises.formulas.operators import OPERATORS
from exercises.formulas.sandbox import CONSTANTS, Scope, evaluate
from exercises.functions.index import DRAWS, Functions, call_of
from exercises.givens import Unfit
from exercises.spellings import usual_name

_SYNTAX = (
    *(ast.Constant, ast.Name, ast.Load, ast.Store, ast.List, ast.Tuple, ast.Dict),
    *(ast.BinOp, ast.UnaryOp, ast.BoolOp, ast.And, ast.Or, ast.Compare, ast.IfExp),
    *(ast.Call, ast.keyword, ast.Attribute, ast.Subscript, ast.Slice),
    *(ast.ListComp, ast.GeneratorExp, ast.comprehension, *OPERATORS),
)
_RESPELLED = {"^": "**", "−": "-", "×": "*", "·": "*", "≠": "!=", "≤": "<=", "≥": ">=", "\n": " "}
_SIGN_OR_TEXT = re.compile(rf""""[^"]*"|'[^']*'|[{re.escape("".join(_RESPELLED))}]""")
_SYNTAX_CURES = {
    r"(?<![=!<>])=(?!=)": "Write == to compare.",
    r"(?<![\w.])\d+\s*[A-Za-z(]|\)\s*\(": "Write * for each product, as in 2 * k.",
    r";|\[[^],]*\d\s+\d": "Write a matrix as [[1, 2], [3, 4]], with commas.",
    r"\\|\$|\{\{": "A formula is not LaTeX, and needs no $ or {{ }}. Write 1/2 and sqrt(2).",
    "": "Check its brackets and commas.",
}


class NoResultError(PlacedError):
    """A formula has no result on this draw, as when it divides by zero."""


class TooSlowError(PlacedError):
    """A formula ran into the limit on work."""


class Formula:
    """A formula whose syntax is allowed. `names` has the values that it reads, in order."""

    def __init__(self, source: Source) -> None:
        self.source = source
        self.tree = self._parsed()
        nodes = list(self._allowed_nodes(self.tree, 0))
        self.names = tuple(dict.fromkeys(_free_names(self.tree, frozenset())))
        called = (node.func for node in nodes if isinstance(node, ast.Call))
        self.calls = tuple(each.id for each in called if isinstance(each, ast.Name))
        self.draws = any(name in DRAWS for name in self.calls)
        self.has_decimals = any(type(getattr(node, "value", None)) is float for node in nodes)

    def error(self, message: str, kind: type[PlacedError] = PlacedError) -> PlacedError:
        """An error that quotes the formula, at its place."""
        text = " ".join(self.source.text.split())
        quoted = text if len(text) <= 80 else f"{text[:77]}…"
        return kind(str(self.source.error(f"`{quoted}`: {message}")))

    def require_names(self, known: Iterable[str]) -> None:
        """Refuse a name that is neither known nor a constant."""
        for name in self.names:
            if name not in (allowed := [*known, *CONSTANTS]):
                function = MATHEMATICS.get(name)
                cure = f"Call it, as {call_of(name, function)}." if function else ""
                raise self.error(f'"{name}" has no value here. {cure or suggest(name, allowed)}')

    def require_functions(self, known: Functions) -> None:
        """Refuse a call of a function that is not known."""
        for name in self.calls:
            if name not in known:
                cure = suggest(usual_name(name), known)
                if name == "transpose" or not cure.startswith("Did"):
                    listing = "`linquiz list --functions` shows them all."
                    cure = "Write A.T." if name == "transpose" else listing
                raise self.error(f'there is no function "{name}". {cure}')

    def evaluate(self, scope: Scope) -> Any:
        """The formula's value, or raise `PlacedError`."""
        try:
            return evaluate(self.tree, scope)
        except InputError:
            raise
        except TooMuchWork:
            cure = "Use smaller matrices, fewer different roots, or fewer steps."
            raise self.error(f"it takes too long to work out. {cure}", TooSlowError) from None
        except NoResult as error:
            cure = "Rule out such draws with `where`."
            raise self.error(f"{error} {cure}", NoResultError) from None
        except Unfit as error:
            raise self.error(str(error)) from None
        except Exception as error:
            raise self.error(f"it cannot be worked out: {error}.") from None

    def _parsed(self) -> ast.expr:
        if len(self.source.text) > limits.MAX_LENGTH:
            raise self.error(
                f"a formula may have at most {limits.MAX_LENGTH:,} characters. Name some of its "
                "pieces in `let`."
            )
        text = _SIGN_OR_TEXT.sub(lambda found: _RESPELLED.get(found[0], found[0]), self.source.text)
        try:
            return ast.parse(text.strip(), mode="eval").body
        except (SyntaxError, ValueError, RecursionError, MemoryError):
            cure = next(cure for sign, cure in _SYNTAX_CURES.items() if re.search(sign, text))
            raise self.error(f"this cannot be read as a formula. {cure}") from None

    def _allowed_nodes(self, node: ast.AST, depth: int) -> Iterator[ast.AST]:
        if depth > limits.MAX_DEPTH:
            raise self.error(
                f"a formula may be at most {limits.MAX_DEPTH} operations deep. Name some of its "
                "pieces in `let`."
            )
        if not isinstance(node, _SYNTAX) or _is_odd(node):
            raise self.error(
                "a formula has only numbers, names, lists, arithmetic, comparisons and calls of "
                "linquiz's functions."
            )
        yield node
        for child in ast.iter_child_nodes(node):
            yield from self._allowed_nodes(child, depth + 1)


def _is_odd(node: ast.AST) -> bool:
    """Whether it is an allowed sort of node, in a form that is not."""
    match node:
        case ast.Constant():
            return not isinstance(node.value, int | float | str)
        case ast.Call():
            return not isinstance(node.func, ast.Name | ast.Attribute)
        case ast.keyword():
            return node.arg is None
        case ast.Dict():
            return not all(isinstance(key, ast.Constant) for key in node.keys)
        case ast.Attribute():
            return node.attr.startswith("_")
    return False


def _free_names(node: ast.AST, bound: frozenset[str]) -> Iterator[str]:
    """The names that are read, but for those of functions and of a comprehension's own."""
    children: Iterable[ast.AST] = ast.iter_child_nodes(node)
    if isinstance(node, ast.Name) and node.id not in bound:
        yield node.id
    elif isinstance(node, ast.Call) and isinstance(node.func, ast.Name):
        children = [*node.args, *node.keywords]
    elif isinstance(node, ast.ListComp | ast.GeneratorExp):
        for loop in node.generators:
            yield from _free_names(loop.iter, bound)
            bound |= set(_free_names(loop.target, frozenset()))
        children = [node.elt, *(test for loop in node.generators for test in loop.ifs)]
    for child in children:
        yield from _free_names(child, bound)
