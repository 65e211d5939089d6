"""A reduced row echelon form: alone, or with every matrix on the way to it, by any route."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise
from random import Random
from typing import Any, NamedTuple

from exercises.answers.kind import Reading, Rules, Verdict
from exercises.answers.kinds.entries import Rows
from exercises.answers.kinds.matrices import Matrix
from exercises.answers.kinds.typed import Read
from exercises.answers.membership import Subspace
from exercises.answers.notation import arithmetic, limits
from exercises.answers.notation.cleaning import clean
from exercises.answers.notation.grid import Entry
from exercises.answers.numbers import usable
from exercises.answers.prose import remarks
from exercises.answers.prose.matrices import matrices_in
from exercises.answers.unreadable import Unreadable
from exercises.caching import cached_property
from solutions import values
from solutions.elimination import Reduction, row_reduce

_ROUNDS = 3  # of a matrix's near misses, since most of those spoil the form
_NO_MATRIX = values.Matrix(())


class Reduced(Matrix):
    """A matrix in reduced row echelon form. Its near misses are in that form too."""

    def slips(self, truth: Any, rng: Random) -> Iterator[Any]:
        for _ in range(_ROUNDS):
            yield from (m for m in super().slips(truth, rng) if _is_reduced(self.to_content(m)))


class _Worked(list[list[Entry]]):
    """The rows of the last matrix, which later parts go on from."""

    steps: list[Rows]  # every matrix that was typed, the last included


class _Fault(NamedTuple):
    """A matrix that does not follow from the one before."""

    place: int
    advice: str
    is_one_row: bool


@dataclass(frozen=True, kw_only=True)
class RowSteps(Reduced):
    """The matrices that lead from `start` to its reduced form. Its value is the last of them."""

    start: values.Matrix = _NO_MATRIX  # reading does not need it
    word = "steps"

    @property
    def hint(self) -> str:
        return (
            "Each matrix in its own brackets, with an arrow or a new line before the next: "
            "[2 4 …; 3 7 …] -> [1 2 …; 3 7 …] -> … Notes such as R2 - 3R1 may stand between them."
        )

    def read(self, text: str) -> Reading:
        """Every matrix counts here, and not only the last."""
        remarks.refuse_doubt(text := clean(text))
        texts, notes = matrices_in(text)
        if not texts:
            raise Unreadable(f"There is no matrix here. {self.hint}")
        steps = [self._step(each, place) for place, each in enumerate(texts, 1)]
        entries = sum(len(row) for step in steps for row in step.content)
        limits.within(entries, limits.WORKED_ENTRIES, "entries")
        content = _Worked(steps[-1].content)
        content.steps = [step.content for step in steps]
        shown = " -> ".join(step.text for step in steps)
        latex = r" \quad \to ".join(step.latex for step in steps)
        return Read(content, shown, latex, steps[-1].has_decimals, notes)

    def judge(self, reading: Reading, truth: Any, rules: Rules) -> Verdict:
        assert isinstance(reading, Read)
        steps = [self.sized(step, truth) for step in reading.content.steps]
        for place, step in enumerate(steps, 1):
            if (shape := (len(step), len(step[0]))) != truth.shape:
                feedback = "Matrix {} is {} × {}, and should be {} × {}."
                return Verdict(
                    False, "Its shape changes.", feedback.format(place, *shape, *truth.shape)
                )
        if faults := list(self._faults(steps, rules.digits)):
            return self._not_following(steps, faults)
        if not _is_reduced(steps[-1]):
            feedback = "Every step is sound, but the last matrix is not yet in reduced form."
            return Verdict(False, "It stops before the reduced form.", feedback)
        if not self._shows_working(steps):
            return Verdict(False, "It shows no working.", "Type the matrices on the way too.")
        return super().judge(replace(reading, content=steps[-1]), truth, rules)

    def truth(self, text: str) -> Any:
        raise Unreadable("It needs a matrix to start from. Use the exercise row-reduction.")

    def write(self, truth: Any, *, decimals: bool = False) -> str:
        matrices = (*(step.result for step in self._reduction.steps[:-1]), truth)
        return " -> ".join(Matrix().write(each, decimals=decimals) for each in matrices)

    @cached_property
    def _reduction(self) -> Reduction:
        return row_reduce(self.start)

    def _step(self, text: str, place: int) -> Read[Rows]:
        try:
            return self.parse(text)
        except Unreadable as error:
            raise Unreadable(f"Matrix {place}: {error}") from None

    def _faults(self, steps: list[Rows], digits: int) -> Iterator[_Fault]:
        """Row operations keep the row space, so it changes just where a step does not follow."""
        basis = self._reduction.result  # changed only by a fault, so that rounding never builds up
        for place, step in enumerate(steps, 1):
            matrix = _matrix(step)
            is_rational = all(entry.is_Rational for entry in matrix.entries)
            if is_rational and row_reduce(matrix).result == basis:  # as most are, and far quicker
                continue
            space = Subspace(basis)
            strays = [i for i, row in enumerate(step, 1) if not space.fit(row, digits).is_right]
            if strays:
                rows = f"row{'s' if strays[1:] else ''} {' and '.join(map(str, strays))}"
                yield _Fault(place, f"Check its {rows}.", not strays[1:])
            elif Subspace(matrix).dimension < space.dimension:
                yield _Fault(place, "A row has been lost, which no row operation does.", True)
            else:
                continue  # it differs only by rounding
            basis = row_reduce(matrix).result if is_rational else matrix

    def _not_following(self, steps: list[Rows], faults: list[_Fault]) -> Verdict:
        first = faults[0]
        before = f"matrix {first.place - 1}" if first.place > 1 else "A"
        feedback = f"Matrix {first.place} does not follow from {before}. {first.advice}"
        is_alone = len(faults) == 1 and _is_reduced(steps[-1]) and self._shows_working(steps)
        if is_alone and first.place < len(steps):
            feedback += " Every later step is sound."
        is_slip = is_alone and first.is_one_row
        rule = f"Matrix {first.place} is not row equivalent to the one before."
        # A share of the steps would reward typing more of them.
        credit = 1 - 1 / max(len(self._reduction.steps), 1) if is_slip else 0
        return Verdict(False, rule, feedback, credit, one_slip=is_slip)

    def _shows_working(self, steps: list[Rows]) -> bool:
        """Whether a matrix lies between the first and the last, or one step is enough."""
        ends = (self.start, _matrix(steps[-1]))
        return len(self._reduction.steps) < 2 or any(_matrix(each) not in ends for each in steps)


def _matrix(rows: Rows) -> values.Matrix:
    return values.Matrix(map(usable, row) for row in rows)


def _is_reduced(rows: Rows) -> bool:
    """Whether it is in reduced row echelon form."""
    width = len(rows[0])
    leads = [next((j for j, entry in enumerate(row) if entry.value), width) for row in rows]
    return all(a < b or a == b == width for a, b in pairwise(leads)) and all(
        arithmetic.same(row[lead].value, int(i == top))
        for top, lead in enumerate(leads)
        if lead < width
        for i, row in enumerate(rows)
    )
