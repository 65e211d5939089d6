"""The marking rule `simplest`: arithmetic worked out, fractions in lowest terms, roots reduced."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import combinations
from math import gcd
from random import Random
from typing import Any

from exercises.answers.kind import Kind, Reading, Rules, Verdict
from exercises.answers.notation import arithmetic
from exercises.answers.notation.evaluating import CONSTANTS, evaluate
from exercises.answers.notation.grid import Entry, is_numeral
from exercises.answers.notation.showing import as_text
from exercises.answers.notation.tree import Node
from exercises.answers.reading import Read
from exercises.answers.unreadable import Unreadable

SUFFIX = ", simplest"  # of a kind's `spec`
_WORK_OUT = "is not worked out"
_LOWEST_TERMS = "is not in lowest terms"
_REDUCE = "has a root that can be reduced"
_LARGEST_FACTOR = 300  # whose powers are looked for under a root


class Simplest(Kind):
    """Another kind, which reads only answers in simplest form. It judges them as that kind does."""

    def __init__(self, kind: Kind) -> None:
        self._kind = kind
        vars(self)["name"] = kind.name

    @property
    def spec(self) -> str:
        return self._kind.spec + SUFFIX

    @property
    def hint(self) -> str:
        return f"{self._kind.hint} Give it in simplest form."

    def read(self, text: str) -> Reading:
        reading = self._kind.read(text)
        if not isinstance(reading, Read):
            return reading
        for node, fault in _faults(reading.content):
            raise Unreadable(
                f"The simplest form is asked for, and {as_text(node)[:40]} {fault}. Simplify it."
            )
        links = [each for each in reading.unrounded if not any(_faults(each.content))]
        has_decimals = reading.has_decimals or len(links) < len(reading.unrounded)
        return replace(reading, unrounded=(), has_decimals=has_decimals).rounded_from(links)

    def judge(self, reading: Reading, truth: Any, rules: Rules) -> Verdict:
        return self._kind.judge(reading, truth, rules)

    def coerce(self, value: Any) -> Any:
        return self._kind.coerce(value)

    def truth(self, text: str) -> Any:
        return self._kind.truth(text)

    def value(self, reading: Reading, truth: Any) -> Any | None:
        return self._kind.value(reading, truth)

    def near_misses(self, truth: Any, rng: Random) -> Iterator[Any]:
        return self._kind.near_misses(truth, rng)

    def write(self, truth: Any, *, decimals: bool = False) -> str:
        return self._kind.write(truth, decimals=decimals)

    def latex(self, truth: Any, *, decimals: bool = False) -> str:
        return self._kind.latex(truth, decimals=decimals)


@dataclass
class _Term:
    """A product or a quotient, as its factors above and below the line."""

    top: list[Node] = field(default_factory=list)
    bottom: list[Node] = field(default_factory=list)
    minuses: int = 0

    def add(self, node: Node, above: bool = True) -> "_Term":
        node = node.bare
        if node.operation == "negative":
            self.minuses += 1
            return self.add(node.operands[0], above)
        if node.operation in ("product", "quotient"):
            left, right = node.operands
            return self.add(left, above).add(right, above == (node.operation == "product"))
        (self.top if above else self.bottom).append(node)
        return self

    @property
    def unit(self) -> list[str]:
        """What like terms share: their factors other than numerals."""
        return sorted(
            ("/" if side is self.bottom and not _radicand(each) else "") + as_text(each)
            for side in (self.top, self.bottom)
            for each in side
            if each.operation != "number"
        )


def _faults(content: Any) -> Iterator[tuple[Node, str]]:
    """Each piece of a reading's content that is not in simplest form, and what is amiss."""
    if isinstance(content, list | tuple):
        for each in content:
            yield from _faults(each)
    elif isinstance(content, Entry):
        yield from _faults(content.typed or content.node)
    elif isinstance(content, Node):
        node = content.bare
        if node.operation == "sum":
            terms = [_Term().add(each) for each in node.operands]
            units = [tuple(term.unit) for term in terms]
            is_nested = any(each.bare.unsigned.bare.operation == "sum" for each in node.operands)
            if is_nested or len(set(units)) < len(units) or "0" in map(as_text, node.operands):
                yield node, _WORK_OUT
            yield from _faults(node.operands)
        elif not (is_numeral(node) and node.unsigned.operation != "power"):
            term = _Term().add(node)
            if fault := _term_fault(term):
                yield node, fault
            for factor in (*term.top, *term.bottom):
                yield from _factor_faults(factor)


