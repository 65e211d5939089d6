"""Choosing the points at which two expressions are compared.

Expressions that agree at one arbitrary point agree all around it, up to the nearest *boundary*: a
place where what stands under a root, a logarithm or an absolute value is zero. So the boundaries
are found, one letter at a time, and a point is taken from each region between them.
"""

import math
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import pairwise
from random import Random

from exercises.answers.notation.arithmetic import Value, precise
from exercises.answers.notation.compiling import Point, quick_formula
from exercises.answers.notation.evaluating import CONSTANTS, OF_ANGLES
from exercises.answers.notation.showing import as_text
from exercises.answers.notation.tree import Node, number
from exercises.answers.notation.zeros import zeros

_SIZES = [1e-9, 1e-6, 1e-3, *(1.07 * 2.0**k for k in range(-5, 15)), 1e5, 1e6, 1e7, 1e9, 1e12]
_SIZES += [10.0**k for k in range(15, 100, 6)]
_GRID = sorted(sign * size for size in _SIZES for sign in (1, -1))
_WHOLE = (1, 2, 3, 4, 6, -1, -2, 17, 40)  # every remainder of 2, 3 and 4
_MOST_STARTS = 6  # points from which the next letter is varied
_EFFORT = 120_000  # nodes worked out in floating point, which bounds the time
_EXPONENTIALS = {"exp", "sinh", "cosh", "tanh", "coth"}
_PARTLY_REAL = {"sqrt", "log", "asin", "acos"}


def letters_in(tree: Node) -> set[str]:
    """The names in a tree, other than π, e and i."""
    return names_in(tree) - CONSTANTS.keys()


def names_in(tree: Node) -> set[str]:
    return {node.text for node in tree.walk() if node.operation == "name"}


def first_point(letters: set[str]) -> dict[str, Value]:
    """An arbitrary value from 1 to 2 for each letter, and the constants."""
    return _precise({letter: _arbitrary(letter) for letter in letters})


def sample_points(*trees: Node, real: bool) -> Iterator[dict[str, Value]]:
    """Values of the letters and constants, at least one set from each region of the trees.

    With `real`, every step of every tree is real there. Without, a negative base still has only
    whole exponents.
    """
    with suppress(_OutOfEffort):
        yield from map(_precise, _Search(trees, real).points())


class _OutOfEffort(Exception):
    """The search has taken as long as it may."""


class _Piece:
    """Part of an expression, ready to be worked out many times."""

    def __init__(self, node: Node) -> None:
        self.value = quick_formula(node)
        self.letters = letters_in(node)
        self.size = sum(1 for _ in node.walk())


class _Search:
    def __init__(self, trees: Sequence[Node], real: bool) -> None:
        nodes = [node for tree in trees for node in reversed(list(tree.walk()))]  # inner first
        powers = [node for node in nodes if _may_need_whole_exponent(node)]
        self._letters = sorted(set().union(*map(letters_in, trees)))
        self._whole = sorted(set().union(*(letters_in(node.operands[1]) for node in powers)))
        self._conditions = _pieces([n for n in nodes if _is_partly_real(n)] if real else powers)
        boundaries = _pieces([each for node in nodes for each in _boundaries(node)])
        self._boundaries = [each for each in boundaries if each.letters]
        self._steep = any(map(_is_exponential, nodes))
        self._effort = 0

    def points(self) -> Iterator[Point]:
        for place, point in enumerate(self._regions()):
            if not self._failures(point):
                yield point
            for each in self._with_whole_exponents(point, widely=place < 2):
                if not self._failures(each) and 0 not in self._signs(each):
                    yield each

    def _regions(self) -> Iterator[Point]:
        found = [self._at_scale(1), self._at_scale(-4)]
        yield from found
        if self._steep:
            yield self._at_scale(1e-3)  # where a steep exponential has not yet died away
        scout = found[0]  # closes in on a region, such as a disc, that no one letter reaches
        for letter in sorted(set().union(*(each.letters for each in self._boundaries))):
            starts = {self._signs(point): point for point in (*reversed(found), scout)}
            for start in sorted(starts.values(), key=self._failures)[:_MOST_STARTS]:
                cuts, misses = self._cuts(start, letter)
                if start is scout and misses:
                    scout = {**start, letter: misses[0] + 1e-3}
                for low, high in pairwise([-math.inf, *cuts, math.inf]):
                    if not low < start[letter] < high and (value := _between(low, high)):
                        found.append({**start, letter: value})
                        yield found[-1]

    def _at_scale(self, scale: float) -> Point:
        return {letter: _arbitrary(letter) * scale for letter in self._letters}

    def _cuts(self, start: Point, letter: str) -> tuple[list[float], list[float]]:
        """The values of one letter at which a boundary is met, in order, or is passed closest."""
        point, cuts, misses = dict(start), list[float](), list[float]()
        for piece in self._boundaries:

            def curve(value: float, piece: _Piece = piece) -> float:
                point[letter] = value
                return self._value(piece, point)

            if letter in piece.letters:
                beside = [cut + side * (abs(cut) + 1) for cut in cuts for side in (-1e-9, 1e-9)]
                met, missed = zeros(curve, sorted(_GRID + beside))
                cuts += met
                misses += missed
        return sorted(cuts), misses

    def _with_whole_exponents(self, point: Point, widely: bool) -> Iterator[Point]:
        if not self._whole:
            return
        for step in (1, 2) if not widely else ():
            yield {**point, **{each: _outward(point[each], step) for each in self._whole}}
        for turn in range(len(_WHOLE) if widely else 0):
            yield {**point, **{each: _whole(each)[turn] for each in self._whole}}

    def _failures(self, point: Point) -> int:
        return sum(math.isnan(self._value(each, point)) for each in self._conditions)

    def _signs(self, point: Point) -> tuple[int | None, ...]:
        values = (self._value(each, point) for each in self._boundaries)
        return tuple(None if math.isnan(value) else (value > 0) - (value < 0) for value in values)

    def _value(self, piece: _Piece, point: Point) -> float:
        self._effort += piece.size + 3
        if self._effort > _EFFORT:
            raise _OutOfEffort
        return float(piece.value(point))


