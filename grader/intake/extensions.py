"""The table of students who have more time."""

import re
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path

from exercises.errors import InputError
from exercises.quiz.dates import moment
from exercises.quiz.key import Key
from grader.intake.student_rows import StudentFinder
from grader.lms.columns import Table, find_table
from grader.lms.tool import header_key

FILES = ("extensions.csv", "extensions.xlsx")
_DUE_HEADERS = ("due|until|deadline", "exten|date")  # best first
_NOT_DUE = re.compile("reason|note|comment|request|grant|approv")
_NOTHING = ("", "-", "–", "—", "n/a")


@dataclass
class Extensions:
    """The due times read from tables of extensions, and the rows that could not be read."""

    until: dict[str, datetime] = field(default_factory=dict)  # by student; their latest row
    faults: list[str] = field(default_factory=list)  # one bad row does not spoil the others

    def read(self, path: Path, key: Key) -> None:
        """Add a table's rows. Raises `InputError` only if the whole table cannot be used."""
        table, columns = _table(path)
        students = StudentFinder(key)
        for number, cells in table.rows:
            try:
                cells = _fitted(cells, len(table.headers), columns)
                texts = [" ".join(cells[place] for place in each).strip() for each in columns]
                texts = [text for text in texts if text.lower() not in _NOTHING]
                if texts and cells != table.headers:
                    student = students.find(table.fields(cells))
                    until = max(moment(text, key.quiz.timezone) for text in texts)
                    self.until[student] = max(until, self.until.get(student, until))
            except InputError as error:
                self.faults.append(f"{path}, row {number}: {error}")


def _table(path: Path) -> tuple[Table, list[list[int]]]:
    """The table, and the columns of each due time: one, or a date and the time beside it."""
    cure = "Head one column `id` and another `due`."
    try:
        table = find_table(path, {})
    except InputError:
        raise InputError(f"{path} has no column of students. {cure}") from None
    names = [header_key(header) for header in table.headers]
    times = {p for p, name in enumerate(names) if "time" in name and "date" not in name}
    for pattern in _DUE_HEADERS:
        places = [
            p for p, n in enumerate(names) if re.search(pattern, n) and not _NOT_DUE.search(n)
        ]
        if places:
            dates = [place for place in places if not (place in times and place - 1 in places)]
            return table, [[p, p + 1] if p + 1 in times else [p] for p in dates]
    raise InputError(f"{path} has no column of due times. {cure}")


def _fitted(cells: list[str], width: int, columns: list[list[int]]) -> list[str]:
    """The row with one cell for each header. An unquoted `March 5, 2027` is joined again."""
    if not any(cells[width:]):
        return [*cells, *[""] * width][:width]
    if columns[-1] != [width - 1]:
        raise InputError(
            "it has more cells than the header. Put quotes around a cell with a comma."
        )
    return [*cells[: width - 1], ", ".join(filter(None, cells[width - 1 :]))]
