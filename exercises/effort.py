"""A limit on work, counted in calls, so that it gives the same verdict on a slow machine."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from inspect import CO_GENERATOR
from itertools import count
from types import FrameType


class TooMuchWork(BaseException):
    """The limit was passed. It is no `Exception`, so sympy and an exercise's code let it by."""


@contextmanager
def limited_calls(most: int) -> Iterator[None]:
    """Raise `TooMuchWork` after so many calls. Within another limit, only that one holds."""
    before, calls = sys.gettrace(), count()
    if getattr(before, "__module__", "") == __name__:
        yield
        return

    def on_call(frame: FrameType, event: str, argument: object) -> None:
        # Python would swallow the error while it disposes of a generator or an object.
        if next(calls) > most and not _may_be_disposal(frame):
            raise TooMuchWork

    sys.settrace(on_call)
    try:
        yield
    finally:
        sys.settrace(before)


def _may_be_disposal(frame: FrameType) -> bool:
    code = frame.f_code
    return bool(code.co_flags & CO_GENERATOR) or code.co_name in ("__del__", "remove", "cb")
