"""Bringing a record up to today's format, in one transaction."""

import json
import sqlite3
from collections.abc import Iterator
from datetime import UTC, datetime
from itertools import count
from pathlib import Path
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from exercises.errors import InputError
from grader.built_quiz import BuiltQuiz
from grader.records import Action, ActionKind, Event, EventKind, Response, Submission
from grader.store import schema
from grader.store.database import back_up, connected

OLD_COPY = "submissions.format-1.sqlite"
_SUBMITTED, _DRAFT = "web", "web (saved, not submitted)"  # format 1's sources for the browser


def upgrade(connection: sqlite3.Connection, built: BuiltQuiz, path: Path, dry_run: bool) -> None:
    """Create the tables of a new record, or migrate an old one after keeping a copy of it."""
    if _format(connection, path) == schema.FORMAT:
        return
    connection.execute("BEGIN IMMEDIATE")
    with connection:
        found = _format(connection, path)  # another process may have been first
        if found == 0:
            _create(connection)
        elif found == 1:
            if not dry_run:
                with connected(path, dry_run=False) as original:
                    back_up(original, path.with_name(OLD_COPY))
            _from_format_1(connection, built)


def _format(connection: sqlite3.Connection, path: Path) -> int:
    (found,) = connection.execute("PRAGMA user_version").fetchone()
    if found > schema.FORMAT:
        raise InputError(f"{path} has format {found}, from a later linquiz. Upgrade linquiz.")
    return int(found)


def _create(connection: sqlite3.Connection) -> None:
    for statement in schema.STATEMENTS:
        connection.execute(statement)


class _OldRow(NamedTuple):
    """A row of format 1: a file, or a whole page of answers or code from the browser."""

    id: int
    student: str
    sheet: str
    source: str
    kind: str
    blank: int
    vouched: int
    tool: str
    order: str
    received: str
    content: str
    files: bytes


def _from_format_1(connection: sqlite3.Connection, built: BuiltQuiz) -> None:
    histories: dict[str, list[_OldRow]] = {}
    for row in map(_OldRow._make, connection.execute("SELECT * FROM submissions ORDER BY id")):
        histories.setdefault(row.student, []).append(row)
    has_events = connection.execute("SELECT 1 FROM sqlite_master WHERE name = 'events'").fetchall()
    events = (
        connection.execute("SELECT * FROM events ORDER BY time").fetchall() if has_events else []
    )
    for table in ("submissions", "events", "code_runs"):
        connection.execute(f"DROP TABLE IF EXISTS {table}")
    _create(connection)

    work = (each for history in histories.values() for each in _work(built, history))
    happened = (each for event in events for each in _happened(built, histories, *event))
    ids = count(1)
    for each in (*work, *happened):
        schema.TABLES[type(each)].insert(connection, replace(each, id=next(ids)))
    connection.execute("UPDATE sequence SET last = ?", (next(ids) - 1,))


def _work(built: BuiltQuiz, history: list[_OldRow]) -> Iterator[Submission | Response]:
    """One student's files as they were, and a response for each problem of each page."""
    code: dict[str, bytes] = {}
    for row in history:
        files = msgspec.msgpack.decode(row.files)
        if row.source not in (_SUBMITTED, _DRAFT):
            fields = row._asdict() | {"files": files, "sender": row.source}
            yield msgspec.convert(fields, Submission, strict=False)
        else:
            yield from _responses(built, row, files or code)
        code = files if files and not row.blank else code


def _responses(built: BuiltQuiz, row: _OldRow, code: dict[str, bytes]) -> Iterator[Response]:
    enrolment, sheet = built.sheet_of(row.student, row.sheet)
    typed = json.loads(row.content)["answers"] if row.kind == "answers" else {}
    page = Response(
        student=row.student,
        sheet=sheet.code,
        problem="",
        received=datetime.fromisoformat(row.received),
        is_draft=row.source == _DRAFT,
    )
    for id, problem in zip(enrolment.problem_ids(sheet), built.problems.of(sheet), strict=True):
        if code and built.loader.find(problem.issued.exercise).is_code:
            if row.kind == "code" or not page.is_draft:
                yield replace(page, problem=id, files=code)
        elif row.kind == "answers":
            own = {name: text for name, at in problem.labels.items() if (text := typed.get(at))}
            yield replace(page, problem=id, answers=own, blank=bool(row.blank))


def _happened(
    built: BuiltQuiz, histories: dict[str, list[_OldRow]], event: str, subject: str, when: str
) -> Iterator[Action | Event]:
    """One of format 1's events, which held the instructor's releases too."""
    time = datetime.fromisoformat(when)
    action = Action(kind=ActionKind.RELEASE, by="Instructor", time=time)
    if event == "opened":
        yield Event(kind=EventKind.OPENED, student=subject, time=time)
    elif event == "ended":
        student, _, seconds = subject.rpartition(" ")
        until = datetime.fromtimestamp(int(seconds), UTC)
        yield replace(action, kind=ActionKind.END_EXTENSION, student=student, until=until)
    elif event != "shown":
        yield replace(action, target=event)
    elif enrolment := built.enrolments.get(subject):
        # It did not say which solutions, so it stands for the sheet that they had been answering.
        history = histories.get(subject, [])
        before = [row for row in history if datetime.fromisoformat(row.received) <= time]
        sheet = (before and enrolment.sheet_named(before[-1].sheet)) or enrolment.sheets[0]
        for id in enrolment.problem_ids(sheet):
            yield Event(kind=EventKind.SAW_SOLUTION, student=subject, time=time, problem=id)
        if len(before) < len(history):
            reason = "Work that came after the solutions were seen was already counting."
            yield replace(action, kind=ActionKind.REOPEN, student=subject, reason=reason)
