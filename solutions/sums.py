"""Working a reference again with one term of one sum left out, as a student might.

`total` and the inner product hand their terms to the `WATCHER`, when there is one.
"""

from collections.abc import Callable, Iterator
from contextlib import suppress
from contextvars import ContextVar
from itertools import count, islice
from typing import Any, TypeVar

T = TypeVar("T")
Watcher = Callable[[list[Any]], list[Any]]  # from the terms of a sum to those that are added

WATCHER: ContextVar[Watcher | None] = ContextVar("watcher", default=None)
_MOST_TERMS = 150  # that are left out in turn


def with_a_term_left_out(work: Callable[[], T]) -> Iterator[T]:
    """What `work` returns with each term left out in turn, except where it then fails."""
    sums: list[list[Any]] = []

    def record(terms: list[Any]) -> list[Any]:
        sums.append(terms)
        return terms

    work()  # fills every cache, so that no sum inside one is recorded and no cache is spoilt
    _watched(work, record)
    places = (
        (index, place)
        for index, terms in enumerate(sums)
        for place, term in enumerate(terms)
        if term != 0 and any(terms[:place] + terms[place + 1 :])
    )
    for index, place in islice(places, _MOST_TERMS):
        with suppress(Exception):
            yield _watched(work, _leaving_out(index, sums[index], place))


def _leaving_out(index: int, recorded: list[Any], place: int) -> Watcher:
    counter = count()

    def watch(terms: list[Any]) -> list[Any]:
        chosen = next(counter) == index and terms == recorded
        return terms[:place] + terms[place + 1 :] if chosen else terms

    return watch


def _watched(work: Callable[[], T], watcher: Watcher) -> T:
    token = WATCHER.set(watcher)
    try:
        return work()
    finally:
        WATCHER.reset(token)
