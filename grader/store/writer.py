"""The record of a served quiz. One thread writes, and changes that come together share a sync."""

import sqlite3
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from exercises.errors import InputError
from grader.built_quiz import BuiltQuiz
from grader.store import witness
from grader.store.database import connected, explained
from grader.store.record import FILE, Record

T = TypeVar("T")
_Waiting = tuple[Callable[[Record], Any], Future[Any]]


class ServedRecord(Record):
    """Reads on a connection of its own, so that no page waits for the disk, or holds up a save."""

    def __init__(self, connection: sqlite3.Connection, writer: Record, path: Path) -> None:
        super().__init__(connection, None)
        self._writer, self._path = writer, path
        self._failure = ("", 0)  # the last one, and the record's last id at the time
        self._waiting: deque[_Waiting] = deque()
        self._thread = ThreadPoolExecutor(1, "writer")
        self._query("SELECT * FROM sequence")  # which makes the write-ahead log
        self._files = self._identities()

    def commit(self, change: Callable[[Record], T]) -> T:
        """Have the writer's thread run `change`. Returns once all of it is on the disk."""
        outcome: Future[T] = Future()
        self._waiting.append((change, outcome))
        self._thread.submit(self._commit_waiting)
        return outcome.result()

    @property
    def failure(self) -> str:
        """Why work could not be written, such as a full disk, or "" if any has been since."""
        why, last_id = self._failure
        return why if last_id == self.last_id() else ""

    def require_in_place(self) -> None:
        """Raise if the files were deleted, emptied or moved: SQLite would go on writing to them."""
        if self._identities() == self._files:
            return
        if not (rescued := self._path.with_name(witness.RESCUED)).exists():
            with suppress(OSError, sqlite3.Error):  # the folder, or the content, has gone too
                self.back_up(rescued)
        raise witness.lost(self._path)

    def _identities(self) -> list[object]:
        try:
            main, log = self._path.stat(), Path(f"{self._path}-wal").stat()
        except OSError:
            return []
        return [main.st_ino, bool(main.st_size), log.st_ino]

    def _commit_waiting(self) -> None:
        batch = [self._waiting.popleft() for _ in range(len(self._waiting))]
        if not batch:
            return
        try:
            self.require_in_place()
            with explained(self._path):
                replies = self._writer.commit(lambda db: [_try(db, *each) for each in batch])
            self.require_in_place()
        except Exception as error:
            if isinstance(error, InputError):
                with suppress(sqlite3.Error):  # the senders must be told, whatever else fails
                    self._failure = (f"Answers are not being saved. {error}", self.last_id())
            replies = [partial(outcome.set_exception, error) for _, outcome in batch]
        for reply in replies:
            reply()


def _try(
    record: Record, change: Callable[[Record], Any], outcome: Future[Any]
) -> Callable[[], None]:
    """Run one change of a batch. Returns what tells its sender, once the batch is on the disk."""
    try:
        with record.savepoint():
            return partial(outcome.set_result, change(record))
    except sqlite3.Error:
        raise
    except Exception as error:
        return partial(outcome.set_exception, error)


@contextmanager
def served_record(built: BuiltQuiz) -> Iterator[ServedRecord]:
    """The quiz's record, with a write-ahead log for the time being. Afterwards it is one file."""
    path = built.folder / FILE
    with Record.open(built) as writer:
        writer._query("PRAGMA journal_mode = WAL")
        writer._query("PRAGMA synchronous = FULL")
        try:
            with connected(path, dry_run=False) as connection:
                record = ServedRecord(connection, writer, path)
                with record._thread:
                    yield record
        finally:
            with suppress(sqlite3.DatabaseError):  # another command has it open, or it has gone
                writer._query("PRAGMA journal_mode = DELETE")
