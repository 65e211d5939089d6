"""A student, and the roster that they came from."""

from msgspec import Struct


class Student(Struct, frozen=True, omit_defaults=True):
    id: str
    name: str = ""
    email: str = ""
    identifiers: dict[str, str] = {}  # every other way to find them, by what the roster calls it


class RosterSource(Struct, frozen=True, omit_defaults=True):
    """What it takes to write a file that the roster's own tool imports."""

    tool: str


class Roster(Struct, frozen=True):
    students: list[Student]
    source: RosterSource | None = None
