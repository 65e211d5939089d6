"""Calling a function from a formula. Its annotations say what each argument must be.

So no text reaches a function that expects a number, where sympy would run it as code.
"""

import inspect
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from random import Random
from typing import Any, get_origin, get_type_hints

from exercises.formulas import builtins
from exercises.formulas.limits import NoResult, checked
from exercises.formulas.operators import listed, whole
from exercises.functions.checks import described
from exercises.functions.index import FUNCTIONS, call_of, defined_in
from exercises.givens import Unfit, require
from solutions.values import UNDEFINED, Matrix, Scalar, Vector, Vectors

BUILTINS = defined_in(builtins)
MATHEMATICS = {**FUNCTIONS, **BUILTINS}
MAX_WHOLE = 1_000_000  # as a size, a count or a bound

_NEEDS: dict[Any, tuple[Any, str]] = {
    Scalar: (Scalar, "a number"),
    Vector: (Vector, "a vector"),
    Matrix: (Matrix, "a matrix"),
    Vectors: (Matrix, "a list of vectors"),
    Sequence: (tuple, "a list"),
    str: (str, "text in quotes"),
    bool: (bool, "true or false"),
}


def call(
    name: str,
    function: Callable[..., Any],
    arguments: Sequence[Any],
    named: Mapping[str, Any],
    rng: Random | None,
) -> Any:
    """The function's result. Raises `Unfit`, with how to call it, if the arguments do not suit."""
    is_method = inspect.ismethod(function)
    plain = function.__func__ if is_method else function  # type: ignore[attr-defined]
    try:
        first, by_place, by_name = _needs(plain, is_method, len(arguments), tuple(named))
        result = function(
            *([rng] if first else []),
            *map(_suited, by_place, arguments),
            **{key: _suited(by_name[key], value) for key, value in named.items()},
        )
    except Unfit as error:
        raise type(error)(f"in {call_of(name, function)}, {error}") from None
    return checked(listed(result) if type(result) is list else result)


@cache
def _needs(
    function: Any, is_method: bool, count: int, named: tuple[str, ...]
) -> tuple[bool, list[Any], dict[str, Any]]:
    """Whether the function draws, and the types of so many arguments and of the named ones."""
    signature = inspect.signature(function)
    hints = get_type_hints(vars(function)["__init__"] if isinstance(function, type) else function)
    draws = "rng" in signature.parameters
    try:
        bound = signature.bind(*range(-(is_method or draws), count), **dict.fromkeys(named))
    except TypeError as error:
        raise Unfit(f"the arguments are wrong: {error}.") from None
    types = {name: get_origin(hint) or hint for name, hint in hints.items()}
    by_place = [
        types[name]
        for name, places in bound.arguments.items()
        for place in (places if isinstance(places, tuple) else [places])
        if place is not None and place >= 0
    ]
    return draws, by_place, types


def _suited(need: Any, value: Any) -> Any:
    if need is int:
        require(abs(whole(value)) <= MAX_WHOLE, f"a whole number may be at most {MAX_WHOLE:,}.")
        return whole(value)
    allowed, words = _NEEDS.get(need, (object, ""))
    if not isinstance(value, allowed):
        error = NoResult if value is UNDEFINED else Unfit
        raise error(f"it needs {words}, not {described(value)}.")
    return value
