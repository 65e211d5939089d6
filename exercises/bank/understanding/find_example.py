from collections.abc import Iterator
from random import Random
from typing import Any, Literal, Self

from exercises.authoring import (
    UNDEFINED,
    Exercise,
    Matrix,
    Scalar,
    Undefined,
    Vector,
    kinds,
    part,
    random_vector,
    require,
)
from exercises.bank.drawing import nonzero
from solutions import eigen, examples, matrices, polynomials
from solutions.elimination import null_space
from solutions.entries import entries_of
from solutions.values import total
from solutions.vectors import outer, unit

Property = Literal["orthogonal", "unit-orthogonal", "eigenvalues", "noncommuting"]

_NEEDS = {"orthogonal": "a", "unit-orthogonal": "a", "eigenvalues": "values", "noncommuting": "A"}
_LARGEST = 4  # rows of a matrix


class FindExample(Exercise):
    """Give any vector or matrix that has a property.

    The `property` is `orthogonal` or `unit-orthogonal` to `a`, `eigenvalues` equal to `values`, or
    `noncommuting` with `A`. Every valid example is right, exact or rounded. Drawn problems are
    `strict`, so that no stock answer will do: no entry may be 0 or, for `noncommuting`, AB must be
    0. Where a pinned problem has no example, the answer is `undefined`.
    """

    property: Property = "orthogonal"
    a: Vector | None = None
    values: Vector | None = None
    A: Matrix | None = None
    strict: bool = False

    @classmethod
    def draw(cls, rng: Random, *, property: Property = "orthogonal") -> Self | None:
        given: dict[str, Any]
        if property == "eigenvalues":
            first, second = nonzero(rng, 9), nonzero(rng, 9)
            given, sizes = {"values": Vector([first, second])}, [first, second]
        elif property == "noncommuting":
            row = random_vector(rng, 2)
            given, sizes = {"A": outer(random_vector(rng, 2, 3), row)}, list(row)
        else:
            given = {"a": random_vector(rng, 3, 7)}
            sizes = list(given["a"])
        # Two entries of one size would cancel at a glance.
        distinct = len(set(map(abs, sizes))) == len(sizes)
        return cls(property=property, strict=True, **given) if distinct else None

    def validate(self) -> None:
        name = _NEEDS[self.property]
        given = getattr(self, name)
        require(given is not None, f'property = "{self.property}" needs the given {name}.')
        pair = name == "values" and len(given) == 2 and given[0] == given[1].conjugate()
        real = all(each.is_real for each in entries_of(given))
        require(real or pair, f"{name} must be real{', or a conjugate pair' * (name == 'values')}.")
        require(name == "a" or len(given) <= _LARGEST, f"the size may be at most {_LARGEST}.")
        require(name != "A" or matrices.is_square(given), "A must be square.")
        require(not given.is_zero or name != "a", "a must not be the zero vector.")
        found = name != "values" or self.example is not UNDEFINED
        require(found, "no matrix without zeros was found for these values. Remove strict.")

    def _check(self, answer: Any) -> bool:
        if self.property == "noncommuting":
            A = self.A
            require(not self.strict or (A @ answer).is_zero, "AB is not the zero matrix.")
            require(A @ answer != answer @ A, "For this matrix, AB and BA are equal.")
            return True
        if self.property == "eigenvalues":
            assert self.values
            require(
                matrices.trace(answer) == total(self.values),
                "Its diagonal does not add up to the sum of these eigenvalues.",
            )
            require(
                eigen.characteristic_coefficients(answer) == polynomials.with_roots(self.values),
                "Its diagonal has the right sum, but it has other eigenvalues.",
            )
        else:
            require(not answer.is_zero, "The zero vector is not allowed.")
            require(answer @ self.a == 0, "Its inner product with a is not 0.")
            is_unit = self.property == "orthogonal" or answer @ answer == 1
            require(is_unit, "It is orthogonal to a, but its length is not 1.")
        require(not self.strict or all(entries_of(answer)), "No entry may be 0.")
        return True

    @part(lambda p: kinds.Vector() if _NEEDS[p.property] == "a" else kinds.Matrix(), accept=_check)
    def example(self) -> Vector | Matrix | Undefined:
        given = getattr(self, _NEEDS[self.property])
        if self.property == "eigenvalues":
            return examples.with_eigenvalues(given, dense=self.strict)
        if self.property == "noncommuting":
            return examples.not_commuting_with(given, zero_product=self.strict)
        x = self.direction()
        return x if x is UNDEFINED or self.property == "orthogonal" else unit(x)

    def direction(self) -> Vector | Undefined:
        assert self.a
        return examples.orthogonal_to(self.a, dense=self.strict)

    def unknowns(self) -> list[str]:
        return [f"x_{{{i}}}" for i, _ in enumerate(self.a or (), 1)]

    def squared_length(self) -> Scalar:
        return total(entry**2 for entry in entries_of(self.direction()))

    def both_orders(self) -> tuple[Matrix, Matrix]:
        assert self.A and isinstance(self.example, Matrix)
        return self.A @ self.example, self.example @ self.A

    def similarity(self) -> tuple[Matrix, Matrix, Matrix]:
        """P, T and P⁻¹, whose product is the example with no zeros."""
        assert self.values
        return next(examples.dense_factors(self.values))

    @example.mistake("This is parallel to $a$. Its inner product with $a$ must be $0$.")
    def parallel(self) -> Vector | None:
        if _NEEDS[self.property] != "a" or not self.a:
            return None
        return self.a if self.property == "orthogonal" else unit(self.a)

    @example.mistake("One entry has the wrong sign. The products must cancel.")
    def sign(self) -> Iterator[Vector]:
        if isinstance(x := self.example, Vector) and self.a:
            for i in (i for i, entry in enumerate(x) if entry * self.a[i] != 0):
                yield Vector([*x[:i], -x[i], *x[i + 1 :]])

    @example.mistake("The direction is right. Divide the vector by its length.")
    def not_normalized(self) -> Vector | Undefined | None:
        applies = self.property == "unit-orthogonal" and self.example is not UNDEFINED
        return self.direction() if applies else None

    @example.mistake("The diagonal holds the eigenvalues only where the matrix is triangular.")
    def diagonal_filled_in(self) -> Matrix | None:
        if (
            self.property != "eigenvalues"
            or not self.values
            or len(self.values) == 1
            or not self.values[0].is_real
        ):
            return None
        upper = examples.triangular(self.values, 1)
        return upper + examples.triangular(self.values * 0, 1).T

    @example.mistake("Sums of multiples of $I$ and of powers of $A$ always commute with $A$.")
    def made_of_itself(self) -> Iterator[Matrix]:
        if self.property == "noncommuting" and self.A:
            identity = Matrix.identity(len(self.A))
            yield from (identity, self.A @ self.A, *(self.A + identity * k for k in range(3)))

    @example.mistake("This makes $BA$ zero. It is $AB$ that must be zero, and $BA$ must not be.")
    def other_order(self) -> Iterator[Matrix]:
        if self.property == "noncommuting" and self.A and self.strict:
            B = examples.not_commuting_with(self.A.T, zero_product=True)
            yield from () if B is UNDEFINED else (B.T,)

    @example.mistake("Here $AB$ and $BA$ are both zero. Keep the columns' direction, and rescale.")
    def both_zero(self) -> Iterator[Matrix]:
        if self.property == "noncommuting" and self.A and self.strict:
            for column, row in zip(null_space(self.A), null_space(self.A.T), strict=True):
                yield outer(column, row)
