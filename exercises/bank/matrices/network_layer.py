from random import Random
from typing import Literal, Self

from exercises.authoring import (
    UNDEFINED,
    Exercise,
    Matrix,
    Undefined,
    Vector,
    kinds,
    part,
    require,
)
from exercises.bank.drawing import random_matrix, random_vector
from exercises.bank.vectors._checks import require_real
from solutions.activations import activated
from solutions.matrices import is_square

Activation = Literal["relu", "sigmoid"]

_UNSATURATED = 4  # beyond this, a sigmoid is too near 0 or 1 to tell right from wrong


class NetworkLayer(Exercise):
    """Find the output of one layer of a neural network.

    `weights` has one row for each unit, so the output is the activation of Wx, or of Wx + b if a
    `bias` is pinned or `biased` is set. `size` is the number of inputs and of units.
    """

    weights: Matrix
    input: Vector
    bias: Vector | None = None
    activation: Activation = "relu"

    @classmethod
    def draw(
        cls,
        rng: Random,
        *,
        size: Literal[2, 3, 4] = 3,
        activation: Activation = "relu",
        biased: bool = False,
    ) -> Self | None:
        bound = 4 if activation == "relu" else 2
        problem = cls(
            weights=random_matrix(rng, size, size, bound),
            input=random_vector(rng, size, 3),
            bias=random_vector(rng, size, bound) if biased else None,
            activation=activation,
        )
        z = problem.weighted
        if z is UNDEFINED or not all(z) or not min(z) < 0 < max(z):
            return None
        return problem if activation == "relu" or max(map(abs, z)) <= _UNSATURATED else None

    def validate(self) -> None:
        bias = self.bias or ()
        require(
            len(bias) in (0, len(self.weights)), "bias needs one entry for each row of weights."
        )
        require_real(*self.weights, self.input, Vector(bias))

    @part(kinds.Vector())
    def weighted(self) -> Vector | Undefined:
        return self._through(self.weights, self.input)

    @weighted.mistake("You used the columns of $W$. Each unit's weights are a *row* of $W$.")
    def transposed(self) -> Vector | Undefined | None:
        return self._through(self.weights.T, self.input) if is_square(self.weights) else None

    @weighted.mistake("Add the bias $b$ after you multiply.")
    def no_bias(self) -> Vector | None:
        return self.weighted - self.bias if self.bias and self.weighted is not UNDEFINED else None

    @part(kinds.Vector(), follows=[weighted])
    def output(self) -> Vector | Undefined:
        z = self.weighted
        return UNDEFINED if z is UNDEFINED else activated(z, self.activation)

    @output.mistake("This is $z$. The layer then applies the activation to each of its entries.")
    def no_activation(self) -> Vector | Undefined:
        return self.weighted

    @output.mistake("ReLU is not the absolute value. Work out $\\max(0, t)$ for a negative $t$.")
    def absolute_value(self) -> Vector | None:
        z = self.weighted
        return Vector(map(abs, z)) if self.activation == "relu" and z is not UNDEFINED else None

    @output.mistake(
        "Check the sign of the exponent: it is $e^{-t}$, so a large $t$ gives nearly 1."
    )
    def exponent_sign(self) -> Vector | None:
        z = self.weighted
        applies = self.activation == "sigmoid"
        return activated(-z, self.activation) if applies and z is not UNDEFINED else None

    @output.mistake("You applied the activation to the input. It comes last, after the weights.")
    def activates_first(self) -> Vector | Undefined | None:
        if self.activation != "relu":
            return None
        return self._through(self.weights, activated(self.input, self.activation))

    def _through(self, weights: Matrix, x: Vector) -> Vector | Undefined:
        if weights.shape[1] != len(x):
            return UNDEFINED
        return weights @ x + self.bias if self.bias else weights @ x
