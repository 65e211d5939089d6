"""The matrices of a factorization, read as books write them, and the factors of A = PDP⁻¹."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from random import Random
from typing import Any

from exercises.answers.kind import Reading, Rules, Verdict
from exercises.answers.kinds import margins
from exercises.answers.kinds.entries import Rows, grid_of, more_digits, shown_matrix
from exercises.answers.kinds.matrices import Matrix
from exercises.answers.kinds.sets import Multiset
from exercises.answers.kinds.slips import TRIES, vector_slips
from exercises.answers.kinds.typed import Read
from exercises.answers.membership import Subspace
from exercises.answers.notation.cleaning import clean
from exercises.answers.notation.grid import Entry, transposed
from exercises.answers.notation.showing import as_text
from exercises.answers.numbers import Fit, Target, fit, usable
from exercises.answers.unreadable import Unreadable
from solutions import values
from solutions.diagonalization import diagonal_matrix
from solutions.matrices import diagonal
from solutions.polynomials import descending

_IN_BRACKETS = r"\((?:[^()]|\((?:[^()]|\([^()]*\))*\))*\)|\[[^\[\]]*\]|\{[^{}]*\}"
_DIAG = re.compile(rf"(?i)(?:\b[a-z]+\.)?\bdiag ?({_IN_BRACKETS})")
_NO_FACTOR = re.compile(r"(?i)\b(?:(?:not |non-?|isn'?t )diagonali[sz]able|defective)\b")
_TRANSPOSE_NAMED = re.compile(
    r"(?s)(?:^|[a-z,:;] )[A-Z] ?(?:\^\{?[Tt]\}?|'|\.T|[Tth]) ?(?:=|is\b)(?!.*?[A-Z] ?=)"
)
_MOST_DIAGONALS = 3  # in one answer and its working
_LONGEST_DIAGONAL = 20  # so that its matrix is within the limit on entries


class Columns(Matrix):
    """A matrix that is made of columns, so that named vectors are read as its columns."""

    word = "columns"

    @property
    def hint(self) -> str:
        return (
            "A matrix, row by row, with ; or a new line between rows: [1 2 …; 3 4 …; …]. "
            "Or name its columns: v1 = (1, 3, …), v2 = (2, 4, …), …"
        )

    def read(self, text: str) -> Reading:
        """The name in `V^T = …` is obeyed."""
        read = super().read(text)
        assert isinstance(read, Read)
        has_rows = type(read.content) is list  # as neither I nor undefined has
        return _turned(read) if has_rows and _TRANSPOSE_NAMED.search(clean(text)) else read

    def prepared(self, text: str) -> str:
        return super().prepared(without_diag(_NO_FACTOR.sub("undefined", text)))

    def sized(self, content: Rows, truth: Any) -> Rows:
        """One vector is one column, however it was typed."""
        content = super().sized(content, truth)
        is_vector = isinstance(truth, tuple) and (len(content), len(content[0])) == (1, len(truth))
        return transposed(content) if is_vector else content

    def parse_labelled(self, values: Sequence[str], stem: str) -> Read[Rows]:
        return super().parse_labelled(values, stem if stem in ("r", "row") else "column")

    def to_usable(self, content: Rows, truth: Any) -> values.Matrix | None:
        """With any number of columns."""
        fits = isinstance(truth, tuple) and len(content) == len(truth)
        return self.convert([map(usable, row) for row in content]) if fits else None

    def agrees(self, content: Rows, truth: Any, digits: int) -> bool:
        if not (is_real(content) and self.is_near(content, truth, digits)):
            return False
        return super().agrees(content, truth, digits) or self.fault(content, truth, digits).right

    def is_near(self, content: Rows, truth: Any, digits: int) -> bool:
        """A quick test that every valid matrix passes, and most others fail."""
        return True

    def compare(self, content: Rows, truth: Any, digits: int) -> Verdict:
        if not is_real(content):
            return invalid("Every entry must be a real number.")
        verdict = self.fault(content, truth, digits)
        if not verdict.right and self.agrees(transposed(content), truth, digits):
            return replace(verdict, feedback="Its rows and columns are exchanged.")
        return verdict

    def fault(self, content: Rows, truth: Any, digits: int) -> Verdict:
        """The verdict on real entries. A subclass says here which matrices are valid."""
        return super().compare(content, truth, digits)

    def matches(self, reading: Reading, result: Any, rules: Rules) -> bool:
        """A result that has the vectors as rows may have them in other signs too."""
        if super().matches(reading, result, rules):
            return True
        assert isinstance(reading, Read)
        if reading.content is values.UNDEFINED or result is values.UNDEFINED:
            return False
        turned = replace(reading, content=transposed(reading.content), unrounded=())
        return super().matches(turned, result.T, rules)


class Diagonal(Matrix):
    """A diagonal matrix, with these entries in any order."""

    word = "diagonal"

    @property
    def hint(self) -> str:
        return "A diagonal matrix, row by row, as in [4 0 …; 0 -1 …; …], or as diag(4, -1, …)."

    def prepared(self, text: str) -> str:
        return super().prepared(without_diag(_NO_FACTOR.sub("undefined", text)))

    def compare(self, content: Rows, truth: Any, digits: int) -> Verdict:
        if wrong := misshapen(content, len(truth), [len(truth)]):
            return wrong
        if (entries := diagonal_entries(content)) is None:
            return invalid("This is not diagonal: every entry off the diagonal must be 0.")
        return Multiset().compare(entries, diagonal(truth), digits)

    def agrees(self, content: Rows, truth: Any, digits: int) -> bool:
        return self.compare(content, truth, digits).right

    def slips(self, truth: Any, rng: Random) -> Iterator[Any]:
        """With the same trace, which anyone can check at a glance."""
        for _ in range(TRIES if len(truth) > 1 else 0):
            entries, step = list(diagonal(truth)), rng.randint(1, 4)
            for place, change in zip(rng.sample(range(len(truth)), 2), (step, -step), strict=True):
                entries[place] += change
            yield diagonal_matrix(descending(entries))


@dataclass(frozen=True, kw_only=True)
class Eigenbasis(Columns):
    """Independent eigenvectors as columns, of any lengths.

    The true columns belong to `eigenvalues`. With `ordered`, so must the typed ones, in that order.
    """

    eigenvalues: Sequence[values.Scalar]
    ordered: bool = False

    def is_near(self, content: Rows, truth: Any, digits: int) -> bool:
        return margins.are_near(transposed(content), truth, self.eigenvalues, digits, ordered=False)

    def fault(self, content: Rows, truth: Any, digits: int) -> Verdict:
        size = len(self.eigenvalues)
        if truth.shape != (size, size):  # another problem's answer, offered in a multiple choice
            return super().fault(content, truth, digits)
        if wrong := misshapen(content, size, [size]):
            return wrong
        spaces = _eigenspaces(truth, self.eigenvalues)
        found: dict[values.Scalar, list[list[Entry]]] = {value: [] for value in spaces}
        faults, worst = [], Fit.EQUAL
        for place, column in enumerate(transposed(content), 1):
            value, fitted = _best_fit(column, spaces, self.eigenvalues[place - 1], digits)
            worst = min(worst, fitted)
            if not any(entry.value for entry in column):
                faults.append(f"Column {place} is zero, and an eigenvector never is.")
            elif fitted is Fit.COARSE:
                faults.append(more_digits(digits))
            elif fitted is Fit.OFF:
                faults.append(f"Column {place} is not an eigenvector of A.")
            elif self.ordered and value != self.eigenvalues[place - 1]:
                faults.append(
                    f"Column {place} is an eigenvector, but not for the eigenvalue in column "
                    f"{place} of your D."
                )
            elif not _adds_a_direction(column, found[value], spaces[value], digits):
                faults.append(f"Column {place} depends on earlier columns, so P has no inverse.")
            else:
                found[value].append(column)
        if faults:
            return invalid(faults[0], 1 - len(faults) / len(truth), coarse=worst is Fit.COARSE)
        return Verdict(True, "Its columns are a basis of eigenvectors.", rounded=worst < Fit.EQUAL)

    def slips(self, truth: Any, rng: Random) -> Iterator[Any]:
        for _ in range(TRIES):
            columns = list(truth.T)
            for place in rng.sample(range(len(columns)), rng.randint(1, len(columns))):
                columns[place] = next(vector_slips(columns[place], rng))
            if not any(column.is_zero for column in columns):
                yield values.Matrix(columns).T


def without_diag(text: str) -> str:
    """The text, with each `diag(4, -1)` written out as a matrix."""

    def written_out(found: re.Match[str]) -> str:
        grid = grid_of(found[1])
        grid.even_lines()
        if not grid.is_vector or (size := len(grid.entries)) > _LONGEST_DIAGONAL:
            raise Unreadable("diag takes the entries of the diagonal, as in diag(4, -1).")
        cells = enumerate(as_text(entry.node) for entry in grid.entries)
        rows = (", ".join(cell if i == j else "0" for j in range(size)) for i, cell in cells)
        return f"[{'; '.join(rows)}]"

    return _DIAG.sub(written_out, text, count=_MOST_DIAGONALS)


def _turned(read: Read[Rows]) -> Read[Rows]:
    turned = replace(shown_matrix(transposed(read.content)), set_aside=read.set_aside)
    return turned.rounded_from([_turned(link) for link in read.unrounded])


def invalid(feedback: str, credit: float = 0.0, *, coarse: bool = False) -> Verdict:
    """The verdict on a factor that breaks one of its conditions."""
    return Verdict(False, f"It is not a valid factor. {feedback}", feedback, credit, coarse=coarse)


def misshapen(content: Rows, rows: int, widths: Sequence[int]) -> Verdict | None:
    """A verdict, unless it has so many rows, and one of these numbers of columns."""
    if len(content) == rows and len(content[0]) in widths:
        return None
    # Where several widths are right, the least is the rank, which is for the student to find.
    wanted = f"be {rows} × {widths[-1]}" + (", or a thin form of that" if widths[1:] else "")
    return invalid(f"This is {len(content)} × {len(content[0])}, and should {wanted}.")


def is_real(content: Rows) -> bool:
    return not any(entry.value.imag for row in content for entry in row)


def diagonal_entries(content: Rows) -> list[Entry] | None:
    """The diagonal, if every other entry is 0 but for a program's rounding error."""
    places = ((i, j, entry) for i, row in enumerate(content) for j, entry in enumerate(row))
    if all(i == j or is_zero(entry) for i, j, entry in places):
        return [content[i][i] for i in range(min(len(content), len(content[0])))]
    return None


def is_zero(entry: Entry) -> bool:
    return not entry.value or fit(entry, Target(0), Rules().digits).is_right


def _eigenspaces(truth: values.Matrix, labels: Sequence[Any]) -> dict[Any, Subspace]:
    """For each label, the span of the true columns that have it."""
    pairs = list(zip(labels, truth.T, strict=True))
    return {
        label: Subspace(values.Matrix(column for each, column in pairs if each == label))
        for label in dict.fromkeys(labels)
    }


def _best_fit(
    column: list[Entry], spaces: dict[Any, Subspace], expected: values.Scalar, digits: int
) -> tuple[values.Scalar, Fit]:
    """The eigenvalue whose space the column fits best, and how well. The expected one is first."""
    fits = {}
    for value in dict.fromkeys((expected, *spaces)):
        fits[value] = spaces[value].fit(column, digits)
        if fits[value].is_right:
            break
    return max(fits.items(), key=lambda each: each[1])


def _adds_a_direction(column: list[Entry], earlier: Rows, space: Subspace, digits: int) -> bool:
    if not earlier:
        return True
    return len(earlier) < space.dimension and space.are_independent([*earlier, column], digits)
