"""Drawing a least-squares problem from its answer, and what a pinned one must be."""

from functools import cache
from itertools import product
from random import Random

from exercises.authoring import Matrix, Vector, random_vector, require
from exercises.bank.bases._sets import MAX_SIZE, Rows, combined
from exercises.bank.drawing import nonzero
from exercises.bank.vectors._checks import require_real
from exercises.bank.vectors._drawing import dot

MAX_ROWS = 30  # a textbook's table of measurements
_LARGEST = 12  # entry of a drawn vector


def require_small_and_real(A: Matrix) -> None:
    require(
        len(A) <= MAX_ROWS and A.shape[1] <= MAX_SIZE,
        f"give at most {MAX_SIZE} columns or vectors, with at most {MAX_ROWS} entries each.",
    )
    require_real(*A)


def outside_a_span(
    rng: Random, size: int, count: int, *, orthogonal: bool = False
) -> tuple[Matrix, Vector] | None:
    """Vectors as rows, and a whole combination of them plus a vector orthogonal to them all."""
    residual = tuple(nonzero(rng, 3) for _ in range(size))
    if len(pool := _orthogonal_to(residual)) < 2 * count:
        return None
    rows = [rng.choice(pool)]
    for _ in range(count - 1):
        fitting = [v for v in pool if all((dot(v, row) == 0) == orthogonal for row in rows)]
        if not fitting:
            return None
        rows.append(rng.choice(fitting))
    weights = [int(each) for each in random_vector(rng, count, 4)]
    x = [a + b for a, b in zip(combined(weights, rows), residual, strict=True)]
    if not _are_independent(rows) or not all(0 < abs(entry) <= _LARGEST for entry in x):
        return None
    return Matrix(rows), Vector(x)


@cache
def _orthogonal_to(normal: tuple[int, ...]) -> Rows:
    """The small vectors that are orthogonal to it, and have at most one 0."""
    bound = 4 if len(normal) < 4 else 2
    *first, last = normal
    starts = product(range(-bound, bound + 1), repeat=len(first))
    found = ([*v, -dot(v, first) // last] for v in starts if dot(v, first) % last == 0)
    return [v for v in found if abs(v[-1]) <= bound and v.count(0) <= (len(v) > 2)]


def _are_independent(rows: Rows) -> bool:
    first, *rest = rows
    scale = dot(first, first)
    cleared = [combined([scale, -dot(first, row)], [row, first]) for row in rest]
    return scale > 0 and (not rest or _are_independent(cleared))
