from random import Random
from typing import Literal, Self

from exercises.authoring import (
    UNDEFINED,
    Exercise,
    Matrix,
    Scalar,
    Vector,
    Vectors,
    kinds,
    part,
    require,
)
from exercises.bank.least_squares import _systems
from exercises.bank.least_squares._kinds import AnyOrAllSolutions, Symmetric
from exercises.bank.vectors._checks import require_real
from exercises.caching import cached_property
from solutions import matrices, pca, systems
from solutions.elimination import Reduction, augmented, null_space, row_reduce, solve
from solutions.values import tidy
from solutions.vectors import manhattan, norm, squared_norm


class LeastSquares(Exercise):
    """Solve a least-squares problem by the normal equations.

    `A` has `columns` columns and `rows` rows, but always more rows than columns. If the columns
    of a pinned `A` are dependent, any one least-squares solution is right, and so is the whole set.
    """

    A: Matrix
    b: Vector

    @classmethod
    def draw(
        cls, rng: Random, *, rows: Literal[3, 4] = 3, columns: Literal[2, 3] = 2
    ) -> Self | None:
        drawn = _systems.outside_a_span(rng, max(rows, columns + 1), columns)
        return cls(A=drawn[0].T, b=drawn[1]) if drawn else None

    def validate(self) -> None:
        _systems.require_small_and_real(self.A)
        require_real(self.b)
        rows = len(self.A)
        require(len(self.b) == rows, f"b must have {rows} entries, one for each row of A.")

    @part(Symmetric())
    def gram(self) -> Matrix:
        return pca.gram(self.A)

    @gram.mistake("This is $AA^T$. Each entry of $A^T A$ is a *column* of $A$ times a column.")
    def other_order(self) -> Matrix:
        return self.A @ self.A.T

    @gram.mistake(
        "The entries off the diagonal are the inner products of different columns. They are 0 "
        "only when those are orthogonal."
    )
    def diagonal_only(self) -> Matrix:
        return matrices.entrywise_product(self.gram, Matrix.identity(len(self.gram)))

    def kind_of_solution(self) -> kinds.Vector:
        if self.free:
            return AnyOrAllSolutions(self.free)
        return kinds.Vector().with_names(kinds.numbered("x", self.A.shape[1]))

    @part(kind_of_solution, follows=[gram], uses_givens=True)
    def solution(self) -> Vector:
        solutions = systems.solutions_in(self.reduction)
        assert solutions is not UNDEFINED  # unless a student's own Gram matrix is singular
        return solutions.point

    @solution.mistake("This is $A^T b$, the right side. Now solve $A^T A x = A^T b$.")
    def right_side(self) -> Vector:
        return self.moments

    @solution.mistake(
        "This solves the first equations exactly, and ignores the rest. Least squares weighs "
        "them all: solve $A^T A x = A^T b$."
    )
    def first_equations(self) -> Vector | None:
        count = self.A.shape[1]
        x = solve(Matrix(self.A[:count]), Vector(self.b[:count]))
        return x if isinstance(x, Vector) else None

    @solution.mistake(
        "You fitted each column on its own. That works only when the columns are orthogonal: "
        "solve the normal equations together."
    )
    def as_if_orthogonal(self) -> Vector | None:
        pairs = list(zip(self.moments, matrices.diagonal(self.gram), strict=True))
        return Vector(tidy(a / b) for a, b in pairs) if all(b for _, b in pairs) else None

    @solution.mistake(
        r"This is $A\hat{x}$, the projection of $b$ on the columns. Give $\hat{x}$ itself."
    )
    def projected(self) -> Vector:
        return self.fitted

    @part(kinds.Number(), follows=[solution], uses_givens=True)
    def residual(self) -> Scalar:
        return norm(self.errors)

    @residual.mistake("This is the square of the norm. Take its root.")
    def squared(self) -> Scalar:
        return squared_norm(self.errors)

    @residual.mistake("Square the entries before you add them, and then take the root.")
    def absolute_values(self) -> Scalar:
        return manhattan(self.errors)

    @residual.mistake(r"This is $\|A\hat{x}\|$. Subtract $A\hat{x}$ from $b$ first.")
    def length_of_fit(self) -> Scalar:
        return norm(self.fitted)

    @cached_property
    def free(self) -> Vectors:
        """The directions in which a solution can move and remain one."""
        return null_space(self.A)

    @cached_property
    def moments(self) -> Vector:
        return self.A.T @ self.b

    @property
    def system(self) -> Matrix:
        return augmented(self.gram, self.moments)

    @cached_property
    def reduction(self) -> Reduction:
        return row_reduce(self.system)

    @cached_property
    def fitted(self) -> Vector:
        return self.A @ self.solution

    @property
    def errors(self) -> Vector:
        return self.b - self.fitted
