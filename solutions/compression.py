"""What data takes to store, before and after compression."""

from __future__ import annotations

from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

import sympy

from solutions.values import Scalar

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    Image = NDArray[np.float64]  # rows of grey values, from 0 to 1

BITS_IN_A_BYTE = 8


class Storage(NamedTuple):
    """How many numbers PCA keeps."""

    coordinates: int
    basis: int
    mean: int


def ratio(original: int, compressed: Scalar) -> Scalar:
    return sympy.Integer(original) / compressed


def pca_storage(samples: int, dimension: Scalar, components: int, *, mean: bool) -> Storage:
    return Storage(samples * components, components * dimension, dimension if mean else 0)


@lru_cache(maxsize=8)
def landscape(side: int) -> Image:
    """A square picture with smooth shades, sharp edges and fine stripes."""
    import numpy as np

    y, x = np.mgrid[:side, :side] / side
    image: Image = 0.55 + 0.4 * y
    image[np.hypot(x - 0.74, y - 0.22) < 0.13] = 1
    hills = y > 0.36 + 0.9 * np.minimum(abs(x - 0.28), abs(x - 0.8) + 0.14)
    image[hills] = (0.2 + 0.25 * x)[hills]
    field = y > 0.74 + 0.04 * np.sin(7 * x)
    image[field] = 0.5 + 0.3 * np.sin(22 * (x[field] - 0.5) / (y[field] - 0.4))
    return image


def compressed(image: Image, patch: int, components: int) -> Image:
    """Rebuilt from the first principal components of its square patches."""
    import numpy as np

    down, across = len(image) // patch, len(image[0]) // patch
    patches = image.reshape(down, patch, across, patch).swapaxes(1, 2).reshape(-1, patch**2)
    mean = patches.mean(axis=0)
    basis = np.linalg.svd(patches - mean, full_matrices=False)[2][:components]
    rebuilt: Image = mean + (patches - mean) @ basis.T @ basis
    return rebuilt.reshape(down, across, patch, patch).swapaxes(1, 2).reshape(image.shape)


@lru_cache(maxsize=128)
def demonstration(patch: int, components: int) -> tuple[Image, Image]:
    """The landscape, at a size that has enough whole patches, and its reconstruction."""
    image = landscape(patch * max(8, 96 // patch))
    return image, compressed(image, patch, components)
