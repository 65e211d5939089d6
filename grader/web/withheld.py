"""Which practice problems would give a quiz's answers away."""

from collections.abc import Iterator

import msgspec

from exercises.quiz.key import Issued, Key


class Withheld:
    """Any with a vector or a matrix from somebody's sheet, or with all the givens of a problem.

    The exercise does not matter: the working of an inverse shows the determinant too.
    """

    def __init__(self, key: Key) -> None:
        sheets = (sheet for each in key.students for sheet in each.sheets)
        self._traces = {t for sheet in sheets for each in sheet.problems for t in _traces(each)}

    def __contains__(self, issued: Issued) -> bool:
        return not self._traces.isdisjoint(_traces(issued))


def _traces(issued: Issued) -> Iterator[bytes]:
    givens = msgspec.json.decode(issued.given)
    for value in (givens, *(each for each in givens.values() if isinstance(each, list))):
        if value:
            yield msgspec.json.encode(value, order="sorted")
