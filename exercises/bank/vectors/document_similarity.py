import re
from collections.abc import Sequence
from functools import cache
from itertools import combinations, product
from random import Random
from typing import Literal, Self

from exercises.authoring import Exercise, Scalar, Vector, Vectors, kinds, part, require
from exercises.bank.vectors import _drawing as drawing
from exercises.bank.vectors._checks import require_real
from exercises.caching import cached_property
from solutions import vectors

_DICTIONARIES = (
    ("goal", "team", "vote", "film"),
    ("rain", "wind", "crop", "price"),
    ("cell", "gene", "star", "orbit"),
    ("bank", "loan", "river", "boat"),
)
_WORD = re.compile(r"[^\W_]+(?:[-' ][^\W_]+)*")
_CLEAR_GAP = 0.03  # between the two largest squared cosines, so that rounding cannot swap them


class DocumentSimilarity(Exercise):
    """Compare documents by distance and by angle.

    `counts` has one list of word counts for each document, and `words` may name the columns. In
    drawn problems the two measures pick different pairs. In a pinned tie, the pair with the lowest
    numbers wins.
    """

    counts: Vectors
    words: tuple[str, ...] | None = None

    @classmethod
    def draw(
        cls, rng: Random, *, documents: Literal[3, 4] = 4, size: Literal[3, 4] = 3
    ) -> Self | None:
        counts = rng.sample(_whole_norms(size), documents)
        pairs = list(combinations(counts, 2))
        gaps = [sum((p - q) ** 2 for p, q in zip(*pair, strict=True)) for pair in pairs]
        cosines = [drawing.squared_cosine(*pair) for pair in pairs]
        inners = [drawing.dot(*pair) for pair in pairs]
        picks = {gaps.index(min(gaps)), cosines.index(max(cosines)), inners.index(max(inners))}
        if len(picks) < 3 or gaps.count(min(gaps)) > 1 or inners.count(max(inners)) > 1:
            return None
        second, best = sorted(cosines)[-2:]
        if best == 1 or best - second < _CLEAR_GAP:  # a multiple would be seen with no work
            return None
        return cls(counts=Vectors(counts), words=rng.choice(_DICTIONARIES)[:size])

    def validate(self) -> None:
        require_real(*self.counts)
        require(2 <= len(self.counts) <= 12, "give the counts of 2 to 12 documents.")
        require(not any(x.is_zero for x in self.counts), "every document must have some word.")
        if self.words:
            require(len(self.words) == len(self.counts[0]), "give one word for each count.")
            require(all(map(_WORD.fullmatch, self.words)), "words must be letters and digits.")

    @cached_property
    def pairs(self) -> list[tuple[int, int]]:
        return list(combinations(range(1, len(self.counts) + 1), 2))

    @cached_property
    def paired(self) -> list[tuple[Vector, Vector]]:
        return list(combinations(self.counts, 2))

    @cached_property
    def offsets(self) -> list[Vector]:
        return [a - b for a, b in self.paired]

    @cached_property
    def squared_distances(self) -> Vector:
        return Vector(map(vectors.squared_norm, self.offsets))

    @cached_property
    def norms(self) -> Vector:
        return Vector(map(vectors.norm, self.counts))

    @cached_property
    def inners(self) -> Vector:
        return Vector(a @ b for a, b in self.paired)

    @cached_property
    def cosines(self) -> Vector:
        return Vector(vectors.cosine(a, b) for a, b in self.paired)

    @cached_property
    def nearest(self) -> list[tuple[int, int]]:
        return self._least(self.squared_distances)

    @cached_property
    def narrowest(self) -> list[tuple[int, int]]:
        return self._least(-self.cosines)

    @part(lambda problem: kinds.IndexPair(len(problem.counts)), name="by-distance")
    def by_distance(self) -> tuple[int, int]:
        return self.nearest[0]

    @part(lambda problem: kinds.IndexPair(len(problem.counts)), name="by-angle")
    def by_angle(self) -> tuple[int, int]:
        return self.narrowest[0]

    @by_distance.mistake("Angle ignores how long the documents are, but distance does not.")
    def used_angle(self) -> tuple[int, int]:
        return self.narrowest[0]

    @by_angle.mistake("Two documents can be near each other without pointing the same way.")
    def used_distance(self) -> tuple[int, int]:
        return self.nearest[0]

    @by_angle.mistake("A long document has large inner products. Divide each by the two norms.")
    def largest_inner_product(self) -> tuple[int, int]:
        return self._least(-self.inners)[0]

    @by_angle.mistake("The smallest angle has the *largest* cosine.")
    def smallest_cosine(self) -> tuple[int, int]:
        return self._least(self.cosines)[0]

    def _least(self, values: Sequence[Scalar]) -> list[tuple[int, int]]:
        return [self.pairs[index] for index in vectors.least(values)]


@cache
def _whole_norms(size: int) -> list[drawing.Ints]:
    counts = product(range(10 if size == 3 else 7), repeat=size)
    return [x for x in counts if x.count(0) <= 1 and drawing.is_square(drawing.dot(x, x))]
