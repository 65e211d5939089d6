"""A key for the sample class, made without drawing any problem."""

import io
import zipfile
from pathlib import Path

from msgspec import Raw

from exercises.quiz.key import Issued, Sheet
from exercises.quiz.model import Quiz, Spec
from exercises.quiz.revising import empty_key, enrol
from grader.lms import read_roster

ROSTERS = Path(__file__).parents[1] / "data" / "rosters"
IDS = ["zangstrom", "akim", "akim2", "jnunez", "sorourke", "xwang"]
PROBLEMS = (Issued(0, "inverse", Raw(b"{}"), ("a", "b")), Issued(1, "", Raw(b"{}"), ("answer",)))


def key_for(roster, title="Quiz 1"):
    """Each student's sheet has the labels 1a, 1b and 2, and the code `s-` and their id."""
    key = empty_key(Quiz("hw1", title))
    key.specs, key.current = [Spec(exercise=["inverse"]), Spec(exercise=["code-pca"])], [0, 1]
    enrol(key, read_roster(ROSTERS / roster) if isinstance(roster, str) else roster)
    for each in key.students:
        each.sheets.append(Sheet(f"s-{each.student.id}", PROBLEMS))
    return key


def answers(student, value):
    """A file as the student's sheet saves it."""
    return f"quiz: hw1\nstudent: {student}\nsheet: s-{student}\n\n1a: {value}\n1b: \n2: \n"


def zipped(files, method=zipfile.ZIP_DEFLATED):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()
