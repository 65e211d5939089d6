"""Backing up a built quiz or a term. The copy is a folder that opens as the original does."""

from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory

from exercises.errors import InputError
from exercises.files import write_atomically
from grader.built_quiz import BuiltQuiz, locked, require_built
from grader.course import is_term, load_course
from grader.store import lti, witness
from grader.store.record import FILE as RECORD
from grader.store.record import Record

_MADE_AGAIN = {"handouts", "solutions", "results", ".handouts"}  # by build and grade
_ENDS = ("", "-wal", "-shm", "-journal")  # of the names of one database's files
_RECORD_FILES = {witness.FILE, *(RECORD + end for end in _ENDS)}


def back_up(folder: Path, output: Path) -> list[str]:
    """Copy all that cannot be made again to a new folder, which appears only once it is whole.

    Returns a fault for each quiz that could not be opened. Its files are copied as they are.
    """
    if not is_term(folder):
        require_built(folder)
    if output.exists() and (not output.is_dir() or any(output.iterdir())):
        raise InputError(f"{output} exists. Name a new folder, so that no backup is written over.")
    if output.resolve().is_relative_to(folder.resolve()):
        raise InputError(f"{output} is inside {folder}, and would be lost with it. Name another.")
    output.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(".partial", f".{output.name}.", output.parent) as scratch:
        (copy := Path(scratch, "copy")).mkdir(mode=0o700)
        faults = list((_copy_term if is_term(folder) else _copy_quiz)(folder, copy))
        if output.exists():
            output.rmdir()
        copy.rename(output)
    return faults


def _copy_term(folder: Path, copy: Path) -> Iterator[str]:
    with locked(folder):
        quizzes = {path.parent.name for path in folder.glob("*/key.json")}  # the removed ones too
        try:
            quizzes.update(load_course(folder).quizzes)
        except InputError as error:
            yield str(error)
        copied: set[str] = set()
        try:
            lti.back_up_lti(folder, copy)
            copied = {lti.FILE + end for end in _ENDS}
        except InputError as error:
            yield str(error)
        _copy_files(folder, copy, _MADE_AGAIN | quizzes | copied)
        for id in sorted(quizzes):
            if (folder / id).is_dir():
                yield from _copy_quiz(folder / id, copy / id)
            else:
                yield f"{folder / id} has gone. Put it back, or restore it from an earlier backup."


def _copy_quiz(folder: Path, copy: Path) -> Iterator[str]:
    with locked(folder), ExitStack() as stack:
        try:
            built = BuiltQuiz(folder)
            record = stack.enter_context(Record.open(built))
        except InputError as error:
            yield str(error)
            _copy_files(folder, copy, _MADE_AGAIN)
            return
        _copy_files(folder, copy, _MADE_AGAIN | _RECORD_FILES)
        record.back_up(copy / RECORD)
        # Opening the copy checks it, and gives it a count of its own: the original's runs on.
        stack.enter_context(Record.open(BuiltQuiz(copy, built.key)))


def _copy_files(folder: Path, copy: Path, without: set[str]) -> None:
    for path in folder.iterdir():
        if path.name in without | {".lock", "__pycache__"} or path.suffix == ".partial":
            continue
        if path.is_dir():
            _copy_files(path, copy / path.name, set())
        elif path.is_file():
            write_atomically(copy / path.name, path.read_bytes(), private=True)
