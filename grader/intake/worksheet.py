"""A Moodle grading worksheet that is graded beside its zip, for its times and its maximum."""

from pathlib import Path

from msgspec.structs import replace

from exercises.errors import InputError
from exercises.quiz.key import Key
from exercises.students import Directory
from grader.lms import read_roster


def take_worksheet(path: Path, key: Key) -> bool:
    """Bring the key up to date from the file if it is a worksheet, and return whether it is.

    Nobody joins or leaves the class.
    """
    try:
        roster = read_roster(path) if path.suffix.lower() == ".csv" else None
    except InputError:
        return False
    if not (roster and roster.source and roster.source.rows):
        return False
    directory = Directory(each.student for each in key.students)
    numbers = {
        known.id: {"participant": row.identifiers["participant"]}
        for row in roster.students
        if (known := directory.recognise(row)) and "participant" in row.identifiers
    }
    for each in key.students:
        kept = {f: value for f, value in each.student.identifiers.items() if f != "participant"}
        each.student = replace(each.student, identifiers=kept | numbers.get(each.student.id, {}))
    key.source = roster.source
    return True
