from collections.abc import Iterator
from math import isqrt
from random import Random
from typing import Literal, NamedTuple, Self

import sympy

from exercises.authoring import Exercise, Matrix, Scalar, kinds, part, require, shown
from exercises.bank.bases._sets import Rows
from exercises.bank.drawing import nonzero
from exercises.bank.matrices._expansion import Expansion
from exercises.bank.vectors._drawing import dot
from exercises.caching import cached_property
from solutions import parameters
from solutions.elimination import Reduction, augmented, row_reduce
from solutions.matrices import is_square
from solutions.parameters import AllBut, Minor, Numbers, SymbolicMatrix, SymbolicVector
from solutions.systems import Count

Goal = Literal["singular", "inconsistent", "consistent", "one solution", "infinitely many"]

_COUNTS: dict[Goal, tuple[Count, ...]] = {
    "inconsistent": ("none",),
    "consistent": ("one", "infinitely many"),
    "one solution": ("one",),
    "infinitely many": ("infinitely many",),
}
_K = sympy.Symbol("k")
_MAX_SIZE, _MAX_DEGREE = 4, 4
_LARGEST_ROOT, _LARGEST_ENTRY = 9, 12


class Case(NamedTuple):
    """A value that has to be tried, the system there, and what comes of it."""

    value: Scalar
    system: Matrix
    reduction: Reduction
    solutions: Count


