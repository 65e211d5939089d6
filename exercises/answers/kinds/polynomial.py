"""A characteristic polynomial, which has two right signs when its degree is odd."""

from collections.abc import Callable, Iterator
from random import Random
from typing import Any

from exercises.answers.kind import Verdict
from exercises.answers.kinds.entries import entrywise
from exercises.answers.kinds.expressions import coefficient, expression_of, of_coefficients
from exercises.answers.kinds.slips import vector_slips
from exercises.answers.kinds.typed import Read, Typed
from exercises.answers.notation.expanding import NotPolynomial, Polynomial, expand
from exercises.answers.notation.grid import Entry
from exercises.answers.notation.showing import as_latex, as_text
from exercises.answers.numbers import (
    TRUE_CONSTANTS,
    as_if_typed,
    target,
    usable,
)
from exercises.answers.prose.pieces import Dialect
from exercises.answers.unreadable import Unreadable
from exercises.printing import latex, plain
from solutions import values


class CharacteristicPolynomial(Typed[list[Entry]]):
    """In any one letter, as det(λI − A) or det(A − λI). Its value is its coefficients."""

    name = "expression"
    word = "polynomial"
    dialect = Dialect(letters=True)

    @property
    def hint(self) -> str:
        return "A polynomial in any one letter, multiplied out or not, such as 3t^2 - t + 2."

    def parse(self, text: str) -> Read[list[Entry]]:
        tree = expression_of(text)
        names = {node.text for node in tree.walk() if node.operation == "name"} - {"π"}
        letters = (names - {"i", "I"} if len(names) > 1 else names) or {"λ"}
        try:
            if len(letters) > 1:
                raise NotPolynomial
            polynomial: Polynomial = expand(tree, letters, TRUE_CONSTANTS)
        except NotPolynomial:
            raise Unreadable(f"This is not what is asked for. {self.hint}") from None
        by_degree = {len(term): value for term, value in polynomial.items()}
        degrees = range(max(by_degree, default=0), -1, -1)
        entries = [coefficient(by_degree.get(degree, 0), tree) for degree in degrees]
        return Read(_monic(entries), as_text(tree), as_latex(tree), tree.has_decimals)

    def is_typical(self, content: list[Entry]) -> bool:
        return len(content) > 1

    def compare(self, content: list[Entry], truth: Any, digits: int) -> Verdict:
        if len(content) != len(truth):
            feedback = f"This has degree {len(content) - 1}, and should have {len(truth) - 1}."
            return Verdict(False, "It has another degree.", feedback)
        targets = [target(each) for each in truth]
        if len(truth) % 2 == 0 and targets[0].value.real < 0:
            targets = [-each for each in targets]
        return of_coefficients(entrywise(content, targets, digits), digits)

    def convert(self, value: Any) -> values.Vector:
        return values.Vector(value)

    def to_value(self, content: list[Entry]) -> values.Vector:
        return values.Vector(map(usable, content))

    def to_usable(self, content: list[Entry], truth: Any) -> values.Vector | None:
        return self.to_value(content) if len(content) == len(truth) else None

    def to_content(self, value: Any) -> list[Entry]:
        return _monic([as_if_typed(each) for each in value])

    def slips(self, truth: Any, rng: Random) -> Iterator[Any]:
        return (values.Vector([truth[0], *slip]) for slip in vector_slips(truth[1:], rng))

    def write(self, truth: Any, *, decimals: bool = False) -> str:
        return _written(truth, lambda each: plain(each, decimals=decimals), "*t", "^%d")

    def latex(self, truth: Any, *, decimals: bool = False) -> str:
        return _written(truth, lambda each: latex(each, decimals=decimals), r" \lambda", "^{%d}")


def _written(coefficients: Any, show: Callable[[Any], str], letter: str, raised: str) -> str:
    if coefficients is values.UNDEFINED:
        return show(coefficients)
    terms = []
    for degree, value in reversed(list(enumerate(reversed(coefficients)))):
        if value != 0:
            factor = f"({show(value)})" if value.is_Add else show(value)
            if degree:
                factor = factor[:-1] + letter[1:] if factor in ("1", "-1") else factor + letter
            terms.append(factor + (raised % degree if degree > 1 else ""))
    return " + ".join(terms or ["0"]).replace("+ -", "- ")


def _monic(entries: list[Entry]) -> list[Entry]:
    """det(A − λI) is the negative of det(λI − A) when the degree is odd."""
    if len(entries) % 2 or entries[0].value.real >= 0:
        return entries
    return [Entry(-each.value, each.node, each.decimal, each.typed) for each in entries]
