from collections.abc import Iterator
from random import Random
from typing import Any, Literal, Self

from exercises.authoring import Exercise, Matrix, Scalar, Vector, kinds, part, require, shown
from exercises.bank.bounded import Line
from exercises.bank.understanding._worked import TASKS
from exercises.caching import cached_property
from solutions.entries import entries_of
from solutions.values import scalar

Task = Literal["system", "distance", "std", "eigenvalue"]

_LINES = 4


class SpotTheError(Exercise):
    """Find the one wrong line in a worked solution, and the right result.

    Each `task` takes four lines, and `mistake` names the one that is done wrongly. They are, by
    line:

    - `system`, of a 2 x 2 `A` and `b`: `products-added`, `not-swapped`, `columns-for-rows`,
      `multiplied`
    - `distance`, from `x` to the line through `a`: `sign-dropped`, `norm-not-squared`,
      `projection-added`, `no-root`
    - `std`, of `x`: `n-minus-one`, `negative-entry`, `negative-square`, `root-first`
    - `eigenvalue`, the larger of a 2 x 2 `A`: `products-added`, `middle-sign`, `two-for-four`,
      `root-sign`

    Later lines go on faithfully from the wrong one. Each line is equally likely to be drawn.
    """

    task: Task = "system"
    mistake: str
    A: Matrix | None = None
    b: Vector | None = None
    a: Vector | None = None
    x: Vector | None = None

    @classmethod
    def draw(cls, rng: Random, *, task: Task = "system") -> Self | None:
        # The numbers suit every mistake, so they say nothing about which one is made.
        names, mistakes, _, numbers = TASKS[task]
        givens = dict(zip(names, numbers(rng), strict=True))
        problem = cls(task=task, mistake=rng.choice(mistakes), **givens)
        wrong = tuple(problem._work(each)[-1] for each in mistakes)
        plausible = all(each.is_real and each != 0 for each in entries_of((problem.result, wrong)))
        return problem if plausible and problem.result not in wrong else None

    def validate(self) -> None:
        task = TASKS[self.task]
        require(
            self.mistake in task.mistakes,
            f'for task = "{self.task}", mistake is one of: {", ".join(task.mistakes)}.',
        )
        for name in task.givens:
            given = getattr(self, name)
            require(given is not None, f'task = "{self.task}" needs the given {name}.')
            require(
                all(each.is_Rational for each in entries_of(given)), f"{name} may have no roots."
            )
            require(name != "A" or given.shape == (2, 2), "A must be 2 x 2.")
            require(name != "b" or len(given) == 2, "b must have 2 entries.")
            require(len(given) > 1 and not given.is_zero, f"{name} needs 2 entries, not all 0.")
        if self.task == "distance":
            require(len(self.a or ()) == len(self.x or ()), "a and x must have the same length.")
        require(
            all(each.is_real for each in entries_of((self.right, self.written))),
            "with these numbers, the working divides by 0 or takes the root of a negative number.",
        )
        require(self.right[-1] != self.written[-1], "with these numbers, the mistake does no harm.")

    def _work(self, mistake: str) -> tuple[Any, ...]:
        task = TASKS[self.task]
        return task.work(*(getattr(self, name) for name in task.givens), mistake)

    @shown
    def written(self) -> tuple[Any, ...]:
        """The value of each line, as the question has it."""
        return self._work(self.mistake)

    @cached_property
    def right(self) -> tuple[Any, ...]:
        return self._work("")

    @part(Line(_LINES))
    def line(self) -> Scalar:
        return scalar(TASKS[self.task].mistakes.index(self.mistake) + 1)

    @line.mistake("That line is right, given the lines before it. Check each line on its own.")
    def sound_line(self) -> Iterator[Scalar]:
        return (scalar(each) for each in range(1, _LINES + 1) if each != self.line)

    @part(lambda problem: kinds.Vector() if problem.task == "system" else kinds.Number())
    def result(self) -> Scalar | Vector:
        return self.right[-1]

    @result.mistake("This is the result as it was written. Mend the wrong line, and go on from it.")
    def copied(self) -> Scalar | Vector:
        return self.written[-1]

    @result.mistake("You mended the error, but then went wrong in a line that was right.")
    def another_error(self) -> Iterator[Scalar | Vector]:
        for mistake in TASKS[self.task].mistakes:
            result = self._work(mistake)[-1]
            if mistake != self.mistake and all(each.is_real for each in entries_of(result)):
                yield result
