"""`submissions.sqlite`: every submission as it was typed.

Nothing in it is changed or removed, except a web draft, which the next save replaces.
"""

import sqlite3
import threading
from collections.abc import Iterator, MutableMapping
from contextlib import contextmanager
from dataclasses import replace
from datetime import datetime
from pathlib import Path
from typing import Any, Self

import msgspec

from exercises.errors import InputError
from grader.intake.attempts import (
    Submission,
    Work,
    counting_attempt,
    counting_code,
)
from grader.intake.database import connected

__all__ = ["Record", "Submission", "Work"]

FORMAT = 1
_TABLES = (
    """CREATE TABLE submissions (
        id INTEGER PRIMARY KEY, student TEXT NOT NULL, sheet TEXT NOT NULL, source TEXT NOT NULL,
        kind TEXT NOT NULL, blank INTEGER NOT NULL, vouched INTEGER NOT NULL, tool TEXT NOT NULL,
        tool_order TEXT NOT NULL, received TEXT NOT NULL, content TEXT NOT NULL,
        files BLOB NOT NULL  -- MessagePack: {name: bytes}
    )""",
    "CREATE INDEX submissions_by_student ON submissions (student)",
    "CREATE TABLE code_runs (key TEXT PRIMARY KEY, result BLOB NOT NULL)",
)


class Record:
    """Threads may share one, or open their own. `connection` commits each statement by itself."""

    def __init__(self, connection: sqlite3.Connection) -> None:
        self.connection = connection
        self.code_runs = CodeRuns(self)
        self._lock = threading.RLock()

    @classmethod
    @contextmanager
    def open(cls, folder: Path, *, dry_run: bool = False) -> Iterator[Self]:
        """A dry run leaves the folder as it was."""
        path = folder / "submissions.sqlite"
        with connected(path, dry_run=dry_run) as connection:
            record = cls(connection)
            record._prepare(path)
            yield record
            record.code_runs.save()

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """All of it reaches the disk or none does, and nobody else writes meanwhile."""
        with self._lock:
            if self.connection.in_transaction:
                yield
                return
            self.connection.execute("BEGIN IMMEDIATE")
            with self.connection:
                yield

    def add(self, submission: Submission) -> Submission:
        """Returns it with its id."""
        s = submission
        values = (s.student, s.sheet, s.source, s.kind, s.blank, s.vouched, s.tool, s.order)
        with self._lock:
            cursor = self.connection.execute(
                "INSERT INTO submissions VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                (*values, s.received.isoformat(), s.content, msgspec.msgpack.encode(s.files)),
            )
        return replace(submission, id=cursor.lastrowid or 0)

    def history(self, student: str) -> list[Submission]:
        """In order of receipt."""
        return self.histories(student).get(student, [])

    def histories(self, student: str | None = None) -> dict[str, list[Submission]]:
        where, values = ("", ()) if student is None else ("WHERE student = ?", (student,))
        histories: dict[str, list[Submission]] = {}
        for row in self.query(f"SELECT * FROM submissions {where} ORDER BY id", *values):
            histories.setdefault(row[1], []).append(_submission(*row))
        return histories

    def counting(self, student: str | None = None) -> dict[str, Work]:
        """The work to mark, of everyone who has sent any or of one student."""
        return {
            id: Work(
                counting_attempt([each for each in history if each.kind == "answers"]),
                counting_code([each for each in history if each.kind == "code"]),
            )
            for id, history in self.histories(student).items()
        }

    def query(self, statement: str, *values: object) -> list[Any]:
        with self._lock:
            return self.connection.execute(statement, values).fetchall()

    def _prepare(self, path: Path) -> None:
        if self._format() == 0:
            with self.transaction():
                if self._format() == 0:  # unless another process was first
                    for statement in (*_TABLES, f"PRAGMA user_version = {FORMAT}"):
                        self.connection.execute(statement)
        if (found := self._format()) != FORMAT:
            raise InputError(f"{path} has format {found}, from a later linquiz. Upgrade linquiz.")

    def _format(self) -> int:
        return int(self.query("PRAGMA user_version")[0][0])


class CodeRuns(MutableMapping[str, bytes]):
    """Results of running code. They can be made again, so they are saved together, at the end."""

    def __init__(self, record: Record) -> None:
        self._record = record
        self._unsaved: dict[str, bytes] = {}

    def __getitem__(self, key: str) -> bytes:
        if key in self._unsaved:
            return self._unsaved[key]
        for (result,) in self._record.query("SELECT result FROM code_runs WHERE key = ?", key):
            return bytes(result)
        raise KeyError(key)

    def __setitem__(self, key: str, result: bytes) -> None:
        self._unsaved[key] = result

    def __delitem__(self, key: str) -> None:
        self.save()
        if not self._record.query("DELETE FROM code_runs WHERE key = ? RETURNING key", key):
            raise KeyError(key)

    def __iter__(self) -> Iterator[str]:
        self.save()
        return (key for (key,) in self._record.query("SELECT key FROM code_runs"))

    def __len__(self) -> int:
        return sum(1 for _ in self)

    def save(self) -> None:
        if self._unsaved:
            with self._record.transaction():
                while self._unsaved:
                    run = self._unsaved.popitem()
                    self._record.query("REPLACE INTO code_runs VALUES (?, ?)", *run)


def _submission(*row: Any) -> Submission:
    id, student, sheet, source, kind, blank, vouched, tool, order, received, content, files = row
    return Submission(
        id=id,
        student=student,
        sheet=sheet,
        source=source,
        kind=kind,
        blank=bool(blank),
        vouched=bool(vouched),
        tool=tool,
        order=order,
        received=datetime.fromisoformat(received),
        content=content,
        files=msgspec.msgpack.decode(files),
    )
