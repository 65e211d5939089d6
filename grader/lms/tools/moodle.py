"""Moodle: the participants list, the grader export and the offline grading worksheet."""

import re
from collections.abc import Iterator, Mapping, Sequence
from datetime import datetime
from typing import ClassVar

from exercises.students import RosterSource, Student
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
    r"(?P<name>.+?)_(?P<participant>\d+)_assignsubmission_(?:file|onlinetext)(?:_(?P<own>.*))?"
)
_IDENTIFIER = re.compile(r"(?P<word>[^\W\d]\D*)\d+")
_MODIFIED = re.compile(r".+[(（].+[)）]")
_NUMBER = re.compile(r"\d+([.,]\d+)?")
_DRAFT = re.compile(r"draft|entwurf|brouillon|borrador|rascunho|bozza|concept", re.IGNORECASE)
_LATE = re.compile(r"\blate\b|zu spät|retard|retraso|atrasad|ritardo|te laat", re.IGNORECASE)
# A worksheet's columns by field. Its rows are kept under these headers, whatever its language.
_WORKSHEET = {
    "participant": "Identifier",
    "name": "Full name",
    "status": "Status",
    "grade": "Grade",
    "maximum": "Maximum Grade",
    "sent": "Last modified (submission)",
    "graded": "Last modified (grade)",
}
# An empty "Feedback comments" would erase what is there, so that column is not sent back.
_RETURNED = ("participant", "name", "grade", "maximum", "graded")
_FOR_TIMES = "Grade it again, and name a fresh grading worksheet beside the zip."
_KEYS = {"email": "Email address", "login": "Username", "number": "ID number"}


class Moodle(Tool):
    name = "moodle"
    headers: ClassVar[Mapping[str, Sequence[str]]] = {
        "participant": ["identifier"],
        "number": ["idnumber"],
    }
    ids_from_mail = True
    id_cure = (
        "Moodle lists no address, username or ID number for them. Ask its administrator to show "
        "one (Show user identity), or use --column id=HEADER with the header of the first column."
    )
    import_names = ("moodle.csv", "moodle-worksheet.csv")
    new_column = (
        "Give the grade item that maximum. Or grade the quiz with its grading worksheet beside "
        "the zip, and import that quiz's own file."
    )
    feedback_upload = "Upload multiple feedback files in a zip, among the grading actions"

    def exported(self, headers: set[str]) -> bool:
        listed = {"firstname", "emailaddress"} <= headers and not headers & {"id", "studentid"}
        return listed or {"identifier", "lastmodifiedgrade"} <= headers

    def layout(self, headers: list[str], rows: Cells) -> dict[str, int]:
        names = list(map(header_key, headers))
        if "lastmodifiedgrade" not in names:
            return _translated_layout(headers, rows)
        english = {field: header_key(header) for field, header in _WORKSHEET.items()}
        english["maximum"] = "scale" if "scale" in names else english["maximum"]
        return {field: names.index(name) for field, name in english.items() if name in names}

    def student_row(self, row: dict[str, str]) -> dict[str, str] | None:
        return row | {"participant": _digits(row["participant"])}

    def source(
        self, headers: list[str], places: Mapping[str, int], students: Cells, others: Cells
    ) -> RosterSource:
        own = {field: headers[place] for field, place in places.items()}
        kept = {name: places[field] for field, name in _WORKSHEET.items() if field in places}
        rows = [{name: row[place] for name, place in kept.items()} for row in students]
        return RosterSource(self.name, rows=rows if "participant" in places else [], headers=own)

    def uploads(self, name: str, source: RosterSource) -> Iterator[Upload]:
        if found := _FILE.fullmatch(name):
            number, sender = found["participant"], header_key(found["name"])
            hidden = [re.sub(r"\d", "", row["Identifier"]) for row in source.rows[:1]]
            yield Upload(
                self.name,
                account=number,
                own_name=found["own"] or "",
                name=found["name"],
                identifiers=[("participant", number)],
                needs_name=sender not in map(header_key, ["Participant", *hidden]),
                timing=Timing(cure=_FOR_TIMES),
                feedback_name=_feedback_name(found["name"], number),
            )

    def timings(self, source: RosterSource) -> dict[str, Timing]:
        found = {}
        for row in source.rows:
            text, status = row.get(_WORKSHEET["sent"], "").strip("-"), row.get("Status", "")
            is_late, is_draft = bool(_LATE.search(status)), bool(_DRAFT.match(status))
            timing = Timing(text, stated_time(text), is_late, is_draft, _FOR_TIMES)
            found[_digits(row["Identifier"])] = timing
        return found

    def assignments(self, source: RosterSource, title: str) -> list[Assignment]:
        """A worksheet's one assignment, which it does not name."""
        stated = {_plain(row.get("Maximum Grade") or "") for row in source.rows}
        return [Assignment(title, [title], " or ".join(sorted(stated)))] if stated else []

    def import_tables(
        self, source: RosterSource, columns: Sequence[Scores], now: datetime
    ) -> Iterator[tuple[str, list[list[Cell]]] | str]:
        if field := next((f for f in _KEYS if f in (source.headers or _KEYS)), None):
            rows: list[list[Cell]] = [
                [source.headers.get(field, _KEYS[field]), *(each.header for each in columns)]
            ]
            for student, scores in score_rows(columns):
                if key := student.email if field == "email" else student.identifiers.get(field):
                    rows.append([key, *scores])
                else:  # Moodle would give the row to the student in the row above
                    yield f"{student.id} is not in moodle.csv, having no {rows[0][0]}."
            yield "moodle.csv", rows
        else:
            yield "No moodle.csv: the roster has no address, username or ID number to match on."
        if source.rows:
            yield "moodle-worksheet.csv", _worksheet(source, columns[0], now)

    def feedback_name(self, student: Student, source: RosterSource) -> str:
        number = student.identifiers.get("participant")
        return _feedback_name(student.name, number) if number and source.rows else ""


