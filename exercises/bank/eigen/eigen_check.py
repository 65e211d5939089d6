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
    require,
)
from exercises.bank.drawing import nonzero
from exercises.bank.eigen import _matrices
from exercises.bank.vectors._drawing import dot
from solutions import eigen
from solutions.values import tidy

_TRIES = 200  # for a row of small entries; nearly always the first few suffice


class EigenCheck(Exercise):
    """Test whether a vector is an eigenvector.

    Half the drawn vectors are eigenvectors, and the rest miss in one entry. The `eigenvalue` of
    a vector that is not an eigenvector, the zero vector included, is `undefined`.
    """

    A: Matrix
    v: Vector

    @classmethod
    def draw(cls, rng: Random, *, size: Literal[2, 3, 4] = 3) -> Self:
        v = [nonzero(rng, 3) for _ in range(size)]
        v[rng.randrange(size)] = rng.choice([1, -1])
        value = rng.choice([-4, -3, -2, 2, 3, 4, 5])
        image = [value * entry for entry in v]
        if rng.random() < 0.5:
            place = rng.randrange(1, size)
            image[place] += v[place] * rng.choice([1, -1, -2 * value])
        return cls(A=Matrix(_row_with_product(rng, v, entry) for entry in image), v=Vector(v))

    def validate(self) -> None:
        _matrices.require_square(self.A)
        require(len(self.v) == len(self.A), f"v must have {len(self.A)} entries, to fit A.")

    @part(kinds.Vector())
    def product(self) -> Vector:
        return self.A @ self.v

    @product.mistake("This is $A^T v$. Each entry of $Av$ pairs a *row* of $A$ with $v$.")
    def transposed(self) -> Vector:
        return self.A.T @ self.v

    @part(kinds.Truth(), follows=[product])
    def eigenvector(self) -> bool:
        return eigen.stretch(self.v, self.product) is not UNDEFINED

    @eigenvector.mistake(
        "One entry cannot settle it. The same number must turn *every* entry of $v$ into the "
        "matching entry of $Av$, and $v$ must not be the zero vector."
    )
    def one_entry(self) -> bool | None:
        return None if self.eigenvector else True

    @part(kinds.Number(), follows=[product])
    def eigenvalue(self) -> Scalar | Undefined:
        return eigen.stretch(self.v, self.product)

    @eigenvalue.mistake(
        r"This ratio fits one entry of $Av = \lambda v$. Check it in every other entry too."
    )
    def one_ratio(self) -> Scalar | None:
        return None if self.eigenvector else self.ratio

    @eigenvalue.mistake("The ratio is upside down. Divide an entry of $Av$ by that of $v$.")
    def reciprocal(self) -> Scalar | None:
        return tidy(1 / self.ratio) if self.ratio else None

    @property
    def place(self) -> int | None:
        """Of the first entry of v that can be divided by."""
        return next((i for i, entry in enumerate(self.v) if entry != 0), None)

    @property
    def ratio(self) -> Scalar | None:
        return None if self.place is None else tidy(self.product[self.place] / self.v[self.place])

    @property
    def stretched(self) -> Vector:
        return self.v * self.ratio


def _row_with_product(rng: Random, v: list[int], product: int) -> list[int]:
    """Nonzero entries whose inner product with v, which has an entry of 1 or -1, is this."""
    place = [abs(entry) for entry in v].index(1)
    for _ in range(_TRIES):
        row = [0 if j == place else nonzero(rng, 6) for j in range(len(v))]
        row[place] = (product - dot(row, v)) * v[place]
        if 0 < abs(row[place]) <= 9:
            break
    return row
