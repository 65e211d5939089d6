"""`linquiz export gradescope` and `linquiz export github`."""

from pathlib import Path

import msgspec
from msgspec.structs import replace

from exercises.errors import InputError
from exercises.files import write_atomically
from exercises.quiz.problem import Problem
from grader.built_quiz import BuiltQuiz
from grader.exports.gradescope import FAILED, TOO_SLOW, unscored
from grader.exports.handouts import code_files
from grader.exports.wheel import files_under, wheel, zip_path, zipped
from grader.intake import adjustments, extensions
from grader.services.state import QuizState, opened
from grader.store import record

_FILES = Path(__file__).with_name("bundle_files")


def gradescope(folder: Path, output: Path) -> str:
    """Write the autograder's zip. Returns what to tell the instructor."""
    with opened(folder, dry_run=True) as state:
        built, quiz = state.built, _quiz(state)
        points, for_staff = _points(state, for_staff=False), _points(state, for_staff=True)
    output = zip_path(output, "autograder.zip")
    name, content = wheel()
    files = {script: _file(script) for script in ("setup.sh", "run_autograder")}
    files["failure.json"] = msgspec.json.encode(unscored(FAILED, "See the autograder's output."))
    files["timeout.json"] = msgspec.json.encode(unscored(TOO_SLOW, "It ran past its deadline."))
    write_atomically(output, zipped(files | {name: content} | quiz), private=True)
    lines = [
        f"Wrote {output}. It holds the key, so keep it to yourself.",
        f"Upload it under Configure Autograder, and set the points to {points:g}.",
    ]
    if for_staff:
        lines.append(f"Enable manual grading, with {for_staff:g} more points for the text parts.")
    if not any(each.student.email or each.student.identifiers for each in built.key.students):
        lines.append(
            "The roster has only ids, so each must be the student's email address, the part of it "
            "before the @, or their student id in Gradescope."
        )
    return "\n".join(lines)


def github(folder: Path, output: Path) -> str:
    """Write the student's and the instructor's repositories. Returns what to tell the latter."""
    with opened(folder, dry_run=True) as state:
        built, quiz = state.built, _quiz(state)
    if output.is_file():
        raise InputError(f"{output} is a file. Give a folder to write the two repositories in.")
    student = {".github/workflows/check.yml": _file("check.yml")}
    for name, starter in code_files(_code_problems(built), "starter").items():
        student[f".github/linquiz/{Path(name).stem}.starter"] = starter.encode()
    instructor = {".github/workflows/grade.yml": _file("grade.yml"), "submissions/.gitkeep": b""}
    instructor |= quiz
    lines = [
        f"Wrote {output / 'student'}, with no key: copy it into each student's repository.",
        f"Wrote {output / 'instructor'}, with the key: push it only to a private repository.",
    ]
    changes = f"quiz/{adjustments.FILE}"
    theirs = output / "instructor" / changes
    if theirs.exists() and instructor.pop(changes, None) not in (None, theirs.read_bytes()):
        lines.append(f"Kept {theirs}, which differs from the one in {folder}.")

    for role, files in (("student", student), ("instructor", instructor)):
        name, content = wheel(for_students=role == "student")
        for path, data in (files | {f".github/linquiz/{name}": content}).items():
            write_atomically(output / role / path, data, private=path == "quiz/key.json")
        for each in (output / role / ".github/linquiz").glob("linquiz-*.whl"):
            if each.name != name:
                each.unlink()
    return "\n".join(lines)


def _file(name: str) -> bytes:
    """One of the bundles' scripts, with LF however it was checked out."""
    return (_FILES / name).read_text(encoding="utf-8").encode()


def _quiz(state: QuizState) -> dict[str, bytes]:
    """What marking needs, with staff's actions. Links' secrets and students' work are left out."""
    built = state.built
    for fault in state.snapshot.faults:  # it would bear on every upload
        raise InputError(fault)
    students = [replace(each, secret="") for each in built.key.students]
    files = {"key.json": msgspec.json.encode(replace(built.key, secret="", students=students))}
    for name in (adjustments.FILE, *extensions.FILES):
        if (built.folder / name).exists():
            files[name] = (built.folder / name).read_bytes()
    if state.record.actions():
        files[record.FILE] = state.record.without_work()
    copies = {f"quiz/{name}": content for name, content in files.items()}
    return copies | dict(files_under(built.folder / "custom", "quiz/custom"))


def _points(state: QuizState, *, for_staff: bool) -> float:
    """The most that a sheet has of the points that staff give, or of the others."""
    sheets = (
        sum(
            part.points
            for p in own.current
            for name, part in p.worth.items()
            if p.problem.typed_kind(name).is_for_staff == for_staff
        )
        for own in state.standings([each.student.id for each in state.built.key.enrolled])
    )
    return max(sheets, default=0)


def _code_problems(built: BuiltQuiz) -> list[Problem]:
    sheets = (each.sheet for each in built.key.students)
    return [problem for sheet in sheets for problem in built.problems.of(sheet) if problem.is_code]
