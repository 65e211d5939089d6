"""Vectors with tidy lengths, angles and spreads. Candidates are sifted as Python integers."""

from collections.abc import Callable, Sequence
from functools import cache
from itertools import combinations_with_replacement, product
from math import isqrt
from operator import mul
from random import Random

Ints = tuple[int, ...]

_TRIES = 20_000  # the rarest pair that an exercise asks for takes a few hundred


def dot(a: Sequence[int], b: Sequence[int]) -> int:
    return sum(map(mul, a, b))


def is_square(number: int) -> bool:
    return isqrt(number) ** 2 == number


def have_whole_bound(a: Ints, b: Ints) -> bool:
    """Is the product of their norms whole?"""
    return is_square(dot(a, a) * dot(b, b))


def squared_cosine(a: Ints, b: Ints) -> float:
    return dot(a, b) ** 2 / (dot(a, a) * dot(b, b))


@cache
def small(size: int, bound: int, zeros: int = 0) -> list[Ints]:
    """Every vector with entries from -bound to bound, of which at most so many are zero."""
    entries = range(-bound, bound + 1)
    return [x for x in product(entries, repeat=size) if x.count(0) <= zeros]


@cache
def zero_sum(size: int, bound: int) -> list[Ints]:
    """Those whose entries add up to zero, with one zero at most."""
    completed = ((*x, -sum(x)) for x in small(size - 1, bound, zeros=1))
    return [x for x in completed if abs(x[-1]) <= bound and x.count(0) <= 1]


def deviations(rng: Random, size: int, count: int) -> list[list[int]]:
    """From a mean, with whole standard deviations that differ. None is likelier than another."""
    groups = rng.sample(_by_std(size), count)
    return [rng.sample(rng.choice(group), size) for group in groups]


@cache
def _by_std(size: int) -> list[list[Ints]]:
    """Sorted deviations with one zero at most, grouped by a standard deviation from 2 to 7."""
    bound = {4: 11, 5: 10, 6: 7}[size]
    groups: dict[int, list[Ints]] = {size * std**2: [] for std in range(2, 8)}
    for first in combinations_with_replacement(range(-bound, bound + 1), size - 1):
        x = (*first, -sum(first))
        if x[-2] <= x[-1] <= bound and x.count(0) <= 1 and dot(x, x) in groups:
            groups[dot(x, x)].append(x)
    return [group for group in groups.values() if group]


def pair(rng: Random, pool: Sequence[Ints], suits: Callable[[Ints, Ints], bool]) -> list[Ints]:
    """Two of the pool that suit. Searching here keeps a rare outcome as likely as was meant."""
    for _ in range(_TRIES):
        if suits(*(found := rng.choices(pool, k=2))):
            return found
    raise ValueError("no pair of these vectors suits")


def multiples(rng: Random, size: int, *, opposite: bool) -> list[Ints]:
    """Two vectors of different lengths along one line."""
    line = rng.choice(small(size, 5 if size == 2 else 3))
    first, second = rng.sample(range(1, 4), 2)
    return [tuple(k * entry for entry in line) for k in (first, -second if opposite else second)]


def whole_norm(rng: Random, size: int, bound: int) -> Ints:
    """No entry is zero, and no norm is likelier than another."""
    sizes = rng.choice(rng.choice(_by_norm(size, bound)))
    return tuple(rng.choice([entry, -entry]) for entry in rng.sample(sizes, size))


@cache
def _by_norm(size: int, bound: int) -> list[list[Ints]]:
    groups: dict[int, list[Ints]] = {}
    for x in combinations_with_replacement(range(1, bound + 1), size):
        if is_square(dot(x, x)) and x[0] != x[-1]:
            groups.setdefault(dot(x, x), []).append(x)
    return list(groups.values())


@cache
def on_sphere(radius: int) -> list[Ints]:
    """The whole points at that distance from the origin, off the axes."""
    raised = ((x, y, radius**2 - x * x - y * y) for x, y in small(2, radius, zeros=1))
    found = [(x, y, isqrt(rest)) for x, y, rest in raised if rest > 0 and is_square(rest)]
    return [(x, y, side * z) for x, y, z in found for side in (1, -1)]
