"""The singular values of a matrix, of which books list different numbers of zeros."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from random import Random
from typing import Any

from exercises.answers.kind import Verdict
from exercises.answers.kinds.entries import Rows, counted, entrywise
from exercises.answers.kinds.factors import diagonal_entries, is_zero, without_diag
from exercises.answers.kinds.sets import Multiset
from exercises.answers.kinds.slips import TRIES, scalar_slip
from exercises.answers.kinds.vectors import Vector
from exercises.answers.notation.grid import Entry
from exercises.answers.numbers import target, usable
from solutions import values
from solutions.polynomials import descending


@dataclass(frozen=True)
class SingularValues(Vector):
    """Numbers in order, or a diagonal matrix of them.

    Zeros at the end may be left out, or added until there are `most` numbers.
    """

    most: int = 0
    word = "singular-values"

    @property
    def hint(self) -> str:
        return "Numbers, largest first, with commas between them: 5, sqrt(2), …"

    def prepared(self, text: str) -> str:
        return without_diag(text)

    def is_typical(self, content: Rows) -> bool:
        return True  # one number may be all that there is

    def compare(self, content: Rows, truth: Any, digits: int) -> Verdict:
        if (entries := _listed(content)) is None:
            return Verdict(
                False, "It is a matrix.", "This matrix is not diagonal. List the values."
            )
        if len(entries) > (most := max(self.most, len(truth))):
            return Verdict(False, "It has too many values.", f"There are at most {most} values.")
        if any(truth[len(entries) :]):
            feedback = f"This has {counted(len(entries), 'value')}. List each that is not 0."
            return Verdict(False, "It has too few values.", f"{feedback} Count the repeats.")
        padded = values.Vector([*truth, *[0] * len(entries)][: len(entries)])
        verdict = entrywise(entries, [target(each) for each in padded], digits)
        if not verdict.right and Multiset().compare(entries, padded, digits).right:
            return replace(verdict, feedback="Put these in order, largest first.")
        return verdict

    def to_value(self, content: Rows) -> values.Vector:
        return super().to_value([_listed(content) or content[0]])

    def to_usable(self, content: Rows, truth: Any) -> values.Vector | None:
        """With as many zeros as the true value has."""
        if (entries := _listed(content)) is None or not isinstance(truth, tuple):
            return None
        if not all(map(is_zero, entries[len(truth) :])):
            return None
        return values.Vector([*map(usable, entries), *[0] * len(truth)][: len(truth)])

    def slips(self, truth: Any, rng: Random) -> Iterator[Any]:
        """Positive and in order too."""
        for _ in range(TRIES):
            yield descending(abs(scalar_slip(each, rng)) if each else each for each in truth)


def _listed(content: Rows) -> list[Entry] | None:
    return content[0] if len(content) == 1 else diagonal_entries(content)
