"""A determinant's cofactor expansion, laid out for a worked solution."""

from dataclasses import dataclass

from exercises.caching import cached_property
from solutions import matrices
from solutions.elimination import Reduction, row_reduce
from solutions.values import Matrix, Scalar, tidy


@dataclass(frozen=True)
class Term:
    """An entry, with the minor that it multiplies. Its row and column count from 1."""

    row: int
    column: int
    entry: Scalar
    minor: "Expansion"

    @property
    def sign(self) -> int:
        return -1 if (self.row + self.column) % 2 else 1

    @property
    def value(self) -> Scalar:
        return tidy(self.sign * self.entry * self.minor.value)


@dataclass(frozen=True)
class Expansion:
    matrix: Matrix

    @cached_property
    def value(self) -> Scalar:
        return matrices.determinant(self.matrix)

    @property
    def is_triangular(self) -> bool:
        return matrices.is_triangular(self.matrix)

    @property
    def diagonal(self) -> tuple[Scalar, ...]:
        return matrices.diagonal(self.matrix)

    @cached_property
    def reduction(self) -> Reduction:
        """For a matrix whose expansion would run to pages."""
        return row_reduce(self.matrix)

    @cached_property
    def line(self) -> tuple[str, int]:
        """The first row or column with the fewest entries that are not 0."""
        lines = (*self.matrix, *self.matrix.T)
        best = min(range(len(lines)), key=lambda index: sum(map(bool, lines[index])))
        is_column, index = divmod(best, len(self.matrix))
        return "column" if is_column else "row", index + 1

    @cached_property
    def terms(self) -> list[Term]:
        """Along that line, leaving out its zeros."""
        along, index = self.line
        others = range(1, len(self.matrix) + 1)
        places = [(index, other) if along == "row" else (other, index) for other in others]
        return [self.term(i, j) for i, j in places if self.matrix[i - 1][j - 1]]

    def term(self, row: int, column: int) -> Term:
        minor = Expansion(self.matrix.without(row - 1, column - 1))
        return Term(row, column, self.matrix[row - 1][column - 1], minor)
