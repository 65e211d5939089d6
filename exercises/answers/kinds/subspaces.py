"""Answers that stand for a line or a subspace, and so can be given in many ways."""

from collections.abc import Iterator
from dataclasses import replace
from random import Random
from typing import Any

from exercises.answers.kind import Reading, Rules, Verdict
from exercises.answers.kinds.entries import (
    LIST,
    OTHER_SHAPE,
    Rows,
    as_one_vector,
    counted,
    entrywise,
    more_digits,
    shown_vectors,
    vector_rows,
    with_decimal_points,
)
from exercises.answers.kinds.matrices import Points
from exercises.answers.kinds.slips import TRIES
from exercises.answers.kinds.typed import Read
from exercises.answers.kinds.vectors import Vector
from exercises.answers.membership import Subspace
from exercises.answers.notation import arithmetic, textbook
from exercises.answers.notation.grid import Entry, Grid, arrange, transposed
from exercises.answers.notation.parser import parse
from exercises.answers.numbers import Fit, target
from exercises.answers.prose.pieces import Dialect
from exercises.answers.unreadable import Unreadable
from solutions import values
from solutions.vectors import unit

_ZERO = Verdict(False, "It is the zero vector.", "The zero vector has no direction.")
_MOST_VECTORS = 12
_ANY_SIGN = (
    r"normali[sz]ed\b|up to (?:a |the )?sign|either sign|or (?:its |the )(?:negative|opposite)"
)
_ANY_MULTIPLE = (
    rf"{_ANY_SIGN}|up to (?:a )?scal\w+(?: multiple)?|scaled\b"
    r"|(?:or|and) (?:any|all|its) (?:non-?zero )?(?:scalar )?multiples?(?: of it)?"
    r"|(?<=[^\w\s] )(?:for )?(?:any |all )?(?:real )?[a-z](?:, ?[a-z]){0,3} ?"
    r"(?:(?:=|in) ?R\b|(?:!=|≠) ?0|real|free)"
    r"|e\.g\.|for (?:example|instance)|spanned by|span of"
    r"|(?:any|all) (?:non-?zero )?(?:scalar )?multiples? of"
)


def in_subspace(subspace: Subspace, vector: list[Entry], digits: int, otherwise: str) -> Verdict:
    """Is it in the subspace, and not zero? `otherwise` is the feedback if it is outside."""
    if not any(entry.value for entry in vector):
        return _ZERO
    fitted = subspace.fit(vector, digits)
    if fitted.is_right:
        how = "exactly" if fitted is Fit.EQUAL else f"to {digits} significant figures"
        return Verdict(True, f"It lies in the true subspace, {how}.", rounded=fitted is Fit.CLOSE)
    feedback = more_digits(digits) if fitted is Fit.COARSE else otherwise
    return Verdict(False, "It lies outside the true subspace, by more than rounding.", feedback)


class Direction(Vector):
    name = word = "direction"
    dialect = Dialect(idle=_ANY_MULTIPLE, listed=True, ordered=True)

    @property
    def hint(self) -> str:
        return "A vector of any length but 0: its entries in brackets, such as [1, -2, …]."

    def parse(self, text: str) -> Read[Rows]:
        return self.shown(vector_rows(_either_sign(as_one_vector(self._spanning(text)))))

    def _spanning(self, text: str) -> str:
        return textbook.spanning(text)

    def compare(self, content: Rows, truth: Any, digits: int) -> Verdict:
        line = Subspace(values.Matrix([truth]))
        return self.misshapen(content, len(truth)) or in_subspace(
            line, content[0], digits, "This points in another direction."
        )

    def matches(self, reading: Reading, result: Any, rules: Rules) -> bool:
        if getattr(result, "is_zero", False):
            return Vector().matches(reading, result, rules)
        return super().matches(reading, result, rules)


