"""The solutions of a linear system, in any parametrization."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from random import Random
from typing import Any, Self

from exercises.answers.kind import Reading, Verdict
from exercises.answers.kinds.entries import (
    Rows,
    counted,
    entrywise,
    has_decimals,
    more_digits,
    shown_vectors,
)
from exercises.answers.kinds.slips import TRIES, scalar_slip
from exercises.answers.kinds.typed import Read, Typed
from exercises.answers.kinds.vectors import Vector
from exercises.answers.membership import Subspace
from exercises.answers.notation import limits
from exercises.answers.notation.cleaning import clean
from exercises.answers.notation.grid import Entry
from exercises.answers.notation.linear import terms
from exercises.answers.notation.tree import number
from exercises.answers.numbers import Fit, as_if_typed, exactly, target, usable
from exercises.answers.prose.unknowns import general_solution
from exercises.printing import latex, plain
from solutions import values
from solutions.systems import SolutionSet

_ZERO, _ONE = (Entry(each, number(each), False) for each in (0, 1))
# Cleaning would make this =, as in x3 = C, where C is a parameter.
_IN_A_NUMBER_SET = re.compile(r" ?(?:∈|\\in\b) ?(?=[RCNQZℝℂℕℚℤ]|\\math)")
_NO_SOLUTION = Read(values.UNDEFINED, "no solution", r"\text{no solution}")


class Solutions(Typed[Rows]):
    """A solution set. Its content is a point, and then a direction for each parameter."""

    name = word = "solutions"

    @classmethod
    def described(cls, detail: str) -> Self:
        return cls().with_names(Vector.described(detail).names)

    @property
    def hint(self) -> str:
        return (
            "One vector, or with a letter for each free unknown: (1, 2, …) + t(3, 0, …). "
            "Or each unknown by name. If there is none, type: no solution."
        )

    def read(self, text: str) -> Reading:
        """Its statements are its value, so they are not searched for a last value as working is."""
        return self.parse(clean(_IN_A_NUMBER_SET.sub(" in ", text)))

    def parse(self, text: str) -> Read[Any]:
        said = general_solution(text, self.names)
        if said.values is None:
            return replace(_NO_SOLUTION, set_aside=said.set_aside)
        unknowns = [terms(value) for value in said.values]
        letters = dict.fromkeys(letter for each in unknowns for letter in each if letter)
        limits.within(len(letters), limits.DIRECTIONS, "parameters")
        point, *directions = ([each.get(k, _ZERO) for each in unknowns] for k in ("", *letters))
        rows = [point, *(each for each in directions if any(entry.value for entry in each))]
        shown = [shown_vectors([row]) for row in rows]
        label = f"({', '.join(said.names)}) = " if "_" not in "".join(said.names or "_") else ""
        return Read(
            rows,
            label + _sum([each.text for each in shown]),
            label + _sum([each.latex for each in shown]),
            has_decimals(rows),
            said.set_aside,
        )

    def compare(self, content: Rows, truth: Any, digits: int) -> Verdict:
        point, *directions = content
        if len(point) != len(truth.point):
            have = counted(len(point), "unknown")
            feedback = f"This gives {have}, and the system has {len(truth.point)}."
            return Verdict(False, "It has another number of unknowns.", feedback)
        if not truth.directions and directions:
            return _wrong("This has a parameter, but no unknown is free.")
        if not truth.directions:
            return entrywise(point, [target(entry) for entry in truth.point], digits)
        # With 1 after the point and 0 after each direction, the solutions lie in one subspace.
        subspace = Subspace(values.Matrix([*v, int(not place)] for place, v in enumerate(truth)))
        fits = [subspace.fit([*v, _ZERO if i else _ONE], digits) for i, v in enumerate(content)]
        if Fit.OFF in fits:
            return _wrong(_not_a_solution(fits))
        if Fit.COARSE in fits:
            return Verdict(False, "It is rounded too far.", more_digits(digits), coarse=True)
        found = len(_independent(directions, subspace, digits))
        if found < subspace.dimension - 1:
            feedback = _too_few(len(directions), found)
            return Verdict(False, "It is only some solutions.", feedback, (found + 1) / len(truth))
        return Verdict(True, "It is the same set of solutions.", rounded=Fit.CLOSE in fits)

    def convert(self, value: Any) -> SolutionSet:
        """A vector is the one solution."""
        return SolutionSet([value] if isinstance(value, values.Vector) else value)

    def to_value(self, content: Rows) -> SolutionSet:
        return SolutionSet(map(exactly, row) for row in content)

    def to_usable(self, content: Rows, truth: Any) -> SolutionSet:
        return SolutionSet(map(usable, row) for row in content)

    def to_content(self, value: Any) -> Rows:
        return [[as_if_typed(entry) for entry in vector] for vector in value]

    def slips(self, truth: Any, rng: Random) -> Iterator[Any]:
        """Each with one entry changed, but not a free unknown's, which would show."""
        unknowns = enumerate(zip(*truth, strict=True))
        solved = [
            j for j, (first, *rest) in unknowns if first or set(rest) - {0, 1} or not any(rest)
        ]
        for place in rng.choices(solved or range(len(truth.point)), k=TRIES):
            vectors = [list(vector) for vector in truth]
            changed = rng.choice(vectors)
            changed[place] = scalar_slip(changed[place], rng)
            if all(map(any, vectors[1:])):
                yield SolutionSet(vectors)

    def write(self, truth: Any, *, decimals: bool = False) -> str:
        if truth is values.UNDEFINED:
            return _NO_SOLUTION.text
        return _sum([plain(vector, decimals=decimals) for vector in truth])

    def latex(self, truth: Any, *, decimals: bool = False) -> str:
        if truth is values.UNDEFINED:
            return _NO_SOLUTION.latex
        return _sum([latex(vector, decimals=decimals) for vector in truth])


def parameters(count: int) -> Sequence[str]:
    """The letters that textbooks give to so many parameters."""
    return "rst"[3 - count :] if count <= 3 else [f"t_{{{n}}}" for n in range(1, count + 1)]


def _sum(vectors: list[str]) -> str:
    point, *directions = vectors
    multiples = zip(parameters(len(directions)), directions, strict=True)
    return " + ".join([point, *(f"{letter} {direction}" for letter, direction in multiples)])


def _independent(directions: Rows, subspace: Subspace, digits: int) -> Rows:
    """As many of the directions as are independent. The others add no solution."""
    kept: Rows = []
    for direction in directions:
        if subspace.are_independent([*kept, direction], digits):
            kept.append(direction)
    return kept


def _wrong(feedback: str) -> Verdict:
    return Verdict(False, "It holds a vector that is no solution.", feedback)


def _not_a_solution(fits: list[Fit]) -> str:
    point, *directions = fits
    if not directions:
        return "This vector does not solve the system."
    faults = ["With every parameter at 0, this does not solve the system."] * (point is Fit.OFF)
    for place, fitted in enumerate(directions, 1):
        which = f"Direction {place}" if len(directions) > 1 else "The direction"
        faults += [f"{which} does not solve Ax = 0."] * (fitted is Fit.OFF)
    return " ".join(faults)


def _too_few(typed: int, independent: int) -> str:
    if not typed:
        return "This is one solution, but there are more. A direction is missing."
    if independent < typed:
        return "These are all solutions, but the directions are dependent, so one is missing."
    return "These are all solutions, but there are more. A direction is missing."
