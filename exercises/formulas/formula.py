"""One formula. It is checked when it is read, and simpleeval's sandbox evaluates it."""

import ast
import re
from collections.abc import Callable, Container, Iterable, Iterator, Mapping
from fractions import Fraction
from random import Random
from typing import Any

import sympy
from simpleeval import EvalWithCompoundTypes  # type: ignore[import-untyped]

from exercises.effort import TooMuchWork, limited_calls
from exercises.errors import InputError, PlacedError, suggest
from exercises.formulas import limits
from exercises.formulas.calls import MATHEMATICS, call
from exercises.formulas.definition import Source
from exercises.formulas.limits import NoResult, checked
from exercises.formulas.operators import OPERATORS, item, listed, unusable
from exercises.functions.index import DRAWS, Functions, call_of
from exercises.givens import Unfit
from exercises.spellings import usual_name
from solutions.values import UNDEFINED, Matrix, Vector, scalar

CONSTANTS = {"pi": sympy.pi, "true": True, "false": False, "undefined": UNDEFINED}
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

    def evaluate(
        self,
        value_of: Callable[[str], Any],
        rng: Random | None = None,
        functions: Functions = MATHEMATICS,
        drawable: Container[type] = (),
    ) -> Any:
        """The formula's value, or raise `PlacedError`.

        `value_of` gives each name's value. A formula may call the methods of `drawable` types.
        """
        sandbox = _IDLE.pop() if _IDLE else _Sandbox()
        sandbox.scope = (value_of, rng, functions, drawable)
        try:
            with limited_calls(limits.MAX_CALLS * limits.SLACK):
                return sandbox.eval(self.source.text, self.tree)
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
        finally:
            _IDLE.append(sandbox)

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
            return None in node.keys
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


class _Sandbox(EvalWithCompoundTypes):  # type: ignore[misc]
    """simpleeval's evaluator, with exact numbers, vectors for lists, and no other attributes."""

    scope: tuple[Callable[[str], Any], Random | None, Functions, Container[type]]

    def __init__(self) -> None:
        super().__init__(OPERATORS, functions={}, names={})
        comprehension = self.nodes[ast.ListComp]
        self.nodes |= {
            ast.Constant: self._constant,
            ast.Name: self._name,
            ast.Call: self._call,
            ast.Attribute: self._attribute,
            ast.Subscript: self._subscript,
            ast.List: self._list,
            ast.Tuple: self._list,
            ast.ListComp: lambda node: checked(listed(comprehension(node))),
            ast.GeneratorExp: lambda node: checked(listed(comprehension(node))),
        }

    def _constant(self, node: ast.Constant) -> Any:
        if isinstance(node.value, bool | str):
            return node.value
        return checked(scalar(Fraction(repr(node.value))))  # so 0.1 is exactly a tenth

    def _name(self, node: ast.Name) -> Any:
        return CONSTANTS[node.id] if node.id in CONSTANTS else self.scope[0](node.id)

    def _list(self, node: ast.List | ast.Tuple) -> Any:
        return checked(listed([self._eval(each) for each in node.elts]))

    def _subscript(self, node: ast.Subscript) -> Any:
        if isinstance(node.slice, ast.Tuple):
            return item(self._eval(node.value), [self._eval(each) for each in node.slice.elts])
        return item(self._eval(node.value), self._eval(node.slice))

    def _attribute(self, node: ast.Attribute) -> Any:
        value = self._eval(node.value)
        if node.attr == "T" and isinstance(value, Matrix):
            return value.T
        if node.attr == "T" and isinstance(value, Vector):
            raise Unfit("a vector needs no .T. Write x @ y, x @ A or outer(x, y).")
        if node.attr == "shape" and isinstance(value, Matrix):
            return Vector(value.shape)
        raise _no_attribute(value, node.attr)

    def _call(self, node: ast.Call) -> Any:
        _, rng, functions, drawable = self.scope
        if isinstance(node.func, ast.Attribute):
            owner, name = self._eval(node.func.value), node.func.attr
            if type(owner) not in drawable or not hasattr(type(owner), name):
                raise _no_attribute(owner, name)
            function = getattr(owner, name)
        else:
            function = functions[name := node.func.id]  # type: ignore[attr-defined]
        arguments = [self._eval(each) for each in node.args]
        named: Mapping[str, Any] = dict(map(self._eval, node.keywords))
        return call(name, function, arguments, named, rng)


def _no_attribute(value: Any, name: str) -> Unfit:
    if name in ("T", "transpose") and isinstance(value, Matrix):
        return Unfit("write the transpose as A.T.")
    if (usual := usual_name(name)) in MATHEMATICS:
        return Unfit(f"there is no .{name}. Call {call_of(usual, MATHEMATICS[usual])}.")
    return unusable(f"take .{name} of", value)


_IDLE: list[_Sandbox] = []  # making one costs more than most formulas do
