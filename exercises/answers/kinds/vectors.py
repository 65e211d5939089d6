"""Vectors, which are judged entry by entry."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from random import Random
from typing import Any, Self

from exercises.answers.kind import Reading, Verdict
from exercises.answers.kinds.entries import (
    OTHER_SHAPE,
    Rows,
    as_one_vector,
    counted,
    entrywise,
    grid_of,
    listed_names,
    shown_matrix,
    shown_vectors,
    vector_rows,
)
from exercises.answers.kinds.scalars import ITEM_WORDS, without_item_names
from exercises.answers.kinds.slips import TRIES, vector_slips
from exercises.answers.kinds.typed import Read, Typed
from exercises.answers.notation import textbook
from exercises.answers.numbers import as_if_typed, exactly, target, usable
from exercises.answers.prose.pieces import Dialect
from exercises.answers.unreadable import Unreadable
from solutions import values

_NORMALIZED = re.compile(r",? \(?(?:normali[sz]ed|as a unit vector)\)?\.?$")


class Vector(Typed[Rows]):
    """Its content is one row, unless a matrix was typed."""

    name = word = "vector"
    dialect = Dialect(listed=True, ordered=True)

    @classmethod
    def described(cls, detail: str) -> Self:
        return cls().with_names(listed_names(detail))

    @property
    def hint(self) -> str:
        return "A vector, as a row or a column: its entries in brackets, such as [1, -2, …]."

    def parse(self, text: str) -> Read[Rows]:
        text = textbook.coefficients(text, self.names)
        return self.shown(vector_rows(grid_of(as_one_vector(text))))

    def prepared(self, text: str) -> str:
        return textbook.moved_left(text, self.names) if self.names and "=" in text else text

    def read(self, text: str) -> Reading:
        """The word `normalized` cannot change a vector whose length is 1 already."""
        if ("ormali" in text or "unit" in text) and (word := _NORMALIZED.search(text)):
            with suppress(Unreadable):
                read = super().read(text[: word.start()])
                if (
                    isinstance(read, Read)
                    and isinstance(read.content, list)
                    and _is_unit(read.content)
                ):
                    return replace(read, set_aside=f"{read.set_aside} {word[0].strip()}".strip())
        return super().read(text)

    def is_typical(self, content: Rows) -> bool:
        return len(content) == 1 and len(content[0]) > 1

    def shown(self, rows: Rows) -> Read[Rows]:
        return shown_vectors(rows) if len(rows) == 1 else shown_matrix(rows)

    def compare(self, content: Rows, truth: Any, digits: int) -> Verdict:
        return self.misshapen(content, len(truth)) or entrywise(
            content[0], [target(entry) for entry in truth], digits
        )

    def misshapen(self, content: Rows, length: int) -> Verdict | None:
        if len(content) > 1:
            return Verdict(False, OTHER_SHAPE, "This is a matrix, and one vector is asked for.")
        if len(content[0]) != length:
            entries = counted(len(content[0]), "entry", "entries")
            return Verdict(False, OTHER_SHAPE, f"This has {entries}, and should have {length}.")
        return None

    def convert(self, value: Any) -> values.Vector:
        if type(value) is values.Vector:
            return value
        return values.Vectors(value).entries

    def to_value(self, content: Rows) -> values.Vector:
        return values.Vector(map(exactly, content[0]))

    def to_usable(self, content: Rows, truth: Any) -> values.Vector | None:
        fits = isinstance(truth, tuple) and not self.misshapen(content, len(truth))
        return values.Vector(map(usable, content[0])) if fits else None

    def to_content(self, value: Any) -> Rows:
        return [[as_if_typed(entry) for entry in value]]

    def slips(self, truth: Any, rng: Random) -> Iterator[Any]:
        return vector_slips(truth, rng)


class Percentages(Vector):
    """Asked for in percent, so that `8%` is 8."""

    word = "percentages"
    dialect = Dialect(idle=r"(?:in )?percent\b|in %", listed=True, ordered=True)

    def parse(self, text: str) -> Read[Rows]:
        return super().parse(text.replace("%", ""))


class Indices(Vector):
    """Whole numbers that name things, such as each point's cluster."""

    word = "indices"
    dialect = Dialect(ITEM_WORDS, listed=True, ordered=True)

    @property
    def hint(self) -> str:
        return "Whole numbers in order, counting from 1, such as [2, 1, …]."

    def parse(self, text: str) -> Read[Rows]:
        return super().parse(without_item_names(text))

    def prepared(self, text: str) -> str:
        return text  # x1 = x2 is no dependence here

    def slips(self, truth: Any, rng: Random) -> Iterator[Any]:
        for _ in range(TRIES):
            changed = list(truth)
            for place in rng.choices(range(len(truth)), k=rng.randint(1, 2)):
                changed[place] = rng.randint(1, max(2, int(max(truth))))
            yield values.Vector(changed)


def _is_unit(content: Any) -> bool:
    squares = (abs(complex(each.value)) ** 2 for row in content for each in row)
    return abs(sum(squares) - 1) < 0.02
