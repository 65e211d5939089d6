"""simpleeval's evaluator, with exact numbers, vectors for lists, and no other attributes."""

import ast
from collections.abc import Callable, Container, Mapping
from contextlib import ExitStack
from fractions import Fraction
from functools import lru_cache
from random import Random
from typing import Any, NamedTuple

import sympy
from simpleeval import EvalWithCompoundTypes  # type: ignore[import-untyped]

from exercises.effort import limited_calls
from exercises.formulas.calls import MATHEMATICS, call
from exercises.formulas.limits import MAX_CALLS, SLACK, checked, is_quick
from exercises.formulas.operators import OPERATORS, item, listed, unusable
from exercises.functions.index import Functions, call_of
from exercises.givens import Unfit
from exercises.spellings import usual_name
from solutions.values import UNDEFINED, Matrix, Vector, scalar

CONSTANTS = {"pi": sympy.pi, "true": True, "false": False, "undefined": UNDEFINED}


class Scope(NamedTuple):
    """What a formula can use."""

    value_of: Callable[[str], Any]  # each name's value
    rng: Random | None = None
    functions: Functions = MATHEMATICS
    drawable: Container[type] = ()  # the types whose methods it may call
    most_calls: int = MAX_CALLS * SLACK


def evaluate(tree: ast.expr, scope: Scope) -> Any:
    """The value of a formula's tree. Raises `Unfit`, or `TooMuchWork`."""
    try:
        sandbox = _IDLE.pop()  # one step, so two threads never get the same
    except IndexError:
        sandbox = _Sandbox()
    sandbox.scope, sandbox.limit = scope, None
    try:
        return sandbox.eval("", tree)
    finally:
        if sandbox.limit:
            sandbox.limit.close()
        _IDLE.append(sandbox)


class _Sandbox(EvalWithCompoundTypes):  # type: ignore[misc]
    scope: Scope
    limit: ExitStack | None

    def __init__(self) -> None:
        super().__init__(OPERATORS, functions={}, names={})
        self.nodes |= {
            ast.Constant: lambda node: _constant(node.value),
            ast.Name: self._name,
            ast.Call: self._call,
            ast.Attribute: self._attribute,
            ast.Subscript: self._subscript,
            ast.List: self._list,
            ast.Tuple: self._list,
            ast.ListComp: self._comprehension,
            ast.GeneratorExp: self._comprehension,
        }

    def _eval(self, node: ast.AST) -> Any:
        if not is_quick(value := super()._eval(node)):
            self._count_calls()
        return value

    def _count_calls(self) -> None:
        """Limit the rest of the work. That doubles its time, so it waits for a loop or a root."""
        if not self.limit:
            self.limit = ExitStack()
            self.limit.enter_context(limited_calls(self.scope.most_calls))

    def _comprehension(self, node: ast.ListComp | ast.GeneratorExp) -> Any:
        self._count_calls()
        return checked(listed(self._eval_comprehension(node)))

    def _name(self, node: ast.Name) -> Any:
        return CONSTANTS[node.id] if node.id in CONSTANTS else self.scope.value_of(node.id)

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
        _, rng, functions, drawable, _ = self.scope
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


@lru_cache(maxsize=1024, typed=True)
def _constant(value: str | float) -> Any:
    if isinstance(value, bool | str):
        return value
    return checked(scalar(Fraction(repr(value))))  # so 0.1 is exactly a tenth


def _no_attribute(value: Any, name: str) -> Unfit:
    if name in ("T", "transpose") and isinstance(value, Matrix):
        return Unfit("write the transpose as A.T.")
    if (usual := usual_name(name)) in MATHEMATICS:
        return Unfit(f"there is no .{name}. Call {call_of(usual, MATHEMATICS[usual])}.")
    return unusable(f"take .{name} of", value)


_IDLE: list[_Sandbox] = []  # making one costs more than most formulas do
