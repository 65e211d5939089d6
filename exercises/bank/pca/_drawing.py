"""Centered data in small whole numbers, whose principal components are tidy."""

from functools import cache
from itertools import combinations, product
from math import gcd, isqrt
from operator import add, mul
from random import Random
from typing import NamedTuple

from exercises.authoring import Matrix

Ints = tuple[int, ...]

# Orthogonal directions. Their entries are shuffled, and given random signs.
_FRAMES: dict[int, list[list[Ints]]] = {
    2: [[(1, 1), (1, -1)], [(1, 2), (2, -1)], [(1, 2), (2, -1)], [(1, 3), (3, -1)]],
    3: [
        [(1, 1, 1), (1, -1, 0), (1, 1, -2)],
        [(1, 1, 1), (1, -1, 0), (1, 1, -2)],
        [(1, 2, 2), (2, 1, -2), (2, -2, 1)],
    ],
}


class Cloud(NamedTuple):
    points: list[Ints]  # distinct, and centered
    components: list[Ints]  # largest first

    def moved(self, rng: Random) -> Matrix:
        """The points, moved to a mean that centering must undo along every component."""
        while True:
            mean = tuple(rng.choices(range(1, 8), k=len(self.components)))
            if all(dot(mean, component) for component in self.components):
                return Matrix(map(add, point, mean) for point in self.points)


def dot(a: Ints, b: Ints) -> int:
    return int(sum(map(mul, a, b)))


@cache
def zero_sums(samples: int, bound: int) -> list[Ints]:
    starts = product(range(-bound, bound + 1), repeat=samples - 1)
    return [(*each, -sum(each)) for each in starts if any(each) and abs(sum(each)) <= bound]


@cache
def _orthogonal_to(scores: Ints) -> list[Ints]:
    return [each for each in zero_sums(len(scores), 2) if dot(each, scores) == 0]


def in_the_plane(rng: Random, samples: int) -> Cloud:
    """A cloud in the plane, with two whole eigenvalues and slanted components."""
    pool = zero_sums(samples, 4)
    # Diagonal components are by far the most common, and could be guessed.
    diagonal = rng.random() < 0.15
    while True:
        x, y = rng.choice(pool), rng.choice(pool)
        a, b, c = dot(x, x), dot(x, y), dot(y, y)
        gap = isqrt(square := (a - c) ** 2 + 4 * b * b)
        if b == 0 or gap * gap != square or (a == c) != diagonal or not 0.2 < gap / (a + c) < 0.95:
            continue
        rise, run = (c - a + gap) // 2, b
        points: list[Ints] = list(zip(x, y, strict=True))
        if max(rise, abs(run)) <= 4 * gcd(rise, run) and len(set(points)) == samples:
            return Cloud(points, [(run, rise), (-rise, run)])


def from_components(rng: Random, samples: int, size: int) -> Cloud:
    """A cloud whose projections on its components are whole."""
    while True:
        order, signs = rng.sample(range(size), size), rng.choices((1, -1), k=size)
        frame = [
            tuple(sign * each[i] for i, sign in zip(order, signs, strict=True))
            for each in rng.sample(rng.choice(_FRAMES[size]), size)
        ]
        scores = [rng.choice(zero_sums(samples, 5 - size))]
        fitting = _orthogonal_to(scores[0])
        while fitting and len(scores) < size:
            scores.append(rng.choice(fitting))
            fitting = [each for each in fitting if dot(each, scores[-1]) == 0]
        values = [dot(s, s) * dot(v, v) for s, v in zip(scores, frame, strict=False)]
        if len(set(values)) < size or sum(values) > 110 or 2 * min(values) > max(values):
            continue
        points = [
            tuple(dot(score, column) for column in zip(*frame, strict=True))
            for score in zip(*scores, strict=True)
        ]
        if len(set(points)) == samples and (size < 3 or _is_usual_work(points, sum(values))):
            ranked = sorted(zip(values, frame, strict=True), reverse=True)
            return Cloud(points, [v for _, v in ranked])


def _is_usual_work(points: list[Ints], variance: int) -> bool:
    """Whether the Gram matrix is of the usual size, with no 0 to shorten its determinant."""
    columns = list(zip(*points, strict=True))
    return 60 <= variance < 100 and all(dot(a, b) for a, b in combinations(columns, 2))
