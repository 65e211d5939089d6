"""A built quiz's folder, opened."""

import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from exercises.caching import cached_property
from exercises.errors import InputError, suggest
from exercises.quiz.key import Enrolment, Key, load_key
from exercises.quiz.problem import ExerciseLoader, Problems
from exercises.students import Directory
from templates.pages import Pages

_TYPED_FILES = (".toml", ".txt", ".csv", ".xls", ".xlsx", ".ods")
OWN_PAGES = Path("custom", "templates")  # build's copy of the course's overrides


class BuiltQuiz:
    def __init__(self, folder: Path, key: Key | None = None) -> None:
        self.folder = folder
        self.key = key or load_key(folder)
        self.loader = ExerciseLoader(folder)
        self.problems = Problems(self.key, self.loader)
        self.enrolments = {each.student.id: each for each in self.key.students}

    def __reduce__(self) -> tuple[Any, ...]:
        """A spawned worker gets the key, and makes the rest again."""
        return BuiltQuiz, (self.folder, self.key)

    @cached_property
    def pages(self) -> Pages:
        own = self.folder / OWN_PAGES
        return Pages(own if own.is_dir() else None)

    def find(self, identifier: str) -> Enrolment:
        """By id, or by any other identifier that the roster had."""
        if identifier in self.enrolments:
            return self.enrolments[identifier]
        if student := Directory([each.student for each in self.key.students]).find(identifier):
            return self.enrolments[student.id]
        raise InputError(
            f'no student "{identifier}" has a sheet in {self.folder}. '
            f"{suggest(identifier, self.enrolments)}"
        )


def require_built(folder: Path) -> None:
    """Before taking the lock, which would leave a file in a folder that was named by mistake."""
    if not (folder / "key.json").is_file():
        load_key(folder)  # says what is wrong


def misnamed(folder: Path, names: Sequence[str]) -> list[str]:
    """A complaint for each file that looks meant to be one of these, if none is there."""
    if any((folder / name).exists() for name in names):
        return []
    return [
        f"{path} is not read under that name. Rename it to {names[0]}, or move it away."
        for path in sorted(folder.iterdir())
        if path.name.lower().startswith(names[0][:6]) and path.suffix.lower() in _TYPED_FILES
    ]


def require_spare(output: Path) -> None:
    """Refuse to write over what cannot be made again."""
    if output.name.lower() in ("key.json", "submissions.sqlite", "adjustments.toml"):
        raise InputError(f"{output} is a name that a built quiz uses. Choose another file.")


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """One command at a time writes to a folder. The lock goes when its process does."""
    from filelock import FileLock, Timeout

    lock = FileLock(folder / ".lock")
    try:
        lock.acquire(timeout=1)
    except Timeout:
        print(f"Waiting for another linquiz command to finish with {folder}.", file=sys.stderr)
        lock.acquire()
    try:
        for place in ("", "custom/", "results/", "results/feedback/"):
            for unfinished in folder.glob(f"{place}.*.partial"):  # of a command that was killed
                unfinished.unlink()
        yield
    finally:
        lock.release()
