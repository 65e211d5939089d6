"""Every kind of answer. A new one is a subclass of `Typed`, listed here."""

from exercises.answers.kind import Kind
from exercises.answers.kinds.angle import Angle
from exercises.answers.kinds.basis import Basis
from exercises.answers.kinds.choices import Choice, Truth, Word
from exercises.answers.kinds.expressions import Expression
from exercises.answers.kinds.factors import Columns, Diagonal
from exercises.answers.kinds.formula_matrix import FormulaMatrix
from exercises.answers.kinds.matrices import Matrix, Points
from exercises.answers.kinds.number_sets import NumberSet, Pivots
from exercises.answers.kinds.polynomial import CharacteristicPolynomial
from exercises.answers.kinds.row_steps import Reduced, RowSteps
from exercises.answers.kinds.scalars import Index, Number, Ratio
from exercises.answers.kinds.sets import IndexPair, Multiset, Partition
from exercises.answers.kinds.shape import Shape
from exercises.answers.kinds.singular_values import SingularValues
from exercises.answers.kinds.solution_count import SolutionCount
from exercises.answers.kinds.solution_sets import Solutions
from exercises.answers.kinds.subspaces import Axis, Direction, Span
from exercises.answers.kinds.text import Text
from exercises.answers.kinds.typed import Typed
from exercises.answers.kinds.vectors import Indices, Percentages, Vector
from exercises.answers.prose.names import numbered
from exercises.answers.simplest import SUFFIX, Simplest
from exercises.errors import InputError, suggest

__all__ = [
    "Angle",
    "Axis",
    "Basis",
    "CharacteristicPolynomial",
    "Choice",
    "Columns",
    "Diagonal",
    "Direction",
    "Expression",
    "FormulaMatrix",
    "Index",
    "IndexPair",
    "Indices",
    "Matrix",
    "Multiset",
    "Number",
    "NumberSet",
    "Partition",
    "Percentages",
    "Pivots",
    "Points",
    "Ratio",
    "Reduced",
    "RowSteps",
    "Shape",
    "SingularValues",
    "SolutionCount",
    "Solutions",
    "Span",
    "Text",
    "Truth",
    "Typed",
    "Vector",
    "Word",
    "named",
    "numbered",
]

# A subclass that only inherits a word is not the kind which that word names.
_BY_WORD = {
    kind.word: kind for kind in list(globals().values()) if "word" in getattr(kind, "__dict__", ())
}


def named(spec: str) -> Kind:
    """The kind that a quiz or an answers file names, as in `matrix` or `angle degrees`."""
    if spec.endswith(SUFFIX):
        return Simplest(named(spec.removesuffix(SUFFIX)))
    word, _, detail = spec.strip().partition(" ")
    if word.lower() not in _BY_WORD:
        raise InputError(f'there is no kind "{word}". {suggest(word, _BY_WORD)}')
    kind: Kind = _BY_WORD[word.lower()].described(detail.strip())
    return kind
