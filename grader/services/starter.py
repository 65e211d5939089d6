"""The starter course, written out for `init`, and put through a whole week for `demo`."""

from pathlib import Path
from random import Random

from exercises.errors import InputError
from exercises.files import write_atomically
from grader.built_quiz import BuiltQuiz
from grader.lms import read_roster
from grader.marking.grading import Grading
from grader.services.build import build
from grader.services.grade import grade
from grader.services.simulation import simulated_file
from templates.pages import LAYOUTS

STARTER = LAYOUTS.with_name("starter")
DEMO_QUIZ = "matrices"


def init(folder: Path) -> list[Path]:
    """Never over a file that someone has changed. Returns the course's files."""
    files = {folder / each.name: each.read_bytes() for each in STARTER.iterdir() if each.is_file()}
    if changed := [path for path in files if path.exists() and path.read_bytes() != files[path]]:
        names = ", ".join(sorted(path.name for path in changed))
        raise InputError(f"{folder} has its own {names}. Choose another folder.")
    for path, content in files.items():
        write_atomically(path, content)
    return sorted(files)


def demo(folder: Path) -> Grading:
    init(folder)
    output, inbox = folder / "built", folder / "submissions"
    build(folder / f"{DEMO_QUIZ}.toml", read_roster(folder / "roster.csv"), output)
    built = BuiltQuiz(output)
    for enrolment in built.key.students[:-1]:  # in every class, someone sends nothing
        rng = Random(enrolment.student.id)
        text = simulated_file(built, enrolment, rng, skill=rng.uniform(0.45, 0.95))
        write_atomically(inbox / f"{enrolment.folder}.txt", text)
    return grade(output, [inbox])
