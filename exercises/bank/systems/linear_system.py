import re
from random import Random
from typing import Literal, Self

from exercises.answers.kinds.solution_sets import parameters
from exercises.answers.prose.names import NAME
from exercises.authoring import (
    UNDEFINED,
    Exercise,
    Matrix,
    Undefined,
    Vector,
    kinds,
    part,
    require,
    shown,
)
from exercises.bank.systems import _matrices
from exercises.caching import cached_property
from solutions import systems
from solutions.elimination import Reduction, augmented, row_reduce
from solutions.systems import Count, SolutionSet

_REACH = 4  # of a line in the figure, to each side
_ZERO_ROW = (
    "A row of zeros says only that $0 = 0$, which is always true. A system has no solution only "
    "when a row says that $0$ equals some other number."
)
_CONTRADICTION = (
    "When the left side of a row becomes all 0, look at its right side. If that is not 0, no "
    "values of the unknowns can make the row true."
)


class LinearSystem(Exercise):
    """Solve a linear system that may have no solution, one, or infinitely many.

    The three outcomes are equally likely. Any other `outcome` fixes the shape of the solution
    set, and then `count` is not asked. Any parametrization of the set is right. A pinned system
    may have any shape, and `unknowns` may give it other letters, as in `["x", "y", "z"]`.
    """

    A: Matrix
    b: Vector
    unknowns: tuple[str, ...] | None = None
    asks_count: bool = True

    @classmethod
    def draw(
        cls,
        rng: Random,
        *,
        size: Literal[2, 3, 4] = 3,
        outcome: Literal["any", "point", "line", "plane"] = "any",
    ) -> Self:
        shape = rng.choice(["point", "line", "empty"]) if outcome == "any" else outcome
        unknowns = size + (shape == "plane")
        pivots = list(range(size - 1))
        if shape in ("point", "empty"):
            pivots.append(size - 1 if shape == "point" else size)
        system = _matrices.with_pivots(rng, size, unknowns + 1, pivots)
        A = Matrix(row[:-1] for row in system)
        return cls(A=A, b=system.T[-1], asks_count=outcome == "any")

    def validate(self) -> None:
        rows, columns = self.A.shape
        _matrices.require_small(self.A)
        require(len(self.b) == rows, f"b must have {rows} entries, one for each row of A.")
        if self.unknowns:
            names = {name.lower() for name in self.unknowns if re.fullmatch(NAME, name)}
            require(
                len(names - {"e", "i", "pi"}) == len(self.unknowns) == columns,
                f"unknowns must be {columns} different names such as x or u1, but not e or i.",
            )

    @part(kinds.SolutionCount(), when=lambda problem: problem.asks_count)
    def count(self) -> Count:
        return systems.count(self.solution)

    @count.mistake(_CONTRADICTION)
    def contradiction_missed(self) -> Count | None:
        return systems.count(self.without_contradiction) if self.solution is UNDEFINED else None

    @count.mistake(_ZERO_ROW)
    def zero_row(self) -> Count | None:
        return "none" if self.has_zero_row else None

    @count.mistake(
        "As many equations as unknowns need not mean one solution. Row reduce, and see whether "
        "every unknown has a leading 1."
    )
    def square(self) -> Count | None:
        return "one" if len(self.A) == self.A.shape[1] and self.count != "one" else None

    @part(lambda problem: kinds.Solutions().with_names(problem.unknowns or ()))
    def solution(self) -> SolutionSet | Undefined:
        return systems.solutions_in(self.reduction)

    @solution.mistake(_CONTRADICTION, name="contradiction-missed")
    def solved_anyway(self) -> SolutionSet | Undefined | None:
        return self.without_contradiction if self.solution is UNDEFINED else None

    @solution.mistake(_ZERO_ROW, name="zero-row")
    def given_up(self) -> Undefined | None:
        return UNDEFINED if self.has_zero_row else None

    @solution.mistake(
        "You set the free unknowns to 0, which gives just one solution. Give each its own letter."
    )
    def one_solution(self) -> SolutionSet | None:
        return SolutionSet(self.infinite[:1]) if self.infinite else None

    @solution.mistake("These solve $Ax = 0$. Add one solution of $Ax = b$ to them.")
    def homogeneous(self) -> SolutionSet | None:
        if not self.infinite or self.b.is_zero:
            return None
        return SolutionSet([self.infinite.point * 0, *self.infinite.directions])

    @solution.mistake("A term changes sign when it moves to the other side of its equation.")
    def sign_kept(self) -> SolutionSet | None:
        if not self.infinite:
            return None
        pivots, directions = self.reduction.pivots, self.infinite.directions
        changed = [Vector(-e if j in pivots else e for j, e in enumerate(v)) for v in directions]
        return None if changed == list(directions) else SolutionSet([self.infinite.point, *changed])

    @solution.mistake(
        "The constants have the wrong signs. The last column is already on the right of the "
        "equations, so it keeps its signs."
    )
    def constants_negated(self) -> SolutionSet | None:
        if self.solution is UNDEFINED or self.b.is_zero:
            return None
        return SolutionSet([-self.solution.point, *self.solution.directions])

    @shown
    def system(self) -> Matrix:
        return augmented(self.A, self.b)

    @shown
    def names(self) -> list[str]:
        """The unknowns, as LaTeX."""
        names = self.unknowns or kinds.numbered("x", self.A.shape[1])
        spelled = (re.sub(r"^[a-z]{2,}", r"\\\g<0>", name) for name in names)
        return [re.sub(r"_?\{?(\d+)\}?", r"_{\1}", name) for name in spelled]

    @cached_property
    def reduction(self) -> Reduction:
        return row_reduce(self.system)

    @property
    def infinite(self) -> SolutionSet | None:
        """The solutions, if there are infinitely many."""
        return self.solution if self.solution is not UNDEFINED and self.solution[1:] else None

    @property
    def has_zero_row(self) -> bool:
        return self.solution is not UNDEFINED and self.reduction.result[-1].is_zero

    @cached_property
    def without_contradiction(self) -> SolutionSet | Undefined:
        """The solutions of an inconsistent system, less the rows that say 0 = 1."""
        steps = [self.system, *(step.result for step in self.reduction.steps)]
        reduced = next(m for m in steps if _without_last(m) == _without_last(steps[-1]))
        rows = [row if any(row[:-1]) else row * 0 for row in reduced]
        return systems.solutions_in(row_reduce(Matrix(rows)))

    @property
    def lines(self) -> list[tuple[Vector, Vector]]:
        """A stretch of each equation's line near the solutions, if they are lines in the plane."""
        is_real = all(entry.is_real for entry in self.system.entries)
        if self.A.shape[1] != 2 or not is_real or any(row.is_zero for row in self.A):
            return []
        center = Vector([0, 0]) if self.solution is UNDEFINED else self.solution.point
        stretches = []
        for row, right in zip(self.A, self.b, strict=True):
            nearest = center + row * ((right - row @ center) / (row @ row))
            along = Vector([-row[1], row[0]]) * (_REACH / max(map(abs, row)))
            stretches.append((nearest - along, nearest + along))
        return stretches

    @property
    def letters(self) -> list[str]:
        """A parameter for each free unknown."""
        count = len(self.reduction.free) - 1
        is_taken = not set(self.names).isdisjoint(parameters(count))
        return [rf"\tau_{{{n + 1}}}" for n in range(count)] if is_taken else [*parameters(count)]


def _without_last(system: Matrix) -> tuple[Vector, ...]:
    return system.T[:-1]
