"""Calls written as Python, and the examples in a starter, which `check` reads back."""

import ast
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from exercises.code.outputs import is_finite, is_spec

_EXAMPLE = re.compile(r"^[ \t]*>>> (\w+)(\(.{0,2000}\))  # kind: ([a-z, ]+)\n(.{1,2000})$", re.M)


@dataclass(frozen=True)
class Case:
    """The arguments of one call, and its true result."""

    arguments: tuple[Any, ...]
    expected: Any


@dataclass(frozen=True)
class Example:
    """A call that a starter shows, with its result."""

    function: str
    spec: str
    case: Case

    def lines(self) -> list[str]:
        """The call and its result, as two lines of a docstring."""
        call = call_text(self.function, self.case.arguments)
        return [f">>> {call}  # kind: {self.spec}", result_text(self.spec, self.case.expected)]


def call_text(function: str, arguments: Sequence[Any]) -> str:
    """A call as text that can be pasted into Python."""
    texts = (f"np.array({a.tolist()})" if isinstance(a, np.ndarray) else repr(a) for a in arguments)
    return f"{function}({', '.join(texts)})"


def result_text(spec: str, value: Any) -> str:
    """A result as Python text, rounded to six places."""
    text = _rounded(value)
    return f"({text[1:-1]})" if ", " in spec and isinstance(value, list | tuple) else text


def examples_in(source: str) -> Iterator[Example]:
    """The examples in a source, found by their form. Nothing is run, and the rest may be broken."""
    for function, call, spec, result in _EXAMPLE.findall(source):
        try:
            arguments = ast.parse(f"f{call}", mode="eval").body.args  # type: ignore[attr-defined]
            case = Case(tuple(map(_argument, arguments)), ast.literal_eval(result.strip()))
        except (SyntaxError, ValueError, TypeError, LookupError, AttributeError, MemoryError):
            continue
        count = len(case.expected) if isinstance(case.expected, tuple) else 1
        if is_spec(spec) and is_finite(spec, case.expected) and count == spec.count(",") + 1:
            yield Example(function, spec, case)


def _argument(node: ast.expr) -> Any:
    if isinstance(node, ast.Call):
        return np.array(ast.literal_eval(node.args[0]))
    return ast.literal_eval(node)


def _rounded(value: Any) -> str:
    if isinstance(value, np.ndarray | np.generic):
        value = value.tolist()
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(_rounded, value))}]"
    if isinstance(value, float):
        return repr(round(value, 6) + 0.0)  # adding turns -0.0 into 0.0
    return value if value in ("nan", "inf", "-inf") else repr(value)
