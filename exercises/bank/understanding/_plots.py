"""Points to plot, on which the eye can settle each question with room to spare."""

import math
from itertools import combinations
from random import Random
from statistics import correlation

from solutions.values import Vectors

_CLOUD = 20  # points
_CLOSE = 0.04  # of a drawn correlation to the one that it stands for
_FANS = (((1, 0), (1, 1)), ((3, 1), (1, 2)), ((2, 1), (1, 3)))  # two lines 45° apart
_PATCH = [(x, y) for x in (-2, 0, 2) for y in (-2, 0, 2)]


def scatter(rng: Random, target: float) -> Vectors:
    """Points whose two coordinates have very nearly this correlation."""
    xs = rng.sample(range(10, 90, 2), _CLOUD)
    while True:
        noise = [rng.uniform(-40, 40) * math.sqrt(1 - target**2) for _ in xs]
        ys = [round(60 + target * (x - 50) + each) for x, each in zip(xs, noise, strict=True)]
        if abs(correlation(xs, ys) - target) < _CLOSE * (1.5 - abs(target)):
            return Vectors(zip(xs, ys, strict=True))


def assets(rng: Random, count: int) -> Vectors:
    """Risks and returns, all different. Each asset is as likely to dominate as none is."""
    risks, returns = sorted(rng.sample(range(1, 11), count)), rng.sample(range(1, 11), count)
    best = returns.pop(returns.index(max(returns)))
    returns.insert(0 if rng.randrange(count + 1) else rng.randrange(1, count), best)
    return Vectors(rng.sample(list(zip(risks, returns, strict=True)), count))


def lines(rng: Random) -> Vectors:
    """The directions of four lines, each 45° from the next, in a random order."""
    fan = [each for x, y in rng.choice(_FANS) for each in ((x, y), (-y, x))]
    return Vectors(rng.sample(fan, len(fan)))


def cloud(rng: Random, directions: Vectors) -> Vectors:
    """Points that are stretched along one of the directions, and lie away from the origin."""
    way = complex(*map(float, rng.choice(directions)))
    middle = complex(rng.randint(25, 60), rng.randint(25, 60))
    offsets = (complex(along, rng.uniform(-7, 7)) for along in range(-_CLOUD + 1, _CLOUD, 2))
    points = [middle + way / abs(way) * offset for offset in offsets]
    return Vectors((round(p.real), round(p.imag)) for p in rng.sample(points, _CLOUD))


def clustered(rng: Random) -> Vectors:
    """Points in three clusters that lie well apart, in a random order."""
    while True:
        centers = [(rng.randint(3, 23), rng.randint(3, 19)) for _ in range(3)]
        if all(math.dist(*pair) > 12 for pair in combinations(centers, 2)):
            break
    sizes = rng.choice(((3, 3, 3), (2, 3, 4)))
    points = [
        (x + dx, y + dy)
        for (x, y), size in zip(centers, sizes, strict=True)
        for dx, dy in rng.sample(_PATCH, size)
    ]
    return Vectors(rng.sample(points, len(points)))
