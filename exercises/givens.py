"""Givens, to and from the plain data of quiz files and keys. An annotation says which type."""

import math
import re
from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from functools import cache
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin

import sympy

from exercises.answers import kinds
from exercises.answers.literal import literal, polynomials
from exercises.answers.unreadable import Unreadable
from exercises.errors import suggest
from exercises.printing import plain
from solutions.parameters import SymbolicMatrix, SymbolicVector
from solutions.values import Matrix, Scalar, Shape, Vector, Vectors, scalar

MAX_ENTRIES = 400  # in one given; a textbook's largest have a few dozen
_DECIMAL = re.compile(r"\d*\.\d")


class Unfit(ValueError):
    """The givens do not make a problem of this exercise."""


def require(condition: object, message: str) -> None:
    """In `validate`: refuse pinned givens, saying what they must be."""
    if not condition:
        raise Unfit(message)


@cache
def converter(annotation: Any) -> Callable[[Any], Any]:
    """The function that makes a value of this type from plain data, or raises `Unfit`."""
    origin, arguments = get_origin(annotation), get_args(annotation)
    if origin is Literal:
        return lambda data: one_of(data, arguments)
    if origin in (Union, UnionType) and len(arguments) == 2 and NoneType in arguments:
        present = converter(next(each for each in arguments if each is not NoneType))
        return lambda data: None if data is None else present(data)
    if origin is Union and len(arguments) == 2 and get_origin(arguments[1]) is Literal:
        other, words = converter(arguments[0]), get_args(arguments[1])
        return lambda data: data if data in words else other(data)
    if origin is tuple and arguments[1:] == (...,):
        item = converter(arguments[0])
        return lambda data: tuple(map(item, _items(data)))
    if origin in (dict, Mapping):
        entry = converter(arguments[1])
        return lambda data: {str(name): entry(each) for name, each in _table(data).items()}
    if annotation in _CONVERTERS:
        return _CONVERTERS[annotation]
    raise TypeError(
        f"a given cannot be a {annotation}; use Matrix, Vector, Vectors, Scalar, Shape, int, bool, "
        "str, Literal[...], tuple[X, ...], dict[str, X], X | None or X | Literal[...]"
    )


def stored(value: Any, decimals: bool) -> Any:
    """Plain data that converts back to the value, in JSON or in TOML."""
    match value:
        case sympy.Integer():
            return value.p
        case sympy.Expr():
            if decimals and value.is_Rational and _number(float(value)) == value:
                return float(value)
            return plain(value)
        case Shape():
            return plain(value)
        case tuple():
            return [stored(entry, decimals) for entry in value]
        case dict():
            return {name: stored(entry, decimals) for name, entry in value.items()}
    return value


def has_decimals(data: Any) -> bool:
    """Whether any number in the data was written with a decimal point."""
    match data:
        case float():
            return not data.is_integer()
        case str():
            return bool(_DECIMAL.search(data))
        case list():
            return any(map(has_decimals, data))
        case dict():
            return any(map(has_decimals, data.values()))
    return False


def one_of(data: Any, allowed: Sequence[Any]) -> Any:
    """The allowed value that the data spells, in any letter case."""
    spelled = {str(value).lower(): value for value in allowed}
    require(str(data).lower() in spelled, f"{data!r} is not allowed. {suggest(str(data), spelled)}")
    return spelled[str(data).lower()]


def _read(data: Any, reader: Callable[[str], Any] = literal) -> Any:
    if not isinstance(data, str):
        return data.tolist() if hasattr(data, "tolist") else data
    try:
        return reader(data)
    except Unreadable as error:
        raise Unfit(f"cannot read {data!r}. {error}") from None


def _items(data: Any) -> Sequence[Any]:
    items: Sequence[Any] = _read(data)
    if not (isinstance(items, list | tuple) and items):
        raise Unfit(f"expected a list such as [1, 2], not {data!r}.")
    require(len(items) <= MAX_ENTRIES, f"a list may have at most {MAX_ENTRIES} entries.")
    return items


def _table(data: Any) -> Mapping[Any, Any]:
    if not isinstance(data, Mapping):
        raise Unfit(f"expected a table such as {{ A = … }}, not {data!r}.")
    return data


def _number(data: Any) -> Scalar:
    if type(data) is int or isinstance(data, sympy.Rational):
        return scalar(data)
    number = _read(data)
    if isinstance(number, float | sympy.Float):
        require(math.isfinite(number), f"{number} is not a number that a problem can have.")
        return scalar(Fraction(repr(float(number))))  # 1.05 means 21/20
    if isinstance(number, bool | list | tuple | dict) or not hasattr(number, "__neg__"):
        raise Unfit(f'expected a number such as 2, 1.05 or "1/3", not {data!r}.')
    return scalar(number)


def _integer(data: Any) -> int:
    number = _number(data)
    require(number.is_Integer, f"expected a whole number, not {data!r}.")
    return int(number)


def _is_list(data: Any) -> bool:
    return isinstance(data, list | tuple)


def _vector(data: Any) -> Vector:
    entries = _items(data)
    if all(_is_list(entry) and len(entry) == 1 for entry in entries):
        entries = [entry[0] for entry in entries]
    elif len(entries) == 1 and _is_list(entries[0]):
        entries = _items(entries[0])
    return Vector(map(_number, entries))


def _rows(rows: Sequence[Any]) -> list[Vector]:
    vectors = [_vector(row) for row in rows]
    lengths = [len(vector) for vector in vectors]
    if len(set(lengths)) > 1:
        raise Unfit(f"the rows have {plain(lengths)[1:-1]} entries; give each the same number.")
    require(sum(lengths) <= MAX_ENTRIES, f"a given may have at most {MAX_ENTRIES} entries.")
    return vectors


def _matrix(data: Any) -> Matrix:
    rows = [_read(row) for row in _items(data)]
    return Matrix(_rows(rows if any(map(_is_list, rows)) else [rows]))


def _vectors(data: Any) -> Vectors:
    vectors = map(_read, _items(data))
    return Vectors(_rows([vector if _is_list(vector) else [vector] for vector in vectors]))


def _with_letters(data: Any) -> Any:
    """The data with each text in it read, where letters may stand for numbers."""
    return list(map(_with_letters, data)) if _is_list(data) else _read(data, polynomials)


def _shape(data: Any) -> Shape:
    text = " x ".join(f"({side})" for side in data) if _is_list(data) else str(data)
    try:
        shape = data if isinstance(data, Shape) else kinds.Shape().truth(text)
    except Unreadable as error:
        raise Unfit(f"cannot read {data!r}. {error}") from None
    if not isinstance(shape, Shape):
        raise Unfit(f'expected a shape such as "3 x 2" or "m x n", not {data!r}.')
    return Shape(*map(scalar, shape))


def _text(data: Any) -> str:
    if not isinstance(data, str):
        raise Unfit(f"expected text in quotes, not {data!r}.")
    return data


_CONVERTERS: dict[Any, Callable[[Any], Any]] = {
    Matrix: _matrix,
    Vectors: _vectors,
    Vector: _vector,
    SymbolicMatrix: lambda data: SymbolicMatrix(_matrix(_with_letters(data))),
    SymbolicVector: lambda data: SymbolicVector(_vector(_with_letters(data))),
    Scalar: _number,
    Shape: _shape,
    int: _integer,
    bool: lambda data: one_of(data, (True, False)),
    str: _text,
}
