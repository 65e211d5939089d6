"""What linquiz knows of a course tool. Each module in `tools/` describes one."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cache
from importlib import import_module
from pkgutil import iter_modules
from typing import ClassVar, TypeAlias

from exercises.students import RosterSource, Student
from grader.lms.tables import Cell

Cells: TypeAlias = Sequence[Sequence[str]]  # rows, each as wide as the header


@dataclass(frozen=True)
class Timing:
    """What a tool says of when work was sent."""

    text: str = ""  # the time, in the tool's words
    time: datetime | None = None  # None if the text cannot be read; with no zone, it is local
    is_late: bool = False
    is_draft: bool = False
    cure: str = ""  # how to get a time that the tool has, but that this download lacks


@dataclass(frozen=True)
class Upload:
    """What a name in a "download all" zip says of the file, or of the folder's files."""

    tool: str
    account: str  # the same for all of one person's uploads
    own_name: str = ""  # the end of the name, which the student chose
    name: str = ""  # the person's, or their group's
    identifiers: Sequence[tuple[str, str]] = ()  # to try in turn; the field is "" unless a serial
    needs_name: bool = False  # an identifier may be a group's, so the name must agree with it
    is_loose: bool = False  # any file might be named so: it is an upload only if it is a student's
    attempt: str = ""  # the same for files that were sent together
    order: str = ""  # sorts the person's attempts
    timing: Timing = Timing()
    typed: Callable[[str], str] | None = None  # finds the text box's HTML in the tool's wrapping
    renamed_from: str = ""  # what `own_name` was, if the tool added the number at its end
    is_preview: bool = False  # from the account with which staff see the course as a student
    feedback_name: str = ""  # the path in a zip that takes feedback back to the sender


@dataclass(frozen=True)
class Assignment:
    """A column of the tool's gradebook."""

    header: str  # as its import wants it
    titles: Sequence[str]  # those that a quiz may have to belong here
    maximum: str  # as stated, or "" if it is not


@dataclass(frozen=True)
class Scores:
    """A column of scores to import, already out of the tool's maximum."""

    header: str
    out_of: float
    scores: list[tuple[Student, float]]


class Tool:
    """A course tool. The base class reads a table typed by hand. Headers are `header_key`s."""

    name = ""
    headers: ClassVar[Mapping[str, Sequence[str]]] = {}  # by field, where they differ from usual
    ids_from_mail = False  # its exports may have no login, and the address is the next best
    id_cure = "Give the student one, or delete the row."
    own_files: Sequence[str] = ()  # that it puts in a zip beside the students'
    import_names: Sequence[str] = ()  # of the files that `import_tables` may give
    new_column = ""  # what to know of scores that have no column in the roster
    feedback_upload = ""  # where it takes a zip of feedback, if it does

    # Rosters

    def exported(self, headers: set[str]) -> bool:
        """Whether a roster with these headers is this tool's."""
        return False

    def layout(self, headers: list[str], rows: Cells) -> dict[str, int]:
        """The place of each field in a table that has this tool's structure, in any language.

        It is empty for any other table. `rows` are the first under the header.
        """
        return {}

    def student_row(self, row: dict[str, str]) -> dict[str, str] | None:
        """The row's fields without the tool's decoration, or None if it is not a student."""
        return row

    def source(
        self, headers: list[str], places: Mapping[str, int], students: Cells, others: Cells
    ) -> RosterSource | None:
        """What the key must keep of a roster. `others` are the rows that are no student's."""
        own = {field: headers[place] for field, place in places.items()}
        return RosterSource(self.name, headers, headers=own) if self.name else None

    # Submissions

    def uploads(self, name: str, source: RosterSource) -> Iterator[Upload]:
        """Each way to read the name of a file or folder as one of this tool's, best first."""
        yield from ()

    def index(self, text: str) -> dict[str, Upload]:
        """What one of `own_files` says of the folders beside it, by their names."""
        return {}

    def timings(self, source: RosterSource) -> dict[str, Timing]:
        """What the roster says of when each account sent its work."""
        return {}

    # Grades and feedback

    def assignments(self, source: RosterSource, title: str) -> list[Assignment]:
        """The roster's columns of grades, among which that of the quiz with this title may be."""
        return []

    def new_header(self, title: str) -> str:
        """The header for a quiz that has no column in the roster."""
        return title

    def import_tables(
        self, source: RosterSource, columns: Sequence[Scores], now: datetime
    ) -> Iterator[tuple[str, list[list[Cell]]] | str]:
        """Each file that the tool imports, as its name and rows, and any sentence for staff."""
        yield from ()

    def feedback_name(self, student: Student, source: RosterSource) -> str:
        """The path in a feedback zip for a student who has no upload, or "" if there is none."""
        return ""


def score_rows(columns: Sequence[Scores]) -> list[tuple[Student, list[float | None]]]:
    """Each student who has a score, with their cell in each column."""
    rows: dict[str, tuple[Student, list[float | None]]] = {}
    for place, column in enumerate(columns):
        for student, score in column.scores:
            _, cells = rows.setdefault(student.id, (student, [None] * len(columns)))
            cells[place] = score
    return list(rows.values())


def header_key(header: str) -> str:
    """A header in small letters, with no spaces or punctuation, for comparing."""
    return re.sub(r"[\W_]+", "", header.casefold())


def address_column(rows: Cells) -> dict[str, int]:
    """The place of the first column that holds only mail addresses, under the field `email`."""
    for place, cells in enumerate(zip(*rows, strict=True)):
        if any(cells) and all(re.fullmatch(r"[^\s@#]+@\S+", cell) for cell in cells if cell):
            return {"email": place}
    return {}


@cache
def tools() -> list[Tool]:
    """Every course tool in `tools/`."""
    package = import_module("grader.lms.tools")
    names = [f"{package.__name__}.{module.name}" for module in iter_modules(package.__path__)]
    return [import_module(name).TOOL for name in names]


def tool_named(name: str) -> Tool:
    """The course tool with this name, or else the base class, which stands for none."""
    return next((tool for tool in tools() if tool.name == name), Tool())
