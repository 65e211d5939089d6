"""Jinja, less two costs that add up over a class's many thousands of small templates."""

from collections.abc import Callable
from types import MethodType
from typing import Any

import jinja2
from jinja2.runtime import Macro

_SCOPES = {"_loop_vars", "_block_vars"}  # Jinja adds these to a call


class Context(jinja2.runtime.Context):
    def call(self, callee: Callable[..., Any], /, *arguments: Any, **named: Any) -> Any:
        """Methods and macros need none of the inspection that Jinja gives to each call."""
        if type(callee) not in (MethodType, Macro) or not named.keys() <= _SCOPES:
            return super().call(callee, *arguments, **named)
        return callee(*arguments)


class Environment(jinja2.Environment):
    context_class = Context

    def make_globals(self, d: Any) -> Any:
        """A plain dict: Jinja copies it for every block, and its own ChainMap is slow to copy."""
        return {**self.globals, **(d or {})}
