from collections.abc import Iterator
from functools import lru_cache
from random import Random
from typing import Literal, Self

import numpy as np

from exercises.authoring import Exercise, Scalar, data_file, kinds, new_seed, part, require, shown
from exercises.bank.bounded import Count
from exercises.bank.data import _generators as generators
from exercises.bank.data._checks import is_clear_of, require_between
from exercises.bank.data._generators import IMAGE_SIDE
from solutions import compression
from solutions.numeric import Floats
from solutions.patches import PatchPca, patch_pca
from solutions.values import scalar

Patch = Literal[6, 8, 12]

_WHITE = 255
_RANKS = (3, 16)  # the least and the most that are drawn
_VISIBLE = 4  # grey levels by which the asked pixel changes, at least


class DataImage(Exercise):
    """Compress an image by PCA on its patches, to within a given error.

    Each student has a file of grey levels, made from `seed`. `patch` is the side of a square patch,
    and `target` is the largest root-mean-square error allowed. `row` and `column` name the pixel to
    rebuild. No answer depends on the order of the patches, or of the pixels in one.
    """

    seed: str
    patch: Patch = 8
    target: Scalar
    row: int
    column: int
    decimals = True

    @classmethod
    def draw(cls, rng: Random, *, patch: Patch = 8) -> Self | None:
        seed, rank = new_seed(rng), rng.randint(*_RANKS)
        pca = _pca(seed, patch)
        tenths = round(5 * (pca.errors[rank - 1] + pca.errors[rank]))
        changed = np.abs(pca.rebuilt(rank) - generators.landscape(seed))[:-1, :-1] > _VISIBLE
        row, column = rng.choice(np.argwhere(changed)) + 1
        problem = cls(seed=seed, patch=patch, target=scalar(tenths) / 10, row=row, column=column)
        return problem if problem._is_clear and 10 < problem.pixel < _WHITE else None

    def validate(self) -> None:
        require_between("row", self.row, 1, IMAGE_SIDE)
        require_between("column", self.column, 1, IMAGE_SIDE)
        most = int(self.pca.errors[0])
        require(self.target.is_real and 1 <= self.target < most, f"target must be 1 to {most - 1}.")
        require(self._is_clear, "rounding could change the rank. Choose another target.")

    @data_file
    def image(self) -> generators.Table:
        return generators.landscape(self.seed)

    @shown
    def picture(self) -> Floats:
        return generators.landscape(self.seed) / _WHITE

    @property
    def pca(self) -> PatchPca:
        return _pca(self.seed, self.patch)

    @property
    def _is_clear(self) -> bool:
        return is_clear_of(self.pca.errors, float(self.target))

    @property
    def _fewest(self) -> int:
        return int(np.argmax(self.pca.errors <= float(self.target)))

    @property
    def _kept(self) -> int:
        require(self.rank in range(1, self.patch**2), "no such rank")
        return int(self.rank)

    @property
    def storage(self) -> compression.Storage:
        patches = len(self.pca.coordinates)
        return compression.pca_storage(patches, self.patch**2, self._kept, mean=True)

    @property
    def rebuilt(self) -> Floats:
        return self.pca.rebuilt(self._kept)

    @property
    def first_components(self) -> dict[str, Floats]:
        """The first few as pictures of a patch, by caption. Mid-grey is 0."""
        squares = self.pca.components[:2].reshape(-1, self.patch, self.patch)
        return {f"Component {n}": 0.5 + v / abs(v).max() / 2 for n, v in enumerate(squares, 1)}

    @part(lambda problem: Count(min(2 * _RANKS[1], problem.patch**2)))
    def rank(self) -> Scalar:
        return scalar(self._fewest)

    @rank.mistake("With so many, the error is just too large. If this is an index from 0, add 1.")
    def one_short(self) -> Scalar:
        return self.rank - 1

    @rank.mistake("Fewer components already meet the target. Find the fewest that do.")
    def one_too_many(self) -> Scalar:
        return self.rank + 1

    @part(kinds.Number(), follows=[rank], uses_givens=True)
    def error(self) -> Scalar:
        return scalar(self.pca.errors[self._kept])

    @error.mistake("This is the mean squared error. Take its root.")
    def squared(self) -> Scalar:
        return self.error**2

    @error.mistake(
        "Take the mean over all the pixels. You took it over the patches, or not at all."
    )
    def not_per_pixel(self) -> Iterator[Scalar]:
        yield from (self.error * self.patch, self.error * IMAGE_SIDE)

    @error.mistake("You added up squared errors. Take their mean over the pixels, and its root.")
    def sum_of_squares(self) -> Iterator[Scalar]:
        yield from ((self.error * self.patch) ** 2, (self.error * IMAGE_SIDE) ** 2)

    @error.mistake("This is the mean absolute error. Square, take the mean, and then the root.")
    def mean_absolute(self) -> Scalar:
        return scalar(np.abs(self.rebuilt - generators.landscape(self.seed)).mean())

    @error.mistake("Subtract the mean patch before you look for components, and add it back after.")
    def not_centered(self) -> Scalar | None:
        found = _pca(self.seed, self.patch, centered=False).errors[self._kept]
        return scalar(found) if abs(found / float(self.error) - 1) > 0.02 else None

    @part(kinds.Number(), follows=[rank], uses_givens=True)
    def pixel(self) -> Scalar:
        value = self.rebuilt[self.row - 1, self.column - 1]
        # Or anyone could claim a large rank, and copy the pixel from the file.
        require(self.rank == self._fewest or abs(value - self._original) > 1, "it takes no work")
        return scalar(value)

    @property
    def _original(self) -> int:
        return int(generators.landscape(self.seed)[self.row - 1, self.column - 1])

    @pixel.mistake("This is the pixel in the original image. Take it from the rebuilt one.")
    def original(self) -> Scalar:
        return scalar(self._original)

    @pixel.mistake("Rows and columns are numbered from 1 here, and arrays in Python from 0.")
    def counts_from_zero(self) -> Scalar:
        return scalar(self.rebuilt[self.row % IMAGE_SIDE, self.column % IMAGE_SIDE])

    @pixel.mistake("The row and the column are exchanged. A row is one line of the file.")
    def transposed(self) -> Scalar:
        return scalar(self.rebuilt[self.column - 1, self.row - 1])

    @pixel.mistake("Add the mean patch back at the end.")
    def mean_not_added(self) -> Scalar:
        within = (self.row - 1) % self.patch * self.patch + (self.column - 1) % self.patch
        return self.pixel - self.pca.mean[within]


@lru_cache(maxsize=32)
def _pca(seed: str, patch: int, *, centered: bool = True) -> PatchPca:
    return patch_pca(generators.landscape(seed).astype(float), patch, centered=centered)
