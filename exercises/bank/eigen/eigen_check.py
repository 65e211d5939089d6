from random import Random
from typing import Literal, Self

from exercises.authoring import (
    UNDEFINED,
    Exercise,
    Matrix,
    Scalar,
    Undefined,
    Vector,
    kinds,
    part,
)
from exercises.bank.drawing import nonzero
from exercises.bank.vectors._drawing import dot
from exercises.caching import cached_property
from solutions import eigen
from solutions.values import tidy

_TRIES = 200  # for a row of small entries; nearly always the first few suffice


class EigenCheck(Exercise):
    """Test whether a vector is an eigenvector.

    Three in four drawn vectors are eigenvectors, and the rest miss in one entry. The `eigenvalue`
    of a vector that is not an eigenvector, the zero vector included, is `undefined`. So is the
    `product`, if a pinned `v` does not fit `A`.
    """

    A: Matrix
    v: Vector

    @classmethod
    def draw(cls, rng: Random, *, size: Literal[2, 3, 4] = 3) -> Self:
        v = [nonzero(rng, 3) for _ in range(size)]
        v[rng.randrange(size)] = rng.choice([1, -1])
        value = rng.choice([-4, -3, -2, 2, 3, 4, 5])
        image = [value * entry for entry in v]
        if rng.random() < 0.25:
            place = rng.randrange(1, size)
            image[place] += v[place] * rng.choice([1, -1, -2 * value])
        return cls(A=Matrix(_row_with_product(rng, v, entry) for entry in image), v=Vector(v))

    @part(kinds.Vector())
    def product(self) -> Vector | Undefined:
        return self.A @ self.v if self.A.shape[1] == len(self.v) else UNDEFINED

    @product.mistake("This is $A^T v$. Each entry of $Av$ pairs a *row* of $A$ with $v$.")
    def transposed(self) -> Vector | None:
        return self.A.T @ self.v if len(self.A) == len(self.v) else None

    @part(kinds.Truth("eigenvector"), follows=[product])
    def eigenvector(self) -> bool:
        return self._stretch is not UNDEFINED

    @eigenvector.mistake(
        "One entry cannot settle it. The same number must turn *every* entry of $v$ into the "
        "matching entry of $Av$, and $v$ must not be the zero vector."
    )
    def one_entry(self) -> bool | None:
        return True if self.image and not self.eigenvector else None

    @part(kinds.Number(), follows=[product])
    def eigenvalue(self) -> Scalar | Undefined:
        return self._stretch

    @eigenvalue.mistake(
        r"This ratio fits one entry of $Av = \lambda v$. Check it in every other entry too."
    )
    def one_ratio(self) -> Scalar | None:
        return None if self.eigenvector else self.ratio

    @eigenvalue.mistake("The ratio is upside down. Divide an entry of $Av$ by that of $v$.")
    def reciprocal(self) -> Scalar | None:
        return tidy(1 / self.ratio) if self.ratio else None

    @property
    def image(self) -> Vector | None:
        """Av, if it has the size to be a multiple of v."""
        product = self.product
        return product if product is not UNDEFINED and len(product) == len(self.v) else None

    @cached_property
    def _stretch(self) -> Scalar | Undefined:
        return eigen.stretch(self.v, self.image) if self.image else UNDEFINED

    @property
    def place(self) -> int | None:
        """The index of the first entry of v that can be divided by."""
        return next((i for i, entry in enumerate(self.v) if entry != 0), None)

    @property
    def ratio(self) -> Scalar | None:
        image, place = self.image, self.place
        return tidy(image[place] / self.v[place]) if image and place is not None else None

    @property
    def stretched(self) -> Vector:
        return self.v * self.ratio


def _row_with_product(rng: Random, v: list[int], product: int) -> list[int]:
    """A row of nonzero entries that has this inner product with v, which holds a 1 or -1."""
    place = [abs(entry) for entry in v].index(1)
    for _ in range(_TRIES):
        row = [0 if j == place else nonzero(rng, 6) for j in range(len(v))]
        row[place] = (product - dot(row, v)) * v[place]
        if 0 < abs(row[place]) <= 9:
            break
    return row
