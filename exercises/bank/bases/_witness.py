"""The kind of answer that shows vectors to be dependent."""

from typing import Any

from exercises.answers import kinds
from exercises.answers.kind import Reading, Rules, Verdict
from exercises.answers.kinds.entries import Rows
from exercises.answers.kinds.subspaces import in_subspace
from exercises.answers.membership import Subspace
from solutions.elimination import null_space
from solutions.values import Vectors


class Witness(kinds.Vector):
    """Any coefficients, not all zero, that combine the vectors into the zero vector."""

    def __init__(self, vectors: Vectors) -> None:
        self._vectors = vectors
        self.names = kinds.numbered("a", len(vectors))

    def compare(self, content: Rows, truth: Any, digits: int) -> Verdict:
        return self.misshapen(content, len(self._vectors)) or in_subspace(
            Subspace(null_space(self._vectors.T)),
            content[0],
            digits,
            "With these coefficients, the combination is not the zero vector.",
        )

    def matches(self, reading: Reading, result: Any, rules: Rules) -> bool:
        return kinds.Direction().matches(reading, result, rules)
