"""The record of one quiz. Nothing in it is changed or removed, but for a draft that is replaced."""

import json
import sqlite3
import threading
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Self, TypeAlias, TypeVar

from msgspec.structs import replace

from grader.built_quiz import BuiltQuiz
from grader.records import Action, ActionKind, Event, EventKind, Response, Submission
from grader.store import schema, witness
from grader.store.database import back_up, connected
from grader.store.migration import upgrade
from grader.store.schema import Row, Table

FILE = "submissions.sqlite"

T = TypeVar("T")
Students: TypeAlias = Collection[str] | None  # None stands for everyone
_AMONG = "IN (SELECT value FROM json_each(?))"


class Record:
    """Reads at any time, and writes within `commit`. Threads may share one."""

    def __init__(self, connection: sqlite3.Connection, folder: Path | None) -> None:
        self._connection = connection
        self._folder = folder  # None for a copy in memory
        self._lock = threading.RLock()

    @classmethod
    @contextmanager
    def open(
        cls, built: BuiltQuiz, *, dry_run: bool = False, accept_loss: bool = False
    ) -> Iterator[Self]:
        """The quiz's record, made or migrated if need be. A dry run changes only a copy."""
        path = built.folder / FILE
        expected = 0 if accept_loss else witness.noted(built.folder)
        if expected and not (path.is_file() and path.stat().st_size):
            raise witness.lost(path)
        with connected(path, dry_run=dry_run) as connection:
            upgrade(connection, built, path, dry_run)
            record = cls(connection, None if dry_run else built.folder)
            if record.last_id() < expected and (built.folder / witness.FILE).exists():
                raise witness.lost(path)
            record._note_count()
            yield record

    def commit(self, change: Callable[["Record"], T]) -> T:
        """Run `change` on the record it is handed, while nobody else writes: all of it, or none."""
        with self._lock:
            self._connection.execute("BEGIN IMMEDIATE")
            with self._connection:
                outcome = change(self)
            self._note_count()
        return outcome

    @contextmanager
    def savepoint(self) -> Iterator[None]:
        """Within a commit, a step that is undone alone if it fails."""
        self._query("SAVEPOINT step")
        try:
            yield
        except Exception:
            if self._connection.in_transaction:
                self._query("ROLLBACK TO step")
            raise

    def add(self, row: Row) -> Row:
        """Within a commit, append a row. Returns it with its id."""
        ((id,),) = self._query("UPDATE sequence SET last = last + 1 RETURNING last")
        schema.TABLES[type(row)].insert(self._connection, row := replace(row, id=id))
        return row

    def remove_draft(self, draft: Response) -> None:
        """Within a commit, remove a draft whose place a later response has taken."""
        self._query("DELETE FROM responses WHERE id = ? AND is_draft", draft.id)

    def submissions(self, students: Students = None) -> list[Submission]:
        return self._rows(schema.SUBMISSIONS, students)

    def responses(self, students: Students = None) -> list[Response]:
        """The responses that came through the browser. Files are among the `submissions`."""
        return self._rows(schema.RESPONSES, students)

    def events(self, students: Students = None) -> list[Event]:
        return self._rows(schema.EVENTS, students)

    def actions(self, students: Students = None) -> list[Action]:
        """The actions on these students, and those on the whole class."""
        return self._rows(schema.ACTIONS, None if students is None else ["", *students])

    def subjects_of(self, kind: ActionKind) -> set[str]:
        """The students on whom such an action was ever taken."""
        return {id for (id,) in self._query("SELECT student FROM actions WHERE kind = ?", kind)}

    def visitors(self, kind: EventKind) -> set[str]:
        """The students who have such an event on record."""
        statement = "SELECT DISTINCT student FROM events WHERE kind = ?"
        return {id for (id,) in self._query(statement, kind)}

    def last_id(self) -> int:
        """The id of the newest row, which grows with every change but those to the cache."""
        return int(self._query("SELECT last FROM sequence")[0][0])

    def versions(self, students: Collection[str]) -> dict[str, int]:
        """The id of each student's newest work or action. The class's actions are under ""."""
        found: dict[str, int] = {}
        for table in (schema.SUBMISSIONS, schema.RESPONSES, schema.ACTIONS):
            statement = f"SELECT student, MAX(id) FROM {table.name} WHERE student {_AMONG}"
            for id, last in self._query(
                f"{statement} GROUP BY student", json.dumps(["", *students])
            ):
                found[id] = max(last, found.get(id, 0))
        return found

    def cached(self, kind: str, digests: Mapping[str, str]) -> dict[str, bytes]:
        """By name, the cached values that were made from what these digests stand for."""
        statement = f"SELECT name, digest, value FROM cache WHERE kind = ? AND name {_AMONG}"
        rows = self._query(statement, kind, json.dumps(list(digests)))
        return {name: value for name, digest, value in rows if digest == digests[name]}

    def cache(self, kind: str, values: Mapping[str, tuple[str, bytes]]) -> None:
        """Keep each value with its digest, in place of any that had its name."""
        rows = [(kind, name, *value) for name, value in values.items()]
        statement = "REPLACE INTO cache VALUES (?, ?, ?, ?)"
        if rows:
            self.commit(lambda record: record._connection.executemany(statement, rows).close())

    def back_up(self, path: Path) -> None:
        """Write a whole copy of the record to `path`. It is safe while others write."""
        with self._lock:
            back_up(self._connection, path)

    def without_work(self) -> bytes:
        """The file of a record that has only this one's actions and events."""
        with self._lock:
            copy = sqlite3.connect(":memory:", isolation_level=None)
            self._connection.backup(copy)
        copy.executescript(
            "DELETE FROM submissions; DELETE FROM responses; DELETE FROM cache; VACUUM"
        )
        return copy.serialize()

    def _rows(self, table: Table[Row], students: Students) -> list[Row]:
        if students is None:
            return table.parse(self._query(table.select("TRUE")))
        among = json.dumps(list(students))
        return table.parse(self._query(table.select(f"student {_AMONG}"), among))

    def _query(self, statement: str, *values: object) -> list[Any]:
        with self._lock:
            return self._connection.execute(statement, values).fetchall()

    def _note_count(self) -> None:
        if self._folder:
            witness.note(self._folder, self.last_id())
