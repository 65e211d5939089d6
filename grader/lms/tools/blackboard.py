"""Blackboard Learn."""

import re
from collections.abc import Iterator, Sequence
from datetime import datetime

from exercises.students import RosterSource
from grader.lms.tables import Cell
from grader.lms.tool import Assignment, Cells, Scores, Timing, Tool, Upload, header_key, score_rows

_FILE = re.compile(
    r"(?P<head>.+?)_attempt_(?P<time>\d{4}(?:-\d\d){5})(?:_(?P<own>.+)|(?P<receipt>\.txt))"
)
_COLUMN = re.compile(r"(?P<title>.+?) \[[^\[\]\d]*(?P<maximum>\d[\d., ]*)?[^\[\]]*\] ?\|\d+")
_TEXT_BOX = re.compile(r"^Submission Field:(.*?)(?:^Comments:|\Z)", re.MULTILINE | re.DOTALL)
_LEADING = ("last", "first", "login", "number")
_PREVIEW = "_previewuser"


class Blackboard(Tool):
    name = "blackboard"
    import_names = ("blackboard.csv",)
    new_column = (
        "Blackboard would make a text column worth 0 points. First make one with that title, "
        "download the roster again, and build."
    )

    def exported(self, headers: set[str]) -> bool:
        return {"username", "lastaccess"} <= headers

    def layout(self, headers: list[str], rows: Cells) -> dict[str, int]:
        first = next((p for p, header in enumerate(headers) if _COLUMN.fullmatch(header)), 0)
        if first and "username" in (names := list(map(header_key, headers))):
            return {"login": names.index("username")}
        return {field: p for p, field in enumerate(_LEADING[:first])} if first >= 3 else {}

    def student_row(self, row: dict[str, str]) -> dict[str, str] | None:
        return None if row["login"].endswith(_PREVIEW) else row

    def uploads(self, name: str, source: RosterSource) -> Iterator[Upload]:
        if found := _FILE.fullmatch(name):
            # The title and the login may both have underscores, so each ending may be the login.
            words = found["head"].split("_")
            logins = ["_".join(words[start:]) for start in range(1, len(words))]
            yield Upload(
                self.name,
                account=found["head"],
                own_name=found["own"] or "",
                identifiers=[("", login) for login in logins],
                attempt=found["time"],
                order=found["time"],
                timing=Timing(found["time"], _time(found["time"])),
                typed=_text_box if found["receipt"] else None,
                is_preview=found["head"].endswith(_PREVIEW),
            )

    def assignments(self, source: RosterSource, title: str) -> list[Assignment]:
        found = filter(None, map(_COLUMN.fullmatch, source.columns))
        return [Assignment(m[0], [m["title"]], (m["maximum"] or "").rstrip("., ")) for m in found]

    def import_tables(
        self, source: RosterSource, columns: Sequence[Scores], now: datetime
    ) -> Iterator[tuple[str, list[list[Cell]]]]:
        login = source.headers.get("login", "Username")
        rows: list[list[Cell]] = [[login, *(each.header for each in columns)]]
        for student, scores in score_rows(columns):
            rows.append([student.identifiers.get("login", student.id), *scores])
        yield "blackboard.csv", rows


def _time(text: str) -> datetime | None:
    try:
        return datetime.strptime(text, "%Y-%m-%d-%H-%M-%S")
    except ValueError:
        return None


def _text_box(receipt: str) -> str:
    found = _TEXT_BOX.search(receipt)
    return found[1] if found and "no student submission text" not in found[1] else ""


TOOL = Blackboard()
