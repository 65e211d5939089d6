"""Kinds of number that have a range, so that no option of a multiple choice is impossible."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from random import Random
from typing import Any

from exercises.answers import kinds
from solutions.values import Scalar, scalar


@dataclass(frozen=True)
class Count(kinds.Number):
    """A whole number from 1 to `most`. Its slips are neighbors, which hide an off-by-one."""

    most: int

    @property
    def hint(self) -> str:
        return "A whole number."

    def slips(self, truth: Any, rng: Random) -> Iterator[Any]:
        near = [each for each in range(int(truth) - 3, int(truth) + 4) if 1 <= each <= self.most]
        return map(scalar, rng.sample(near, len(near)))


class Line(kinds.Index):
    """The number of one of a few lines, which may be typed as `line 2`."""

    def prepared(self, text: str) -> str:
        return super().prepared(re.sub(r"(?i)\b(?:line|step|row) ?(?=\d)", "", text))


class Row(Line):
    """The number of a row of a data file. There are too many to guess, or to offer them all."""

    guessable = False

    def slips(self, truth: Any, rng: Random) -> Iterator[Any]:
        return Count(self.count).slips(truth, rng)


class Share(kinds.Number):
    """A number from 0 to 1."""

    def slips(self, truth: Any, rng: Random) -> Iterator[Any]:
        return (each for each in super().slips(truth, rng) if 0 < each < 1)


@dataclass(frozen=True)
class Among(kinds.Number):
    """One of a few numbers that the question lists."""

    values: tuple[Scalar, ...]
    guessable = True

    @property
    def hint(self) -> str:
        return "One of the numbers listed."

    def slips(self, truth: Any, rng: Random) -> Iterator[Any]:
        return iter(self.values)
