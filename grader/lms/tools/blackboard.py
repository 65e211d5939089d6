"""Blackboard Learn."""

import re

from grader.lms.tables import Cell, csv_file
from grader.lms.tool import Grades, Tool, Upload

_FILE = re.compile(
    r"(?P<head>.+?)_attempt_(?P<time>\d{4}(?:-\d\d){5})(?:_(?P<own>.+)|(?P<receipt>\.txt))"
)
_COLUMN = r"(?P<title>.+?) \[Total Pts: (?:up to )?(?P<maximum>\S+)[^\]]*\] ?\|\d+"
_TEXT_BOX = re.compile(r"^Submission Field:(.*?)(?:^Comments:|\Z)", re.MULTILINE | re.DOTALL)


class Blackboard(Tool):
    name = "blackboard"

    def exported(self, headers: set[str]) -> bool:
        own = any("totalpts" in header or header == "lastaccess" for header in headers)
        return own and "username" in headers

    def student_row(self, row: dict[str, str]) -> dict[str, str] | None:
        return None if row["login"].endswith("_previewuser") else row

    def upload(self, name: str) -> Upload | None:
        if not (found := _FILE.fullmatch(name)):
            return None
        # The title and the login may both have underscores, so each ending may be the login.
        words = found["head"].split("_")
        logins = ["_".join(words[start:]) for start in range(1, len(words))]
        return Upload(
            self.name,
            account=found["head"],
            own_name=found["own"] or "",
            identifiers=[("", login) for login in logins],
            attempt=found["time"],
            order=found["time"],
            typed=_text_box if found["receipt"] else None,
        )

    def grade_files(self, grades: Grades) -> dict[str, bytes]:
        column = grades.column(_COLUMN)
        rows: list[list[Cell]] = [["Username", column[0] if column else grades.quiz.title]]
        for student, score in grades.scores:
            login = student.identifiers.get("login", student.id)
            rows.append([login, grades.scaled(score, column["maximum"] if column else None)])
        return {"blackboard.csv": csv_file(rows)}


def _text_box(receipt: str) -> str:
    found = _TEXT_BOX.search(receipt)
    return found[1] if found and "no student submission text" not in found[1] else ""


TOOL = Blackboard()
