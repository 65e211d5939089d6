from random import Random
from typing import Literal, Self

from exercises.authoring import (
    UNDEFINED,
    Exercise,
    Undefined,
    Vector,
    Vectors,
    kinds,
    part,
    require,
    shown,
)
from exercises.bank.bases import _sets
from exercises.bank.drawing import nonzero
from exercises.caching import cached_property
from solutions import bases
from solutions.elimination import without_fractions
from solutions.values import scalar
from solutions.vectors import combination, unit


class OrthonormalExpansion(Exercise):
    """Expand a vector in an orthonormal basis.

    With `normalized = false` the basis is only orthogonal, so each inner product must be divided
    by a squared length. A pinned `basis` may be of either sort, and may span a subspace; the
    answer is `undefined` if `x` lies outside it.
    """

    basis: Vectors
    x: Vector

    @classmethod
    def draw(
        cls, rng: Random, *, size: Literal[2, 3, 4] = 3, normalized: bool = True
    ) -> Self | None:
        rows, length = _sets.frame(rng, size, 13 if size == 2 else 7)
        if not normalized:
            x = _sets.combined([nonzero(rng, 3) for _ in rows], rows)
            fits = all(0 < abs(entry) <= 30 for entry in x)
            return cls(basis=Vectors(rows), x=Vector(x)) if fits else None
        coefficients = [nonzero(rng, 15 if size == 2 else 9) for _ in rows]
        scaled = _sets.combined(coefficients, rows)
        if not all(entry and entry % length == 0 for entry in scaled):
            return None
        if sorted(map(abs, scaled)) == sorted(abs(each) * length for each in coefficients):
            return None  # the answer would be x, shuffled
        return cls(basis=Vectors(rows) / scalar(length), x=Vector(e // length for e in scaled))

    def validate(self) -> None:
        _sets.require_small_and_real(self.basis)
        size = self.basis.shape[1]
        require(len(self.x) == size, f"x must have {size} entries, as each basis vector does.")
        require(not any(a.is_zero for a in self.basis), "a basis cannot hold the zero vector.")
        for i, j in bases.slanted_pairs(bases.inner_products(self.basis)):
            require(
                False,
                f"basis vectors {i + 1} and {j + 1} are not orthogonal. Give exact entries, such "
                'as "1/sqrt(2)", or use basis-expansion, which takes any basis.',
            )

    @part(lambda p: kinds.Vector().with_names(kinds.numbered("a", len(p.basis))))
    def coefficients(self) -> Vector | Undefined:
        return self.along if self.split.remainder.is_zero else UNDEFINED

    @coefficients.mistake(
        r"Mind the lengths. A coefficient is $a_i^T x$ only when $\|a_i\| = 1$: keep the "
        r"fractions in a unit vector, and for any other divide by $\|a_i\|^2$."
    )
    def skips_lengths(self) -> Vector:
        if self.is_normalized:
            return Vector(without_fractions(vector) @ self.x for vector in self.basis)
        return self.basis @ self.x

    @coefficients.mistake(
        "You divided by the length of each vector. Divide by its *squared* length."
    )
    def unsquared(self) -> Vector | None:
        return None if self.is_normalized else Vector(unit(a) @ self.x for a in self.basis)

    @coefficients.mistake(
        "You used the entries of $x$ as the coefficients. Each coefficient comes from the inner "
        "product of $x$ with one basis vector."
    )
    def multiplied(self) -> Vector | None:
        return combination(self.x, self.basis) if self.is_complete else None

    @shown
    def is_normalized(self) -> bool:
        return not bases.unnormalized(bases.inner_products(self.basis))

    @shown
    def is_complete(self) -> bool:
        return len(self.basis) == len(self.x)

    @cached_property
    def split(self) -> bases.Stage:
        return bases.split(self.x, list(self.basis))

    @property
    def along(self) -> Vector:
        return Vector(share.coefficient for share in self.split.shares)

    @property
    def rebuilt(self) -> Vector:
        return combination(self.along, self.basis)
