"""Problems' wordings and answers' previews, kept between a server's requests.

A `Problem` is made afresh for each request, and holds large values, so it cannot be the key.
"""

from collections import OrderedDict
from collections.abc import Callable, Hashable, Mapping
from typing import Generic, TypeVar

from exercises.quiz.key import Issued
from exercises.quiz.problem import Problem
from grader.marking.reading import Preview, previews
from grader.views.feedback import worded
from templates.views import ProblemView

T = TypeVar("T")
_OVERHEAD = 600  # bytes of an entry, besides its text


class _Memory(Generic[T]):
    """The values used last, up to about so many bytes. Only the mathematics thread may use it."""

    def __init__(self, size: int) -> None:
        self._room = size
        self._kept: OrderedDict[Hashable, tuple[T, int, Issued]] = OrderedDict()

    def get(self, problem: Problem, detail: Hashable, make: Callable[[], T]) -> T:
        # An entry holds its `Issued`, so that no other gets that id. A rebuild makes new ones.
        key = (id(problem.issued), detail)
        if key in self._kept:
            self._kept.move_to_end(key)
            return self._kept[key][0]
        value = make()
        self._kept[key] = (value, size := _OVERHEAD + len(repr((detail, value))), problem.issued)
        self._room -= size
        while self._room < 0:
            self._room += self._kept.popitem(last=False)[1][1]
        return value


_wordings = _Memory[ProblemView](40_000_000)
_previews = _Memory[dict[str, Preview]](25_000_000)


def remembered_wording(problem: Problem) -> ProblemView:
    """The problem as `worded` gives it."""
    return _wordings.get(problem, problem.number, lambda: worded(problem))


def remembered_previews(problem: Problem, answers: Mapping[str, str]) -> dict[str, Preview]:
    """The answers' previews, as `previews` gives them."""

    def one(label: str, text: str) -> dict[str, Preview]:
        return _previews.get(problem, (label, text), lambda: previews(problem, {label: text}))

    typed = ((label, text) for label in problem.labels.values() if (text := answers.get(label)))
    return {label: preview for each in typed for label, preview in one(*each).items()}
