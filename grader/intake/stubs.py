"""Telling an untouched starter file from a student's work."""

import ast
from collections.abc import Mapping
from warnings import catch_warnings

_STARTER_BYTES = 50_000  # a larger file is not worth parsing


def is_unwritten(files: Mapping[str, bytes]) -> bool:
    """Whether the code is only the starter: imports, and functions with nothing in them."""
    if any(len(data) > _STARTER_BYTES for data in files.values()):
        return False
    try:
        with catch_warnings(action="ignore"):  # about the student's code, and not for here
            return all(_is_stub(node) for data in files.values() for node in ast.parse(data).body)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return False


def _is_stub(node: ast.stmt) -> bool:
    match node:
        case ast.FunctionDef():
            return all(map(_is_stub, node.body))
        case ast.Import() | ast.ImportFrom() | ast.Pass() | ast.Raise() | ast.Expr(ast.Constant()):
            return True
    return False
