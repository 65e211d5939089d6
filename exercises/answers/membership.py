"""Whether typed vectors lie in a subspace, and are independent, within their rounding.

A decimal stands for any number less than one unit of its last required figure away. Other entries
stand for themselves.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from itertools import combinations, islice

from exercises.answers.notation import arithmetic
from exercises.answers.notation.arithmetic import Value
from exercises.answers.notation.grid import Entry
from exercises.answers.numbers import NOISE, Fit, Target, fit, target, unit
from solutions.values import Matrix

_CIRCUITS = 300  # enough for every subspace of vectors with up to 10 entries
_WHOLE = re.compile(r"\d+\.0?")  # as programs print an exact 2
_ONE = Fraction(1)
_EXACT = Fraction(1, 10**110)


class Subspace:
    def __init__(self, spanning: Matrix) -> None:
        targets = [[target(entry) for entry in vector] for vector in spanning]
        self.numeric = any(each.numeric for row in targets for each in row)
        self.length = spanning.shape[1]
        rows = _uniform([[each.value for each in row] for row in targets])
        self._spanning = [_over(row, max(map(abs, row))) for row in rows if any(row)]
        self._basis = self._reduced(range(self.length))
        self.dimension = len(self._basis)

    def fit(self, vector: Sequence[Entry], digits: int) -> Fit:
        radii = self._radii(vector, digits)
        exact_first = sorted(range(self.length), key=lambda place: radii[place] > 0)
        basis = self._reduced(exact_first) if any(radii) else self._basis
        typed = _uniform([[entry.value for entry in vector], *basis.values()])
        nearest = [
            sum(typed[0][pivot] * row[place] for pivot, row in zip(basis, typed[1:], strict=True))
            for place in range(self.length)
        ]
        if all(map(arithmetic.same, typed[0], nearest)):
            return Fit.EQUAL
        if not any(radii[pivot] for pivot in basis):
            # The exact entries fix the vector, so each other entry has a true value of its own.
            return min(
                fit(entry, Target(true), digits)
                if radius or arithmetic.same(entry.value, true)
                else Fit.OFF
                for entry, true, radius in zip(vector, nearest, radii, strict=True)
            )
        if self._meets(vector, radii):
            return Fit.CLOSE
        coarse = digits > 1 and self._meets(vector, self._radii(vector, digits - 1))
        return Fit.COARSE if coarse else Fit.OFF

    def are_independent(self, vectors: Sequence[Sequence[Entry]], digits: int) -> bool:
        """Elimination on intervals, in which a pivot must be certain not to be zero."""
        values = _uniform(
            [[e.value for e in v] for v in vectors] + [self._radii(v, digits) for v in vectors]
        )
        rows = [
            list(zip(*pair, strict=True))
            for pair in zip(values, values[len(vectors) :], strict=False)
        ]
        while rows:
            places = ((i, j) for i, row in enumerate(rows) for j in range(len(row)))
            i, j = max(places, key=lambda at: _certainty(*rows[at[0]][at[1]]), default=(0, -1))
            if j < 0 or not _certainty(*rows[i][j]):
                return False
            top = rows.pop(i)
            pivot = top.pop(j)
            rows = [_cleared(row, row.pop(j), top, pivot) for row in rows]
        return True

    def _radii(self, vector: Sequence[Entry], digits: int) -> list[Fraction]:
        sizes = [Fraction(repr(float(abs(entry.value)))) for entry in vector]
        noise = NOISE * min(_ONE, max(sizes))
        return [
            max(noise, size and _rounding(entry, unit(size, digits)))
            if self.numeric or (entry.decimal and not _WHOLE.fullmatch(entry.node.unsigned.text))
            else Fraction(0)
            for entry, size in zip(vector, sizes, strict=True)
        ]

    def _meets(self, vector: Sequence[Entry], radii: list[Fraction]) -> bool:
        """The box around the vector meets the subspace unless some equation keeps them apart."""
        for equation in self._equations():
            weights, values, slack = _uniform([equation, [e.value for e in vector], radii])
            off = abs(sum(weight * value for weight, value in zip(weights, values, strict=True)))
            allowed = sum(abs(weight) * each for weight, each in zip(weights, slack, strict=True))
            if not (off < allowed or arithmetic.same(off, 0)):
                return False
        return True

    def _equations(self) -> Iterator[list[Value]]:
        """Those with the fewest terms that hold on the subspace. No others are needed."""
        for first in islice(combinations(range(self.length), self.dimension), _CIRCUITS):
            basis = self._reduced([*first, *range(self.length)])
            for free in set(range(self.length)) - basis.keys():
                equation = [basis[j][free] if j in basis else 0 for j in range(self.length)]
                equation[free] = -1
                yield equation

    def _reduced(self, columns: Iterable[int]) -> dict[int, list[Value]]:
        """A basis in reduced form, by pivot, with pivots taken from the columns in this order."""
        waiting = [row.copy() for row in self._spanning]
        small = float(NOISE if self.numeric else _EXACT)
        basis: dict[int, list[Value]] = {}
        for column in columns:
            waiting.sort(key=lambda row: abs(row[column]))
            if waiting and float(abs(waiting[-1][column])) > small:
                top = waiting.pop()
                top = _over(top, top[column])
                for row in (*waiting, *basis.values()):
                    row[:] = [a - row[column] * b for a, b in zip(row, top, strict=True)]
                basis[column] = top
        return basis


def _over(row: list[Value], divisor: Value) -> list[Value]:
    return [entry / divisor for entry in row]


def _rounding(entry: Entry, last_figure: Fraction) -> Fraction:
    return last_figure if entry.is_scientific else min(_ONE, last_figure)


def _uniform(rows: Sequence[Sequence[Value]]) -> list[list[Value]]:
    """All as fractions, or else all as mpmath's numbers."""
    exact = all(arithmetic.is_rational(entry) for row in rows for entry in row)
    return [list(map(Fraction if exact else arithmetic.lifted, row)) for row in rows]


def _certainty(value: Value, radius: Value) -> float:
    size, radius = float(abs(value)), float(radius)
    return size / (radius + 1e-20 * size) if size > max(radius * (1 + 1e-9), _EXACT) else 0


def _cleared(
    row: list[tuple[Value, Value]],
    lead: tuple[Value, Value],
    top: list[tuple[Value, Value]],
    pivot: tuple[Value, Value],
) -> list[tuple[Value, Value]]:
    factor = lead[0] / pivot[0]
    doubt = (lead[1] + abs(factor) * pivot[1]) / (abs(pivot[0]) - pivot[1])
    return [
        (a - factor * b, r + abs(factor) * s + doubt * (abs(b) + s))
        for (a, r), (b, s) in zip(row, top, strict=True)
    ]
