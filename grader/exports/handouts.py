"""Writing students' handouts and solutions."""

import os
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Any, TypeAlias
from zlib import crc32

from exercises.data_files import FILE_NAME
from exercises.errors import InputError
from exercises.files import decode, write_atomically
from exercises.quiz.key import Enrolment
from exercises.quiz.model import Quiz
from exercises.quiz.problem import Problem
from grader.built_quiz import BuiltQuiz, digest
from grader.intake.answers_file import parse_answers
from grader.parallel import parallel_map
from grader.progress import tracked
from grader.views.sheets import asked, sheet_view, solved
from templates import markup
from templates.pages import Pages

FORMATS = ("html", "md")
_STAMPS = ".handouts"  # a digest for each student, of their files and what those were made from
_SHEETS_A_WORKER = 20

Files: TypeAlias = dict[str, str | bytes]  # by name


def student_files(
    pages: Pages,
    quiz: Quiz,
    enrolment: Enrolment,
    problems: list[Problem],
    formats: Sequence[str],
) -> tuple[Files, Files]:
    """The handout's files and the solution's, by name."""
    sheet = sheet_view(quiz, enrolment, enrolment.sheet.code, [asked(each) for each in problems])
    worked = sheet_view(quiz, enrolment, enrolment.sheet.code, [solved(each) for each in problems])
    answers = {label: text for each in problems for label, text in each.model_answers().items()}
    handout: Files = {"answers.txt": pages.answers_file(sheet), **code_files(problems, "starter")}
    handout |= sheet.files
    solution: Files = {"answers.txt": pages.answers_file(sheet, answers)}
    solution |= code_files(problems, "model")
    for form in formats:
        handout |= _page(f"sheet.{form}", pages.sheet(sheet, form))
        solution |= _page(f"solution.{form}", pages.solution(worked, form))
    return handout, solution


def code_files(problems: list[Problem], version: str) -> dict[str, str]:
    """The "starter" or "model" file of each code exercise, with every function that is asked."""
    parts: dict[Any, list[str]] = {}
    for problem in problems:
        if problem.is_code:
            parts.setdefault(type(problem.exercise), []).extend(problem.labels)
    return {
        exercise.filename(): getattr(exercise, version)(
            [name for name in exercise.parts if name in names]
        )
        for exercise, names in parts.items()
    }


def code_name(problem: Problem) -> str:
    """The name of a code problem's starter file."""
    exercise: Any = problem.loader.find(problem.issued.exercise)
    return str(exercise.filename())


def write_handouts(built: BuiltQuiz, formats: Sequence[str]) -> None:
    """Write the files of each student for whom they are out of date, changed or gone."""
    key, path = built.key, built.folder / _STAMPS
    common = digest(built.software, key.quiz, key.specs, formats)
    known = set(path.read_bytes().split()) if path.exists() else set()

    def stamp(enrolment: Enrolment) -> bytes:
        folders = (built.folder / name / enrolment.folder for name in ("handouts", "solutions"))
        files = [_checksums(folder) for folder in folders]
        return digest(common, enrolment.student, enrolment.sheet, files).encode()

    stale = [each.student.id for each in key.enrolled if not known or stamp(each) not in known]
    written = parallel_map(partial(write_student, built, formats), stale, share=_SHEETS_A_WORKER)
    for _ in tracked(written, len(stale), "Writing sheets"):
        pass
    if stale:
        write_atomically(path, b"\n".join(map(stamp, key.enrolled)))


def _checksums(folder: Path) -> list[tuple[bytes, int]]:
    """The name and checksum of each file in a folder."""
    files = filter(Path.is_file, folder.iterdir()) if folder.is_dir() else ()
    return sorted((os.fsencode(each.name), crc32(each.read_bytes())) for each in files)


def write_student(built: BuiltQuiz, formats: Sequence[str], student: str) -> None:
    enrolment = built.enrolments[student]
    problems = built.problems.of(enrolment.sheet)
    handout, solution = student_files(built.pages, built.key.quiz, enrolment, problems, formats)
    _fill(built.folder / "handouts" / enrolment.folder, handout, keep_work=True)
    _fill(built.folder / "solutions" / enrolment.folder, solution, keep_work=False)


def _page(name: str, text: str) -> Files:
    if not name.endswith(".md"):
        return {name: text}
    portable, figures = markup.portable(text)
    return {name: portable, **figures}


def _fill(folder: Path, files: Files, *, keep_work: bool) -> None:
    """Pages of an earlier sheet go, but never what somebody typed into a handout."""
    present = {path.name: path for path in folder.iterdir()} if folder.is_dir() else {}
    for name, content in files.items():
        if not (keep_work and name in present and _may_hold_work(present[name])):
            write_atomically(folder / name, content)
    for name, path in present.items():
        ours = path.stem in ("sheet", "solution") and path.suffix[1:] in FORMATS
        ours = ours or name.startswith("figure-") or path.suffix == ".partial"
        if name not in files and (ours or FILE_NAME.fullmatch(name)):
            path.unlink()


def _may_hold_work(path: Path) -> bool:
    if path.name != "answers.txt":
        return path.suffix == ".py"
    try:
        return any(parse_answers(decode(path.read_bytes())).answers.values())
    except InputError:
        return True
