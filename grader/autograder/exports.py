"""`linquiz export gradescope` and `linquiz export github`."""

from pathlib import Path
from zipfile import is_zipfile

import msgspec
from msgspec.structs import replace

from exercises.errors import InputError
from exercises.files import write_atomically
from exercises.quiz.problem import Problem
from grader.autograder.gradescope import unscored
from grader.autograder.harness import FAILED
from grader.autograder.wheel import files_under, wheel, zipped
from grader.built_quiz import BuiltQuiz
from grader.marking import adjustments
from grader.marking.papers import Paper
from grader.marking.sheet import mark_paper
from grader.services.handouts import code_files

_FILES = Path(__file__).with_name("files")


def gradescope(folder: Path, output: Path) -> str:
    built = BuiltQuiz(folder)
    if output.is_dir():
        output /= "autograder.zip"
    if output.is_file() and output.stat().st_size and not is_zipfile(output):
        raise InputError(f"{output} exists, and is not a zip. Give a name such as autograder.zip.")
    name, content = wheel()
    files = {script: _file(script) for script in ("setup.sh", "run_autograder")}
    files["failure.json"] = msgspec.json.encode(unscored(FAILED, "See the autograder's output."))
    write_atomically(output, zipped(files | {name: content} | _quiz(built)), private=True)
    lines = [
        f"Wrote {output}. It holds the key, so keep it to yourself.",
        f"Upload it under Configure Autograder, and set the points to {_points(built):g}.",
    ]
    if not any(each.student.email or each.student.identifiers for each in built.key.students):
        lines.append(
            "The roster has only ids, so each must be the student's email address, the part of it "
            "before the @, or their student id in Gradescope."
        )
    return "\n".join(lines)


def github(folder: Path, output: Path) -> str:
    built = BuiltQuiz(folder)
    if output.is_file():
        raise InputError(f"{output} is a file. Give a folder to write the two repositories in.")
    student = {".github/workflows/check.yml": _file("check.yml")}
    for name, starter in code_files(_code_problems(built), "starter").items():
        student[f".github/linquiz/{Path(name).stem}.starter"] = starter.encode()
    instructor = {".github/workflows/grade.yml": _file("grade.yml"), "submissions/.gitkeep": b""}
    instructor |= _quiz(built)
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
    """With LF, however it was checked out."""
    return (_FILES / name).read_text(encoding="utf-8").encode()


def _quiz(built: BuiltQuiz) -> dict[str, bytes]:
    """What marking needs. The secrets of the web links are no part of that."""
    students = [replace(each, secret="") for each in built.key.students]
    key = replace(built.key, secret="", students=students)
    files = {"quiz/key.json": msgspec.json.encode(key)}
    if (changes := built.folder / adjustments.FILE).exists():
        adjustments.read_adjustments(built)  # a slip in it would fail every upload
        files[f"quiz/{changes.name}"] = changes.read_bytes()
    return files | dict(files_under(built.folder / "custom", "quiz/custom"))


def _points(built: BuiltQuiz) -> float:
    changes = adjustments.read_adjustments(built)
    papers = (Paper(e.student.id, e.sheet.code) for e in built.key.students if not e.dropped)
    return max((mark_paper(built, changes, each).result.points for each in papers), default=0)


def _code_problems(built: BuiltQuiz) -> list[Problem]:
    sheets = (each.sheet for each in built.key.students)
    return [problem for sheet in sheets for problem in built.problems.of(sheet) if problem.is_code]
