"""What a formula's signs mean. Results are exact and tidy, and shapes must fit."""

import ast
import operator
from collections.abc import Callable
from typing import Any

import sympy

from exercises.formulas.limits import NoResult, checked
from exercises.functions.checks import (
    MAX_EXPONENT,
    described,
    require_fit,
    require_small,
    require_square,
)
from exercises.givens import Unfit, require
from solutions.elimination import settled
from solutions.matrices import inverse
from solutions.values import UNDEFINED, Matrix, Scalar, Vector, scalar, tidy

_ARRAY = Vector | Matrix
_NOISE = 1e-9  # between numeric values, such as the eigenvalues of most 3 × 3 matrices


def unusable(action: str, *values: Any) -> Unfit:
    """The error for values that an operation cannot take."""
    error = NoResult if any(value is UNDEFINED for value in values) else Unfit
    return error(f"it cannot {action} {' and '.join(map(described, values))}.")


def listed(items: list[Any]) -> Any:
    """A list of numbers as a vector, and a list of vectors as the rows of a matrix."""
    if _numbers(*items):
        return Vector(items)
    if all(isinstance(item, Vector) for item in items):
        require(len(set(map(len, items))) == 1, "its rows have different lengths.")
        return Matrix(items)
    for each in items:
        if not (isinstance(each, sympy.Expr | tuple | str | bool) or each is UNDEFINED):
            raise unusable("make a list of", each)
    return tuple(items)


def _shape(value: Any) -> object:
    return value.shape if isinstance(value, Matrix) else len(value)


def _numbers(*values: Any) -> bool:
    return all(isinstance(value, sympy.Expr) for value in values)


def add(a: Any, b: Any) -> Any:
    """The sum of two numbers, vectors or matrices."""
    if _numbers(a, b):
        return a + b
    if not (isinstance(a, _ARRAY) and isinstance(b, _ARRAY)):
        raise unusable("add or subtract", a, b)
    require_fit(_shape(a) == _shape(b), a, b)
    return operator.add(a, b)


def _negative(a: Any) -> Any:
    if not isinstance(a, Scalar | _ARRAY):
        raise unusable("negate or subtract", a)
    return -a


def _multiply(a: Any, b: Any) -> Any:
    if _numbers(a, b):
        return tidy(a * b)
    if isinstance(a, _ARRAY) and isinstance(b, _ARRAY):
        raise Unfit("* only scales. Write @ for a product of matrices or vectors.")
    array, factor = (a, b) if isinstance(a, _ARRAY) else (b, a)
    if not (isinstance(array, _ARRAY) and _numbers(factor)):
        raise unusable("multiply", a, b)
    return array * factor


def _divisor(b: Any) -> Scalar:
    if not _numbers(b):
        raise unusable("divide by", b)
    if equal(b, scalar(0)):
        raise NoResult("it divides by zero.")
    return b


def _divide(a: Any, b: Any) -> Any:
    return _multiply(a, tidy(1 / _divisor(b)))


def _whole_division(divide: Callable[[Any, Any], Any]) -> Callable[[Any, Any], Any]:
    def divided(a: Any, b: Any) -> Any:
        if not _numbers(a):
            raise unusable("take a remainder or a whole quotient of", a, b)
        return divide(a, _divisor(b))

    return divided


def _product(a: Any, b: Any) -> Any:
    if not (isinstance(a, _ARRAY) and isinstance(b, _ARRAY)):
        raise unusable("use @ on", a, b)
    if isinstance(a, Vector):
        require_fit(len(a) == len(b), a, b)
        return a @ b if isinstance(b, Vector) else b.T @ a
    require_fit(a.shape[1] == len(b), a, b)
    return a @ b


def _power(base: Any, exponent: Any) -> Any:
    if not (isinstance(base, Scalar | Matrix) and _numbers(exponent)):
        raise unusable("make a power of", base, exponent)
    require_small(exponent)
    require(
        all(each.q <= MAX_EXPONENT for each in exponent.atoms(sympy.Rational)),
        f"an exponent's denominator may be at most {MAX_EXPONENT}.",
    )
    if not isinstance(base, Matrix):
        return tidy(checked(base**exponent))
    require_square(base)
    require(exponent.is_Integer, "a matrix has only whole powers.")
    factor = checked(base if exponent >= 0 else inverse(base))
    if factor is UNDEFINED:
        raise NoResult("the matrix has no inverse.")
    result = Matrix.identity(len(base))
    for bit in f"{abs(int(exponent)):b}":
        result = checked(result @ result @ factor if bit == "1" else result @ result)
    return result


