"""What linquiz knows of a course tool. Each module in `tools/` describes one."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from pkgutil import iter_modules
from typing import ClassVar

from exercises.quiz.model import Quiz
from exercises.students import RosterSource, Student


@dataclass(frozen=True)
class Upload:
    """What a name in a "download all" zip says of the file, or of the folder's files."""

    tool: str
    account: str  # the same for all of one person's uploads
    own_name: str = ""  # the end of the name, which the student chose
    name: str = ""  # the person's
    identifiers: Sequence[tuple[str, str]] = ()  # to try in turn; the field is "" unless a serial
    attempt: str = ""  # the same for files that were sent together
    order: str = ""  # sorts the person's attempts
    typed: Callable[[str], str] | None = None  # finds the text box's HTML in the tool's wrapping


@dataclass(frozen=True)
class Grades:
    """A column of scores to upload. Students with none are left out, so that none is erased."""

    quiz: Quiz
    source: RosterSource
    points: float
    scores: list[tuple[Student, float]]

    def column(self, pattern: str) -> re.Match[str] | None:
        """The one header that matches `pattern` with this quiz as its `title`, or None."""
        matches = [m for header in self.source.columns if (m := re.fullmatch(pattern, header))]
        for name in (self.quiz.title, self.quiz.id):
            if named := [m for m in matches if header_key(m["title"]) == header_key(name)]:
                return named[0] if len(named) == 1 else None
        return None

    def scaled(self, score: float, maximum: str | None) -> float:
        """The score out of the column's maximum, or unchanged if the tool states none."""
        out_of = re.fullmatch(r"\d+([.,]\d{1,2})?", maximum or "")
        if not (out_of and self.points and float(out_of[0].replace(",", "."))):
            return score
        return score / self.points * float(out_of[0].replace(",", "."))


class Tool:
    """A course tool. The base class reads a table typed by hand. Headers are `header_key`s."""

    name = ""
    headers: ClassVar[Mapping[str, Sequence[str]]] = {}  # by field, where they differ from usual
    ids_from_mail = False  # its exports may have no login, and the address is the next best
    own_files: Sequence[str] = ()  # that it puts in a zip beside the students'

    def exported(self, headers: set[str]) -> bool:
        """Whether a roster with these headers is this tool's."""
        return False

    def student_row(self, row: dict[str, str]) -> dict[str, str] | None:
        """The row's fields without the tool's decoration, or None if it is not a student."""
        return row

    def source(self, headers: list[str], rows: list[list[str]]) -> RosterSource | None:
        """What the key must keep of a roster, to write this tool's grade files."""
        return RosterSource(self.name, headers) if self.name else None

    def upload(self, name: str) -> Upload | None:
        """What the name of a file or folder says, if it is one of this tool's."""
        return None

    def index(self, text: str) -> dict[str, Upload]:
        """What one of `own_files` says of the folders beside it, by their names."""
        return {}

    def grade_files(self, columns: Sequence[Grades]) -> dict[str, bytes]:
        """The files that this tool imports these columns of grades from, by name."""
        return {}


def grade_files(source: RosterSource, columns: Sequence[Grades]) -> dict[str, bytes]:
    """The files that the roster's own tool imports, by name."""
    return next((tool for tool in tools() if tool.name == source.tool), Tool()).grade_files(columns)


def score_rows(
    columns: Sequence[Grades], pattern: str | None = None
) -> list[tuple[Student, list[float | None]]]:
    """Each student who has a score, with their cell in each column.

    A score is scaled to the `maximum` in its column's header, if that matches `pattern`.
    """
    rows: dict[str, tuple[Student, list[float | None]]] = {}
    for place, grades in enumerate(columns):
        header = grades.column(pattern) if pattern else None
        for student, score in grades.scores:
            _, cells = rows.setdefault(student.id, (student, [None] * len(columns)))
            cells[place] = grades.scaled(score, header["maximum"] if header else None)
    return list(rows.values())


def header_key(header: str) -> str:
    """A header in small letters, with no spaces or punctuation, for comparing."""
    return re.sub(r"[\W_]+", "", header.casefold())


@cache
def tools() -> list[Tool]:
    """Every course tool in `tools/`."""
    package = import_module("grader.lms.tools")
    names = [f"{package.__name__}.{module.name}" for module in iter_modules(package.__path__)]
    return [import_module(name).TOOL for name in names]
