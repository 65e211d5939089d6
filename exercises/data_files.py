"""Data files that an exercise makes for each student, from a seed that the key stores."""

from __future__ import annotations

import csv
import io
import re
from collections.abc import Callable, Iterable, Sequence
from hashlib import sha256
from random import Random
from typing import TYPE_CHECKING, Any, TypeVar

from exercises.caching import cached_property
from exercises.parts import shown

if TYPE_CHECKING:
    from solutions.numeric import Floats

T = TypeVar("T")

MAX_CELLS = 200_000  # in one file, which every page that asks the problem carries
FILE_NAME = re.compile(r"\w+-[0-9a-f]{6}\.csv")


def new_seed(rng: Random) -> str:
    """A seed to keep as a given. It is text, so that it is never taken for a number to misread."""
    return f"{rng.getrandbits(48):012x}"


class StableRandom:
    """Random numbers that are the same for a seed in every version of Python and numpy.

    Python promises that for `random()` alone, so all else is made from it by plain arithmetic.
    """

    def __init__(self, seed: str) -> None:
        source = Random()
        source.seed(seed, version=2)
        self.random = source.random

    def integer(self, low: int, high: int) -> int:
        """A whole number from low to high, both included."""
        return low + int(self.random() * (high - low + 1))

    def choice(self, items: Sequence[T]) -> T:
        return items[self.integer(0, len(items) - 1)]

    def bell(self, spread: float) -> int:
        """A whole number around 0, nearly normal, with this standard deviation."""
        random = self.random
        return round((random() + random() + random() - 1.5) * 2 * spread)


class DataFile:
    """A table of numbers, perhaps under a row of headings, as a CSV file."""

    def __init__(self, stem: str, rows: Any) -> None:
        self._stem = stem
        self._rows = rows.tolist() if hasattr(rows, "tolist") else [list(row) for row in rows]
        if not 0 < sum(map(len, self._rows)) <= MAX_CELLS:
            raise ValueError(f"the data file {stem} must have from 1 to {MAX_CELLS:,} cells")

    @cached_property
    def text(self) -> str:
        file = io.StringIO()
        csv.writer(file, lineterminator="\n").writerows(self._rows)
        return file.getvalue()

    @cached_property
    def name(self) -> str:
        """Its name, which has a digest so that no other problem's file is ever taken for it."""
        return f"{self._stem}-{sha256(self.text.encode()).hexdigest()[:6]}.csv"

    @cached_property
    def array(self) -> Floats:
        """The numbers as the file has them, without the headings."""
        import numpy as np

        has_headings = isinstance(self._rows[0][0], str)
        return np.array(self._rows[has_headings:], dtype=float)


class data_file(shown[DataFile]):
    """Hand out the rows that this method returns, as a file. On a problem, it is a `DataFile`."""

    def __init__(self, rows: Callable[[Any], Iterable[Iterable[Any]]]) -> None:
        super().__init__(lambda problem: DataFile(rows.__name__, rows(problem)))


def files_of(problem: object) -> dict[str, str]:
    """The text of each of a problem's data files, by its name."""
    members = {
        name: each for base in type(problem).__mro__[::-1] for name, each in vars(base).items()
    }
    files = (
        getattr(problem, name) for name, each in members.items() if isinstance(each, data_file)
    )
    return {file.name: file.text for file in files}
