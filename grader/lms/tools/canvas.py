"""Canvas."""

import re
from collections.abc import Iterator, Mapping, Sequence
from datetime import datetime
from typing import ClassVar

from exercises.students import RosterSource
from grader.lms.tables import Cell
from grader.lms.tool import Assignment, Cells, Scores, Timing, Tool, Upload, header_key, score_rows

_REST = r"_(?:(?P<file>\d+)_(?P<own>.+)|(?P<box>(?:text|link)\.html))$)"
_USER = re.compile(rf"(?<=_)(?P<user>\d+)(?={_REST}")
_ANONYMOUS = re.compile(rf"(?:LATE_|late_)?anon_(?:LATE_|late_)?(?P<user>[^\W_]+)(?={_REST}")
_LONG_ID = 5  # digits; a shorter number may be the end of a group's name, as in team_2
_REUSED = re.compile(r"-(\d+|[0-9a-f-]{36})(?=\.\w+$)")  # added to a name that it has seen before
_ASSIGNMENT = re.compile(r"(?P<title>.+) \(\d+\)")
_RESERVED = re.compile(r"(Current|Final|Override) (?=Score|Points|Grade)")  # ignored on import


class Canvas(Tool):
    name = "canvas"
    headers: ClassVar[Mapping[str, Sequence[str]]] = {"canvas": ["id"], "number": ["sisuserid"]}
    import_names = ("canvas.csv",)
    new_column = (
        "Canvas will offer a new assignment. If it has one already, give it that title, export "
        "the roster again, and build."
    )
    feedback_upload = "Re-Upload Submissions, on the assignment's page"

    def exported(self, headers: set[str]) -> bool:
        named = "student" in headers or {"lastname", "firstname"} <= headers
        own = bool(headers & {"sisloginid", "sisuserid", "currentscore"})
        return named and own and "id" in headers

    def layout(self, headers: list[str], rows: Cells) -> dict[str, int]:
        first = next((p for p, header in enumerate(headers) if _ASSIGNMENT.fullmatch(header)), 0)
        has_points = first > 2 and any(row[0] and not any(row[1:3]) for row in rows[:2])
        if not has_points or headers[1].upper() != "ID":
            return {}
        sis = [place for place in range(first) if re.search(r"\bSIS\b", headers[place])]
        if not (sis or re.search(r"\d{4}\)$", headers[first])):  # a typed `Exam (100)` is no id
            return {}
        logins = [place for place in sis if header_key(headers[place]) != "sisuserid"]
        ids = dict(zip(("login", "number"), reversed(logins), strict=False))
        section = {"section": first - 1} if first == 3 + len(sis) else {}
        return {"name": 0, "canvas": 1} | ids | section

    def student_row(self, row: dict[str, str]) -> dict[str, str] | None:
        last, _, first = row["name"].partition(", ")
        name = f"{first or row['first']} {last or row['last']}".strip()
        is_test = name == "Test Student" or re.fullmatch(r"[0-9a-f]{40}", row["login"])
        # "Points Possible" and "Manual Posting" are translated, but never have an id.
        if not (row["canvas"] or row["login"] or row["number"]) or (is_test and not row["number"]):
            return None
        return row | {"name": name}

    def source(
        self, headers: list[str], places: Mapping[str, int], students: Cells, others: Cells
    ) -> RosterSource:
        user = places["canvas"]
        points = next((row for row in others if row[0] and not row[user]), [""] * len(headers))
        maxima = {h: cell for h, cell in zip(headers, points, strict=True) if _ASSIGNMENT.match(h)}
        previews = [row[user] for row in others if row[user]]
        return RosterSource(self.name, headers, maxima=maxima, previews=previews)

    def uploads(self, name: str, source: RosterSource) -> Iterator[Upload]:
        anonymous = _ANONYMOUS.match(name)
        readings = [anonymous] if anonymous else list(_USER.finditer(name))
        for found in readings:
            words = name[: found.start("user")].split("_")[:-1]
            is_late = any(word in ("LATE", "late") for word in words)
            sender = "_".join(word for word in words if word not in ("LATE", "late"))
            is_last = len(found["user"]) >= _LONG_ID or found is readings[-1]
            yield Upload(
                self.name,
                account=found["user"],
                own_name=found["box"] or found["own"],
                name="" if anonymous else sender,
                identifiers=[] if anonymous else [("canvas", found["user"])],
                needs_name=not is_last,
                is_loose=not anonymous and ("_" in sender or "." not in name),
                order=found["file"].zfill(20) if found["file"] else "",
                timing=Timing(is_late=is_late),
                typed=_under_heading if found["box"] else None,
                renamed_from=_REUSED.sub("", found["own"] or ""),
                is_preview=found["user"] in source.previews or sender == "studenttest",
                # Canvas gives it the name of the student's file, so it must read well as text.
                feedback_name=f"{name[: found.start('own')]}feedback.md" if found["own"] else "",
            )
            if is_last:
                return

    def assignments(self, source: RosterSource, title: str) -> list[Assignment]:
        return [
            Assignment(self.new_header(found[0]), [found["title"]], source.maxima.get(found[0], ""))
            for found in filter(None, map(_ASSIGNMENT.fullmatch, source.columns))
        ]

    def new_header(self, title: str) -> str:
        return _RESERVED.sub(r"\1-", title)

    def import_tables(
        self, source: RosterSource, columns: Sequence[Scores], now: datetime
    ) -> Iterator[tuple[str, list[list[Cell]]]]:
        leading = ["Student", "ID", "SIS User ID", "SIS Login ID", "Section"]  # in any language
        rows: list[list[Cell]] = [
            [*leading, *(each.header for each in columns)],
            ["Points Possible", "", "", "", "", *(each.out_of for each in columns)],
        ]
        for student, scores in score_rows(columns):
            user, number, login = map(student.identifiers.get, ("canvas", "number", "login"))
            # With no id of its own, Canvas would settle for the first student of that name.
            name = student.name if user else student.id
            rows.append([name, user, number, login or ("" if user else student.id), "", *scores])
        yield "canvas.csv", rows


def _under_heading(html: str) -> str:
    """A text box's HTML less its heading, the assignment's title, which may look like a label."""
    return html.split("</h1>", 1)[-1]


TOOL = Canvas()
