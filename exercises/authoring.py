"""Everything that an exercise's author imports."""

from exercises.answers import kinds
from exercises.bank.drawing import random_matrix, random_vector
from exercises.data_files import StableRandom, data_file, new_seed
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
    "StableRandom",
    "Undefined",
    "Vector",
    "Vectors",
    "data_file",
    "kinds",
    "new_seed",
    "part",
    "random_matrix",
    "random_vector",
    "require",
    "shown",
]
