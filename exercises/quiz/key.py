"""The key: every problem that was issued, as data, and who has it."""

import re
from collections.abc import Iterator
from pathlib import Path
from string import ascii_lowercase

import msgspec
from msgspec import Raw, Struct

from exercises.errors import InputError
from exercises.files import write_if_changed
from exercises.quiz.model import Quiz, Spec
from exercises.students import RosterSource, Student

FORMAT = 1


class Option(Struct, frozen=True):
    """One option of a multiple choice."""

    text: str  # marked as if the student had typed it
    shown: str  # Markdown


class Issued(Struct, frozen=True, omit_defaults=True):
    """One problem on one sheet."""

    spec: int  # its place in `Key.specs`
    exercise: str  # a bank name, a path within the quiz's folder, or "" if written out
    given: Raw  # JSON, decoded only when the problem is needed
    parts: tuple[str, ...]
    options: tuple[Option, ...] = ()
    points: tuple[float, ...] = ()  # each part's, where the quiz sets none; if empty, 1 each


class Sheet(Struct, frozen=True):
    code: str
    problems: tuple[Issued, ...]

    def labels(self) -> Iterator[tuple[str, Issued, str]]:
        """Each part's label, problem and name, in order."""
        for number, issued in enumerate(self.problems, 1):
            for label, name in zip(labels(number, len(issued.parts)), issued.parts, strict=True):
                yield label, issued, name


class Enrolment(Struct, omit_defaults=True):
    student: Student
    folder: str  # the id, made safe as a file name
    secret: str  # of their link; random, and never made from the quiz's seed
    sheets: list[Sheet]  # the last is the current one
    dropped: bool = False  # no longer on the roster

    @property
    def sheet(self) -> Sheet:
        return self.sheets[-1]

    def sheet_named(self, code: str) -> Sheet | None:
        return next((sheet for sheet in self.sheets if sheet.code == code), None)

    def problem_ids(self, sheet: Sheet) -> list[str]:
        """The id of each problem on one of the student's sheets, such as `k7m2p/3`.

        It names the first sheet that had the problem, so it stays when others are replaced.
        """
        firsts: list[str] = []
        before: tuple[Issued, ...] = ()
        for each in self.sheets:
            firsts = [
                firsts[place] if before[place : place + 1] == (issued,) else each.code
                for place, issued in enumerate(each.problems)
            ]
            if each.code == sheet.code:
                break
            before = each.problems
        return [f"{code}/{number}" for number, code in enumerate(firsts, 1)]


class Key(Struct, kw_only=True):
    format: int = FORMAT
    quiz: Quiz
    secret: str  # of the instructor's link
    base_url: str = ""
    specs: list[Spec]  # every problem that any sheet was issued from
    current: list[int]  # those of the quiz as it now stands, in order
    source: RosterSource | None = None
    students: list[Enrolment]

    @property
    def enrolled(self) -> list[Enrolment]:
        """Those who are still on the roster."""
        return [each for each in self.students if not each.dropped]


class _Version(Struct):
    format: int


def labels(number: int, parts: int) -> list[str]:
    """`3` for a problem with one part, and `3a`, `3b` for one with several."""
    return [str(number)] if parts == 1 else [f"{number}{chr(ord('a') + i)}" for i in range(parts)]


def number_of(label: str) -> int:
    """Of the problem that a label belongs to."""
    return int(label.rstrip(ascii_lowercase))


def plain_label(text: str) -> str:
    """`3a`, for an instructor's `Q3(A)`."""
    return re.sub(r"^q|[\s()]", "", text.lower())


def load_key(folder: Path) -> Key:
    path = folder / "key.json"
    try:
        data = path.read_bytes()
    except OSError as error:
        raise InputError(
            f"{path}: {error.strerror}. Give the folder that `linquiz build -o` wrote. If this is "
            "it, put the key back or restore it from a backup."
        ) from None
    try:
        if (found := msgspec.json.decode(data, type=_Version).format) != FORMAT:
            raise InputError(f"{path} has format {found}, from a later linquiz. Upgrade linquiz.")
        return msgspec.json.decode(data, type=Key)
    except msgspec.DecodeError as error:
        raise InputError(f"{path} is damaged ({error}). Restore it from a backup.") from None


def save_key(folder: Path, key: Key) -> None:
    write_if_changed(folder / "key.json", msgspec.json.encode(key), private=True)
