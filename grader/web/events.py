"""What happens only in the browser, kept in the record: releases, and who has seen what."""

from datetime import datetime
from enum import StrEnum

from grader.intake.record import Record


class Event(StrEnum):
    # The instructor's releases, for the class.
    MARKS = "marks"
    SOLUTIONS = "solutions"
    SHARED = "shared"  # problems that extensions hold back
    # For one student.
    ENDED = "ended"  # their extension, by the instructor
    OPENED = "opened"
    SHOWN = "shown"  # solutions


class Events:
    def __init__(self, record: Record) -> None:
        self._record = record
        record.query(
            "CREATE TABLE IF NOT EXISTS events (event TEXT NOT NULL, subject TEXT NOT NULL, "
            "time TEXT NOT NULL, PRIMARY KEY (event, subject))"
        )

    def note(self, event: Event, now: datetime, subject: str = "") -> None:
        """The first time stands."""
        statement = "INSERT OR IGNORE INTO events VALUES (?, ?, ?)"
        self._record.query(statement, event, subject, now.isoformat())

    def undo(self, event: Event, subject: str = "") -> None:
        self._record.query("DELETE FROM events WHERE event = ? AND subject = ?", event, subject)

    def of(self, *events: Event) -> set[tuple[str, str]]:
        """Those that have happened, each with its subject."""
        marks = ", ".join("?" * len(events))
        statement = f"SELECT event, subject FROM events WHERE event IN ({marks})"
        return set(self._record.query(statement, *events))
