"""Opening an SQLite file, and putting its failures in a person's words."""

import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from exercises.errors import InputError

_WAIT = 60  # seconds, for another writer


@contextmanager
def connected(path: Path, *, dry_run: bool) -> Iterator[sqlite3.Connection]:
    """A dry run works on a copy in memory."""
    try:
        with closing(_copy_of(path) if dry_run else _connect(path)) as connection:
            yield connection
    except sqlite3.DatabaseError as error:
        if cure := _cure(error):
            raise InputError(f"{path}: {error}. {cure}") from None
        raise


def _connect(path: Path | str) -> sqlite3.Connection:
    """With SQLite's rollback journal: it works on a network drive, and one file is a backup."""
    if isinstance(path, Path) and not path.exists():
        path.touch(mode=0o600)
    return sqlite3.connect(path, timeout=_WAIT, isolation_level=None, check_same_thread=False)


def _copy_of(path: Path) -> sqlite3.Connection:
    copy = _connect(":memory:")
    if path.exists():
        try:
            _back_up(path, "ro", copy)
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_READONLY_ROLLBACK:
                raise
            # A run was killed while writing. Undoing that is a write, so it is done elsewhere.
            with TemporaryDirectory() as scratch:
                for name in (path.name, f"{path.name}-journal"):
                    shutil.copy(path.with_name(name), scratch)
                _back_up(Path(scratch, path.name), "rw", copy)
    return copy


def _back_up(path: Path, mode: str, copy: sqlite3.Connection) -> None:
    address = f"{path.resolve().as_uri()}?mode={mode}"
    with closing(sqlite3.connect(address, timeout=_WAIT, uri=True)) as original:
        original.backup(copy)


def _cure(error: sqlite3.DatabaseError) -> str:
    """Empty for a fault in linquiz itself."""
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
