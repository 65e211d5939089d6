"""Brightspace (D2L)."""

import re
from collections.abc import Sequence

from grader.lms.tables import Cell, csv_file
from grader.lms.tool import Grades, Tool, Upload, score_rows

_FILE = re.compile(
    r"(?P<user>\d+)-\d+ - (?P<name>.+?) - (?P<time>[^-]*?\d{4},? \d{1,2}[_:]?\d\d(?:\s?[AP]M)?)"
    r"(?: ?- ?(?P<own>.+)|(?P<box>\.html))?"
)
_COLUMN = r"(?P<title>.+) Points Grade(?: <.*?MaxPoints:(?P<maximum>[\d.,]+).*>)?"


class Brightspace(Tool):
    name = "brightspace"
    own_files = ("index.html",)

    def exported(self, headers: set[str]) -> bool:
        return bool(headers & {"orgdefinedid", "endoflineindicator"})

    def student_row(self, row: dict[str, str]) -> dict[str, str] | None:
        keys = {field: row[field].removeprefix("#") for field in ("id", "login", "number")}
        is_demo = keys["login"].lower().startswith(("demo.student", "zzdemo"))
        return None if is_demo or row["last"].startswith("ZZStudent") else row | keys

    def upload(self, name: str) -> Upload | None:
        if not (found := _FILE.fullmatch(name)):
            return None
        own_name = found["own"] or ("text.html" if found["box"] else "")
        time = found["time"]
        return Upload(self.name, found["user"], own_name, found["name"], [], time, _order(time))

    def grade_files(self, columns: Sequence[Grades]) -> dict[str, bytes]:
        titles = [found["title"] if (found := c.column(_COLUMN)) else c.quiz.title for c in columns]
        scored = score_rows(columns, _COLUMN)
        has_logins = any("login" in student.identifiers for student, _ in scored)
        header, field = ("Username", "login") if has_logins else ("OrgDefinedId", "number")
        items = [f"{title} Points Grade" for title in titles]
        rows: list[list[Cell]] = [[header, *items, "End-of-Line Indicator"]]
        for student, scores in scored:
            rows.append([f"#{student.identifiers.get(field, student.id)}", *scores, "#"])
        return {"brightspace.csv": csv_file(rows)}


def _order(time: str) -> str:
    """A time such as `Oct 5, 2026 212 PM` as text that sorts, or empty if it cannot be read."""
    from dateutil.parser import parse

    try:
        return parse(re.sub(r"[_:]?(\d\d)\s?([AP]M)?$", r":\1 \2", time)).isoformat()
    except (ValueError, OverflowError):
        return ""


TOOL = Brightspace()
