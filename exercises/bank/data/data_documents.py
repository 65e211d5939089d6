from collections.abc import Iterator
from random import Random
from typing import Any, Literal, Self

import numpy as np

from exercises.authoring import Exercise, Scalar, data_file, kinds, new_seed, part, require
from exercises.bank.bounded import Row
from exercises.bank.data import _generators as generators
from exercises.bank.data._checks import MOST_ROWS, has_clear_least, require_between
from exercises.caching import cached_property
from solutions import numeric
from solutions.numeric import Floats
from solutions.values import scalar

_ITSELF = "Every document is nearest to itself. Leave it out."
_FROM_ZERO = "Documents are numbered from 1 here, and arrays in Python from 0."
_HEADINGS = "This is its line in the file. The first line has the words, so take 1 from it."


class DataDocuments(Exercise):
    """Find the most similar of hundreds of documents, by distance and by angle.

    Each student has a file of word counts, made from `seed`. `query` is the number of the document
    to match. With `histograms`, each row is first divided by its sum. In drawn problems the two
    measures pick different documents.
    """

    seed: str
    documents: int = 200
    query: int
    histograms: bool = False

    @classmethod
    def draw(
        cls, rng: Random, *, documents: Literal[200, 500] = 200, histograms: bool = False
    ) -> Self | None:
        seed = new_seed(rng)
        for query in rng.sample(range(2, documents), 20):
            problem = cls(seed=seed, documents=documents, query=query, histograms=histograms)
            if problem._is_clear and problem.nearest != problem.similar:
                return problem
        return None

    def validate(self) -> None:
        require_between("documents", self.documents, 10, MOST_ROWS)
        require_between("query", self.query, 1, self.documents)
        require(self._is_clear, "two documents are equally near. Choose another query or seed.")

    @data_file
    def counts(self) -> list[Any]:
        return [generators.WORDS, *self._counts.tolist()]

    @property
    def _counts(self) -> generators.Table:
        return generators.word_counts(self.seed, self.documents)

    @cached_property
    def X(self) -> Floats:
        counts = self._counts.astype(float)
        return counts / counts.sum(axis=1, keepdims=True) if self.histograms else counts

    @property
    def _is_clear(self) -> bool:
        return all(
            has_clear_least(np.delete(each, self.query - 1))
            for each in (self.distances(self.query), self.angles(self.query))
        )

    def vector(self, number: int) -> Floats:
        return np.asarray(self.X[number - 1])

    def _pair(self, other: Scalar) -> tuple[Floats, Floats]:
        """The vectors of the query and of another document, which a student may have named."""
        require(other != self.query and other in range(1, self.documents + 1), "no such document")
        return self.vector(self.query), self.vector(int(other))

    def distances(self, number: int) -> Floats:
        return np.sqrt(numeric.squared_distances(self.X, self.vector(number)[None])[:, 0])

    def angles(self, number: int) -> Floats:
        """In degrees, between this document and each."""
        units = self.X / np.linalg.norm(self.X, axis=1, keepdims=True)
        return np.asarray(np.degrees(np.arccos((units @ units[number - 1]).clip(-1, 1))))

    def ranked(self, measures: Floats, but: int) -> list[int]:
        """The documents' numbers from the least measure up, without one of them."""
        return [each for each in (np.argsort(measures, kind="stable") + 1).tolist() if each != but]

    def _least(self, measures: Floats, but: int) -> Scalar:
        return scalar(self.ranked(measures, but)[0])

    def _miscounted(self, measure: Any) -> Iterator[Scalar]:
        """The answers of those who count from 0: in the result, in the query, or in both."""
        yield self._least(measure(self.query), self.query) - 1
        if self.query < self.documents:
            found = self._least(measure(self.query + 1), self.query + 1)
            yield from (found - 1, found)

    def length(self, number: Any) -> int:
        """How many words a document has."""
        return int(self._counts[int(number) - 1].sum())

    @part(lambda problem: Row(problem.documents))
    def nearest(self) -> Scalar:
        return self._least(self.distances(self.query), self.query)

    @nearest.mistake(_ITSELF)
    def itself(self) -> Scalar:
        return scalar(self.query)

    @nearest.mistake(_FROM_ZERO)
    def counts_from_zero(self) -> Iterator[Scalar]:
        return self._miscounted(self.distances)

    @nearest.mistake(_HEADINGS)
    def line_number(self) -> Scalar:
        return self.nearest + 1

    @nearest.mistake("That document makes the smallest angle. This part asks for the distance.")
    def by_angle(self) -> Scalar:
        return self._least(self.angles(self.query), self.query)

    @part(kinds.Number(), follows=[nearest], uses_givens=True)
    def distance(self) -> Scalar:
        return scalar(np.linalg.norm(np.subtract(*self._pair(self.nearest))))

    @distance.mistake("This is the squared distance. Take its root.")
    def squared(self) -> Scalar:
        return self.distance**2

    @distance.mistake("You added the absolute differences. Add their squares, and take the root.")
    def manhattan(self) -> Scalar:
        return scalar(np.abs(np.subtract(*self._pair(self.nearest))).sum())

    @part(lambda problem: Row(problem.documents))
    def similar(self) -> Scalar:
        return self._least(self.angles(self.query), self.query)

    @similar.mistake(_ITSELF, name="itself")
    def similar_itself(self) -> Scalar:
        return scalar(self.query)

    @similar.mistake(_FROM_ZERO, name="counts-from-zero")
    def similar_from_zero(self) -> Iterator[Scalar]:
        return self._miscounted(self.angles)

    @similar.mistake(_HEADINGS, name="line-number")
    def similar_line_number(self) -> Scalar:
        return self.similar + 1

    @similar.mistake("That document is the nearest by distance. This part asks for the angle.")
    def by_distance(self) -> Scalar:
        return self._least(self.distances(self.query), self.query)

    @similar.mistake("That one has the largest inner product. Divide by both norms first.")
    def inner_product(self) -> Scalar | None:
        found = self._least(-self.X @ self.vector(self.query), self.query)
        return None if self.histograms else found  # there it is so often right

    @part(kinds.Angle("degrees"), follows=[similar], uses_givens=True)
    def angle(self) -> Scalar:
        return scalar(np.degrees(numeric.angle(*self._pair(self.similar))))

    @angle.mistake("This is in radians. Multiply by $180 / \\pi$.")
    def radians(self) -> Scalar:
        return scalar(np.radians(float(self.angle)))

    @angle.mistake("This is the cosine. Take its arccos.")
    def cosine(self) -> Scalar:
        return scalar(numeric.cosine(*self._pair(self.similar)))
