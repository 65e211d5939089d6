"""A student, the roster that they came from, and how to find them again."""

import re
from collections.abc import Iterable
from hashlib import sha256
from unicodedata import normalize

from msgspec import Struct

# A tool's own serial numbers, which may equal anyone's student number by chance.
SERIALS = ("canvas", "participant")

_FOLDER_BYTES = 64
_DEVICE = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\.|$)", re.IGNORECASE)


class Student(Struct, frozen=True, omit_defaults=True):
    """One row of a roster."""

    id: str
    name: str = ""
    email: str = ""
    identifiers: dict[str, str] = {}  # "login", "number", one of SERIALS, or a column's header
    section: str = ""
    extra_time: float = 1  # what a quiz's time limit is multiplied by


class RosterSource(Struct, frozen=True, omit_defaults=True):
    """The course tool that a roster came from, and what its grade import needs."""

    tool: str
    columns: list[str] = []  # the headers of its assignments, which may include this quiz
    rows: list[dict[str, str]] = []  # the cells of a worksheet, which is of one assignment
    headers: dict[str, str] = {}  # by field, in the tool's own language
    maxima: dict[str, str] = {}  # by column, where a row states them
    previews: list[str] = []  # the accounts with which staff see the course as a student


class Roster(Struct, frozen=True):
    """The students of a class."""

    students: list[Student]
    source: RosterSource | None = None


class Directory:
    """Finds students by any identifier. One that two students share finds neither."""

    def __init__(self, students: Iterable[Student]) -> None:
        self._by_id = {student.id: student for student in students}
        self._ids: dict[str, set[str]] = {}
        self._owners: dict[tuple[str, str], set[str]] = {}
        for student in self._by_id.values():
            self._ids.setdefault(folded(student.id), set()).add(student.id)
            for tagged in _identifiers(student):
                self._owners.setdefault(tagged, set()).add(student.id)

    def find(self, identifier: str) -> Student | None:
        """The student with this identifier, or None. Ids come first, and a tool's serials last."""
        if identifier in self._by_id:
            return self._by_id[identifier]
        text = folded(identifier)
        return self._only(
            self._ids.get(text)
            or self._owners.get(("", text))
            or {id for serial in SERIALS for id in self._owners.get((serial, text), ())}
        )

    def find_by(self, field: str, value: str) -> Student | None:
        """The student with this value of one kind of identifier, such as "canvas", or None."""
        owners = self._owners.get((field if field in SERIALS else "", folded(value)), ())
        return self._only(
            {id for id in owners if _same(self._by_id[id].identifiers.get(field, ""), value)}
        )

    def recognise(self, row: Student) -> Student | None:
        """The student whom a later roster's row is about, or None if that is nobody or in doubt."""
        owners = [self._owners[tagged] for tagged in _identifiers(row) if tagged in self._owners]
        ids = set.intersection(*owners) if owners else set()
        known = self._by_id[row.id] if row.id in ids else self._only(ids)
        return None if known and _contradicts(known, row) else known

    def _only(self, ids: set[str]) -> Student | None:
        return self._by_id[next(iter(ids))] if len(ids) == 1 else None


def folded(identifier: str) -> str:
    """The identifier less what typing and spreadsheets change: letter case and leading zeros."""
    text = normalize("NFKC", identifier).strip().casefold()
    return (text.lstrip("0") or "0") if text.isdecimal() else text


def merged(known: Student, row: Student) -> Student:
    """The student with a later roster's details, under the id that they already have."""
    identifiers = known.identifiers | {
        field: value
        for field, value in row.identifiers.items()
        if not (value.isdecimal() and _same(known.identifiers.get(field, ""), value))
        or len(value) > len(known.identifiers[field])
    }
    name, email = row.name or known.name, row.email or known.email
    student = Student(known.id, name, email, identifiers, row.section, row.extra_time)
    if ("", folded(row.id)) not in _identifiers(student):
        identifiers["alias"] = row.id
    return student


def folder_name(id: str, taken: set[str]) -> str:
    """A name that every file system takes, and that is not in `taken`.

    Ids that differ only in letter case are one student, so their names need not be told apart.
    An id that has to be altered gains a digest, which keeps it apart from every other.
    """
    name = re.sub(r"[^\w@+.-]", "_", normalize("NFKC", id))
    name = name.encode()[:_FOLDER_BYTES].decode(errors="ignore").strip(".-")
    if _DEVICE.match(name):
        name = f"_{name}"
    if name and name == id and taken.isdisjoint((name, name.lower(), name.upper(), name.title())):
        return name
    while (candidate := f"{name or '_'}-{sha256(id.encode()).hexdigest()[:6]}") in taken:
        id += "+"
    return candidate


def _identifiers(student: Student) -> set[tuple[str, str]]:
    """Each of a student's identifiers, folded, after its field if it is a serial or else ""."""
    named = [("", student.id), ("", student.email), *student.identifiers.items()]
    return {(field if field in SERIALS else "", folded(value)) for field, value in named if value}


def _same(first: str, second: str) -> bool:
    return folded(first) == folded(second)


def _contradicts(known: Student, row: Student) -> bool:
    """Whether the row is somebody else: it has two or more details to compare, and all differ."""
    pairs = [(known.name, row.name), (known.email, row.email)]
    pairs += [(known.identifiers.get(field, ""), value) for field, value in row.identifiers.items()]
    agreements = [_same(old, new) for old, new in pairs if old and new]
    return len(agreements) > 1 and not any(agreements)
