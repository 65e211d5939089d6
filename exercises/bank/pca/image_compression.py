from collections.abc import Iterator
from random import Random
from typing import Any, Self

from exercises.authoring import Exercise, Scalar, Shape, kinds, part, require
from exercises.caching import cached_property
from solutions import compression
from solutions.values import scalar, total

_LARGEST_SHOWN = 32  # pixels along a patch's side, in the solution's picture


class ImageCompression(Exercise):
    """Count what PCA on an image's patches stores, and find the compression ratio.

    `image` is its size in pixels, such as `"120 x 180"`, and `patch` is the side of a square patch.
    With `mean`, the mean patch is stored too. The solution shows a generated image beside its
    reconstruction from as many components.
    """

    image: Shape
    patch: int
    components: int
    mean: bool = True

    @classmethod
    def draw(cls, rng: Random, *, mean: bool = True) -> Self | None:
        patch = rng.choice((6, 8, 10, 12, 15, 16))
        down, across = rng.choices((10, 12, 15, 16, 20, 24, 25, 30, 32, 40, 50, 60), k=2)
        components = rng.randint(2, 8)
        # In a larger image, to forget the mean patch would not change the rounded ratio.
        if components * (down * across + patch**2) > 60 * patch**2:
            return None
        image = Shape(scalar(patch * down), scalar(patch * across))
        return cls(image=image, patch=patch, components=components, mean=mean)

    def validate(self) -> None:
        require(self.patch > 0, "patch must be at least 1.")
        require(
            all(side.is_Integer and side > 0 and side % self.patch == 0 for side in self.image),
            f"each side of image must be a multiple of patch, which is {self.patch}.",
        )
        require(
            1 <= self.components <= self.patch**2,
            f"components must be from 1 to {self.patch**2}, the number of pixels in a patch.",
        )

    @property
    def tiling(self) -> list[int]:
        """How many patches there are down, and across."""
        return [int(side) // self.patch for side in self.image]

    @property
    def patches(self) -> int:
        return self.pixels // self.patch**2

    @property
    def pixels(self) -> int:
        return int(self.image.rows * self.image.columns)

    @cached_property
    def kept(self) -> compression.Storage:
        return compression.pca_storage(
            self.patches, self.dimension, self.components, mean=self.mean
        )

    @property
    def pictures(self) -> tuple[Any, ...]:
        shown = self.patch <= _LARGEST_SHOWN
        return compression.demonstration(self.patch, self.components) if shown else ()

    @part(kinds.Number())
    def dimension(self) -> Scalar:
        return scalar(self.patch**2)

    @dimension.mistake("This is one side of a patch. Its vector has an entry for every pixel.")
    def side(self) -> Scalar:
        return scalar(self.patch)

    @dimension.mistake("This is the number of patches. Count the pixels in one patch.")
    def patch_count(self) -> Scalar:
        return scalar(self.patches)

    @part(kinds.Number(), follows=[dimension], uses_givens=True)
    def storage(self) -> Scalar:
        return total(self.kept)

    @storage.mistake("The coordinates mean nothing without the components. Count those too.")
    def no_basis(self) -> Iterator[Scalar]:
        yield scalar(self.kept.coordinates)
        if self.mean:
            yield self.storage - self.kept.basis

    @storage.mistake("The mean patch is stored too, since it must be added back.")
    def no_mean(self) -> Scalar | None:
        return self.storage - self.kept.mean if self.mean else None

    @storage.mistake("Each patch also needs its own coordinates, one for each component.")
    def no_coordinates(self) -> Scalar:
        return self.storage - self.kept.coordinates

    @part(kinds.Ratio(), follows=[storage], uses_givens=True)
    def ratio(self) -> Scalar:
        return compression.ratio(self.pixels, self.storage)

    @ratio.mistake("This is upside down. Divide the original size by the compressed size.")
    def inverted(self) -> Scalar:
        return 1 / self.ratio
