"""What data takes to store, before and after compression."""

from __future__ import annotations

from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

import sympy

from solutions.values import Scalar

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    from solutions.patches import PatchPca

    Image = NDArray[np.float64]  # rows of grey values, from 0 to 1

BITS_IN_A_BYTE = 8


class Storage(NamedTuple):
    """How many numbers PCA keeps."""

    coordinates: int
    basis: int
    mean: int


def ratio(original: int, compressed: Scalar) -> Scalar:
    """The original size over the compressed one, exactly."""
    return sympy.Integer(original) / compressed


def pca_storage(samples: int, dimension: Scalar, components: int, *, mean: bool) -> Storage:
    """How many numbers PCA stores for these samples, with or without their mean."""
    return Storage(samples * components, components * dimension, dimension if mean else 0)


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


def demonstration(patch: int, components: int) -> tuple[Image, Image]:
    """The landscape, and its reconstruction from so many components of its patches."""
    image, found = _analyzed(patch)
    return image, found.rebuilt(components)


@lru_cache(maxsize=8)
def _analyzed(patch: int) -> tuple[Image, PatchPca]:
    """The landscape, at a size that has enough whole patches, and the PCA of those."""
    from solutions.patches import patch_pca

    image = landscape(patch * max(8, 96 // patch))
    return image, patch_pca(image, patch)
