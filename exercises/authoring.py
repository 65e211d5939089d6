"""Everything that an exercise's author imports."""

from exercises.answers import kinds
from exercises.bank.drawing import random_matrix, random_vector
from exercises.exercise import Exercise
from exercises.givens import require
from exercises.parts import part, shown
from solutions.values import UNDEFINED, Matrix, Scalar, Shape, Undefined, Vector, Vectors

__all__ = [
    "UNDEFINED",
    "Exercise",
    "Matrix",
    "Scalar",
    "Shape",
    "Undefined",
    "Vector",
    "Vectors",
    "kinds",
    "part",
    "random_matrix",
    "random_vector",
    "require",
    "shown",
]
