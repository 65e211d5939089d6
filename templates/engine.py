"""A Jinja environment that caches compiled templates on disk, and renders small blocks quickly."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from pickle import UnpicklingError
from types import MethodType
from typing import Any

import jinja2
from jinja2.bccache import Bucket
from jinja2.runtime import Macro
from platformdirs import user_cache_path

_INSTALLED = Path(__file__).stat().st_mtime_ns
_PLAIN = (MethodType, Macro)
_SCOPES = {"_loop_vars", "_block_vars"}  # Jinja adds these to a call


class Context(jinja2.runtime.Context):
    def call(self, callee: Callable[..., Any], /, *arguments: Any, **named: Any) -> Any:
        """Call a method or a macro directly, without the inspection that Jinja gives it."""
        if type(callee) in _PLAIN and (not named or named.keys() <= _SCOPES):
            return callee(*arguments)
        return super().call(callee, *arguments, **named)


class _Compiled(jinja2.FileSystemBytecodeCache):
    """The cache of compiled templates. It may be unwritable or damaged, and is then not used."""

    def get_cache_key(self, name: str, filename: str | None = None) -> str:
        # Settings are compiled in too, and these change only when linquiz is installed again.
        return super().get_cache_key(f"{name} {_INSTALLED}", filename)

    def load_bytecode(self, bucket: Bucket) -> None:
        with suppress(OSError, EOFError, UnpicklingError):
            super().load_bytecode(bucket)

    def dump_bytecode(self, bucket: Bucket) -> None:
        with suppress(OSError):
            Path(self.directory).mkdir(mode=0o700, parents=True, exist_ok=True)
            super().dump_bytecode(bucket)


class Environment(jinja2.Environment):
    context_class = Context

    def __init__(self, variant: str = "", **settings: Any) -> None:
        """Environments that compile one template in different ways each need a `variant`."""
        compiled = _Compiled(str(user_cache_path("linquiz") / "templates"), f"%s{variant}.cache")
        super().__init__(bytecode_cache=compiled, **settings)

    def make_globals(self, d: Any) -> Any:
        """The globals as a plain dict, which Jinja copies for each block faster than its own."""
        return {**self.globals, **(d or {})}