class FindParameter(Exercise):
    """Find the values of a letter that make a matrix singular, or a system inconsistent.

    A pinned `A`, and `b` if there is one, hold polynomials in one letter, as in
    `A = "[1 k; k 4]"`. With no `b`, a matrix that is asked about as a system is its augmented
    matrix. A pinned `goal` may also be `"consistent"`, `"one solution"` or `"infinitely many"`. By
    default it is `"singular"` for a square `A` alone, and otherwise `"inconsistent"`. The answer
    may be `none`, `all`, or all but some values, as in `k ≠ 2`.
    """

    A: SymbolicMatrix
    b: SymbolicVector | None = None
    goal: Goal | None = None

    @classmethod
    def draw(
        cls,
        rng: Random,
        *,
        size: Literal[2, 3] = 3,
        goal: Literal["singular", "inconsistent"] = "singular",
    ) -> Self | None:
        rows = [[nonzero(rng, 3 if size == 3 else 6) for _ in range(size)] for _ in range(size)]
        places = list(zip(*(rng.sample(range(size), 2) for _ in "ij"), strict=True))
        for i, j in places:
            rows[i][j] = rng.randint(-3, 3)
        if not (roots := _whole_roots(rows, places)):
            return None
        A = [
            [entry + _K if (i, j) in places else entry for j, entry in enumerate(row)]
            for i, row in enumerate(rows)
        ]
        if goal == "singular":
            return cls(A=SymbolicMatrix(A))
        # It is consistent at one root. The other root is nearly always the answer.
        x = [nonzero(rng, 2) for _ in rows]
        b = [dot(row, x) for row in _at(rows, places, rng.choice(roots))]
        if not all(0 < abs(entry) <= _LARGEST_ENTRY for entry in b):
            return None
        problem = cls(A=SymbolicMatrix(A), b=SymbolicVector(b))
        return problem if problem.values else None

    def validate(self) -> None:
        rows, columns = self.A.shape
        require(not self.b or len(self.b) == rows, f"b must have {rows} entries, as A has rows.")
        letters = parameters.letters_in(self.system)
        require(len(letters) == 1, 'give entries with one letter in all, as in "[1 k; k 4]".')
        for entry in self.system.entries:
            require(
                entry.is_polynomial(*letters)
                and sympy.degree(entry, *letters) <= _MAX_DEGREE
                and all(each.is_real for each in sympy.Poly(entry, *letters).coeffs()),
                f"each entry must be a real polynomial, of degree {_MAX_DEGREE} or less.",
            )
        require(min(self.system.shape) <= _MAX_SIZE, f"give at most {_MAX_SIZE} equations.")
        if self.asked_for == "singular":
            require(
                is_square(self.A) and not self.b,
                "to ask when A is singular, give a square A alone.",
            )
        else:
            require(self.system.shape[1] > 1, "give b, or an augmented matrix as A.")
            require(
                max(rows, columns) <= 2 * _MAX_SIZE,
                f"A may have at most {2 * _MAX_SIZE} rows and columns.",
            )

    @part(kinds.NumberSet())
    def values(self) -> Numbers:
        if self.asked_for == "singular":
            return self.roots
        return parameters.values_with(self.system, _COUNTS[self.asked_for])

    @values.mistake(
        "Where the determinant is 0, the system may have no solution or infinitely many. Put each "
        "such value in, and row reduce to see which."
    )
    def not_checked(self) -> Iterator[Numbers]:
        others = Numbers(root for root in self.roots if root not in self.values)
        if others and not isinstance(self.values, AllBut):
            yield from dict.fromkeys([self.roots, others])

    @values.mistake("There is more than one such value. Find every root of the determinant.")
    def one_root(self) -> Iterator[Numbers]:
        if self.values[1:] and not isinstance(self.values, AllBut):
            yield from (Numbers([root]) for root in self.values)

    @values.mistake("The signs are reversed. A factor $k - r$ is 0 at $k = r$, not at $k = -r$.")
    def signs(self) -> Numbers | None:
        negated = type(self.values)(-root for root in self.values)
        return None if set(negated) == set(self.values) else negated

    @values.mistake("These are the values for which the opposite holds.")
    def opposite(self) -> Numbers:
        return (Numbers if isinstance(self.values, AllBut) else AllBut)(self.values)

    @shown
    def asked_for(self) -> Goal:
        return self.goal or ("singular" if is_square(self.A) and not self.b else "inconsistent")

    @shown
    def system(self) -> Matrix:
        return augmented(self.A, self.b) if self.b else self.A

    @shown
    def letter(self) -> sympy.Symbol:
        (letter,) = parameters.letters_in(self.system)
        return letter

    @cached_property
    def minor(self) -> Minor:
        return parameters.deciding_minor(self.system)

    @cached_property
    def expansion(self) -> Expansion:
        return Expansion(self.A if self.asked_for == "singular" else self.minor.block)

    @cached_property
    def roots(self) -> Numbers:
        return parameters.real_roots(self.expansion.value)

    @property
    def factored(self) -> Scalar:
        return sympy.factor(self.expansion.value)

    @property
    def usual_count(self) -> Count:
        return parameters.count_at(self.system)

    @property
    def cases(self) -> Iterator[Case]:
        for root in self.roots:
            system = parameters.substituted(self.system, root)
            yield Case(root, system, row_reduce(system), parameters.count_at(self.system, root))


def _at(rows: Rows, places: list[tuple[int, int]], k: int) -> Rows:
    """The matrix with k added to the entries at these places."""
    return [[e + k * ((i, j) in places) for j, e in enumerate(row)] for i, row in enumerate(rows)]


def _whole_roots(rows: Rows, places: list[tuple[int, int]]) -> list[int]:
    """The two values of k that make the matrix singular, if they are small, whole and unalike."""
    below, c, above = (_determinant(_at(rows, places, k)) for k in (-1, 0, 1))
    a, b = (above + below) // 2 - c, (above - below) // 2
    root = isqrt(max(b * b - 4 * a * c, 0))
    roots = [
        k for k in ((root - b) // (2 * a), (-root - b) // (2 * a)) if a * k * k + b * k + c == 0
    ]
    return roots if len({abs(k) for k in roots if 0 < abs(k) <= _LARGEST_ROOT}) == 2 else []


def _determinant(rows: Rows) -> int:
    """Of a 2 × 2 or 3 × 3 matrix, in Python's integers, which keep the many tries quick."""
    if len(rows) == 2:
        return rows[0][0] * rows[1][1] - rows[0][1] * rows[1][0]
    (a, b, c), (d, e, f), (g, h, i) = rows
    return a * (e * i - f * h) - b * (d * i - f * g) + c * (d * h - e * g)
