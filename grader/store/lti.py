"""`lti.sqlite`, in a term's folder: the tool's keys, ties, accounts, and the outbox of grades."""

import json
import sqlite3
import threading
from collections.abc import Iterable
from contextlib import ExitStack
from datetime import datetime
from pathlib import Path
from typing import ClassVar, TypeVar

import msgspec
from msgspec import Struct

from exercises.errors import InputError
from exercises.students import Student
from grader.platforms import Platform
from grader.store.database import back_up, connected, explained

FILE = "lti.sqlite"
FORMAT = 1
_NOBODY = Student("")


class Row(Struct, frozen=True, omit_defaults=True):
    """One row. Its first `key_length` fields are its key."""

    key_length: ClassVar[int] = 1

    @property
    def key(self) -> tuple[str, ...]:
        return msgspec.structs.astuple(self)[: self.key_length]


class ToolKey(Row, frozen=True):
    pem: str
    retired: datetime | None = None  # when another took its place


class Invitation(Row, frozen=True):
    """Leave to register one platform."""

    digest: str  # of its code
    expires: datetime


class Registration(Row, frozen=True):
    """A platform that dynamic registration added."""

    id: str
    platform: Platform


class Context(Row, frozen=True):
    """One of a platform's courses, which is or was tied to ours."""

    id: str
    platform: str
    deployment: str
    name: str  # the platform's id for it
    title: str = ""
    tied_by: str = ""  # a member of staff, where it is not the course file
    link: str = ""  # one that somebody has opened
    columns_url: str = ""
    members_url: str = ""


class Fetch(Row, frozen=True):
    """The last attempt to fetch a context's members and columns."""

    context: str
    time: datetime
    next: datetime
    fault: str = ""
    failures: int = 0  # in a row


class Account(Row, frozen=True):
    """A student's account on a platform."""

    key_length = 2
    platform: str
    user: str
    details: Student  # as the platform gave them
    student: str = ""  # their id here, or "" while they are held for staff
    candidates: tuple[str, ...] = ()  # the students whom they may be, while they are held
    is_disputed: bool = False  # staff undid their match, so only staff make the next


class Seat(Row, frozen=True):
    """That an account is a student's in one context."""

    key_length = 2
    context: str
    user: str


class Session(Row, frozen=True):
    """What a launch let in. Its secret stands in the address, where a link's would."""

    digest: str  # of that secret
    context: str
    expires: datetime
    role: str
    user: str = ""  # a student's id on the platform
    link: str = ""  # a digest of the student's own link, so that replacing it ends this too
    staff: Student = _NOBODY  # the name and login of one who is not a student


class Column(Row, frozen=True):
    """Where a quiz's grades go in a context's gradebook."""

    key_length = 2
    context: str
    link: str
    quiz: str
    url: str = ""  # "" until it is found or made


class Grade(Row, frozen=True):
    """One entry of the outbox. It stays once it is sent, so that it is not sent again."""

    key_length = 2
    column: str  # its address
    user: str
    score: float
    points: float
    submitted: datetime | None
    due: datetime  # when it may next be sent
    is_shown: bool = True  # to the student; otherwise it must not be sent
    is_sent: bool = False
    sent_score: float | None = None  # the last that the platform is known to have taken
    failures: int = 0
    fault: str = ""  # of the last failure
    status: int = 0  # its HTTP status, if it had one

    @property
    def is_waiting(self) -> bool:
        return self.is_shown and not self.is_sent


R = TypeVar("R", bound=Row)
_TABLES = (ToolKey, Invitation, Registration, Context, Fetch, Account, Seat, Session, Column, Grade)


class LtiStore:
    """The file, which the first write makes. Threads share it, and no read waits for a write."""

    def __init__(self, folder: Path) -> None:
        self._path, self._stack = folder / FILE, ExitStack()
        self._reading, self._writing = threading.Lock(), threading.Lock()
        self._reader: sqlite3.Connection | None = None
        self._writer: sqlite3.Connection | None = None

    def close(self) -> None:
        with self._reading, self._writing:
            self._stack.close()

    def get(self, model: type[R], *key: str) -> R | None:
        """The row with this key, or None."""
        return next(iter(self.all(model, *key)), None)

    def all(self, model: type[R], *key: str) -> list[R]:
        """The rows whose key starts with these values."""
        if not (self._reader or self._path.exists()):
            return []
        start = _key(key)
        statement = f'SELECT value FROM "{model.__name__}" WHERE key >= ? AND key < ?'
        with self._reading, explained(self._path):
            self._reader = self._reader or self._open()
            rows = self._reader.execute(statement, (start, start + "\x7f")).fetchall()
        return [msgspec.json.decode(value, type=model) for (value,) in rows]

    def put(self, *rows: Row, remove: Iterable[Row] = ()) -> None:
        """Remove some rows, and add or replace others: all of it or none, and on the disk."""
        if not (rows or (remove := list(remove))):
            return
        with self._writing, explained(self._path):
            self._writer = writer = self._writer or self._open()
            writer.execute("BEGIN IMMEDIATE")
            with writer:
                for row in remove:
                    statement = f'DELETE FROM "{type(row).__name__}" WHERE key = ?'
                    writer.execute(statement, (_key(row.key),))
                for row in rows:
                    statement = f'REPLACE INTO "{type(row).__name__}" VALUES (?, ?)'
                    writer.execute(statement, (_key(row.key), msgspec.json.encode(row).decode()))

    def _open(self) -> sqlite3.Connection:
        connection = self._stack.enter_context(connected(self._path, dry_run=False))
        ((found,),) = connection.execute("PRAGMA user_version")
        if found > FORMAT:
            raise InputError(f"{self._path} is from a later linquiz. Upgrade linquiz.")
        connection.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL")
        if not found:
            tables = "".join(
                f'CREATE TABLE IF NOT EXISTS "{each.__name__}" (key TEXT PRIMARY KEY, value TEXT);'
                for each in _TABLES
            )
            script = f"BEGIN IMMEDIATE; {tables} PRAGMA user_version = {FORMAT}; COMMIT"
            connection.executescript(script)
        return connection


def back_up_lti(folder: Path, copy: Path) -> None:
    """Write a whole copy of a term's file, if it has one, into another folder."""
    if (folder / FILE).exists():
        with connected(folder / FILE, dry_run=False) as connection:
            back_up(connection, copy / FILE)


def _key(values: Iterable[str]) -> str:
    """A key as ASCII text, in which no value can run into the next."""
    return "".join(map(json.dumps, values))
