"""Keeping the server's threads on one core, while students' code may use them all.

Only one thread runs Python at a time. Passing that turn from core to core more than doubled the
server's work in a rush. Only Linux lets a thread choose, for itself and all that it starts.
"""

import os
import sys
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager

_ALL = os.sched_getaffinity(0) if sys.platform == "linux" else set()


def on_one_core() -> AbstractContextManager[None]:
    """Keep this thread, and all that it starts, on one core. Another server may get another."""
    return _on(set(sorted(_ALL)[os.getpid() % len(_ALL) :][:1]) if _ALL else _ALL)


def on_all_cores() -> AbstractContextManager[None]:
    """Let this thread, and all that it starts, use every core."""
    return _on(_ALL)


@contextmanager
def _on(cores: set[int]) -> Iterator[None]:
    if sys.platform != "linux":
        yield
        return
    before = os.sched_getaffinity(0)
    os.sched_setaffinity(0, cores)
    try:
        yield
    finally:
        os.sched_setaffinity(0, before)