def _pieces(nodes: list[Node]) -> list[_Piece]:
    return [_Piece(node) for node in {as_text(node): node for node in nodes}.values()]


def _is_partly_real(node: Node) -> bool:
    if node.operation == "power":
        return not node.operands[1].bare.unsigned.text.isdigit()
    return node.operation == "call" and node.text in _PARTLY_REAL


def _is_exponential(node: Node) -> bool:
    if node.operation == "power":
        return bool(letters_in(node.operands[1]))
    return node.operation == "call" and node.text in _EXPONENTIALS


def _may_need_whole_exponent(node: Node) -> bool:
    """Whether it is a power with a letter in its exponent, and a base that can be negative."""
    if node.operation != "power" or not letters_in(node.operands[1]) or "i" in names_in(node):
        return False
    base = node.operands[0]
    return bool(letters_in(base)) or quick_formula(base)({}) < 0


def _boundaries(node: Node) -> Iterator[Node]:
    """What is zero where this node has a corner, stops being real, or is of a moderate size."""
    if node.operation == "call" and node.text in ("asin", "acos"):
        yield from (Node("sum", node.operands[0], number(end)) for end in (1, -1))
    elif _is_partly_real(node) or (node.operation == "call" and node.text not in OF_ANGLES):
        for operand in node.operands:
            yield from _factors(operand)


def _factors(node: Node) -> Iterator[Node]:
    node = node.bare
    if node.operation in ("product", "quotient", "negative"):
        for operand in node.operands:
            yield from _factors(operand)
    elif node.operation == "power":
        yield from _factors(node.operands[0])
    else:
        yield node


def _between(low: float, high: float) -> float | None:
    """A value near the end that is nearer to 0, or None if the ends differ only by rounding."""
    end, direction = (low, 1) if abs(low) < abs(high) else (high, -1)
    if high - low <= 1e-12 * abs(end) + 1e-15:
        return None
    return end + direction * 0.3819 * min(high - low, 2 + abs(end) / 1000)


def _outward(value: float, step: int) -> int:
    return int(value) + (step if value > 0 else -step)


@lru_cache(maxsize=1024)
def _whole(letter: str) -> list[int]:
    return Random(letter).sample(_WHOLE, len(_WHOLE))


@lru_cache(maxsize=1024)
def _arbitrary(letter: str) -> float:
    return 1 + Random(letter).random()


@lru_cache(maxsize=1024)
def _blur(letter: str) -> Value:
    """A factor next to 1 with more digits than can be typed, so that no point can be aimed at."""
    return 1 + precise.mpf(Random(letter).getrandbits(800)) / 2**860


def _precise(point: Point) -> dict[str, Value]:
    values = {k: precise.mpf(v) * (1 if type(v) is int else _blur(k)) for k, v in point.items()}
    return {**CONSTANTS, **values}
