"""A course folder, driven through the real command line."""

import json
import shutil
import sys
from pathlib import Path

from click.testing import CliRunner

from grader.cli import main

COMMAND = str(Path(sys.executable).with_name("linquiz"))


def linquiz(*arguments, code=0, typed=None):
    """Run a command, and check how it exits."""
    result = CliRunner().invoke(main, list(map(str, arguments)), typed, catch_exceptions=False)
    assert result.exit_code == code, result.output
    return result


def snapshot(folder, *without):
    return {
        path.relative_to(folder).as_posix(): path.read_bytes()
        for path in folder.rglob("*")
        if path.is_file() and path.name not in (".lock", *without)
    }


class Quiz:
    def __init__(self, folder: Path):
        self.folder = folder
        self.path = folder / "hw1.toml"
        self.built = folder / "built"

    def build(self, text=None, *flags, students=("ann", "bob"), code=0):
        if text is not None:
            self.path.write_text(text, encoding="utf-8")
        roster = self.folder / "roster.csv"
        roster.write_text("\n".join(["id", *students]), encoding="utf-8")
        return linquiz("build", self.path, "--roster", roster, "-o", self.built, *flags, code=code)

    def key(self):
        return json.loads((self.built / "key.json").read_bytes())

    def problems(self):
        """Of each student's current sheet."""
        return {e["student"]["id"]: e["sheets"][-1]["problems"] for e in self.key()["students"]}

    def grade(self, *arguments, code=0):
        """The results, by student."""
        printed = linquiz("grade", self.built, *arguments, "--json", code=code).stdout
        return {student["id"]: student for student in json.loads(printed)["students"]}

    def model_work(self):
        """A copy of the model answers, which unlike the originals can be recorded as work."""
        return shutil.copytree(self.built / "solutions", self.folder / "inbox", dirs_exist_ok=True)

    def answers(self, text, student="ann"):
        path = self.folder / f"{student}.txt"
        path.write_text(text, encoding="utf-8")
        return path

    def marks(self, text, student="ann", code=0):
        """The parts of this student's result, by label, once they have sent this."""
        result = self.grade(self.answers(text, student), "--student", student, code=code)[student]
        return {part["label"]: part for part in result["parts"]}
