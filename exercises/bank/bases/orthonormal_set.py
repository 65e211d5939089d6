from math import gcd, prod
from random import Random
from typing import Literal, Self

from exercises.authoring import Exercise, Matrix, Vectors, kinds, part
from exercises.bank.bases import _sets
from solutions import bases
from solutions.values import scalar


class OrthonormalSet(Exercise):
    """Test whether vectors are orthonormal.

    `gram` is the table of every inner product. A drawn set has `size` vectors, and is
    orthogonal, normalized, both or neither. Pinned decimals are exact, so (0.707, 0.707) is not
    normalized: write `"1/sqrt(2)"`.
    """

    vectors: Vectors

    @classmethod
    def draw(cls, rng: Random, *, size: Literal[2, 3, 4] = 3) -> Self:
        rows, length = _sets.frame(rng, size)
        slanted, stretched = rng.choices((False, True), k=2)
        if slanted:
            rng.choice(rows)[rng.randrange(size)] *= -1
        if stretched:
            # No fraction may cancel, or the denominators would give it away.
            entries = prod(map(prod, rows))
            others = [n for n in range(2, 2 * length + 4) if n != length and gcd(n, entries) == 1]
            length = rng.choice(sorted(others, key=lambda n: abs(n - length))[:2])
        return cls(vectors=Vectors(rows) / scalar(length))

    def validate(self) -> None:
        _sets.require_small_and_real(self.vectors)

    @part(kinds.Matrix(), points=3.25)
    def gram(self) -> Matrix:
        return bases.inner_products(self.vectors)

    @gram.mistake(
        "These are the inner products of first entries, second entries and so on, taken across "
        "the set. Pair whole vectors instead: $a_i$ with $a_j$."
    )
    def across(self) -> Matrix | None:
        across = bases.inner_products(self.vectors.T)
        return None if across == self.gram else across

    @part(kinds.Truth("orthogonal"), follows=[gram], points=0.25)
    def orthogonal(self) -> bool:
        return not self.slanted

    @part(kinds.Truth("normalized"), follows=[gram], points=0.25)
    def normalized(self) -> bool:
        return not self.stretched

    @part(kinds.Truth("orthonormal"), follows=[gram], points=0.25)
    def orthonormal(self) -> bool:
        return self.orthogonal and self.normalized

    @orthonormal.mistake("Right angles are half of the test. Check the length of each vector too.")
    def skips_lengths(self) -> bool | None:
        return True if self.orthogonal and not self.normalized else None

    @orthonormal.mistake("Lengths are half of the test. Check the inner product of each pair too.")
    def skips_angles(self) -> bool | None:
        return True if self.normalized and not self.orthogonal else None

    @property
    def slanted(self) -> list[tuple[int, int]]:
        return bases.slanted_pairs(self.gram)

    @property
    def stretched(self) -> list[int]:
        return bases.unnormalized(self.gram)