def _term_fault(term: _Term) -> str:
    sides = (term.top, term.bottom)
    top, bottom = ([each.text for each in side if each.operation == "number"] for side in sides)
    others = [each for side in sides for each in side if each.operation != "number"]
    constants = [each for each in others if _is_constant(each)]
    roots = [[root for each in side if (root := _radicand(each))] for side in sides]
    if (
        max(len(top), len(bottom), term.minuses) > 1
        or (bottom and not "".join(top + bottom).isdigit())
        or bottom == ["1"]
        or (top == ["0"] and (bottom or others))
        or len({as_text(each) for each in constants}) < len(constants)
        or sum(each.operation == "sum" for each in constants if each in term.top) > 1
        or (len(term.top) > 1 and any(each.operation == "percent" for each in term.top))
    ):
        return _WORK_OUT
    if gcd(_content(term.top), _content(term.bottom)) > 1:
        return _LOWEST_TERMS
    share_a_factor = any(gcd(a, b) > 1 for a, b in combinations(roots[0] + roots[1], 2))
    return _REDUCE if share_a_factor or max(map(len, roots)) > 1 else ""


def _factor_faults(factor: Node) -> Iterator[tuple[Node, str]]:
    if factor.operation == "sum":
        yield from _faults(factor)
    elif factor.operation in ("call", "power"):
        base = factor.operands[0].bare
        if degree := _degree(factor):
            under = _Term().add(base)
            numerals = [each.text for each in (*under.top, *under.bottom)]
            if any(each.isdigit() and _has_power(int(each), degree) for each in numerals):
                yield factor, _REDUCE
        if _is_constant(factor):
            is_expandable = (
                base.operation in ("sum", "number") or base.text == "i" or _radicand(base)
            )
            if (
                arithmetic.is_rational(value := evaluate(factor))
                or (factor.operation == "power" and not degree and is_expandable)
                or (
                    not value.imag
                    and arithmetic.same(value, round(value * 10**6) / arithmetic.lifted(10**6))
                )
            ):
                yield factor, _WORK_OUT
        yield from _faults(factor.operands)
    elif factor.operands:
        yield from _faults(factor.operands)


def _is_constant(node: Node) -> bool:
    return all(each.text in CONSTANTS for each in node.walk() if each.operation == "name")


def _degree(node: Node) -> int:
    """2 for a square root, 3 for a cube root, and so on; 0 for anything else."""
    if node.operation == "call":
        return {"sqrt": 2, "cbrt": 3}.get(node.text, 0)
    top, _, bottom = as_text(node.operands[-1]).partition("/") if node.operands else ("", "", "")
    is_root = node.operation == "power" and top == "1" and bottom.isdigit() and len(bottom) < 3
    return int(bottom) if is_root else 0


def _radicand(node: Node) -> int:
    """The n of sqrt(n), where that is a whole number; 0 for anything else."""
    under = node.operands[0].bare.text if _degree(node) == 2 else ""
    return int(under) if under.isdigit() else 0


def _has_power(number: int, degree: int) -> bool:
    return any(
        number % factor**degree == 0 for factor in range(2, min(number, _LARGEST_FACTOR) + 1)
    )


def _content(factors: list[Node]) -> int:
    """The largest whole number that plainly divides their product."""
    content = 1
    for factor in factors:
        if factor.operation == "sum":
            content *= gcd(*(_content(_Term().add(each).top) for each in factor.operands))
        elif factor.text.isdigit():
            content *= int(factor.text)
    return content
