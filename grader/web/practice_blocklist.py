"""Which practice problems would give a quiz's answers away."""

from exercises.quiz.key import Issued, Key
from exercises.quiz.overlap import shared_givens


class Withheld:
    """Any with a vector or a matrix from somebody's sheet, or with all the givens of a problem.

    The exercise does not matter: the working of an inverse shows the determinant too.
    """

    def __init__(self, key: Key) -> None:
        sheets = (sheet for each in key.students for sheet in each.sheets)
        self._traces = {
            t for sheet in sheets for each in sheet.problems for t in shared_givens(each)
        }

    def __contains__(self, issued: Issued) -> bool:
        return not self._traces.isdisjoint(shared_givens(issued))
