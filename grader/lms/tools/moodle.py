"""Moodle: the participants list, the grader export and the offline grading worksheet."""

import re
from collections.abc import Mapping, Sequence
from typing import ClassVar

from exercises.students import RosterSource
from grader.lms.tables import Cell, csv_file
from grader.lms.tool import Grades, Tool, Upload, header_key, score_rows

_FILE = re.compile(
    r"(?P<name>.+?)_(?P<participant>\d+)_assignsubmission_(?:file|onlinetext)(?:_(?P<own>.*))?"
)
# An empty "Feedback comments" would erase what is there, so that column is not sent back.
_RETURNED = ("Identifier", "Full name", "Grade", "Maximum Grade", "Last modified (grade)")


class Moodle(Tool):
    name = "moodle"
    headers: ClassVar[Mapping[str, Sequence[str]]] = {
        "participant": ["identifier"],
        "number": ["idnumber"],
    }
    ids_from_mail = True

    def exported(self, headers: set[str]) -> bool:
        listed = {"firstname", "emailaddress"} <= headers and not headers & {"id", "studentid"}
        return listed or {"identifier", "lastmodifiedgrade"} <= headers

    def student_row(self, row: dict[str, str]) -> dict[str, str] | None:
        return row | {"participant": re.sub(r"\D", "", row["participant"])}

    def source(self, headers: list[str], rows: list[list[str]]) -> RosterSource:
        places = {header_key(header): place for place, header in enumerate(headers)}
        if "identifier" not in places:
            return RosterSource(self.name)
        kept = {name: places[header_key(name)] for name in _RETURNED if header_key(name) in places}
        cells = [{name: row[place] for name, place in kept.items()} for row in rows]
        return RosterSource(self.name, rows=cells)

    def upload(self, name: str) -> Upload | None:
        if not (found := _FILE.fullmatch(name)):
            return None
        number = found["participant"]
        return Upload(
            self.name, number, found["own"] or "", found["name"], [("participant", number)]
        )

    def grade_files(self, columns: Sequence[Grades]) -> dict[str, bytes]:
        rows: list[list[Cell]] = [["Email address", *(each.quiz.title for each in columns)]]
        # A row with no address would be given to the student in the row above.
        rows += [[s.email, *scores] for s, scores in score_rows(columns) if s.email]
        files = {"moodle.csv": csv_file(rows)}
        if columns[0].source.rows:  # a worksheet is of one assignment
            files["moodle-worksheet.csv"] = csv_file(_worksheet(columns[0]))
        return files


def _worksheet(grades: Grades) -> list[list[Cell]]:
    scores = {student.identifiers.get("participant"): score for student, score in grades.scores}
    rows: list[list[Cell]] = [list(_RETURNED)]
    for row in grades.source.rows:
        if (score := scores.get(re.sub(r"\D", "", row["Identifier"]))) is not None:
            grade = grades.scaled(score, row.get("Maximum Grade"))
            rows.append([grade if name == "Grade" else row.get(name) for name in _RETURNED])
    return rows


TOOL = Moodle()
