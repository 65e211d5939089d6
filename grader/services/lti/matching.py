"""Finding a platform's student on the roster: by login, number or address, and never by name."""

from collections import defaultdict
from collections.abc import Iterable

from msgspec.structs import replace

from exercises.students import Student, folded


class Matcher:
    """The students of a course, by each login, number and address that they have."""

    def __init__(self, students: Iterable[Student]) -> None:
        self._owners: defaultdict[str, dict[str, Student]] = defaultdict(dict)
        for student in students:
            self.add(student)

    def add(self, student: Student) -> None:
        for value in _ids(student) | set(_fields(student).values()):
            self._owners[value][student.id] = student

    def candidates(self, details: Student) -> list[Student]:
        """The students who share any identifier with these details."""
        found: dict[str, Student] = {}
        for value in _fields(details).values():
            found |= self._owners.get(value, {})
        return sorted(found.values(), key=lambda each: each.id)

    def new_student(self, details: Student, last_resort: str) -> Student:
        """A row for somebody who is not on the roster, with no identifier that another has."""
        own = {
            field: v for field, v in details.identifiers.items() if folded(v) not in self._owners
        }
        email = "" if folded(details.email) in self._owners else details.email
        id = own.get("login") or own.get("number") or email or last_resort
        return replace(details, id=id, email=email, identifiers=own)


def is_surely(student: Student, details: Student) -> bool:
    """Whether these details are the student's: no fewer agree than differ, and at least one does.

    A login that is only somebody's student number does not agree with it.
    """
    known, agree, differ = _fields(student), 0, 0
    unnamed = _ids(student) - set(known.values())  # a roster's plain id may be of any kind
    for field, value in _fields(details).items():
        is_address = "@" in value and value in known.values()
        if is_address or value == known.get(field) or value in unnamed:
            agree += 1
        elif field in known:
            differ += 1
    return agree >= max(1, differ)


def _fields(student: Student) -> dict[str, str]:
    found = {field: student.identifiers.get(field, "") for field in ("login", "number")}
    return {field: folded(v) for field, v in (found | {"email": student.email}).items() if v}


def _ids(student: Student) -> set[str]:
    return {folded(each) for each in (student.id, student.identifiers.get("alias")) if each}
