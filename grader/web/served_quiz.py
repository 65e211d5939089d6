"""A served quiz: its record, and its folder, which is read again whenever a file changes."""

import logging
import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path

from grader.built_quiz import BuiltQuiz, named_like, require_built
from grader.course import Member, Staff, course_of
from grader.intake import adjustments, extensions
from grader.services.snapshot import QuizSnapshot
from grader.services.state import QuizState
from grader.store.writer import ServedRecord, served_record
from grader.web.links import Links
from grader.web.marker import CodeQueue, ServerMarker


class ServedQuiz:
    def __init__(self, snapshot: QuizSnapshot, record: ServedRecord, no_sandbox: bool) -> None:
        self.folder, self.record, self.no_sandbox = snapshot.built.folder, record, no_sandbox
        self.id = snapshot.built.key.quiz.id
        self._code = CodeQueue()
        self._lock = threading.Lock()  # only files are read under it
        self._snapshot = snapshot
        self._stamps: object = None
        self._links = Links(course_of(snapshot.built.key))

    def state(self, when: datetime, patience: float | None = 2) -> QuizState:
        """The quiz at this moment. Marking code is given `patience` seconds, or all it takes."""
        return QuizState(
            self.snapshot(),
            self.record,
            when,
            lambda built, record: ServerMarker(
                built, record, self.no_sandbox, self._code, patience
            ),
        )

    def snapshot(self) -> QuizSnapshot:
        """The folder's files as they now are, or as they last were if the key has gone."""
        stamps = file_stamps(self._files())
        with self._lock:
            if stamps and stamps != self._stamps:
                self._snapshot, self._stamps = self._snapshot.read_again(), stamps
                self._links = Links(course_of(self._snapshot.built.key))
                for fault in self._snapshot.faults:
                    logging.getLogger(__name__).warning(
                        "%s Until then, marks are held back.", fault
                    )
            return self._snapshot

    def require_in_place(self) -> None:
        """Raise, with the cure, if the key or the record has gone."""
        require_built(self.folder)
        self.record.require_in_place()

    def holder(self, secret: str) -> Member | Staff | None:
        """Whoever the quiz's own key gives this secret to. Pages ask `Site` instead."""
        self.snapshot()
        return self._links.holder(secret)

    def _files(self) -> Iterator[Path]:
        yield self.folder / "key.json"
        yield from named_like(self.folder, adjustments.FILE, extensions.FILES[0])


@contextmanager
def served_quiz(folder: Path, no_sandbox: bool = False) -> Iterator[ServedQuiz]:
    """The quiz in this folder, with its record open."""
    snapshot = QuizSnapshot(BuiltQuiz(folder), [], [], [])
    with served_record(snapshot.built) as record:
        yield ServedQuiz(snapshot, record, no_sandbox)


def file_stamps(paths: Iterable[Path]) -> object:
    """A value that differs whenever one of the files does, or None if one has gone."""
    try:
        found = [(path, path.stat()) for path in paths]
    except OSError:
        return None
    return [(path, s.st_ino, s.st_size, s.st_mtime_ns, s.st_ctime_ns) for path, s in found]
