"""What an exercise's wording can call to set out its working. Each gives LaTeX.

Each is both a filter and a function, and takes values, or LaTeX that another one made.
"""

import re
import sys
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from sympy import Integer

from exercises.printing import SHOWN_DIGITS, latex, numeral
from solutions.values import Matrix, Vector, scalar
from templates.widths import PAPER, split_at, width_of

_LINE = 29  # digits that fit across a phone, beside an equals sign
_RELATIONS = re.compile(r"[{}()]|\\begin|\\end| (=|\\approx|\\ne) ")
_SIGNS = re.compile(r"[{}()]|\\begin|\\end| ([-+]) ")


class Notation:
    """The helpers, printing fractions as decimals or not."""

    def __init__(self, decimals: bool) -> None:
        self._decimals = decimals

    def helpers(self) -> dict[str, Callable[..., Any]]:
        """Each helper, by the name that a wording calls it."""
        names = (name for name in vars(Notation) if name[0] != "_" and name != "helpers")
        return {name: getattr(self, name) for name in names}

    def tex(self, value: Any) -> str:
        """The value as LaTeX, which is what `{{ value }}` prints."""
        if type(value) is Integer:  # as most are
            return str(value.p)
        return value if isinstance(value, str) else latex(value, decimals=self._decimals)

    def paren(self, value: Any) -> str:
        """The value in brackets if it needs them as a factor: `(-3)`, `(1 + i)`, but `3`."""
        text = self.tex(value)
        if text.isdigit():
            return text
        return _bracket(text) if text[0] == "-" or _is_sum(value, text) else text

    def squared(self, value: Any) -> str:
        """The value squared, not worked out: `3^2`, `(-3)^2`, `(1/2)^2`."""
        text = self.tex(value)
        bare = text.replace(".", "").isdigit() or len(text) == 1
        return f"{text if bare else _bracket(text)}^2"

    def add(self, terms: Iterable[Any]) -> str:
        """A sum written out: `3 - 2 + 5`."""
        first, *rest = [self.tex(term) for term in terms] or ["0"]
        return first + "".join(f" - {t[1:].lstrip()}" if t[0] == "-" else f" + {t}" for t in rest)

    def minus(self, left: Any, right: Any) -> str:
        """A difference written out: `3 - (-2)`."""
        return f"{self.tex(left)} - {self.paren(right)}"

    def times(self, *factors: Any) -> str:
        """A product written out: `2 · (-3)`."""
        return r" \cdot ".join(map(self.paren, factors))

    def products(self, left: Iterable[Any], right: Iterable[Any]) -> str:
        """An inner product written out: `2 · 3 + (-1) · 4`."""
        return " + ".join([self.times(a, b) for a, b in zip(left, right, strict=True)])

    def squares(self, values: Iterable[Any]) -> str:
        """A sum of squares written out: `2^2 + (-1)^2`."""
        return " + ".join(map(self.squared, values))

    def differences(self, left: Iterable[Any], right: Iterable[Any]) -> list[str]:
        """One `minus` for each entry, to hand to `squares`, `column` or `row`."""
        return [self.minus(a, b) for a, b in zip(left, right, strict=True)]

    def combination(self, coefficients: Iterable[Any], things: Iterable[Any]) -> str:
        """A linear combination, `2a - b`, with no 1 or 0 shown. A thing of "" is a constant."""
        terms = []
        for coefficient, thing in zip(coefficients, things, strict=True):
            factor, name = self.tex(coefficient), self.tex(thing)
            if name and _is_sum(coefficient, factor):
                factor = _bracket(factor)
            if factor != "0":
                terms.append(
                    (factor[:-1] if name and factor in ("1", "-1") else f"{factor} ") + name
                )
        return self.add(term.strip() for term in terms)

    def subscript(self, *indices: int) -> str:
        """Indices as a subscript: `{23}`, but `{2,13}`."""
        return "{" + ("," if max(indices) > 9 else "").join(map(str, indices)) + "}"

    def frac(self, top: Any, bottom: Any) -> str:
        """A fraction, not worked out."""
        if len(above := self.tex(top)) > PAPER and width_of(above) > PAPER:
            above = rf"\begin{{aligned}} &{_folded(above, _LINE)} \end{{aligned}}"
        return rf"\frac{{{above}}}{{{self.tex(bottom)}}}"

    def root(self, value: Any) -> str:
        """A square root, not worked out."""
        return rf"\sqrt{{{self.tex(value)}}}"

    def row(self, entries: Iterable[Any]) -> str:
        """A vector within a line: `(1, 2, 3)`."""
        return _bracket(", ".join(map(self.tex, entries)))

    def column(self, entries: Iterable[Any]) -> str:
        """A column vector."""
        return self.matrix([entry] for entry in entries)

    def matrix(self, rows: Iterable[Iterable[Any]], environment: str = "bmatrix") -> str:
        """A matrix in brackets or, with "vmatrix", in a determinant's bars."""
        body = r" \\ ".join([" & ".join(map(self.tex, row)) for row in rows])
        return rf"\begin{{{environment}}} {body} \end{{{environment}}}"

    def rounded(self, value: Any, digits: int = SHOWN_DIGITS) -> str:
        """The value as decimals, entry by entry."""
        if isinstance(value, Matrix):
            return self.matrix([self.rounded(entry, digits) for entry in row] for row in value)
        if isinstance(value, tuple):
            entries = [self.rounded(entry, digits) for entry in value]
            return self.column(entries) if isinstance(value, Vector) else r",\ ".join(entries)
        number, digits = scalar(value), min(digits, sys.float_info.dig)
        return numeral(float(number), digits) if number.is_real else latex(number.evalf(digits))

    def about(self, value: Any) -> str:
        """A real number's decimal, after the sign that is true: `= 2.5`, `≈ 0.3333`."""
        number = scalar(value)
        decimal = numeral(float(number), SHOWN_DIGITS)
        exact = number.is_Rational and float(decimal) == float(number)
        return f"= {decimal}" if exact else rf"\approx {decimal}"

    def approx(self, value: Any) -> str:
        """A number and its decimal: `1/3 ≈ 0.3333` or `5/2 = 2.5`, but just `4`."""
        text, number = self.tex(value), scalar(value)
        if number.is_Integer or not number.is_real:
            return text
        about = self.about(number)
        return text if about.endswith(f" {text}") else f"{text} {about}"

    def chain(self, *steps: Any) -> str:
        """Steps as `a = b = c`, leaving out a step that repeats the one before."""
        texts = [self.tex(step) for step in steps]
        return " = ".join(t for t, last in zip(texts, ["", *texts], strict=False) if t != last)

    def equation(self, name: str, *steps: Any) -> str:
        """`name = a = b` as rows of an `aligned`, broken wherever a phone would need it."""
        room = _LINE - width_of(name)
        rows: list[str] = []
        left, last = 0.0, ""
        for relation, side in _sides(map(self.tex, steps)):
            if side == last:
                continue
            width, last = width_of(side), side
            if width + 3 <= left:
                rows[-1] += f" {relation} {side}"
                left -= width + 3
            else:
                rows.append(f"&{relation} {side if width <= room else _folded(side, room)}")
                left = room - width
        return f"{name} " + r" \\ ".join(rows)

    def working(self, name: str, *steps: Any, end: str = ".") -> str:
        """One `equation`, complete, to put between `$$`."""
        return rf"\begin{{aligned}} {self.equation(name, *steps)}{end} \end{{aligned}}"


def _bracket(text: str) -> str:
    return rf"\left({text}\right)" if r"\frac" in text else f"({text})"


def _is_sum(value: Any, text: str) -> bool:
    if isinstance(value, str):
        return " + " in text or " - " in text
    return bool(getattr(value, "is_Add", False))


def _sides(steps: Iterable[str]) -> Iterator[tuple[str, str]]:
    """Each side of a chain, after the sign that leads to it. A step may hold several."""
    for step in steps:
        related = "=" in step or r"\approx" in step or r"\ne" in step
        yield from split_at(_RELATIONS, f" = {step}")[1:] if related else [("=", step.strip())]


def _folded(terms: str, room: float) -> str:
    """A sum, broken into rows that fit the room."""
    (_, text), *rest = split_at(_SIGNS, terms)
    used = width_of(text)
    for sign, term in rest:
        width = width_of(f" {sign} {term}")
        if used + width > room:
            text, used = rf"{text} \\ &\quad", 0
        text, used = f"{text} {sign} {term}", used + width
    return text
