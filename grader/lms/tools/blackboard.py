"""Blackboard Learn."""

import re
from collections.abc import Sequence

from grader.lms.tables import Cell, csv_file
from grader.lms.tool import Grades, Tool, Upload, score_rows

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

    def grade_files(self, columns: Sequence[Grades]) -> dict[str, bytes]:
        titles = [found[0] if (found := c.column(_COLUMN)) else c.quiz.title for c in columns]
        rows: list[list[Cell]] = [["Username", *titles]]
        for student, scores in score_rows(columns, _COLUMN):
            rows.append([student.identifiers.get("login", student.id), *scores])
        return {"blackboard.csv": csv_file(rows)}


def _text_box(receipt: str) -> str:
    found = _TEXT_BOX.search(receipt)
    return found[1] if found and "no student submission text" not in found[1] else ""


TOOL = Blackboard()
