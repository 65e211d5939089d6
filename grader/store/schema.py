"""The tables of format 2, and how a struct becomes a row and comes back."""

import sqlite3
from datetime import datetime
from typing import Any, Generic, TypeVar

import msgspec

from grader.records import Action, Event, Response, Submission

FORMAT = 2
STATEMENTS = (
    "CREATE TABLE sequence (last INTEGER NOT NULL)",  # one row: the last id given out
    """CREATE TABLE submissions (
        id INTEGER PRIMARY KEY, student TEXT NOT NULL, sheet TEXT NOT NULL, source TEXT NOT NULL,
        received TEXT NOT NULL, kind TEXT NOT NULL, content TEXT NOT NULL, files BLOB NOT NULL,
        blank INTEGER NOT NULL, vouched INTEGER NOT NULL, sender TEXT NOT NULL, tool TEXT NOT NULL,
        "order" TEXT NOT NULL, sent TEXT, called_late INTEGER NOT NULL
    )""",
    """CREATE TABLE responses (
        id INTEGER PRIMARY KEY, student TEXT NOT NULL, sheet TEXT NOT NULL, problem TEXT NOT NULL,
        received TEXT NOT NULL, answers BLOB NOT NULL, files BLOB NOT NULL,
        is_draft INTEGER NOT NULL, blank INTEGER NOT NULL
    )""",
    """CREATE TABLE actions (
        id INTEGER PRIMARY KEY, student TEXT NOT NULL, kind TEXT NOT NULL, target TEXT NOT NULL,
        until TEXT, score REAL, problem TEXT NOT NULL, typed TEXT NOT NULL, retyped TEXT NOT NULL,
        undoes INTEGER NOT NULL, "by" TEXT NOT NULL, reason TEXT NOT NULL, time TEXT NOT NULL
    )""",
    """CREATE TABLE events (
        id INTEGER PRIMARY KEY, student TEXT NOT NULL, kind TEXT NOT NULL, time TEXT NOT NULL,
        problem TEXT NOT NULL
    )""",
    *(
        f"CREATE INDEX {name}_of_student ON {name} (student)"
        for name in ("submissions", "responses", "actions", "events")
    ),
    *(f"CREATE INDEX {name}_of_kind ON {name} (kind, student)" for name in ("actions", "events")),
    # What can be made again. `digest` stands for everything that the value was made from.
    """CREATE TABLE cache (
        kind TEXT NOT NULL, name TEXT NOT NULL, digest TEXT NOT NULL, value BLOB NOT NULL,
        PRIMARY KEY (kind, name)
    )""",
    "INSERT INTO sequence VALUES (0)",
    f"PRAGMA user_version = {FORMAT}",
)

Row = TypeVar("Row", Submission, Response, Action, Event)


class Table(Generic[Row]):
    """A table whose columns are named for the fields of a struct."""

    def __init__(self, name: str, model: type[Row], without: tuple[str, ...] = ()) -> None:
        self.name = name
        self._model: type[Row] = model
        self._fields: list[str] = [f for f in model.__struct_fields__ if f not in without]
        self._columns = ", ".join(f'"{field}"' for field in self._fields)

    def insert(self, connection: sqlite3.Connection, row: Row) -> None:
        cells = [_to_cell(field, getattr(row, field)) for field in self._fields]
        places = ", ".join("?" * len(cells))
        connection.execute(f"INSERT INTO {self.name} ({self._columns}) VALUES ({places})", cells)

    def select(self, where: str) -> str:
        """The statement for the rows that meet this condition, oldest first."""
        return f"SELECT {self._columns} FROM {self.name} WHERE {where} ORDER BY id"

    def parse(self, rows: list[tuple[Any, ...]]) -> list[Row]:
        """The structs for the rows that `select` found."""
        tables = [dict(zip(self._fields, row, strict=True)) for row in rows]
        for field, codec in _CODECS.items():
            for table in tables if field in self._fields else ():
                table[field] = codec.decode(table[field])
        return [msgspec.convert(table, self._model, strict=False) for table in tables]


SUBMISSIONS = Table("submissions", Submission)
RESPONSES = Table("responses", Response, without=("submission", "faults", "stubs", "notes"))
ACTIONS = Table("actions", Action)
EVENTS = Table("events", Event)
TABLES: dict[type, Table[Any]] = {
    Submission: SUBMISSIONS,
    Response: RESPONSES,
    Action: ACTIONS,
    Event: EVENTS,
}

_CODECS: dict[str, Any] = {"answers": msgspec.json, "files": msgspec.msgpack}


def _to_cell(field: str, value: object) -> object:
    if field in _CODECS:
        return _CODECS[field].encode(value)
    return value.isoformat() if isinstance(value, datetime) else value
