"""Brightspace (D2L)."""

import re

from grader.lms.tables import Cell, csv_file
from grader.lms.tool import Grades, Tool, Upload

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

    def grade_files(self, grades: Grades) -> dict[str, bytes]:
        column = grades.column(_COLUMN)
        item = f"{column['title'] if column else grades.quiz.title} Points Grade"
        has_logins = any("login" in student.identifiers for student, _ in grades.scores)
        header, field = ("Username", "login") if has_logins else ("OrgDefinedId", "number")
        rows: list[list[Cell]] = [[header, item, "End-of-Line Indicator"]]
        for student, score in grades.scores:
            grade = grades.scaled(score, column["maximum"] if column else None)
            rows.append([f"#{student.identifiers.get(field, student.id)}", grade, "#"])
        return {"brightspace.csv": csv_file(rows)}


def _order(time: str) -> str:
    """A time such as `Oct 5, 2026 212 PM` as text that sorts, or empty if it cannot be read."""
    from dateutil.parser import parse

    try:
        return parse(re.sub(r"[_:]?(\d\d)\s?([AP]M)?$", r":\1 \2", time)).isoformat()
    except (ValueError, OverflowError):
        return ""


TOOL = Brightspace()
