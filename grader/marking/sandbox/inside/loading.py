"""Running the top level of a student's files, a statement at a time."""

import __future__

import ast
import linecache
import signal
import sys
import traceback
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from importlib.machinery import ModuleSpec
from pathlib import PurePath
from types import ModuleType
from typing import Any

from grader.marking.sandbox.inside.reading import (
    File,
    bound_names,
    is_definition,
    parse_file,
    single_imports,
)

_FRAMES = 6  # shown of a traceback
_LONGEST = 2000  # characters of one
# What `from pylab import *` and a notebook's `%pylab` give, less the plots.
_PYLAB = """
import numpy, numpy as np
from numpy import *
from numpy.random import *
from numpy.linalg import *
from numpy import power
from builtins import abs, bool, bytes, max, min, pow, round
"""


class OutOfTime(BaseException):
    """The code has used its CPU time. `except Exception` does not catch this."""


@contextmanager
def cpu_limit(seconds: float) -> Iterator[None]:
    """Raise OutOfTime after this much CPU time. If that is ignored, the process ends."""
    if sys.platform == "win32":
        yield
        return
    before = signal.setitimer(signal.ITIMER_VIRTUAL, seconds)[0]
    hard_before = signal.setitimer(signal.ITIMER_PROF, 2 * seconds)[0]
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, before)
        signal.setitimer(signal.ITIMER_PROF, hard_before)


class Submission:
    """A student's files, as modules. It is also the importer by which one imports another."""

    def __init__(
        self, sources: Mapping[str, str], seconds: float, *, definitions_only: bool
    ) -> None:
        self.seconds = seconds
        self.definitions_only = definitions_only
        self.files = [parse_file(name, source) for name, source in sources.items()]
        self._modules: dict[str, ModuleType] = {}
        # Why a name has no value: the error of the statement that should have given it one.
        self._causes = {name: error for file in self.files for name, error in file.unparsed.items()}
        for name, source in sources.items():
            lines = [f"{line}\n" for line in source.split("\n")]
            linecache.cache[name] = (len(source), None, lines, name)

    def file_with(self, function: str, asked: set[str]) -> File | None:
        """The file whose version of a function counts, or None if no file has one.

        A `def` beats an assignment. Then the file with most of the asked functions wins.
        """

        def merit(file: File) -> tuple[bool, int]:
            return function in file.defined | file.broken.keys(), len(file.written & asked)

        files = [file for file in self.files if function in file.written]
        return max(files, key=merit, default=None)

    def module(self, file: File) -> ModuleType:
        """The file as a module, whose top level is run on first use."""
        if file.name not in self._modules:
            module = self._modules[file.name] = ModuleType(f"submission_{len(self._modules)}")
            module.__file__ = file.name
            sys.modules[module.__name__] = module
            self._execute(file, vars(module))
        return self._modules[file.name]

    def find_spec(self, name: str, *_: Any) -> ModuleSpec | None:
        for file in self.files:
            if PurePath(file.name).stem == name:
                return ModuleSpec(name, self, loader_state=file)  # type: ignore[arg-type]
        if name == "pylab":
            return ModuleSpec(name, self, loader_state=parse_file(name, _PYLAB))  # type: ignore[arg-type]
        return None

    def create_module(self, spec: ModuleSpec) -> ModuleType:
        return self.module(spec.loader_state)

    def exec_module(self, module: ModuleType) -> None:
        """Nothing is left to do, since `create_module` has run the file."""

    def describe(self, error: BaseException) -> str:
        """An error's traceback, with only the student's own lines, and its cause if known."""
        names = {file.name for file in self.files}
        frames = [
            (frame.f_code.co_filename, line, frame.f_code.co_name, None)
            for frame, line in traceback.walk_tb(error.__traceback__)
            if frame.f_code.co_filename in names
        ]
        lines = traceback.format_list(frames[-_FRAMES:])
        if isinstance(error, OutOfTime):
            lines.append(f"It was stopped after {self.seconds:g} seconds. Does a loop never end?")
        elif isinstance(error, ModuleNotFoundError):
            # Python 3.15 would look for similar names, in folders that are out of reach.
            lines.append(f"ModuleNotFoundError: {error}\n")
            lines.append("Only numpy and the standard library can be imported.")
        else:
            lines += traceback.format_exception_only(error)
        if isinstance(error, EOFError):
            lines.append("Nobody is there to answer input(). Use the function's arguments.")
        cause = self.cause_of(error.name or "") if isinstance(error, NameError) else ""
        return "".join(lines).rstrip()[:_LONGEST] + cause

    def cause_of(self, name: str) -> str:
        """Lines that say why a name has no value, if a statement failed to give it one."""
        if not (cause := self._causes.get(name) or self._causes.get("*")):
            return ""
        return f"\nThis failed when the file was loaded:\n{cause}"[-_LONGEST:]

    def _execute(self, file: File, names: dict[str, Any]) -> None:
        functions: dict[str, Any] = {}
        statements = iter(file.statements)
        for attempt in range(3):
            try:
                with cpu_limit(self.seconds):
                    for statement in statements:
                        if not self.definitions_only or is_definition(statement):
                            self._run(statement, file, names)
                        self._import_singly(statement, file, names)
                        if isinstance(statement, ast.FunctionDef) and statement.name in names:
                            functions[statement.name] = names[statement.name]
            except OutOfTime:
                self.definitions_only |= attempt > 0
        # Trying a function out with `angle = angle(a, b)` must not lose it.
        names.update({name: f for name, f in functions.items() if not callable(names.get(name))})

    def _run(self, statement: ast.stmt, file: File, names: dict[str, Any]) -> None:
        # Annotations are not evaluated, since they may name a library that is not here.
        flags = __future__.annotations.compiler_flag
        try:
            exec(compile(ast.Module([statement], []), file.name, "exec", flags), names)
        except BaseException as error:
            if unbound := set(bound_names(statement)) - names.keys():
                self._causes |= dict.fromkeys(unbound, self.describe(error))
            if isinstance(error, OutOfTime):
                raise

    def _import_singly(self, statement: ast.stmt, file: File, names: dict[str, Any]) -> None:
        """Make the imports that a statement left undone, as after a library that is not here."""
        for single in single_imports(statement):
            if not names.keys() >= set(bound_names(single)):
                self._run(single, file, imported := dict[str, Any]())
                names |= {name: each for name, each in imported.items() if name not in names}
