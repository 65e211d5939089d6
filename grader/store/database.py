"""Opening an SQLite file, and putting its failures in a person's words."""

import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path, PurePath
from tempfile import TemporaryDirectory
from urllib.parse import quote

from exercises.errors import InputError

_WAIT = 60  # seconds, for another writer


@contextmanager
def connected(path: Path, *, dry_run: bool) -> Iterator[sqlite3.Connection]:
    """A connection to the file or, for a dry run, to a copy of it in memory."""
    with explained(path), closing(_copy_of(path) if dry_run else _connect(path)) as connection:
        yield connection


@contextmanager
def explained(path: Path) -> Iterator[None]:
    """Turn a failure of the file that a person can cure into an `InputError` that says how."""
    try:
        yield
    except sqlite3.DatabaseError as error:
        if cure := _cure(error):
            raise InputError(f"{path}: {error}. {cure}") from None
        raise


def back_up(connection: sqlite3.Connection, path: Path) -> None:
    """Write a whole copy of the database to `path`, in one step, even while others write to it."""
    partial = path.with_name(f".{path.name}.partial")
    partial.unlink(missing_ok=True)
    with closing(_connect(partial)) as copy:
        connection.backup(copy)
        copy.execute("PRAGMA journal_mode = DELETE")
    partial.replace(path)


def _connect(path: Path | str) -> sqlite3.Connection:
    """A connection with SQLite's rollback journal, which works on a network drive."""
    if isinstance(path, Path) and not path.exists():
        path.touch(mode=0o600)
    return sqlite3.connect(path, timeout=_WAIT, isolation_level=None, check_same_thread=False)


def _copy_of(path: Path) -> sqlite3.Connection:
    copy = _connect(":memory:")
    if path.exists():
        try:
            _read_into(path, "ro", copy)
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_READONLY_ROLLBACK:
                raise
            # A run was killed while writing. Undoing that is a write, so it is done elsewhere.
            with TemporaryDirectory() as scratch:
                for name in (path.name, f"{path.name}-journal"):
                    shutil.copy(path.with_name(name), scratch)
                _read_into(Path(scratch, path.name), "rw", copy)
    return copy


def file_uri(path: PurePath) -> str:
    """An absolute path as SQLite takes it. `as_uri` would make a Windows share's server a host."""
    place = path.as_posix()
    return f"file://{'' if place.startswith('/') else '/'}{quote(place, errors='surrogateescape')}"


def _read_into(path: Path, mode: str, copy: sqlite3.Connection) -> None:
    address = f"{file_uri(path.resolve())}?mode={mode}"
    with closing(sqlite3.connect(address, timeout=_WAIT, uri=True)) as original:
        original.backup(copy)


def _cure(error: sqlite3.DatabaseError) -> str:
    """What the user can do about the error, or "" for a fault in linquiz itself."""
    match getattr(error, "sqlite_errorcode", 0) & 0xFF:
        case sqlite3.SQLITE_CORRUPT | sqlite3.SQLITE_NOTADB:
            return "Restore it from a backup."
        case sqlite3.SQLITE_FULL | sqlite3.SQLITE_IOERR:
            return "Nothing on record is lost. Free some space on the disk, and run this again."
        case sqlite3.SQLITE_BUSY:
            return "Close the program that has it open, and run this again."
        case sqlite3.SQLITE_CANTOPEN | sqlite3.SQLITE_READONLY | sqlite3.SQLITE_PERM:
            return "Check that you may write to it and to its folder."
    return ""
