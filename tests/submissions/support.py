"""A key for the sample class, made without drawing any problem."""

import io
import zipfile
from datetime import UTC, datetime
from pathlib import Path

from msgspec import Raw

from exercises.quiz.key import Issued, Sheet
from exercises.quiz.model import Quiz, Spec
from exercises.quiz.revising import empty_key, enrol
from grader.built_quiz import BuiltQuiz
from grader.intake.answers_file import parse_answers
from grader.intake.receiving import receive
from grader.lms import read_roster
from grader.policy.counting import latest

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


class Desk:
    """Hands files to `receive`, and shows the record."""

    def __init__(self, folder, record):
        self.folder, self.record, self.key = folder, record, key_for("canvas.csv")
        self.batches = 0

    def receive(self, path, student=None, sent=None):
        built = BuiltQuiz(self.folder, self.key)
        return receive([path], built, self.record, datetime.now(UTC), student=student, sent=sent)

    def latest(self, id, kind="answers"):
        return latest([each for each in self.record.submissions([id]) if each.kind == kind])

    def send(self, files, *, packed=False, student=None, sent=None):
        self.batches += 1
        path = self.folder / f"batch{self.batches}{'.zip' if packed else ''}"
        for name, content in ({"": zipped(files)} if packed else files).items():
            (path / name).parent.mkdir(parents=True, exist_ok=True)
            (path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        self.receipts = self.receive(path, student, sent)
        return [receipt.outcome for receipt in self.receipts]

    @property
    def reasons(self):
        return " ".join(receipt.reason for receipt in self.receipts)

    @property
    def counting(self):
        files = filter(None, map(self.latest, {each.student for each in self.record.submissions()}))
        return {each.student: parse_answers(each.content).answers["1a"] for each in files}
