"""The values that problems are made of: sympy scalars, in small immutable containers.

Tuples of scalars are many times quicker to make, hash and compare than sympy's matrices. A scalar
that holds a `Float` is *numeric*: it came from numpy, and is marked with a tolerance.
"""

from __future__ import annotations

from collections.abc import Iterable
from enum import Enum
from fractions import Fraction
from functools import lru_cache
from math import isclose
from numbers import Complex, Integral, Rational, Real
from operator import mul
from typing import Any, Final, NamedTuple, Self, TypeAlias, overload

import sympy

from solutions.sums import WATCHER

Scalar: TypeAlias = sympy.Expr

_WHOLE = {type(sympy.Integer(n)) for n in (-1, 0, 1, 2)}  # sympy gives 0 and ±1 their own types
_PLAIN = {*_WHOLE, sympy.Rational}


class Undefined(Enum):
    """The answer where no result exists, such as the inverse of a singular matrix."""

    UNDEFINED = "undefined"


UNDEFINED: Final = Undefined.UNDEFINED


class Shape(NamedTuple):
    """Rows and columns, each a number or an expression in letters."""

    rows: Scalar
    columns: Scalar


_integer = lru_cache(maxsize=4096)(sympy.Integer)


def scalar(value: object) -> Scalar:
    """A Python, numpy or sympy number as a sympy scalar. Text is refused, so it is never run."""
    if type(value) is int:
        return _integer(value)
    if isinstance(value, sympy.Expr) and not value.is_Matrix:
        return value
    if isinstance(value, Integral):
        return _integer(int(value))
    if isinstance(value, Rational):
        return sympy.Rational(value.numerator, value.denominator)
    if isinstance(value, Real):
        return sympy.Float(float(value))
    if isinstance(value, Complex):
        number = complex(value)
        return sympy.Float(number.real) + sympy.Float(number.imag) * sympy.I
    raise TypeError(f"expected a number, not {value!r}")


def tidy(value: Scalar) -> Scalar:
    """Multiplied out, with no root in a denominator, so that equal results look equal."""
    if value.is_Atom:
        return value
    if any(power.exp.is_negative for power in value.atoms(sympy.Pow)):
        value = sympy.radsimp(value)
    return sympy.expand(value)


def as_fraction(value: Any) -> Any:
    """A float as the simple fraction that it stands for, if any. Other values stay as they are."""
    if not isinstance(value, sympy.Float):
        return value
    near = Fraction(float(value)).limit_denominator(100)
    return scalar(near) if isclose(near, float(value), rel_tol=1e-13) else value


def total(terms: Iterable[Scalar]) -> Scalar:
    """The tidy sum."""
    terms = iter(watcher(list(terms)) if (watcher := WATCHER.get()) else terms)
    return tidy(sum(terms, scalar(next(terms, 0))))


def _listed(values: Any) -> Any:
    """numpy's and sympy's arrays as nested lists."""
    return values.tolist() if hasattr(values, "tolist") else values


class Vector(tuple[Scalar, ...]):
    """A column of scalars, with `+`, `-`, scaling, and `@` for the inner product."""

    __slots__ = ()
    _op_priority = 20.0  # makes sympy hand `scalar * vector` over to this class

    def __new__(cls, entries: Iterable[Any]) -> Self:
        # A look at the type is far quicker than a call, and this is the busiest line of a build.
        made = [entry if type(entry) in _PLAIN else scalar(entry) for entry in entries]
        return tuple.__new__(cls, made)

    def __add__(self, other: Vector) -> Vector:  # type: ignore[override]
        return Vector(a + b for a, b in zip(self, other, strict=True))

    def __sub__(self, other: Vector) -> Vector:
        return Vector(a - b for a, b in zip(self, other, strict=True))

    def __neg__(self) -> Vector:
        return Vector(-entry for entry in self)

    def __mul__(self, factor: Scalar) -> Vector:
        return Vector(tidy(entry * factor) for entry in self)

    __rmul__ = __mul__

    def __truediv__(self, divisor: Scalar) -> Vector:
        return self.__mul__(tidy(1 / scalar(divisor)))

    def __matmul__(self, other: Vector) -> Scalar:
        if len(self) != len(other):
            raise ValueError(f"the vectors have {len(self)} and {len(other)} entries")
        if _WHOLE.issuperset(map(type, (*self, *other))) and not WATCHER.get():
            # Python's own integers are far quicker.
            return scalar(sum([a.p * b.p for a, b in zip(self, other, strict=True)]))
        return total(map(mul, self, other))

    @property
    def is_zero(self) -> bool:
        return all(entry.is_zero for entry in self)


class Matrix(tuple[Vector, ...]):
    """Rows of scalars, with `+`, `-`, scaling, `@` and `.T`. `A[i][j]` counts from 0."""

    __slots__ = ()
    _op_priority = 20.0

    def __new__(cls, rows: Iterable[Iterable[Any]]) -> Self:
        made = tuple.__new__(
            cls, [row if type(row) is Vector else Vector(row) for row in _listed(rows)]
        )
        if len(set(map(len, made))) > 1:
            raise ValueError("the rows have different lengths")
        return made

    @classmethod
    def identity(cls, size: int) -> Self:
        return cls([int(i == j) for j in range(size)] for i in range(size))

    @property
    def shape(self) -> tuple[int, int]:
        return len(self), len(self[0]) if self else 0

    @property
    def T(self) -> Matrix:
        return tuple.__new__(
            Matrix, [tuple.__new__(Vector, each) for each in zip(*self, strict=True)]
        )

    @property
    def entries(self) -> Vector:
        """Row after row."""
        return Vector(entry for row in self for entry in row)

    @property
    def is_zero(self) -> bool:
        return all(row.is_zero for row in self)

    def without(self, i: int, j: int) -> Matrix:
        """Less row i and column j."""
        rows = (*self[:i], *self[i + 1 :])
        return tuple.__new__(
            Matrix, [tuple.__new__(Vector, row[:j] + row[j + 1 :]) for row in rows]
        )

    def __add__(self, other: Matrix) -> Self:  # type: ignore[override]
        return type(self)(a + b for a, b in zip(self, other, strict=True))

    def __sub__(self, other: Matrix) -> Self:
        return type(self)(a - b for a, b in zip(self, other, strict=True))

    def __neg__(self) -> Self:
        return type(self)(-row for row in self)

    def __mul__(self, factor: Scalar) -> Self:
        return type(self)(row * factor for row in self)

    __rmul__ = __mul__

    def __truediv__(self, divisor: Scalar) -> Self:
        return self.__mul__(tidy(1 / scalar(divisor)))

    @overload
    def __matmul__(self, other: Matrix) -> Matrix: ...
    @overload
    def __matmul__(self, other: Vector) -> Vector: ...
    def __matmul__(self, other: Matrix | Vector) -> Matrix | Vector:
        if isinstance(other, Vector):
            return Vector(row @ other for row in self)
        columns = other.T
        return Matrix([row @ column for column in columns] for row in self)


class Vectors(Matrix):
    """A list of vectors of one length, such as points or a basis. Bare numbers are 1-D points."""

    __slots__ = ()

    def __new__(cls, vectors: Iterable[Any]) -> Self:
        return super().__new__(
            cls,
            (
                vector if isinstance(vector, Iterable) or hasattr(vector, "shape") else [vector]
                for vector in _listed(vectors)
            ),
        )
