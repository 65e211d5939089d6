"""The starter and the model file, cut from the exercise's own source."""

import ast
import inspect
from collections.abc import Iterator
from functools import cache
from textwrap import indent

from exercises.code.function import Function

_NOTES = """\
Keep the names of the functions and the order of their arguments. You may import numpy and the
standard library. Arrays may hold integers or floats, and indices start at 0. A result may be a
list or an array. `linquiz check` on this file tries the examples, so leave them in."""


@cache
def starter(title: str, functions: tuple[Function, ...]) -> str:
    """The source of a starter: each function's signature and docstring, with no body."""
    stubs = (f"{_head(each)}\n    raise NotImplementedError" for each in functions)
    return _file(f"{title}\n\n{_NOTES}\n", ["import numpy as np"], list(stubs))


@cache
def model(title: str, functions: tuple[Function, ...], source: str) -> str:
    """The source of the functions, with the imports, constants and helpers that they use."""
    statements, lines = ast.parse(source).body, source.split("\n")
    asked = {each.name: each for each in functions}
    needed, kept = set(asked), set()
    while found := [s for s in statements if s not in kept and needed.intersection(_binds(s))]:
        kept.update(found)
        needed.update(name for statement in found for name in _uses(statement))
    imports, blocks = ["import numpy as np"], []
    for node in (statement for statement in statements if statement in kept):
        if isinstance(node, ast.Import | ast.ImportFrom):
            imports.append(ast.unparse(node))
        elif isinstance(node, ast.FunctionDef):
            blocks.append(_definition(node, asked.get(node.name), lines))
        else:
            blocks.append("\n".join(lines[node.lineno - 1 : node.end_lineno]))
    return _file(title, list(dict.fromkeys(imports)), blocks)


def _file(docstring: str, imports: list[str], blocks: list[str]) -> str:
    head = f"{_quoted(docstring)}\n\n" + "\n".join(imports)
    return "\n\n\n".join([head, *blocks]) + "\n"


def _quoted(text: str) -> str:
    return '"""' + text.replace("\\", "\\\\").replace('"', '\\"') + '"""'


def _head(function: Function) -> str:
    parameters = inspect.signature(function.model).parameters.values()
    bare = inspect.Signature([each.replace(annotation=each.empty) for each in parameters])
    examples = "\n".join(line for example in function.examples for line in example.lines())
    docstring = _quoted(f"{inspect.getdoc(function.model) or ''}\n\n{examples}\n")
    return f"def {function.name}{bare}:\n{indent(docstring, '    ')}"


def _definition(node: ast.FunctionDef, asked: Function | None, lines: list[str]) -> str:
    for argument in ast.walk(node.args):
        if isinstance(argument, ast.arg):
            argument.annotation = None
    head = _head(asked) if asked else f"def {node.name}({ast.unparse(node.args)}):"
    first = node.body[0]
    if asked and ast.get_docstring(node) and first.end_lineno:
        return "\n".join([head, *lines[first.end_lineno : node.end_lineno]])
    start = lines[first.lineno - 1].encode()[first.col_offset :].decode()
    margin = " " * (4 if first.lineno == node.lineno else first.col_offset)
    return "\n".join([head, margin + start, *lines[first.lineno : node.end_lineno]])


def _binds(statement: ast.stmt) -> Iterator[str]:
    if isinstance(statement, ast.FunctionDef):
        yield statement.name
    elif isinstance(statement, ast.Import | ast.ImportFrom):
        yield from ((each.asname or each.name).partition(".")[0] for each in statement.names)
    elif isinstance(statement, ast.Assign | ast.AnnAssign):
        yield from _names(statement, ast.Store)


def _uses(statement: ast.stmt) -> set[str]:
    if not isinstance(statement, ast.FunctionDef):
        return _names(statement, ast.Load)
    body = ast.Module([*statement.body, *map(ast.Expr, statement.args.defaults)], [])
    parameters = {each.arg for each in ast.walk(statement.args) if isinstance(each, ast.arg)}
    return _names(body, ast.Load) - _names(body, ast.Store) - parameters


def _names(tree: ast.AST, use: type[ast.expr_context]) -> set[str]:
    return {n.id for n in ast.walk(tree) if isinstance(n, ast.Name) and isinstance(n.ctx, use)}
