from collections.abc import Callable, Iterator
from random import Random
from typing import Literal, Self

from exercises.authoring import Exercise, Matrix, Undefined, Vector, Vectors, kinds, part
from exercises.bank.bases import _sets
from exercises.bank.drawing import nonzero
from exercises.caching import cached_property
from solutions import bases
from solutions.elimination import without_fractions
from solutions.vectors import squared_norm

_LONGEST = {2: 13, 3: 7, 4: 2}  # of the orthogonal vectors that the process finds, by size
_LARGEST = {2: 30, 3: 12, 4: 6}  # entry
_ABSURD = 10**9  # a squared length at which anyone would see that something had gone wrong


class GramSchmidt(Exercise):
    """Make vectors orthonormal by Gram-Schmidt.

    There are `k` vectors, but never more than `size`, the number of entries. The answer has one
    vector a row, in order. If pinned `vectors` are dependent, it is `undefined`.
    """

    vectors: Vectors

    @classmethod
    def draw(cls, rng: Random, *, size: Literal[2, 3, 4] = 3, k: Literal[2, 3] = 3) -> Self | None:
        rows, _ = _sets.frame(rng, size, _LONGEST[size])
        vectors = []
        for i in range(min(k, size)):
            weights = [nonzero(rng, 2) for _ in range(i)] + [rng.randint(1, 2)]
            vectors.append(_sets.combined(weights, rows[: i + 1]))
            if not all(0 < abs(entry) <= _LARGEST[size] for entry in vectors[-1]):
                return None
        return cls(vectors=Vectors(vectors))

    def validate(self) -> None:
        _sets.require_small_and_real(self.vectors)

    @part(lambda p: kinds.Matrix().with_names(kinds.numbered("q", len(p.vectors))), points=3)
    def orthonormal(self) -> Matrix | Undefined:
        return bases.normalized([stage.remainder for stage in self.stages])

    @orthonormal.mistake("These are orthogonal. Finish by dividing each by its length.")
    def not_normalized(self) -> Iterator[Matrix]:
        remainders = Matrix(stage.remainder for stage in self.stages)
        yield remainders
        if not all(entry.is_Integer for entry in remainders.entries):
            yield Matrix(map(without_fractions, remainders))

    @orthonormal.mistake(
        "The part of $a$ along $u$ is $(u^T a)u$ only when $u$ has length 1. Otherwise divide "
        "by $u^T u$."
    )
    def undivided(self) -> Matrix | None:
        return self._subtracting(lambda a, u: u * (u @ a))

    @orthonormal.mistake("*Subtract* the part along each earlier vector. You added it.")
    def added(self) -> Matrix | None:
        return self._subtracting(lambda a, u: u * -bases.share(a, u).coefficient)

    @orthonormal.mistake(
        "These have length 1, but are not orthogonal. First take from each vector its parts "
        "along the earlier ones."
    )
    def only_normalized(self) -> Matrix | None:
        return _if_defined(bases.normalized(list(self.vectors)))

    @orthonormal.mistake(
        "These are the right vectors, written as columns. Give one vector a *row*."
    )
    def as_columns(self) -> Matrix | None:
        rows = _if_defined(self.orthonormal)
        return rows.T if rows else None

    @cached_property
    def stages(self) -> list[bases.Stage]:
        return bases.gram_schmidt_stages(self.vectors)

    def _subtracting(self, along: Callable[[Vector, Vector], Vector]) -> Matrix | None:
        """The result of Gram-Schmidt with this wrong projection, or None if it breaks down."""
        found: list[Vector] = []
        for a in self.vectors:
            remainder = a
            for u in found:
                remainder -= along(a, u)
            if remainder.is_zero or abs(squared_norm(without_fractions(remainder))) > _ABSURD:
                return None
            found.append(remainder)
        return _if_defined(bases.normalized(found))


def _if_defined(rows: Matrix | Undefined) -> Matrix | None:
    return rows if isinstance(rows, Matrix) else None