class Axis(Direction):
    name = word = "axis"
    dialect = Dialect(idle=_ANY_SIGN, listed=True, ordered=True)

    def _spanning(self, text: str) -> str:
        return text  # t(3, 1) is a line, and not a unit vector

    @property
    def hint(self) -> str:
        return "A unit vector, with either sign: its entries in brackets, such as [3/5, …]."

    def compare(self, content: Rows, truth: Any, digits: int) -> Verdict:
        if misshapen := self.misshapen(content, len(truth)):
            return misshapen
        targets = [target(entry) for entry in truth]
        signs = (targets, [-each for each in targets])
        verdicts = [entrywise(content[0], each, digits) for each in signs]
        best = max(verdicts, key=lambda each: (each.right, each.coarse, each.credit))
        if best.right:
            return replace(best, rule=f"Up to its sign: {best.rule}")
        if not best.coarse and super().compare(content, truth, digits).right:
            return Verdict(False, best.rule, "The direction is right, but its length is not 1.")
        return best

    def to_value(self, content: Rows) -> values.Vector:
        vector = super().to_value(content)
        if not arithmetic.same(sum(arithmetic.lifted(abs(e.value)) ** 2 for e in content[0]), 1):
            raise Unreadable("An axis has length 1. Give it exactly, as in [1, 2]/sqrt(5).")
        return vector

    def slips(self, truth: Any, rng: Random) -> Iterator[Any]:
        """Of length 1 too."""
        for _ in range(TRIES):
            yield values.Vector(
                each * rng.choice((1, -1)) for each in rng.sample(truth, len(truth))
            )
        for slip in super().slips(truth, rng):
            if not slip.is_zero:
                yield unit(slip)


class Span(Points):
    name = word = "span"
    dialect = Dialect(idle=_ANY_MULTIPLE, listed=True, ordered=True)

    @property
    def hint(self) -> str:
        return "One or more vectors, each in its own brackets: (1, 0, …), …"

    def parse(self, text: str) -> Read[Rows]:
        grid = _either_sign(textbook.spanning(text))
        lines = grid.even_lines()
        if not grid.is_vector and min(len(lines), len(lines[0])) > _MOST_VECTORS:
            raise Unreadable(f"A basis may have at most {_MOST_VECTORS} vectors. Type only those.")
        return shown_vectors([grid.entries] if grid.is_vector else lines)

    def compare(self, content: Rows, truth: Any, digits: int) -> Verdict:
        subspace = Subspace(truth)
        content = _as_rows(content, subspace.length)
        if len(content[0]) != subspace.length:
            entries = counted(subspace.length, "entry", "entries")
            return Verdict(False, OTHER_SHAPE, f"Each vector should have {entries}.")
        verdicts = []
        for place, vector in enumerate(content, 1):
            which = f"Vector {place}" if len(content) > 1 else "This vector"
            verdicts.append(
                in_subspace(subspace, vector, digits, f"{which} is not in the subspace.")
            )
            if not verdicts[-1].right:
                return verdicts[-1]
        if len(content) > subspace.dimension or not subspace.are_independent(content, digits):
            feedback = "These vectors are dependent, so they are not a basis."
            return Verdict(False, "Its vectors are dependent, within their rounding.", feedback)
        if len(content) < subspace.dimension:
            feedback = "This is in the subspace, but does not span it. More vectors are needed."
            return Verdict(
                False, "It has too few vectors.", feedback, len(content) / subspace.dimension
            )
        return max(verdicts, key=lambda verdict: verdict.rounded)

    def to_usable(self, content: Rows, truth: Any) -> values.Matrix | None:
        if truth is values.UNDEFINED or not truth:
            return None
        return super().to_usable(_as_rows(content, len(truth[0])), truth)

    def matches(self, reading: Reading, result: Any, rules: Rules) -> bool:
        return Points().matches(reading, result, rules) or super().matches(reading, result, rules)

    def write(self, truth: Any, *, decimals: bool = False) -> str:
        text = super().write(truth, decimals=decimals)
        return text if truth is values.UNDEFINED else text[1:-1]


def _as_rows(content: Rows, length: int) -> Rows:
    """The vectors of this length, which may have been typed as columns, as null() gives them."""
    are_columns = len(content[0]) != length == len(content) and len(content[0]) > 1
    return transposed(content) if are_columns else content


def _either_sign(text: str) -> Grid:
    """`±v` is `v`, where the sign does not matter."""
    tree = parse(with_decimal_points(text).replace("+-", "±", text.startswith("+-")), LIST)
    if not tree.has_either_sign:
        return arrange(tree)
    upper, lower = (arrange(tree.taking(plus)) for plus in (True, False))
    pairs = zip(upper.entries, lower.entries, strict=True)
    if not all(arithmetic.same(one.value, -other.value) for one, other in pairs):
        raise Unreadable("± gives two different vectors here. Type one of them.")
    return upper