def _translated_layout(headers: list[str], rows: Cells) -> dict[str, int]:
    """The places of a worksheet's fields, by the order of its columns and what they hold."""
    words = {found and found["word"] for found in (_IDENTIFIER.fullmatch(row[0]) for row in rows)}
    if len(words) != 1 or None in words:
        return {}
    columns = list(zip(*rows, strict=True))
    times = [
        place
        for place, cells in enumerate(columns)
        if _MODIFIED.fullmatch(headers[place])
        and all(re.search(r"^-$|\d{4}.*\d\d", cell) for cell in cells)
    ][-2:]
    if not times or times[0] < 5:
        return {}
    # Before the times come the maximum or scale, any workflow state, and "Grade can be changed".
    same = [p for p in (times[0] - 2, times[0] - 3) if len(set(columns[p])) == 1]
    maximum = next((p for p in same if _NUMBER.fullmatch(columns[p][0])), times[0] - 2)
    grade = maximum - 1
    named = (p for p in range(1, grade) if re.match("e?sta[td]", header_key(headers[p])))
    status = next(named, grade - 1)
    places = {"participant": 0, "status": status, "grade": grade, "maximum": maximum}
    places |= dict(zip(("graded", "sent"), reversed(times), strict=False))
    places |= {"name": 1} if status > 1 else {}
    places |= {"section": status + 1} if header_key(headers[status + 1]).startswith("gr") else {}
    numbers = (p for p in range(2, status) if "".join(columns[p]).isdecimal())
    places |= dict(zip(["number"], numbers, strict=False))
    return places | address_column([row[:status] for row in rows])


def _worksheet(source: RosterSource, column: Scores, now: datetime) -> list[list[Cell]]:
    scores = {student.identifiers.get("participant"): score for student, score in column.scores}
    rows: list[list[Cell]] = [[source.headers.get(f, _WORKSHEET[f]) for f in _RETURNED]]
    for row in source.rows:
        if (score := scores.get(_digits(row["Identifier"]))) is not None:
            # Moodle skips a row that was graded there after this time, as by an earlier upload.
            ours: dict[str, Cell] = {"grade": score, "graded": now.isoformat(" ", "seconds")}
            rows.append([ours.get(field, row.get(_WORKSHEET[field])) for field in _RETURNED])
    return rows


def _plain(maximum: str) -> str:
    """A maximum that cannot be taken for thousands, which Moodle never sets apart: 5 for 5.000."""
    return f"{float(maximum.replace(',', '.')):.5f}" if _NUMBER.fullmatch(maximum) else maximum


def _digits(identifier: str) -> str:
    return re.sub(r"\D", "", identifier)


def _feedback_name(name: str, participant: str) -> str:
    """Moodle finds the number after the first underscore, so the name must have none."""
    plain = " ".join(re.findall(r"[^\W_]+", name.replace("'", "")))[:80] or "Participant"
    return f"{plain}_{participant}_assignsubmission_file/feedback.html"


TOOL = Moodle()
