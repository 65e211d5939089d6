"""PCA on the square patches of an image. A patch is a row, and they run across and then down."""

from typing import NamedTuple

import numpy as np
from threadpoolctl import ThreadpoolController

from solutions.numeric import Floats

# At this size, more threads would only spin, for ten times the work.
_THREADS = ThreadpoolController()


class PatchPca(NamedTuple):
    """An image's patches, as their mean, their principal components and their coordinates."""

    shape: tuple[int, ...]
    side: int
    mean: Floats
    components: Floats  # as rows, the one with the most variance first
    coordinates: Floats

    @property
    def errors(self) -> Floats:
        """The root-mean-square error of a pixel, with 0, 1, 2, … components kept."""
        lost = np.cumsum((self.coordinates**2).sum(axis=0)[::-1])[::-1]
        return np.asarray(np.sqrt(np.append(lost, 0) / np.prod(self.shape)))

    def rebuilt(self, rank: int) -> Floats:
        """The image, from the mean patch and the first `rank` components."""
        with _THREADS.limit(limits=1):
            patches: Floats = self.mean + self.coordinates[:, :rank] @ self.components[:rank]
        down, across = (length // self.side for length in self.shape)
        return (
            patches.reshape(down, across, self.side, self.side).swapaxes(1, 2).reshape(self.shape)
        )


def patches_of(image: Floats, side: int) -> Floats:
    down, across = (length // side for length in image.shape)
    return image.reshape(down, side, across, side).swapaxes(1, 2).reshape(-1, side**2)


def patch_pca(image: Floats, side: int, *, centered: bool = True) -> PatchPca:
    """PCA of the image's patches. Unless `centered`, their mean is taken to be 0."""
    patches = patches_of(image, side)
    mean = patches.mean(axis=0) * centered
    with _THREADS.limit(limits=1):
        components = np.linalg.eigh((patches - mean).T @ (patches - mean)).eigenvectors.T[::-1]
        return PatchPca(image.shape, side, mean, components, (patches - mean) @ components.T)
