"""Drawing a sheet to look at, from a quiz file or from one exercise, with no roster or folder."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from random import Random
from typing import Any

from msgspec.structs import replace

from exercises.catalogue import is_custom, wording_of
from exercises.errors import InputError
from exercises.files import decode, read_bytes
from exercises.pictures import pictures_in
from exercises.quiz.definitions import is_problem_file
from exercises.quiz.file import read_quiz
from exercises.quiz.issuing import issue, standalone_problem
from exercises.quiz.model import Quiz, Spec
from exercises.quiz.problem import Problem
from exercises.quiz.toml import MAX_BYTES
from grader.intake.course_file import is_course_file
from grader.services.showing import summary

_NAMED_FILE = re.compile(r"""(?i)["']([^"'\n]+\.(?:toml|py))["']""")
_PLACE = re.compile(r"([^/\\\n]+?), line (\d+)|([^/\\\n]+?) is not valid TOML: .*?line (\d+)")
_AROUND = 2  # lines, on each side of an error's


@dataclass(frozen=True)
class Preview:
    """What to show: an exercise's name or a file's path, with the command line's changes."""

    target: str
    changes: dict[str, Any] = field(default_factory=dict)  # to a problem's spec, by field
    count: int = 1

    def draw(self, seed: int) -> tuple[Quiz, list[Problem]]:
        """The settings and the problems of one sheet."""
        seeds = range(seed, seed + self.count)
        if not is_problem_file(self.target):
            spec = Spec([self.target], **self.changes)
            problems = [standalone_problem(spec, each, n) for n, each in enumerate(seeds, 1)]
            exercise = problems[0].exercise
            return Quiz(exercise.name, summary(exercise)), problems
        if is_course_file(path := Path(self.target)):
            raise InputError(f"{path} is a whole course. Name one of its quizzes.")
        file = read_quiz(path)
        if self.changes and len(file.specs) > 1:
            raise InputError(
                f"--given, --option, --part and --choice change one problem, and {path} has "
                f"{len(file.specs)}. Set them in the file."
            )
        problems = []
        for rng in (Random(str(each)) for each in seeds):
            for index, spec in enumerate(replace(each, **self.changes) for each in file.specs):
                issued = issue(index, spec, file.quiz, file.loader, rng)
                problems.append(Problem(len(problems) + 1, issued, spec, file.quiz, file.loader))
        return file.quiz, problems

    def files(self) -> list[Path]:
        """The files that the sheet is made from. It goes by their text, which may be broken."""
        found = (
            [Path(self.target)] if is_problem_file(self.target) or is_custom(self.target) else []
        )
        for path in found:
            named = (each.resolve() for each in _named_in(path))
            found += [each for each in dict.fromkeys(named) if each not in found]
        return found

    def stamp(self) -> str:
        """A text that changes whenever one of the files is saved."""
        stamps = []
        for path in self.files():
            with suppress(OSError):
                stamps.append(f"{path.stat().st_mtime_ns}-{path.stat().st_size}")
        return " ".join(stamps)

    def lines_at(self, error: str) -> list[tuple[int, str, bool]]:
        """The lines around an error's place: number, text, and whether it is at fault."""
        for place in _PLACE.finditer(error):
            name, at = place[1] or place[3], int(place[2] or place[4])
            for path in (each for each in self.files() if name.endswith(each.name)):
                lines = list(enumerate(_text_of(path).splitlines(), 1))
                return [(n, text, n == at) for n, text in lines if abs(n - at) <= _AROUND]
        return []


def _named_in(path: Path) -> Iterator[Path]:
    if is_custom(path.name):
        yield from (wording_of(path), *path.parent.glob("_*.md.j2"))
    elif path.suffix.lower() in (".toml", ".j2"):
        text = _text_of(path)
        yield from (path.parent / name for name in (*_NAMED_FILE.findall(text), *pictures_in(text)))


def _text_of(path: Path) -> str:
    try:
        return decode(read_bytes(path, MAX_BYTES)) if path.is_file() else ""
    except InputError:  # drawing the sheet says what is wrong
        return ""
