"""The bank's data sets, each made from a seed.

Issued sheets store only the seed, so no function here may ever change its result: add another.
They use `StableRandom` and whole numbers alone, and the tests pin their digests.
"""

from functools import lru_cache
from itertools import accumulate

import numpy as np
from numpy.typing import NDArray

from exercises.data_files import StableRandom

Table = NDArray[np.int64]

# Each topic has eight words of its own, and the last eight are common to all.
WORDS = (
    *("goal", "team", "coach", "match", "league", "score", "season", "player"),
    *("vote", "law", "senate", "party", "tax", "mayor", "debate", "policy"),
    *("film", "actor", "scene", "award", "studio", "script", "drama", "camera"),
    *("cell", "gene", "atom", "theory", "lab", "energy", "orbit", "virus"),
    *("year", "people", "new", "time", "city", "world", "first", "report"),
)
IMAGE_SIDE = 120
_TOPICS, _TOPIC_WORDS = 4, 8
_KEPT = 16  # data sets, since marking copies a problem many times


@lru_cache(maxsize=_KEPT)
def word_counts(seed: str, documents: int) -> Table:
    """A row of counts for each document. They differ in topic, in taste and in length."""
    rng, rows = StableRandom(seed), []
    topics = [
        [
            rng.integer(8, 30) if word // _TOPIC_WORDS in (topic, _TOPICS) else rng.integer(0, 3)
            for word in range(len(WORDS))
        ]
        for topic in range(_TOPICS)
    ]
    for _ in range(documents):
        weights, length = rng.choice(topics), rng.integer(15, 100)
        rows.append([(weight * length * rng.integer(0, 20) + 700) // 1000 for weight in weights])
    return np.array(rows, dtype=np.int64)


@lru_cache(maxsize=_KEPT)
def blobs(seed: str, points: int, k: int) -> Table:
    """Points in the plane, around k centers of uneven weight."""
    rng = StableRandom(seed)
    centers: list[tuple[int, int]] = []
    for _ in range(k):
        # The farthest of a few candidates, so that blobs may touch but seldom merge.
        candidates = [(rng.integer(150, 850), rng.integer(150, 850)) for _ in range(6)]
        gaps = [
            min(((x - p) ** 2 + (y - q) ** 2 for p, q in centers), default=0) for x, y in candidates
        ]
        centers.append(candidates[gaps.index(max(gaps))])
    weighted = [center for center in centers for _ in range(rng.integer(3, 6))]
    picks = (rng.choice(weighted) for _ in range(points))
    return np.array([[x + rng.bell(48), y + rng.bell(48)] for x, y in picks], dtype=np.int64)


@lru_cache(maxsize=_KEPT)
def measurements(seed: str, samples: int, features: int) -> Table:
    """Samples whose spread falls off along hidden orthogonal directions, around a large mean."""
    rng = StableRandom(seed)
    percent = rng.integer(45, 90)
    spreads = list(accumulate(range(features), lambda s, _: s * percent // 100, initial=4000))[1:]
    table = np.array([[rng.bell(s + 60) for s in spreads] for _ in range(samples)], dtype=np.int64)
    for _ in range(4):  # reflections
        u = np.array([rng.choice((-3, -2, -1, 1, 2, 3)) for _ in spreads], dtype=np.int64)
        table -= 2 * np.outer(table @ u, u) // (u @ u)
    return table // 100 + np.array([rng.integer(100, 400) for _ in spreads], dtype=np.int64)


@lru_cache(maxsize=_KEPT)
def landscape(seed: str) -> Table:
    """Grey levels from 0 to 255: a sky, a sun, two ranges of hills and a striped field."""
    rng = StableRandom(seed)
    y, x = np.mgrid[:IMAGE_SIDE, :IMAGE_SIDE].astype(np.int64)
    image: Table = rng.integer(110, 160) + y
    across, down, radius = rng.integer(18, 102), rng.integer(14, 26), rng.integer(8, 14)
    image[(x - across) ** 2 + (y - down) ** 2 < radius**2] = 248
    for top, shade in ((rng.integer(28, 38), 100), (rng.integer(50, 60), 40)):
        peaks = [abs(x - rng.integer(0, IMAGE_SIDE)) * rng.integer(5, 12) // 10 for _ in range(3)]
        hills = y > top + np.minimum.reduce(peaks)
        image[hills] = (shade + rng.integer(0, 20) + x // 4)[hills]
    horizon, middle, width = rng.integer(82, 94), rng.integer(30, 90), rng.integer(6, 11)
    field = y > horizon
    furrows = (x - middle) * 30 // np.maximum(y - horizon + 14, 1) // width % 2
    image[field] = (90 + furrows * rng.integer(50, 90))[field]
    grain = [rng.integer(-4, 4) for _ in range(image.size)]
    image += np.array(grain, dtype=np.int64).reshape(image.shape)
    return image.clip(0, 255)
