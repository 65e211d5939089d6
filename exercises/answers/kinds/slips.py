"""Values that look like a true one and are not, to fill up a multiple choice."""

from collections.abc import Iterator, Sequence
from random import Random

import sympy

from solutions.values import Scalar, Vector, as_fraction, tidy

TRIES = 12


def scalar_slip(value: Scalar, rng: Random) -> Scalar:
    step = rng.choice((-3, -2, -1, 1, 2, 3))
    if value.has(sympy.Float):
        if (simple := as_fraction(value)).is_Rational:
            return sympy.Float(scalar_slip(simple, rng))  # or it would be the only round option
        return value * (1 + step / 12)
    if value.is_Rational:
        if abs(value.p) >= 100:
            step *= 10 ** (len(str(abs(value.p))) - len(str(abs(value.p)).rstrip("0")))
        return sympy.Rational(value.p + step, value.q)
    coefficient, rest = value.as_coeff_Mul()
    numbers = sorted(each for each in rest.atoms(sympy.Rational) if abs(each) != sympy.S.Half)
    if numbers and rng.random() < 0.7:
        old = rng.choice(numbers)
        new = sympy.Rational(old.p + step, old.q)
        changed = coefficient * rest.xreplace({old: new})
        if new * old > 0 and changed.is_real == value.is_real and changed.is_finite is not False:
            return changed
    return tidy(
        rest * sympy.Rational(coefficient.p + abs(step) * sympy.sign(coefficient), coefficient.q)
    )


def vector_slips(entries: Sequence[Scalar], rng: Random) -> Iterator[Vector]:
    """Each with one entry changed or negated, or with two exchanged."""
    for _ in range(TRIES):
        changed, place, other = list(entries), *rng.choices(range(len(entries)), k=2)
        way = rng.random()
        if way < 0.2 and entries[place] != entries[other]:
            changed[place], changed[other] = entries[other], entries[place]
        elif way < 0.5 and entries[place] != 0 and any(entry.is_negative for entry in entries):
            changed[place] = -entries[place]
        else:
            changed[place] = scalar_slip(entries[place], rng)
        yield Vector(changed)
