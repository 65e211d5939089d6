"""Kinds for answers that a repeated eigenvalue leaves open. They read as the usual kinds do."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from math import hypot
from typing import Any

from exercises.answers.kind import Verdict
from exercises.answers.kinds.entries import Rows, has_decimals
from exercises.answers.kinds.subspaces import in_subspace
from exercises.answers.membership import Subspace
from exercises.authoring import Matrix, Vector, kinds

_NOISE = 1e-12


class AnyComponent(kinds.Axis):
    """Any unit vector in the span of `directions()`."""

    def __init__(self, directions: Callable[[], list[Vector]]) -> None:
        self._directions = directions

    def compare(self, content: Rows, truth: Any, digits: int) -> Verdict:
        verdict = super().compare(content, truth, digits)
        if verdict.right or self.misshapen(content, len(truth)) or not _is_real(content):
            return verdict
        if len(directions := self._directions()) == 1:
            return verdict
        outside = "This is not an eigenvector for the largest eigenvalue."
        verdict = in_subspace(Subspace(Matrix(directions)), content[0], digits, outside)
        if not verdict.right:
            return verdict
        sizes = [abs(complex(entry.value)) for entry in content[0]]
        off = abs(hypot(*sizes) - 1)
        # Each entry may be off by a unit of its last significant figure.
        if off > (sum(sizes) * 10.0**-digits if has_decimals(content) else _NOISE):
            feedback = f"The direction is right, but its length is not 1 to {digits} figures."
            return Verdict(False, "It is not a unit vector.", feedback)
        return replace(verdict, rounded=verdict.rounded or off > _NOISE)


@dataclass(frozen=True)
class AnyReconstruction(kinds.Matrix):
    """`closest` gives the right answer that is most like an attempt, if there are several."""

    closest: Callable[[Matrix], Matrix | None] = field(kw_only=True)

    def compare(self, content: Rows, truth: Any, digits: int) -> Verdict:
        verdict = super().compare(content, truth, digits)
        if verdict.right or not _is_real(content):
            return verdict
        attempt = Matrix([complex(entry.value).real for entry in row] for row in content)
        if (other := self.closest(attempt)) is None:
            return verdict
        second = super().compare(content, other, digits)
        rounded = second.rounded and has_decimals(content)
        return replace(second, rounded=rounded) if second.right else verdict


def _is_real(content: Rows) -> bool:
    return not any(entry.value.imag for row in content for entry in row)
