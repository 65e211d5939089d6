"""A served term: its course and its quizzes, which follow the folder with no restart."""

import logging
import threading
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field
from pathlib import Path

from exercises.errors import InputError
from grader.built_quiz import BuiltQuiz
from grader.course import FILE, Course, load_course
from grader.services.snapshot import QuizSnapshot
from grader.web.links import Links
from grader.web.served_quiz import ServedQuiz, file_stamps, served_quiz


@dataclass(frozen=True)
class BrokenQuiz:
    """A quiz that could not be opened. It is tried again once a file in its folder changes."""

    fault: str
    stamps: object
    givens: set[bytes]  # that practice must not give away, as far as its key tells


@dataclass(frozen=True)
class TermSnapshot:
    course: Course
    links: Links
    quizzes: dict[str, ServedQuiz] = field(default_factory=dict)
    broken: dict[str, BrokenQuiz] = field(default_factory=dict)


class ServedTerm:
    """The term in a folder. Its quizzes' records stay open until `stack` is closed."""

    def __init__(self, folder: Path, stack: ExitStack, no_sandbox: bool = False) -> None:
        self.folder, self._stack, self._no_sandbox = folder, stack, no_sandbox
        self._lock = threading.Lock()  # only files are read under it
        self._opened: dict[str, ServedQuiz] = {}
        self._stamps = file_stamps([folder / FILE])
        self._snapshot = self._read(load_course(folder), {})

    def snapshot(self) -> TermSnapshot:
        """The term as it now is. A course that cannot be read stays as it was."""
        stamps = file_stamps([self.folder / FILE])
        with self._lock:
            course, broken = self._snapshot.course, self._snapshot.broken
            if stamps != self._stamps:
                self._stamps = stamps
                try:
                    course = load_course(self.folder)
                except InputError as error:
                    logging.getLogger(__name__).error("%s", error)
            same = {id: each for id, each in broken.items() if each.stamps == self._stamp(id)}
            if course is not self._snapshot.course or len(same) < len(broken):
                self._snapshot = self._read(course, same)
            return self._snapshot

    def _read(self, course: Course, still_broken: dict[str, BrokenQuiz]) -> TermSnapshot:
        found = TermSnapshot(course, Links(course))
        for id in course.quizzes:
            quiz = self._opened.get(id) or still_broken.get(id) or self._open(id)
            if isinstance(quiz, BrokenQuiz):
                found.broken[id] = quiz
            else:
                found.quizzes[id] = self._opened[id] = quiz
        return found

    def _open(self, id: str) -> ServedQuiz | BrokenQuiz:
        try:
            return self._stack.enter_context(served_quiz(self.folder / id, self._no_sandbox))
        except Exception as error:  # whatever is wrong with one quiz, the others are served
            logging.getLogger(__name__).error("%s Until then, %s is not served.", error, id)
            givens: set[bytes] = set()
            with suppress(InputError):
                givens = QuizSnapshot(BuiltQuiz(self.folder / id), [], [], []).issued_givens
            return BrokenQuiz(str(error), self._stamp(id), givens)

    def _stamp(self, id: str) -> object:
        return file_stamps(sorted((self.folder / id).glob("*")))
