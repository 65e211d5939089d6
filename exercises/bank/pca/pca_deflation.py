from random import Random
from typing import Literal, Self

from exercises.authoring import Matrix, Scalar, Vector, kinds, part, require, shown
from exercises.bank.pca import _drawing as drawing
from exercises.bank.pca._data import NOT_UNIT, SMALLEST, Data, Spectrum
from exercises.bank.pca._ties import AnyComponent
from exercises.bank.vectors._checks import require_real
from exercises.caching import cached_property
from solutions import pca, vectors
from solutions.elimination import null_space

_SMALL = 3  # a component with whole entries up to this makes no long fractions
_ROUNDED = 0.999  # the cosine between a true component and one that is given to two places


class PcaDeflation(Data):
    """Take the first principal component out of the data, and find the second.

    `component` is the first component or any multiple of it, and may be rounded. A drawn `X` is
    centered. A pinned one that is not gets centered, unless `component` belongs to it as it
    stands. Where the second component is not unique, any valid one is right.
    """

    component: Vector

    @classmethod
    def draw(cls, rng: Random, *, size: Literal[2, 3] = 3) -> Self:
        points, components = drawing.from_components(rng, 4, size)
        return cls(X=Matrix(points), component=Vector(components[0]))

    def validate(self) -> None:
        super().validate()
        self._require_spread()
        require_real(self.component)
        size = self.X.shape[1]
        require(size > 1, "X must have two or more columns, to have a second component.")
        require(
            len(self.component) == size,
            f"component must have {size} entries, as many as a sample (a row of X) has.",
        )
        first = ", ".join(f"{float(x):.4g}" for x in self._axes_of(self.centered)[0].component)
        require(
            self._leads(self.data),
            f"component must be the first principal component of X, which is along [{first}].",
        )

    @cached_property
    def centered(self) -> Matrix:
        return pca.centered(self.X)

    @shown
    def is_centered(self) -> bool:
        return self.center.is_zero

    @shown
    def needs_centering(self) -> bool:
        return not self.is_centered and self._leads(self.centered)

    @shown
    def squared_length(self) -> Scalar:
        return vectors.squared_norm(self.component)

    @cached_property
    def data(self) -> Matrix:
        return self.centered if self.needs_centering else self.X

    @cached_property
    def direction(self) -> Vector:
        """The component. It is numeric if it was rounded, as exact fractions would be long."""
        if all(entry.is_Integer and abs(entry.p) <= _SMALL for entry in self.component):
            return self.component
        image = self.data.T @ (self.data @ self.component)
        exact = vectors.outer(image, self.component) == vectors.outer(self.component, image)
        return self.component if exact else Vector(pca.array(self.component))

    @cached_property
    def inner_products(self) -> Vector:
        return self.data @ self.direction

    @property
    def weights(self) -> Vector:
        return pca.weights(self.data, self.direction)

    @cached_property
    def removed(self) -> Matrix:
        return pca.projected(self.data, [self.direction])

    @cached_property
    def axes(self) -> tuple[pca.Axis, ...]:
        """The principal axes of the deflated data, which start with the second component."""
        if self.deflated.shape != self.X.shape:
            raise ValueError("deflation keeps the shape")
        if abs(pca.array(self.deflated)).max() > 1e-12 * abs(pca.array(self.data)).max():
            return self._axes_of(self.deflated)
        return pca.axes(-vectors.outer(self.direction, self.direction))[:-1]

    @property
    def spectrum(self) -> Spectrum:
        return Spectrum(pca.gram(self.deflated))

    @property
    def nothing_left(self) -> bool:
        return bool(self.axes[0].value == 0)

    @part(kinds.Matrix())
    def deflated(self) -> Matrix:
        return self.data - self.removed

    @deflated.mistake("This is the part along the first component. Subtract it from the data.")
    def not_subtracted(self) -> Matrix:
        return self.removed

    @deflated.mistake("You used a vector that is not of length 1. Divide it by its length first.")
    def long_vector(self) -> Matrix:
        return self.data - vectors.outer(self.inner_products, self.direction)

    @deflated.mistake("You added the part along the first component. Subtract it.")
    def added(self) -> Matrix:
        return self.data + self.removed

    @part(lambda p: AnyComponent(lambda: pca.tied_with(p.axes, 0)), follows=[deflated])
    def second(self) -> Vector:
        return self.axes[0].component

    @second.mistake("This is the first component again. The second is orthogonal to it.")
    def first_again(self) -> Vector:
        return vectors.unit(self.direction)

    @second.mistake(SMALLEST)
    def smallest(self) -> Vector | None:
        rest = null_space(Matrix([self.direction, self.axes[0].direction]))
        return vectors.unit(rest[0]) if len(rest) == 1 else None

    @second.mistake(NOT_UNIT)
    def not_normalized(self) -> Vector:
        return self.axes[0].direction

    def _axes_of(self, data: Matrix) -> tuple[pca.Axis, ...]:
        return pca.axes(pca.gram(data))

    def _leads(self, data: Matrix) -> bool:
        return pca.is_first_component(self.component, data, _ROUNDED)
