"""The rows and columns of a matrix, as numbers or letters."""

import re
from collections.abc import Iterator
from random import Random
from typing import Any

from exercises.answers.kind import Verdict
from exercises.answers.kinds.expressions import expression_of, same_function
from exercises.answers.kinds.typed import Read, Typed
from exercises.answers.notation.cleaning import without_stop
from exercises.answers.notation.showing import as_latex, as_text
from exercises.answers.notation.symbolic import from_sympy, to_sympy
from exercises.answers.notation.tree import Node
from exercises.answers.prose.pieces import Dialect
from exercises.answers.prose.vocabulary import words
from exercises.answers.unreadable import Unreadable
from solutions import values

Sides = tuple[Node, Node]

_AROUND = re.compile(r"(?i)^(?:an? (?=\S+ ?(?:×|x|by)))?| matrix$")
_SPACE = re.compile(r"(?:\w+ in )?R ?\^ ?[{(](.*)[})]")
_IN_WORDS = re.compile(r"(?i)(.+?) rows?(?:,| and|, and| by| ?[x×])? (.+?) col(?:umn)?s?")
_COLUMNS_FIRST = re.compile(r"(?i)^(.+? col(?:umn)?s?),?(?: and)? (.+ rows?)$")
_BETWEEN = [
    re.compile(each, re.IGNORECASE)
    for each in (
        r"×|[- ](?:by|times)[- ]|(?<=\d)by(?=\d)",
        r"(?<=\S) x (?=\S)",
        ",",
        "x",
        r"(?<=^\w) ?\* ?(?=\w+$)|(?<=^\d\d) ?\* ?(?=\w+$)",
        r"(?<=\w) (?=\w)",
    )
]
_BRACKETED = re.compile(r"(?:torch\.Size)?\(?[(\[{]([^()\[\]{}]*)[)\]}]\)?")


class Shape(Typed[Sides]):
    name = word = "shape"
    dialect = Dialect(
        words("by times row rows col cols column columns matrix"),
        letters=True,
        listed=True,
    )

    @property
    def hint(self) -> str:
        return "Rows x columns, in numbers or letters, such as 7 x 1 or s x t."

    def parse(self, text: str) -> Read[Sides]:
        text = without_stop(" ".join(text[:200].split())) if len(text) <= 200 else ""
        text = _AROUND.sub("", text.removeprefix("[1] "))
        if inner := _SPACE.fullmatch(text) or _BRACKETED.fullmatch(text):
            text = inner[1].strip()
        worded = _IN_WORDS.fullmatch(_COLUMNS_FIRST.sub(r"\2, \1", text))
        splits = (pattern.split(text) for pattern in _BETWEEN)
        sides = worded.groups() if worded else next((s for s in splits if len(s) > 1), [])
        if len(sides) != 2 or not all(side.strip() for side in sides):
            raise Unreadable(f"A shape has two sizes. {self.hint}")
        rows, columns = (expression_of(side.strip()) for side in sides)
        if any(side.has_decimals or side.operation == "negative" for side in (rows, columns)):
            raise Unreadable(f"Each size is a whole number or a letter. {self.hint}")
        texts = (_grouped(side, as_text(side)) for side in (rows, columns))
        latexes = (_grouped(side, as_latex(side)) for side in (rows, columns))
        return Read((rows, columns), " x ".join(texts), r" \times ".join(latexes))

    def compare(self, content: Sides, truth: Any, digits: int) -> Verdict:
        true = self.to_content(truth)
        rows, columns = map(same_function, content, true)
        if rows and columns:
            return Verdict(True, "It has the same rows and columns.")
        feedback = f"The number of {'columns' if rows else 'rows'} is off."
        if not (rows or columns):
            exchanged = all(map(same_function, content[::-1], true))
            feedback = "Rows come first, then columns." if exchanged else "Both sizes are off."
        return Verdict(False, "It has other rows or columns.", feedback)

    def convert(self, value: Any) -> values.Shape:
        return values.Shape(*map(values.scalar, value))

    def to_value(self, content: Sides) -> values.Shape:
        return values.Shape(*(to_sympy(side, letters=True) for side in content))

    def to_usable(self, content: Sides, truth: Any) -> values.Shape | None:
        return None if any(side.depth > 2 for side in content) else self.to_value(content)

    def to_content(self, value: Any) -> Sides:
        return from_sympy(value.rows), from_sympy(value.columns)

    def slips(self, truth: Any, rng: Random) -> Iterator[Any]:
        rows, columns = truth
        slips = [(columns, rows), (rows, rows), (columns, columns), (rows, 1), (1, columns)]
        return map(self.convert, slips)


def _grouped(side: Node, shown: str) -> str:
    return f"({shown})" if side.bare.operation == "sum" else shown
