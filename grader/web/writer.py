"""Changes to the record. Those that arrive together share one wait for the disk."""

import math
import sqlite3
import time
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from functools import partial
from typing import Any, TypeVar

from grader.intake.record import Record

T = TypeVar("T")


class Writer:
    def __init__(self, record: Record) -> None:
        self._record = record
        self._waiting: deque[tuple[Callable[[], Any], Future[Any]]] = deque()
        self._thread = ThreadPoolExecutor(1, "writer")
        self._last = -math.inf

    @property
    def is_busy(self) -> bool:
        return time.monotonic() - self._last < 0.1

    def commit(self, change: Callable[[], T]) -> T:
        """Nothing else writes while it runs. It returns once all of it is on the disk."""
        outcome: Future[T] = Future()
        self._last = time.monotonic()
        self._waiting.append((change, outcome))
        self._thread.submit(self._commit_waiting)
        return outcome.result()

    def _commit_waiting(self) -> None:
        batch = [self._waiting.popleft() for _ in range(len(self._waiting))]
        if not batch:
            return
        try:
            with self._record.transaction():
                replies = [self._attempt(*each) for each in batch]
        except Exception as error:
            replies = [partial(outcome.set_exception, error) for _, outcome in batch]
        for reply in replies:
            reply()

    def _attempt(self, change: Callable[[], Any], outcome: Future[Any]) -> Callable[[], None]:
        """A change that fails is undone alone."""
        self._record.query("SAVEPOINT change")
        try:
            return partial(outcome.set_result, change())
        except sqlite3.Error:
            raise
        except Exception as error:
            self._record.query("ROLLBACK TO change")
            return partial(outcome.set_exception, error)


@contextmanager
def write_ahead(record: Record) -> Iterator[None]:
    """While serving, so that reading never waits for saves. Afterwards it is one file again."""
    record.query("PRAGMA journal_mode = WAL")
    record.query("PRAGMA synchronous = FULL")
    try:
        yield
    finally:
        with suppress(sqlite3.OperationalError):  # another command has it open
            record.query("PRAGMA journal_mode = DELETE")
