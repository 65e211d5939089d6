"""Polynomials in λ, each held as the vector of its coefficients, highest power first."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import accumulate, zip_longest
from typing import NamedTuple

import sympy

from solutions.elimination import settled
from solutions.values import Scalar, Vector, tidy

LAMBDA = sympy.Symbol("lambda")
_GUESSES = sorted(range(-12, 13), key=abs)  # the whole numbers that one would try by hand
DIGITS = 40  # of a numeric root: enough to tell its eigenvectors from rounding error


def add(terms: Iterable[Vector]) -> Vector:
    """The sum, with no leading zeros."""
    columns = zip_longest(*map(reversed, terms), fillvalue=sympy.S.Zero)
    entries = [settled(sum(rest, first)) for first, *rest in columns] or [sympy.S.Zero]
    while len(entries) > 1 and entries[-1].is_zero:
        entries.pop()
    return Vector(reversed(entries))


def multiply(p: Vector, q: Vector) -> Vector:
    entries = [sympy.S.Zero] * (len(p) + len(q) - 1)
    for i, a in enumerate(p):
        for j, b in enumerate(q):
            entries[i + j] += a * b
    return Vector(map(tidy, entries))


def with_roots(values: Iterable[Scalar]) -> Vector:
    """The product of λ - value over the values."""
    product = Vector([1])
    for value in values:
        product = multiply(product, Vector([1, -value]))
    return product


def divide_out(p: Vector, root: Scalar) -> Vector:
    """The quotient of p by λ - root."""
    return Vector(accumulate(p[:-1], lambda carried, entry: settled(carried * root + entry)))


@lru_cache(maxsize=1024)
def factors(p: Vector) -> tuple[Vector, ...]:
    """The monic factors that the coefficients' own kind of number allows, repeats included."""
    rest = p if p[0] == 1 else p / p[0]
    found = []
    for guess in _GUESSES if all(entry.is_Integer for entry in rest) else ():
        while len(rest) > 1 and _value_at(rest, guess) == 0:
            found.append(Vector([1, -guess]))
            rest = divide_out(rest, guess)
    if len(rest) > 2:
        # Repeats are taken out first, since sympy does not factor where π meets a root.
        for piece, repeats in sympy.Poly(rest, LAMBDA, extension=True).sqf_list()[1]:
            for factor, _ in piece.factor_list()[1]:
                found += [Vector(map(tidy, factor.monic().all_coeffs()))] * repeats
    elif len(rest) == 2:
        found.append(rest)
    return tuple(sorted(found, key=len))


def terms_at(p: Vector, x: Scalar) -> Vector:
    """The terms that add up to p(x)."""
    return Vector(tidy(entry * x ** (len(p) - place)) for place, entry in enumerate(p, 1))


def discriminant(quadratic: Vector) -> Scalar:
    a, b, c = quadratic
    return tidy(b * b - 4 * a * c)


@lru_cache(maxsize=1024)
def roots(p: Vector) -> Vector:
    """The roots, with repeats, largest first. They are exact where square roots suffice."""
    return descending(root for factor in factors(p) for root in _roots_of_factor(factor))


def descending(values: Iterable[Scalar]) -> Vector:
    """The values from the largest down, by real part and then by imaginary part."""

    def place(value: Scalar) -> tuple[float, float]:
        number = value.p / value.q if value.is_Rational else complex(value)
        return number.real, number.imag

    return Vector(sorted(values, key=place, reverse=True))


def _value_at(p: Vector, x: int) -> int:
    value = 0
    for entry in p:
        value = value * x + entry.p
    return value


def _roots_of_factor(factor: Vector) -> Iterator[Scalar]:
    if len(factor) == 2:
        yield -factor[1]
    elif len(factor) == 3 and (root := _plain_root(discriminant(factor))) is not None:
        yield from (tidy((sign * root - factor[1]) / 2) for sign in (1, -1))
    else:
        yield from sympy.Poly(factor, LAMBDA).nroots(n=DIGITS, maxsteps=500)


def _plain_root(value: Scalar) -> Scalar | None:
    """The square root, unless it needs one root sign inside another."""
    if value.is_Rational:
        return sympy.sqrt(value)
    root = sympy.sqrtdenest(sympy.sqrt(value))
    plain = all(each.base.is_Rational and each.exp.q == 2 for each in root.atoms(sympy.Pow))
    return root if plain else None


class Division(NamedTuple):
    """A root that was found by trial, and divided out."""

    dividend: Vector
    root: Scalar
    terms: Vector  # of the dividend at the root
    quotient: Vector


def division(p: Vector, root: Scalar) -> Division:
    """The steps that check a root of p, and divide it out."""
    return Division(p, root, terms_at(p, root), divide_out(p, root))
