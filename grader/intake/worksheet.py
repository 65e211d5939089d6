"""A Moodle grading worksheet that is graded beside its zip, for its times and its maximum."""

from pathlib import Path

from msgspec.structs import replace

from exercises.errors import InputError
from exercises.quiz.key import Key
from exercises.students import Directory
from grader.lms import read_roster
from grader.lms.columns import find_table


def take_worksheet(path: Path, key: Key) -> bool:
    """Bring the key up to date from the file if it is a worksheet, and return whether it is.

    Nobody joins or leaves the class.
    """
    if not _is_worksheet(path):
        return False
    roster = read_roster(path)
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


def _is_worksheet(path: Path) -> bool:
    try:
        return path.suffix.lower() == ".csv" and "participant" in find_table(path, {}).places
    except InputError:
        return False
