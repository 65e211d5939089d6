"""Kinds of answer that know a little more about eigenvalues than the general ones."""

from dataclasses import dataclass, replace
from typing import Any

from exercises.answers import kinds
from exercises.answers.kind import Reading, Rules, Verdict
from exercises.answers.notation.arranging import Entry
from solutions.values import Vectors


class Polynomial(kinds.CharacteristicPolynomial):
    """One wrong coefficient earns no follow-through, as it could be picked for its easy roots."""

    def compare(self, content: list[Entry], truth: Any, digits: int) -> Verdict:
        return replace(super().compare(content, truth, digits), wrong_entries=None)


@dataclass(frozen=True, kw_only=True)
class Eigenspace(kinds.Span):
    """Any eigenvectors that are too few are the same mistake, whichever ones they are."""

    basis: Vectors

    def matches(self, reading: Reading, result: Any, rules: Rules) -> bool:
        if isinstance(result, Vectors) and set(result) < set(self.basis):
            return 0 < self.judge(reading, self.basis, Rules(rules.digits)).credit < 1
        return super().matches(reading, result, rules)
