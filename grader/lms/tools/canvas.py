"""Canvas."""

import re
from collections.abc import Mapping, Sequence
from typing import ClassVar

from grader.lms.tables import Cell, csv_file
from grader.lms.tool import Grades, Tool, Upload, score_rows

_FILE = re.compile(
    r"(?P<name>[^_]*?)(?:_(?:LATE|late))?_(?P<user>\d+|(?<=^anon_)[^\W_]+)_"
    r"(?:(?P<file>\d+)_(?P<own>.+)|(?P<box>(?:text|link)\.html))"
)
_REUSED = re.compile(r"-\d+(?=\.\w+$)")  # what Canvas adds to a name that it has seen before
_RESERVED = re.compile(r"(Current|Final|Override) (?=Score|Points|Grade)")  # ignored on import


class Canvas(Tool):
    name = "canvas"
    headers: ClassVar[Mapping[str, Sequence[str]]] = {"canvas": ["id"], "number": ["sisuserid"]}

    def exported(self, headers: set[str]) -> bool:
        named = "student" in headers or {"lastname", "firstname"} <= headers
        own = bool(headers & {"sisloginid", "sisuserid", "currentscore"})
        return named and own and "id" in headers

    def student_row(self, row: dict[str, str]) -> dict[str, str] | None:
        last, _, first = row["name"].partition(", ")
        name = f"{first or row['first']} {last or row['last']}".strip()
        is_test = name == "Test Student" or re.fullmatch(r"[0-9a-f]{40}", row["login"])
        # "Points Possible" and "Manual Posting" are translated, but never have an id.
        if not (row["canvas"] or row["login"] or row["number"]) or (is_test and not row["number"]):
            return None
        return row | {"name": name}

    def upload(self, name: str) -> Upload | None:
        if not (found := _FILE.fullmatch(name)):
            return None
        return Upload(
            self.name,
            account=found["user"],
            own_name=found["box"] or _REUSED.sub("", found["own"]),
            name=found["name"],
            identifiers=[("canvas", found["user"])],
            order=found["file"].zfill(20) if found["file"] else "",
            typed=_under_heading if found["box"] else None,
        )

    def grade_files(self, columns: Sequence[Grades]) -> dict[str, bytes]:
        rows: list[list[Cell]] = [
            ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", *map(_title, columns)],
            ["Points Possible", "", "", "", "", *(each.points for each in columns)],
        ]
        for student, scores in score_rows(columns):
            user, number, login = map(student.identifiers.get, ("canvas", "number", "login"))
            # With no id of its own, Canvas would settle for the first student of that name.
            name = student.name if user else student.id
            rows.append([name, user, number, login or ("" if user else student.id), "", *scores])
        return {"canvas.csv": csv_file(rows)}


def _title(grades: Grades) -> str:
    column = grades.column(r"(?P<title>.+) \(\d+\)")
    return _RESERVED.sub(r"\1-", column[0] if column else grades.quiz.title)


def _under_heading(html: str) -> str:
    """A text box's HTML less its heading, the assignment's title, which may look like a label."""
    return html.split("</h1>", 1)[-1]


TOOL = Canvas()
