"""Brightspace (D2L)."""

import re
from collections.abc import Iterator, Sequence
from datetime import datetime

from exercises.students import RosterSource
from grader.lms.tables import Cell
from grader.lms.times import stated_time
from grader.lms.tool import (
    Assignment,
    Cells,
    Scores,
    Timing,
    Tool,
    Upload,
    address_column,
    header_key,
    score_rows,
)

_FILE = re.compile(
    r"(?P<folder>(?P<user>\d+)-\d+ - (?P<name>.+?) ?- "
    r"(?P<time>(?:\d{4}-\d\d-\d\d|[^-]*?\d{4})[^-]*?\d\d[^-\d]*?))"
    r"(?: ?- ?(?P<own>.+)|(?P<box>\.html))?"
)
_NUMBER = re.compile(r"\b\d{5,}\b")  # a student's, which some sites put beside the name
_ITEM = re.compile(r"(?P<header>.+?)(?: <[^<>:]*: ?(?P<maximum>\d[\d.,]*)[^<>]*>)?")
_POINTS = " Points Grade"
_END = "End-of-Line Indicator"
_DEMO = re.compile(r"demo[. ]student|zzdemo|zzstudent", re.IGNORECASE)


class Brightspace(Tool):
    name = "brightspace"
    own_files = ("index.html",)
    import_names = ("brightspace.csv",)
    new_column = "Give the grade item that maximum, or export the roster with it, and build."
    feedback_upload = "Add Feedback Files, on the assignment's submissions"

    def exported(self, headers: set[str]) -> bool:
        return bool(headers & {"orgdefinedid", header_key(_END)})

    def layout(self, headers: list[str], rows: Cells) -> dict[str, int]:
        is_marked = rows and all(row[0].startswith("#") and row[-1] == "#" for row in rows)
        if not is_marked or len(headers) < 2 or headers[-1] in ("", "#", _END):
            return {}
        if len(headers) > 2 and rows[0][1].startswith("#"):
            fields = ["number", "login"]
        else:
            fields = ["number" if all(row[0][1:].isdecimal() for row in rows) else "login"]
        email = address_column(rows)
        items = (place for place, header in enumerate(headers) if "<" in header)
        if min([*email.values(), *items, len(headers) - 1]) >= len(fields) + 2:
            fields += ["last", "first"]
        places = {field: place for place, field in enumerate(fields)}
        return places | email | {"end": len(headers) - 1}

    def student_row(self, row: dict[str, str]) -> dict[str, str] | None:
        keys = {field: row[field].removeprefix("#") for field in ("id", "login", "number")}
        return None if _DEMO.match(keys["login"]) or _DEMO.match(row["last"]) else row | keys

    def uploads(self, name: str, source: RosterSource) -> Iterator[Upload]:
        if found := _FILE.fullmatch(name):
            time = stated_time(found["time"])
            yield Upload(
                self.name,
                account=found["user"],
                own_name=found["own"] or ("text.html" if found["box"] else ""),
                name=_NUMBER.sub("", found["name"]).strip(),
                identifiers=[("", number) for number in _NUMBER.findall(found["name"])],
                attempt=found["time"],
                order=time.isoformat() if time else "",
                timing=Timing(found["time"], time),
                is_preview=bool(_DEMO.match(found["name"])),
                feedback_name=f"{found['folder']}/feedback.html",
            )

    def assignments(self, source: RosterSource, title: str) -> list[Assignment]:
        return [
            Assignment(found["header"], titles, found["maximum"] or "")
            for found in filter(None, map(_ITEM.fullmatch, source.columns))
            if (titles := _titles(found["header"], bool(found["maximum"])))
        ]

    def new_header(self, title: str) -> str:
        return title + _POINTS

    def import_tables(
        self, source: RosterSource, columns: Sequence[Scores], now: datetime
    ) -> Iterator[tuple[str, list[list[Cell]]]]:
        scored, own = score_rows(columns), source.headers
        has_logins = any("login" in each.identifiers for each, _ in scored)
        field, header = ("login", "Username") if has_logins else ("number", "OrgDefinedId")
        items = [each.header for each in columns]
        rows: list[list[Cell]] = [[own.get(field, header), *items, own.get("end", _END)]]
        for student, scores in scored:
            rows.append([f"#{student.identifiers.get(field, student.id)}", *scores, "#"])
        yield "brightspace.csv", rows


def _titles(header: str, has_maximum: bool) -> list[str]:
    """The header less `Points Grade`, which is up to three words in another language."""
    if header.endswith(_POINTS):
        return [header.removesuffix(_POINTS)]
    endings = (rf"(?: [^\d\s]+){{{count}}}$" for count in (1, 2, 3) if has_maximum)
    return [header[: found.start()] for each in endings if (found := re.search(each, header))]


TOOL = Brightspace()
