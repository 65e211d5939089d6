"""Matrices with a letter in them, and the values of it at which a system changes its nature."""

from collections.abc import Container
from typing import NamedTuple

import sympy

from solutions import polynomials, systems
from solutions.elimination import row_reduce, settled
from solutions.matrices import determinant
from solutions.values import Matrix, Scalar, Vector

# A rank that holds here holds for all but a few values: no problem's determinant has this root.
_ORDINARY = sympy.Rational(1_000_003, 9973)


class SymbolicMatrix(Matrix):
    """A matrix whose entries may hold letters."""

    __slots__ = ()


class SymbolicVector(Vector):
    """A vector whose entries may hold letters."""

    __slots__ = ()


class Numbers(tuple[Scalar, ...]):
    """A finite set of numbers, which may be empty."""

    __slots__ = ()

    def __eq__(self, other: object) -> bool:
        return isinstance(self, AllBut) == isinstance(other, AllBut) and super().__eq__(other)

    def __ne__(self, other: object) -> bool:
        return not self == other

    __hash__ = tuple.__hash__


class AllBut(Numbers):
    """Every real number but these."""

    __slots__ = ()


class Minor(NamedTuple):
    """The rows and columns of a square block, counted from 0, and the block."""

    rows: tuple[int, ...]
    columns: tuple[int, ...]
    block: Matrix


def letters_in(A: Matrix) -> set[sympy.Symbol]:
    """The letters that its entries hold."""
    return {letter for entry in A.entries if not entry.is_Number for letter in entry.free_symbols}


def substituted(A: Matrix, value: Scalar) -> Matrix:
    """The matrix with this value for its letter."""
    values = dict.fromkeys(letters_in(A), value)
    return Matrix((e if e.is_Number else settled(e.xreplace(values)) for e in row) for row in A)


def real_roots(polynomial: Scalar) -> Numbers:
    """The values of its letter that make a multiplied-out polynomial 0, least first."""
    if not polynomial.free_symbols:
        return Numbers() if polynomial else AllBut()
    coefficients = Vector(sympy.Poly(polynomial, *polynomial.free_symbols).all_coeffs())
    roots = reversed(polynomials.roots(coefficients))
    return Numbers(dict.fromkeys(root for root in roots if root.is_real))


def singular_at(A: Matrix) -> Numbers:
    """The real values of its letter that make a square matrix singular."""
    return real_roots(determinant(A))


def deciding_minor(system: Matrix) -> Minor:
    """A largest block of an augmented matrix whose determinant is not always 0.

    Wherever that determinant is not 0, the system has its usual number of solutions. The block
    takes in the last column only if that number is none.
    """
    ordinary = substituted(system, _ORDINARY)
    columns = row_reduce(ordinary).pivots
    rows = row_reduce(systems.columns(ordinary, columns)).pivots
    return Minor(rows, columns, Matrix([system[i][j] for j in columns] for i in rows))


def count_at(system: Matrix, value: Scalar = _ORDINARY) -> systems.Count:
    """How many solutions an augmented matrix has at this value, or else at all but a few."""
    return systems.count(systems.solutions_in(row_reduce(substituted(system, value))))


def values_with(system: Matrix, counts: Container[systems.Count]) -> Numbers:
    """The real values of its letter at which an augmented matrix has so many solutions."""
    usually = count_at(system) in counts
    roots = singular_at(deciding_minor(system).block)
    exceptions = (root for root in roots if (count_at(system, root) in counts) != usually)
    return AllBut(exceptions) if usually else Numbers(exceptions)
