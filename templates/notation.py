"""What an exercise's wording can call to set out its working. Each gives LaTeX.

Each is both a filter and a function, and takes values, or LaTeX that another one made.
"""

from collections.abc import Callable, Iterable
from typing import Any

from exercises.printing import SHOWN_DIGITS, latex, numeral
from solutions.values import scalar


class Notation:
    def __init__(self, decimals: bool) -> None:
        self._decimals = decimals

    def helpers(self) -> dict[str, Callable[..., Any]]:
        names = (name for name in vars(Notation) if name[0] != "_" and name != "helpers")
        return {name: getattr(self, name) for name in names}

    def tex(self, value: Any) -> str:
        """What `{{ value }}` prints."""
        return value if isinstance(value, str) else latex(value, decimals=self._decimals)

    def paren(self, value: Any) -> str:
        """Safe as a factor: `(-3)`, `(1 + i)`, but `3`."""
        text = self.tex(value)
        return _bracket(text) if text[0] == "-" or _is_sum(value, text) else text

    def squared(self, value: Any) -> str:
        """`3^2`, `(-3)^2`, `(1/2)^2`."""
        text = self.tex(value)
        bare = text.replace(".", "").isdigit() or len(text) == 1
        return f"{text if bare else _bracket(text)}^2"

    def add(self, terms: Iterable[Any]) -> str:
        """`3 - 2 + 5`."""
        first, *rest = [self.tex(term) for term in terms] or ["0"]
        return first + "".join(f" - {t[1:].lstrip()}" if t[0] == "-" else f" + {t}" for t in rest)

    def minus(self, left: Any, right: Any) -> str:
        """`3 - (-2)`."""
        return f"{self.tex(left)} - {self.paren(right)}"

    def times(self, *factors: Any) -> str:
        """`2 · (-3)`."""
        return r" \cdot ".join(map(self.paren, factors))

    def products(self, left: Iterable[Any], right: Iterable[Any]) -> str:
        """An inner product written out: `2 · 3 + (-1) · 4`."""
        return " + ".join([self.times(a, b) for a, b in zip(left, right, strict=True)])

    def squares(self, values: Iterable[Any]) -> str:
        """`2^2 + (-1)^2`."""
        return " + ".join(map(self.squared, values))

    def differences(self, left: Iterable[Any], right: Iterable[Any]) -> list[str]:
        """One `minus` for each entry, to hand to `squares`, `column` or `row`."""
        return [self.minus(a, b) for a, b in zip(left, right, strict=True)]

    def combination(self, coefficients: Iterable[Any], things: Iterable[Any]) -> str:
        """`2a - b`: no coefficient of 1, and no term of 0. A thing may be "", for a constant."""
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

    def frac(self, top: Any, bottom: Any) -> str:
        return rf"\frac{{{self.tex(top)}}}{{{self.tex(bottom)}}}"

    def root(self, value: Any) -> str:
        """The root sign over it, not worked out."""
        return rf"\sqrt{{{self.tex(value)}}}"

    def row(self, entries: Iterable[Any]) -> str:
        """A vector within a line: `(1, 2, 3)`."""
        return _bracket(", ".join(map(self.tex, entries)))

    def column(self, entries: Iterable[Any]) -> str:
        return self.matrix([entry] for entry in entries)

    def matrix(self, rows: Iterable[Iterable[Any]], environment: str = "bmatrix") -> str:
        """With "vmatrix", a determinant's bars."""
        body = r" \\ ".join([" & ".join(map(self.tex, row)) for row in rows])
        return rf"\begin{{{environment}}} {body} \end{{{environment}}}"

    def rounded(self, value: Any, digits: int = SHOWN_DIGITS) -> str:
        """As decimals, entry by entry."""
        return latex(_floats(value, digits), decimals=True)

    def approx(self, value: Any) -> str:
        """`1/3 ≈ 0.3333` or `5/2 = 2.5`, but just `4`."""
        text, number = self.tex(value), scalar(value)
        if not number.is_real or (decimal := numeral(float(number), SHOWN_DIGITS)) == text:
            return text
        exact = number.is_Rational and float(decimal) == float(number)
        return f"{text} = {decimal}" if exact else rf"{text} \approx {decimal}"

    def chain(self, *steps: Any) -> str:
        """`a = b = c`, leaving out a step that repeats the one before."""
        texts = [self.tex(step) for step in steps]
        return " = ".join(t for t, last in zip(texts, ["", *texts], strict=False) if t != last)


def _bracket(text: str) -> str:
    return rf"\left({text}\right)" if r"\frac" in text else f"({text})"


def _is_sum(value: Any, text: str) -> bool:
    if isinstance(value, str):
        return " + " in text or " - " in text
    return bool(getattr(value, "is_Add", False))


def _floats(value: Any, digits: int) -> Any:
    if isinstance(value, tuple):
        return type(value)(_floats(entry, digits) for entry in value)
    number = scalar(value)
    return float(numeral(float(number), digits)) if number.is_real else number.evalf(digits)
