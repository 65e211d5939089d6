"""Everything that the author of a code exercise imports."""

from exercises.answers import kinds
from exercises.code.exercise import CodeExercise
from exercises.code.function import Inputs, Rng, function
from exercises.code.outputs import Rows

__all__ = ["CodeExercise", "Inputs", "Rng", "Rows", "function", "kinds"]
