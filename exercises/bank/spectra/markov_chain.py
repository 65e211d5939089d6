from itertools import pairwise
from random import Random
from typing import Literal, Self

from sympy import Rational

from exercises.authoring import Exercise, Matrix, Vector, Vectors, part, require
from exercises.bank.spectra._kinds import AnySteadyState, Distribution, SteadyState
from exercises.bank.spectra._spectrum import require_square
from exercises.bank.vectors._checks import require_real
from exercises.caching import cached_property
from solutions import eigen, markov, matrices
from solutions.elimination import Reduction
from solutions.values import scalar, total
from solutions.vectors import unit

_LONGEST = 30  # denominator of a drawn steady state


class MarkovChain(Exercise):
    """Take a step of a Markov chain, and find its steady state.

    There are `size` states. Each column of `P` sums to 1, so a book that uses rows needs its
    matrix transposed. A pinned `x` may hold counts. Where a pinned `P` has several steady states,
    any one is right.
    """

    decimals = True

    P: Matrix
    x: Vector

    @classmethod
    def draw(cls, rng: Random, *, size: Literal[2, 3] = 3) -> Self | None:
        x, *columns = (_tenths(rng, size) for _ in range(size + 1))
        # The steady state is in proportion to the principal minors of I - P.
        gaps = Matrix([10 * (i == j) - c[i] for j, c in enumerate(columns)] for i in range(size))
        weights = [matrices.determinant(gaps.without(i, i)) for i in range(size)]
        steady = markov.summing_to_one(Vector(weights))
        if len(set(steady)) < size or max(entry.q for entry in steady) > _LONGEST:
            return None
        return cls(P=Matrix(columns).T * Rational(1, 10), x=Vector(x) * Rational(1, 10))

    def validate(self) -> None:
        require_square(self.P, "P")
        require_real(self.x)
        require(len(self.x) == len(self.P), f"x must have {len(self.P)} entries, one a state.")
        require(min(*self.P.entries, *self.x) >= 0, "no entry of P or x may be below 0.")
        by_rows = all(total(row) == 1 for row in self.P)
        cure = "Its rows do: give its transpose." if by_rows else 'Write a third as "1/3".'
        require(
            all(total(column) == 1 for column in self.P.T),
            f"each column of P must sum to exactly 1. {cure}",
        )

    @part(Distribution())
    def next(self) -> Vector:
        return self.P @ self.x

    @next.mistake(
        "This is $P^T x$. The *columns* sum to 1 here, so multiply each *row* of $P$ by $x$."
    )
    def transposed(self) -> Vector:
        return self.P.T @ self.x

    @next.mistake("This is after two steps. Multiply by $P$ just once.")
    def two_steps(self) -> Vector:
        return self.P @ self.next

    @part(lambda p: AnySteadyState(p.steady_states) if p.steady_states[1:] else SteadyState())
    def steady(self) -> Vector:
        return self.steady_states[0]

    @steady.mistake("This has length 1. A steady state has entries that *sum* to 1.")
    def unit_length(self) -> Vector:
        return unit(self.reduction.null_space[0])

    @steady.mistake("This has $Pq = q$. Divide by the sum of its entries, so that they sum to 1.")
    def not_scaled(self) -> Vector:
        return self.reduction.null_space[0]

    @steady.mistake(
        "This solves $P^T q = q$, as equal entries always do. Each *row* of $P - I$ is one "
        "equation."
    )
    def uniform(self) -> Vector:
        return markov.summing_to_one(Vector([1] * len(self.P)))

    @property
    def shifted(self) -> Matrix:
        return eigen.shifted(self.P, scalar(1))

    @cached_property
    def reduction(self) -> Reduction:
        return eigen.eigenspace_reduction(self.P, scalar(1))

    @cached_property
    def steady_states(self) -> Vectors:
        return markov.steady_states(self.P)


def _tenths(rng: Random, size: int) -> list[int]:
    """So many whole numbers above 0 that sum to 10."""
    cuts = [0, *sorted(rng.sample(range(1, 10), size - 1)), 10]
    return [high - low for low, high in pairwise(cuts)]
