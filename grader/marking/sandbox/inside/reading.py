"""Parsing a student's file into statements, keeping all that a syntax error spares."""

import ast
import re
import traceback
from collections.abc import Iterator
from copy import copy
from dataclasses import dataclass, field
from itertools import pairwise

# Where a statement surely starts, unless it is inside a string.
_START = re.compile(r"(def|class|import|from)\s|@\w|# %%|[A-Za-z_]\w* = |print\(|if __name__")
_FUNCTION = re.compile(r"^[ \t]*[Dd]ef\s+(\w+)", re.MULTILINE)
_BINDING = re.compile(r"\b(?:def|class|import|as) +(\w+)|^(\w+) *=", re.MULTILINE)
_MOST_JOINED = 12  # pieces that one statement may have been cut into


@dataclass
class File:
    """One of a student's files, parsed."""

    name: str
    source: str
    statements: list[ast.stmt] = field(default_factory=list)
    broken: dict[str, str] = field(default_factory=dict)  # syntax errors, by function
    unparsed: dict[str, str] = field(default_factory=dict)  # syntax errors, by any name they cost
    written: set[str] = field(default_factory=set)  # names that it binds to more than a stub
    defined: set[str] = field(default_factory=set)  # those of them that a sound `def` binds


def parse_file(name: str, source: str) -> File:
    """The file's statements and syntax errors."""
    file = File(name, source)
    try:
        _keep(file, _parse(name, source, 0))
    except SyntaxError:
        _salvage(file)
    return file


def is_definition(statement: ast.stmt) -> bool:
    """Whether a statement is an import, a function, a class or a constant."""
    if isinstance(statement, ast.Assign | ast.AnnAssign):
        lambda_ = isinstance(statement.value, ast.Lambda)
        return lambda_ or not any(isinstance(node, ast.Call) for node in ast.walk(statement))
    return isinstance(statement, ast.Import | ast.ImportFrom | ast.FunctionDef | ast.ClassDef)


def single_imports(node: ast.AST) -> Iterator[ast.stmt]:
    """An import of one name for each name that a top-level statement imports, in any branch."""
    if isinstance(node, ast.Import | ast.ImportFrom):
        for alias in node.names:
            single = copy(node)
            single.names = [alias]
            yield single
    elif not isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef | ast.expr):
        for child in ast.iter_child_nodes(node):
            yield from single_imports(child)


def _parse(name: str, text: str, lines_before: int) -> list[ast.stmt]:
    try:
        return ast.parse("\n" * lines_before + text, name).body
    except (ValueError, RecursionError, MemoryError) as error:
        raise SyntaxError(f"this cannot be parsed: {error}") from None


def _salvage(file: File) -> None:
    """Keep the statements that parse, from a file that does not."""
    lines = file.source.split("\n")
    cuts = [0] + [
        number
        for number, (above, line) in enumerate(pairwise(lines), 1)
        if _START.match(line) and not above.startswith("@")
    ]
    cuts.append(len(lines))
    piece = 0
    while piece < len(cuts) - 1:
        start, errors = cuts[piece], []
        for end in cuts[piece + 1 : piece + 1 + _MOST_JOINED]:
            try:
                _keep(file, _parse(file.name, "\n".join(lines[start:end]), start))
            except SyntaxError as error:
                errors.append(error)
            else:
                piece += len(errors)
                break
        else:
            _keep_what_precedes(file, lines[start : cuts[piece + 1]], start, errors[0])
        piece += 1


def _keep_what_precedes(file: File, lines: list[str], start: int, error: SyntaxError) -> None:
    """Record a syntax error, keeping a whole function above it if it is only a stray line."""
    fault = "".join(traceback.format_exception_only(error)).rstrip()[:1000]
    text = "\n".join(lines)
    file.unparsed |= {named or assigned: fault for named, assigned in _BINDING.findall(text)}
    margin = [n for n, line in enumerate(lines) if n and line[:1].strip() not in ("", "#")]
    for end in [n for n in margin if n + start < (error.lineno or 0)][::-1][:_MOST_JOINED]:
        try:
            return _keep(file, _parse(file.name, "\n".join(lines[:end]), start))
        except SyntaxError:
            continue
    for name in set(_FUNCTION.findall(text)) - file.defined:  # as in a notebook
        file.broken[name] = fault
        file.written.add(name)
    return None


def _keep(file: File, statements: list[ast.stmt]) -> None:
    for statement in statements:
        # A starter's stub that was left below the student's own version must not replace it.
        if isinstance(statement, ast.FunctionDef) and _is_stub(statement):
            if statement.name in file.written:
                continue
        else:
            file.written.update(bound_names(statement))
            if isinstance(statement, ast.FunctionDef):
                file.defined.add(statement.name)
                file.broken.pop(statement.name, None)
        file.statements.append(statement)


def bound_names(node: ast.AST) -> Iterator[str]:
    """The names that a top-level statement gives a value to. `import *` gives `*`."""
    if isinstance(node, ast.FunctionDef | ast.ClassDef):
        yield node.name
    elif isinstance(node, ast.alias):
        yield node.asname or node.name.partition(".")[0]
    elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
        yield node.id
    elif not isinstance(node, ast.expr) or isinstance(node, ast.Tuple):
        for child in ast.iter_child_nodes(node):
            yield from bound_names(child)


def _is_stub(function: ast.FunctionDef) -> bool:
    return all(
        isinstance(line, ast.Pass)
        or (isinstance(line, ast.Expr) and isinstance(line.value, ast.Constant))
        or (isinstance(line, ast.Raise) and "NotImplemented" in ast.dump(line))
        for line in function.body
    )
