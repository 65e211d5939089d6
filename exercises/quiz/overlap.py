"""What two problems may have in common, so that the solution of one gives the other away."""

import msgspec

from exercises.quiz.key import Issued


def shared_givens(issued: Issued) -> frozenset[bytes]:
    """A problem's vectors and matrices, and its givens as a whole, to compare with another's.

    The exercise does not matter: the working of an inverse shows the determinant too. A problem
    with no givens is known by its exercise or, if it is written out, by its place in the key.
    """
    givens = msgspec.json.decode(issued.given)
    arrays = (each for each in givens.values() if each and isinstance(each, list))
    whole = givens or issued.exercise or issued.spec
    return frozenset(msgspec.json.encode(each, order="sorted") for each in (whole, *arrays))
