"""The kind of answer that is a basis of an eigenspace."""

from dataclasses import dataclass
from typing import Any

from exercises.answers import kinds
from exercises.answers.kind import Reading, Rules
from solutions.values import Vectors


@dataclass(frozen=True, kw_only=True)
class Eigenspace(kinds.Span):
    """Any eigenvectors that are too few are the same mistake, whichever ones they are."""

    basis: Vectors

    def matches(self, reading: Reading, result: Any, rules: Rules) -> bool:
        if isinstance(result, Vectors) and set(result) < set(self.basis):
            return 0 < self.judge(reading, self.basis, Rules(rules.digits)).credit < 1
        return super().matches(reading, result, rules)