def _difference(a: Scalar, b: Scalar) -> Scalar:
    """a - b, and plainly 0 if only roots or rounding error hide that."""
    gap = a - b
    if gap.is_Rational:
        return gap
    if gap.is_number and gap.has(sympy.Float) and abs(complex(gap)) < _NOISE:
        return scalar(0)
    return settled(gap) if gap.is_number else tidy(gap)


def equal(a: Any, b: Any) -> bool:
    """Whether two values are the same. A vector or a matrix of zeros is also equal to 0."""
    if _numbers(a, b):
        return bool(_difference(a, b) == 0)
    if isinstance(a, tuple) and isinstance(b, tuple):
        return len(a) == len(b) and all(map(equal, a, b))
    array, other = (a, b) if isinstance(a, tuple) else (b, a)
    if isinstance(array, tuple) and _numbers(other):
        if other != 0:
            raise unusable("compare", a, b)
        return all(equal(entry, other) for entry in array)
    return bool(type(a) is type(b) and a == b)


def _order(holds: Callable[[Any, Any], Any]) -> Callable[[Any, Any], bool]:
    def compared(a: Any, b: Any) -> bool:
        if not _numbers(a, b):
            raise unusable("put in order", a, b)
        if not (gap := _difference(a, b)).is_real:
            raise NoResult("only real numbers are less or greater than others.")
        return bool(holds(gap, 0))

    return compared


def _is_in(item: Any, items: Any) -> bool:
    if not isinstance(items, tuple):
        raise unusable("look within", items)
    return any(equal(item, each) for each in items)


def item(value: Any, index: Any) -> Any:
    """`x[0]`, `A[0]`, `A[0, 1]`, `x[1:]` or `A[:, 0]`."""
    if not isinstance(value, tuple):
        raise unusable("take an entry of", value)
    if type(index) is list:
        require(len(index) == 2 and isinstance(value, Matrix), "only a matrix takes two indices.")
        rows = item(value, index[0])
        if isinstance(rows, Matrix):
            return listed([item(row, index[1]) for row in rows])
        return item(rows, index[1])
    if isinstance(index, slice):
        ends = (index.start, index.stop, index.step)
        start, stop, step = (each if each is None else whole(each) for each in ends)
        return listed(list(value[start:stop:step]))
    if not -len(value) <= whole(index) < len(value):
        raise Unfit(f"{described(value)} has no [{index}]. Counting starts at 0.")
    return value[whole(index)]


def whole(number: Any) -> int:
    """A whole number as Python's own, or raise `Unfit`."""
    if not isinstance(number, sympy.Integer):
        shown = number if _numbers(number) else described(number)
        raise Unfit(f"it needs a whole number, not {shown}.")
    return int(number.p)


def _then_checked(operation: Callable[..., Any]) -> Callable[..., Any]:
    return lambda *values: checked(operation(*values))


OPERATORS: dict[type[ast.AST], Callable[..., Any]] = {
    ast.Add: _then_checked(add),
    ast.Sub: _then_checked(lambda a, b: add(a, _negative(b))),
    ast.Mult: _then_checked(_multiply),
    ast.Div: _then_checked(_divide),
    ast.FloorDiv: _then_checked(_whole_division(operator.floordiv)),
    ast.Mod: _then_checked(_whole_division(operator.mod)),
    ast.MatMult: _then_checked(_product),
    ast.Pow: _then_checked(_power),
    ast.USub: _negative,
    ast.UAdd: lambda a: a,
    ast.Not: operator.not_,
    ast.Eq: equal,
    ast.NotEq: lambda a, b: not equal(a, b),
    ast.Lt: _order(operator.lt),
    ast.LtE: _order(operator.le),
    ast.Gt: _order(operator.gt),
    ast.GtE: _order(operator.ge),
    ast.In: _is_in,
    ast.NotIn: lambda a, b: not _is_in(a, b),
}
