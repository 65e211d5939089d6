from random import Random
from typing import Literal, Self

from exercises.answers.kinds.orthonormal import AnyTriangular, DependentQ, Orthonormal, Triangular
from exercises.authoring import Exercise, Matrix, Vector, part, require, shown
from exercises.bank.bases import _sets
from exercises.bank.drawing import nonzero
from exercises.bank.least_squares import _systems
from exercises.caching import cached_property
from solutions import bases, least_squares, matrices
from solutions.elimination import null_space
from solutions.vectors import unit

_LONGEST = {2: 25, 3: 9, 4: 5}  # of the orthogonal columns, by the number of rows
_LARGEST = {2: 40, 3: 14, 4: 9}  # entry
_STRAY = "Column {0} must be a combination of the columns of A up to column {0}."


class Qr(Exercise):
    """Find a QR factorization.

    It is the thin form, with any signs, and R is judged beside the student's own Q. `A` has `rows`
    rows and `columns` columns, but never more columns than rows. A pinned `A` may be wide, or have
    dependent columns: Q then has at least as many columns as the rank.
    """

    A: Matrix

    @classmethod
    def draw(
        cls, rng: Random, *, rows: Literal[2, 3, 4] = 3, columns: Literal[2, 3] = 2
    ) -> Self | None:
        frame, _ = _sets.frame(rng, rows, _LONGEST[rows])
        drawn = []
        for j in range(min(columns, rows)):
            weights = [nonzero(rng, 3) for _ in range(j)] + [rng.randint(1, 3)]
            drawn.append(_sets.combined(weights, frame[: j + 1]))
            if not all(0 < abs(entry) <= _LARGEST[rows] for entry in drawn[-1]):
                return None
        return cls(A=Matrix(drawn).T)

    def validate(self) -> None:
        _systems.require_small_and_real(self.A)
        require(not self.A.is_zero, "A must not be the zero matrix.")

    def kind_of_Q(self) -> Orthonormal:
        rank = len(self.basis)
        if self.is_dependent:
            return DependentQ(A=self.A, labels=(), least=rank, stray=_STRAY)
        return Orthonormal(labels=(), least=rank, stray=_STRAY)

    @part(kind_of_Q)
    def Q(self) -> Matrix:
        return Matrix(map(unit, self.basis)).T

    @Q.mistake("These columns are orthogonal. Finish by dividing each by its length.")
    def not_normalized(self) -> Matrix:
        return Matrix(stage.remainder for stage in self.stages if not stage.remainder.is_zero).T

    @Q.mistake(
        "These columns have length 1, but are not orthogonal. First take from each column of "
        "$A$ its parts along the earlier ones."
    )
    def only_normalized(self) -> Matrix:
        return _with_unit_columns(list(self.A.T))

    @Q.mistake("*Subtract* the part along each earlier column. You added it.")
    def added(self) -> Matrix:
        pairs = zip(self.A.T, self.stages, strict=True)
        return _with_unit_columns([a + a - stage.remainder for a, stage in pairs])

    @Q.mistake("These are the right vectors, written as rows. They are the *columns* of $Q$.")
    def as_rows(self) -> Matrix | None:
        return self.Q.T if len(self.Q) > self.Q.shape[1] else None

    @Q.mistake(
        "This is the full form. The thin form leaves out the columns that $A$ does not need."
    )
    def full_form(self) -> Matrix | None:
        rest = null_space(self.A.T) if len(self.A) == self.A.shape[1] + 1 else ()
        return Matrix([*self.Q.T, unit(rest[0])]).T if len(rest) == 1 else None

    @part(
        lambda problem: AnyTriangular(most=min(problem.A.shape) if problem.is_dependent else 0),
        follows=[Q],
        uses_givens=True,
        beside=lambda problem: Triangular(other=problem.weights),
    )
    def R(self) -> Matrix:
        return least_squares.r_factor(self.A, self.Q)

    @R.mistake(
        r"This is $R^T$. Entry $(i, j)$ of $R$ is $q_i^T a_j$, and $R$ is *upper* triangular."
    )
    def transposed(self) -> Matrix:
        return self.R.T

    @R.mistake(
        r"The entries above the diagonal are missing. Entry $(i, j)$ is $q_i^T a_j$, the part of "
        "$a_j$ that was subtracted."
    )
    def diagonal_only(self) -> Matrix:
        return Matrix(
            [each if i == j else 0 for j, each in enumerate(row)] for i, row in enumerate(self.R)
        )

    @R.mistake(
        "These are the weights on orthogonal columns before they have length 1. Multiply each "
        "row by the length that you divided by."
    )
    def unit_diagonal(self) -> Matrix | None:
        lengths = matrices.diagonal(self.R)
        if not all(lengths) or len(lengths) < len(self.R):
            return None
        return Matrix(row / length for row, length in zip(self.R, lengths, strict=True))

    @cached_property
    def weights(self) -> Matrix | None:
        """The R with QR = A, for a student whose orthogonal columns do not have length 1."""
        products = bases.inner_products(self.Q.T)
        squares = matrices.diagonal(products)
        if bases.slanted_pairs(products) or set(squares) == {1} or 0 in squares:
            return None
        return Matrix(row / square for row, square in zip(self.R, squares, strict=True))

    @cached_property
    def stages(self) -> list[bases.Stage]:
        return least_squares.stages(self.A.T)

    @cached_property
    def basis(self) -> list[Vector]:
        return least_squares.orthogonal_basis(self.stages)

    @shown
    def is_dependent(self) -> bool:
        """Whether a column depends on the earlier ones, before there are enough for a square Q."""
        return any(stage.remainder.is_zero for stage in self.stages[: len(self.A)])


def _with_unit_columns(columns: list[Vector]) -> Matrix:
    return Matrix(unit(column) for column in columns if not column.is_zero).T
