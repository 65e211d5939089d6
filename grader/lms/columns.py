"""Finding a roster's header row, and what each of its columns holds."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import chain, islice
from pathlib import Path
from typing import TypeAlias

from exercises.errors import InputError, suggest
from grader.lms.tables import readings
from grader.lms.tool import Tool, header_key, tools

Rows: TypeAlias = Iterator[tuple[int, list[str]]]

NAMEABLE = ("id", "name", "first", "last", "email", "section", "extra_time")
_TITLE_ROWS = 30  # that may come before the header

# The usual headers, best first. An "id" is found only where it is named by hand.
_HEADERS = {
    "id": "",
    "login": "sisloginid username login loginid loginname netid",
    "number": "id studentid studentnumber studentno idnumber sid sisuserid orgdefinedid userid "
    "uid matriculationnumber identifier",
    "email": "email emailaddress mail studentemail",
    "name": "name fullname studentname student",
    "first": "firstname first givenname givennames forename",
    "last": "lastname last surname familyname",
    "role": "role",
    "section": "section sections sectionname sectionnumber sectionno sec recitation tutorial "
    "group groups",
    "extra_time": "extratime extendedtime timemultiplier timefactor",
}


@dataclass(frozen=True)
class Table:
    """A table of students, from its header row down."""

    tool: Tool
    headers: list[str]
    places: dict[str, int]  # of each field that has a column
    rows: Rows  # those under the header, numbered as a spreadsheet does

    @property
    def other_ids(self) -> dict[str, int]:
        """The columns that identify a student, beyond those that a field took."""
        usual = f"{_HEADERS['login']} {_HEADERS['number']} {_HEADERS['email']} integrationid"
        return {
            header: place
            for place, header in enumerate(self.headers)
            if header_key(header) in usual.split() and place not in self.places.values()
        }

    def fields(self, row: list[str]) -> dict[str, str]:
        """A row's cells by field, with an empty text for each field that has no column."""
        blank = dict.fromkeys([*_HEADERS, *self.tool.headers], "")
        return blank | {field: row[place] for field, place in self.places.items()}


def find_table(path: Path, columns: Mapping[str, str], *, names_will_do: bool = False) -> Table:
    """The table in a file: the separator or worksheet, and the row, with most known headers."""
    for field in columns:
        if field not in NAMEABLE:
            raise InputError(f'--column cannot name "{field}". {suggest(field, NAMEABLE)}')
    tables = []
    for reading in readings(path):
        top, rows = _peek(enumerate(reading, 1))
        for number, headers in top:
            if any(headers):
                below = [cells for _, cells in top[number:] if any(cells)]
                tables.append(_table(headers, columns, below, chain(top[number:], rows)))
    if not tables:
        raise InputError(f"{path} has no rows. Give a table with an id column, as CSV or xlsx.")
    table = max(tables, key=lambda each: (len(each.places), sum(map(bool, each.headers))))
    found = [header[:40] for header in table.headers if header]
    for field, header in columns.items():
        if field not in table.places:
            raise InputError(f'{path} has no column "{header}". {suggest(header, found)}')
    names = ("name", "last") if names_will_do else ()
    if not table.places.keys() & {"id", "login", "number", "email", *names, *table.tool.headers}:
        raise InputError(
            f"{path} has no id column. Its headers seem to be: {', '.join(found[:12])}. Head one "
            f"column `id`{'' if names_will_do else ', or name it with --column id=HEADER'}."
        )
    return table


def _peek(rows: Rows) -> tuple[list[tuple[int, list[str]]], Rows]:
    """The first rows and the rest. An error is put off to the rest, since they may go unused."""

    def failing(error: InputError) -> Rows:
        yield from ()
        raise error

    top = []
    try:
        for row in islice(rows, _TITLE_ROWS):
            top.append(row)
    except InputError as error:
        return top, failing(error)
    return top, rows


def padded(cells: list[str], width: int) -> list[str]:
    """The row with exactly one cell for each header."""
    return [*cells[:width], *[""] * (width - len(cells))]


def _recognised(headers: list[str], below: list[list[str]]) -> tuple[Tool, dict[str, int]]:
    """The tool whose table this is, by its structure or its headers, and the places it gives."""
    width = max(place for place, header in enumerate(headers, 1) if header)
    rows, names = [padded(row, width) for row in below], set(map(header_key, headers))
    for tool in tools():
        if layout := tool.layout(headers[:width], rows):
            return tool, layout
    return next((tool for tool in tools() if tool.exported(names)), Tool()), {}


def _table(
    headers: list[str], columns: Mapping[str, str], below: list[list[str]], rows: Rows
) -> Table:
    names = [header_key(header) or header for header in headers]
    tool, layout = _recognised(headers, below)
    usual = {field: words.split() for field, words in _HEADERS.items()} | dict(tool.headers)
    named = {field: [header_key(header) or header] for field, header in columns.items()}
    places = {
        field: names.index(found)
        for field, wanted in (usual | named).items()
        if (found := next((name for name in wanted if name in names), None))
    }
    guessed = {f: p for f, p in places.items() if p not in layout.values()}
    places = layout | guessed | {field: places[field] for field in named if field in places}
    if timed := [place for place, name in enumerate(names) if name.startswith("extratime")]:
        places.setdefault("extra_time", timed[0])  # such as "Extra time (x)"
    if "student" in names and not places.keys() & {"id", "login", "number", *tool.headers}:
        beside_name = places["name"] != names.index("student") if "name" in places else False
        if beside_name or "email" not in places:
            places["id"] = names.index("student")
    if "name" not in columns and places.keys() >= {"first", "last"}:
        places.pop("name", None)
    return Table(tool, headers, places, rows)
