"""A built quiz's folder, opened."""

import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from hashlib import blake2b
from pathlib import Path
from typing import Any

import msgspec
import sympy

from exercises.caching import cached_property
from exercises.errors import InputError, suggest
from exercises.quiz.key import Enrolment, Key, Sheet, load_key
from exercises.quiz.problem import ExerciseLoader, Problems
from exercises.students import Directory
from grader.course import is_term, load_course
from templates.pages import Pages

PACKAGES = ("exercises", "grader", "solutions", "templates")
_TYPED_FILES = (".toml", ".txt", ".csv", ".xls", ".xlsx", ".ods")
OWN_PAGES = Path("custom", "templates")  # build's copy of the course's overrides


class BuiltQuiz:
    """A quiz's key, with the problems and the page templates that its folder gives."""

    def __init__(self, folder: Path, key: Key | None = None) -> None:
        if key is None:
            require_built(folder)
        self.folder = folder
        self.key = key or load_key(folder)
        self.loader = ExerciseLoader(folder).of(*self.key.specs)
        self.problems = Problems(self.key, self.loader)
        self.enrolments = {each.student.id: each for each in self.key.students}
        self._digests: dict[str, str] = {}

    def __reduce__(self) -> tuple[Any, ...]:
        """A spawned worker gets the key, and makes the rest again."""
        return BuiltQuiz, (self.folder, self.key)

    @cached_property
    def pages(self) -> Pages:
        own = self.folder / OWN_PAGES
        return Pages(own if own.is_dir() else None)

    @cached_property
    def software(self) -> str:
        """A digest of all the code that marks and sets out this quiz, the course's own included."""
        return digest(_linquiz(), _content(self.folder / "custom"))

    @cached_property
    def asks_for_code(self) -> bool:
        """Whether any sheet has had a code problem, or may have, for all a broken exercise says."""
        try:
            names = {name for spec in self.key.specs for name in spec.exercise}
            return any(self.loader.find(name).is_code for name in names)
        except InputError:
            return True

    def enrolment_digest(self, student: str) -> str:
        """A digest of the student's row of the roster and of their sheets."""
        if student not in self._digests:
            self._digests[student] = digest(msgspec.json.encode(self.enrolments[student]))
        return self._digests[student]

    def feedback_name(self, student: str) -> str:
        """The path of the student's feedback page within `results/`."""
        return f"feedback/{self.enrolments[student].folder}.html"

    def sheet_of(self, student: str, code: str) -> tuple[Enrolment, Sheet]:
        """The student and the sheet that work on record names. With no code, their newest."""
        enrolment = self.enrolments.get(student)
        if enrolment and (sheet := enrolment.sheet_named(code) if code else enrolment.sheet):
            return enrolment, sheet
        raise InputError(
            f"{self.folder / 'key.json'} has no sheet {code} for {student}, who has answered it. "
            "Restore the key that belongs with these submissions."
        )

    def find(self, identifier: str) -> Enrolment:
        """The student who has this id, or any other identifier that the roster had."""
        if identifier in self.enrolments:
            return self.enrolments[identifier]
        if student := Directory([each.student for each in self.key.students]).find(identifier):
            return self.enrolments[student.id]
        raise InputError(
            f'no student "{identifier}" has a sheet in {self.folder}. '
            f"{suggest(identifier, self.enrolments)}"
        )


def digest(*values: object) -> str:
    """A short text that differs whenever the values do."""
    return blake2b(msgspec.msgpack.encode(values), digest_size=16).hexdigest()


@cache
def _linquiz() -> str:
    root = Path(__file__).parents[1]
    return digest(sympy.__version__, [_content(root / package) for package in PACKAGES])


def _content(folder: Path) -> list[bytes]:
    """The bytes of every source file under the folder."""
    walk = (each for each in os.walk(folder) if not each[0].endswith("__pycache__"))
    return [Path(at, name).read_bytes() for at, _, names in sorted(walk) for name in sorted(names)]


def require_built(folder: Path) -> None:
    """Refuse a folder with no key, before a lock leaves a file in one that was named by mistake."""
    if is_term(folder):
        quizzes = load_course(folder).quizzes
        raise InputError(
            f"{folder} is a whole term, and this is done to one quiz. Name its folder, such as "
            f"{folder / quizzes[0]}. The quizzes are: {', '.join(quizzes)}."
        )
    if not (folder / "key.json").is_file():
        load_key(folder)  # says what is wrong


def named_like(folder: Path, *names: str) -> list[Path]:
    """The typed files in the folder that look meant to be one of those with these names."""
    starts = tuple(name[:6] for name in names)
    found = (entry.name for entry in os.scandir(folder) if entry.name.lower().startswith(starts))
    return [folder / name for name in sorted(found) if name.lower().endswith(_TYPED_FILES)]


def misnamed(folder: Path, names: Sequence[str]) -> list[str]:
    """A complaint for each file that looks meant to be one of these, if none is there."""
    if any((folder / name).exists() for name in names):
        return []
    return [
        f"{path} is not read under that name. Rename it to {names[0]}, or move it away."
        for path in named_like(folder, names[0])
    ]


def require_spare(output: Path) -> None:
    """Refuse to write over what cannot be made again."""
    if output.name.lower() in ("key.json", "course.json", "submissions.sqlite", "adjustments.toml"):
        raise InputError(f"{output} is a name that a built quiz uses. Choose another file.")


@contextmanager
def locked(folder: Path, *, wait: bool = True) -> Iterator[None]:
    """Hold the folder's lock, so that one command at a time writes. It goes with its process."""
    from filelock import FileLock, Timeout

    lock = FileLock(folder / ".lock")
    try:
        lock.acquire(timeout=1 if wait else 0)
    except Timeout:
        if not wait:
            raise InputError(f"A linquiz command is using {folder}. Try again after it.") from None
        print(f"Waiting for another linquiz command to finish with {folder}.", file=sys.stderr)
        lock.acquire()
    try:
        for place in ("", "custom/", "results/", "results/feedback/"):
            for unfinished in folder.glob(f"{place}.*.partial"):  # of a command that was killed
                unfinished.unlink()
        yield
    finally:
        lock.release()
