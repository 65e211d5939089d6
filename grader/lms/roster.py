"""A roster, as a course tool exports it or as somebody types it."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import islice
from pathlib import Path
from typing import TypeAlias

from msgspec.structs import replace

from exercises.errors import InputError
from exercises.students import SERIALS, Roster, Student, folded
from grader.lms.columns import Table, find_table, padded
from grader.lms.extra_time import extra_time
from grader.lms.tool import header_key

_Row: TypeAlias = tuple[int, tuple[dict[str, str], list[str]]]  # its number, fields and cells

MAX_STUDENTS = 100_000
_NOT_IDENTITY = ("section", "extra_time")
_MAX_ID = 200
_ADDRESS = re.compile(r"(?<![^\s<>,;:])[^\s<>,;:@]+@[^\s<>,;]+")
_STAFF = re.compile(
    r"\b(?:instructor|teacher|teaching|ta|reader|grader|marker|tutor|designer|observer|staff|admin"
    r"|administrator|manager|professor|lecturer|builder|guest|test student)\b|studentview",
    re.IGNORECASE,
)
_NOTHING = {"", "-", "–", "—", "n/a", "#n/a"}
_SUMMARY = {"pointspossible", "total", "totals", "average"}
_ROUNDED = re.compile(r"\d([.,]\d+)?E\+\d+", re.IGNORECASE)


def read_roster(path: Path, *, columns: Mapping[str, str] = {}, mail_domain: str = "") -> Roster:
    """The students in a file. `columns` names the header of a field, such as the id."""
    table = find_table(path, columns)
    others: list[list[str]] = []
    rows = dict(islice(_once_each(_student_rows(path, table, others)), MAX_STUDENTS + 1))
    if len(rows) > MAX_STUDENTS:
        raise InputError(f"{path} is over the limit of {MAX_STUDENTS:,} students. Split it.")
    if not rows:
        raise InputError(f"{path} has no students under its header. Is it the right file?")
    mailboxes = Counter(folded(_mailbox(fields)) for fields, _ in rows.values())
    spellings = Counter(fields["section"] for fields, _ in rows.values()).most_common()
    sections = {folded(section): section for section, _ in reversed(spellings)}
    students = {}
    for number, (fields, cells) in rows.items():
        mailbox = _mailbox(fields) if mailboxes[folded(_mailbox(fields))] == 1 else fields["email"]
        student = _student(table, fields, cells, mailbox, mail_domain.strip().lstrip("@"))
        _check(student, f"{path}, row {number}", table.tool.id_cure)
        extra = extra_time(fields["extra_time"], f"{path}, row {number}")
        section = sections[folded(fields["section"])]
        students[number] = replace(student, section=section, extra_time=extra)
    _refuse_duplicates(path, students)
    own = [cells for _, cells in rows.values()]
    source = table.tool.source(table.headers, table.places, own, others)
    return Roster(list(students.values()), source)


def _once_each(rows: Iterator[_Row]) -> Iterator[_Row]:
    """The rows, less those that list a student again for another section."""
    firsts: dict[object, dict[str, str]] = {}
    for number, (fields, cells) in rows:
        person = tuple(value for field, value in fields.items() if field not in _NOT_IDENTITY)
        first = firsts.setdefault(person, fields)
        times = {first["extra_time"], fields["extra_time"]} - {""}
        if first["section"] == fields["section"] or len(times) > 1:
            yield number, (fields, cells)
        else:
            first["extra_time"] = "".join(times)


def _student_rows(path: Path, table: Table, others: list[list[str]]) -> Iterator[_Row]:
    """Each student's row. Those that are passed over are added to `others`."""
    width = len(table.headers)
    for number, cells in table.rows:
        if any(cells[width:]):
            raise InputError(
                f"{path}, row {number} has more cells than the header. Put quotes around a cell "
                'that has a comma in it: "Kim, Alex".'
            )
        cells = padded(cells, width)
        fields = {f: "" if v.lower() in _NOTHING else v for f, v in table.fields(cells).items()}
        filled = [v for f, v in fields.items() if v and f not in _NOT_IDENTITY]
        is_remark = cells[0].startswith(("# ", "```")) and not any(cells[1:])
        if not filled or is_remark or cells == table.headers or _is_staff(fields["role"]):
            continue
        is_summary = header_key(next(filter(None, cells))) in _SUMMARY and not any(
            map(_ADDRESS.search, filled)
        )
        if is_summary or not (row := table.tool.student_row(fields)):
            others.append(cells)
        else:
            address = _ADDRESS.search(row["email"])
            yield number, (row | {"email": address[0] if address else ""}, cells)


def _is_staff(role: str) -> bool:
    return bool(_STAFF.search(role.replace("Enrollment", "")))


def _mailbox(fields: Mapping[str, str]) -> str:
    return fields["email"].partition("@")[0]


def _student(
    table: Table, fields: Mapping[str, str], cells: list[str], mailbox: str, domain: str
) -> Student:
    tool = table.tool
    kept = {field: fields.get(field, "") for field in ("login", "number", *SERIALS)}
    kept |= {header: cells[place] for header, place in table.other_ids.items()}
    identifiers = {
        field: _without_decimal_zeros(value)
        for field, value in kept.items()
        if value.lower() not in _NOTHING
    }
    login, number = fields["login"], identifiers.get("number", "")
    if "id" in table.places:
        id = _without_decimal_zeros(fields["id"])
    else:
        choices = [mailbox, number] if tool.ids_from_mail else [number, mailbox]
        id = next(filter(None, [login, *choices, fields.get("canvas")]), "")
    if not tool.name and number == id:  # a column headed `id` may as well hold logins
        identifiers.pop("number", None)
    account = login or ("" if tool.name else id)
    made = account if "@" in account else f"{account}@{domain}" if account and domain else ""
    name = fields["name"] or f"{fields['first']} {fields['last']}".strip()
    return Student(id, name, fields["email"] or made, identifiers)


def _without_decimal_zeros(number: str) -> str:
    """A number without the .0 that a data frame adds, as in 20260114.0."""
    return re.sub(r"^(\d{4,})\.0+$", r"\1", number)


def _check(student: Student, place: str, cure: str) -> None:
    if not student.id:
        who = f' ("{student.name[:60]}")' if student.name else ""
        raise InputError(f"{place}{who} has no id. {cure}")
    if len(student.id) > _MAX_ID or not student.id.isprintable():
        raise InputError(f"{place}: {student.id[:40]!r} cannot be an id. Check the row's quotes.")
    for value in (student.id, *student.identifiers.values()):
        if _ROUNDED.fullmatch(value):
            raise InputError(
                f"{place}: a spreadsheet has rounded the number {value}. Export the roster again, "
                "or format that column as text."
            )


def _refuse_duplicates(path: Path, students: Mapping[int, Student]) -> None:
    seen: dict[tuple[str, str], int] = {}
    for number, student in students.items():
        own = {"address": student.email, "id": student.id}
        own |= {field: student.identifiers.get(field, "") for field in ("number", *SERIALS)}
        for field, value in own.items():
            if value and (first := seen.setdefault((field, value.casefold()), number)) != number:
                what = f"{field} number" if field in SERIALS else field
                raise InputError(
                    f'{path}, rows {first} and {number} have the same {what}, "{value}". Delete '
                    "the duplicate, or give each student their own."
                )
