"""A served quiz: its record, and its folder, which is read again whenever a file changes."""

import logging
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime
from hashlib import sha256
from pathlib import Path

from exercises.quiz.key import Enrolment
from grader.built_quiz import BuiltQuiz, named_like, require_built
from grader.intake import adjustments, extensions
from grader.services.snapshot import QuizSnapshot
from grader.services.state import QuizState, now
from grader.store.writer import ServedRecord, served_record
from grader.web.marker import CodeQueue, ServerMarker


class ServedQuiz:
    def __init__(self, snapshot: QuizSnapshot, record: ServedRecord, no_sandbox: bool) -> None:
        self.folder, self.record, self.no_sandbox = snapshot.built.folder, record, no_sandbox
        self._code = CodeQueue()
        self._lock = threading.Lock()  # only files are read under it
        self._snapshot = snapshot
        self._stamps: object = None
        self._links: dict[bytes, Enrolment] = {}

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
        stamps = self._stamp()
        with self._lock:
            if stamps and stamps != self._stamps:
                self._snapshot, self._stamps = self._snapshot.read_again(), stamps
                self._links = {_digest(e.secret): e for e in self._snapshot.built.key.students}
                for fault in self._snapshot.faults:
                    logging.getLogger(__name__).warning(
                        "%s Until then, marks are held back.", fault
                    )
            return self._snapshot

    def require_in_place(self) -> None:
        """Raise, with the cure, if the key or the record has gone."""
        require_built(self.folder)
        self.record.require_in_place()

    def holder(self, secret: str) -> Enrolment | None:
        """The student whose link has this secret."""
        self.snapshot()
        return self._links.get(_digest(secret))

    def is_instructor(self, secret: str) -> bool:
        return _digest(secret) == _digest(self.snapshot().built.key.secret)

    def _stamp(self) -> object:
        try:
            typed = (
                p
                for name in (adjustments.FILE, extensions.FILES[0])
                for p in named_like(self.folder, name)
            )
            found = [(path, path.stat()) for path in (self.folder / "key.json", *typed)]
        except OSError:
            return None
        return [(path, s.st_ino, s.st_size, s.st_mtime_ns, s.st_ctime_ns) for path, s in found]


@dataclass(frozen=True)
class Site:
    """What one server serves."""

    quiz: ServedQuiz | None = None  # with none, it is the practice site alone
    clock: Callable[[], datetime] = now


@contextmanager
def served_quiz(folder: Path, no_sandbox: bool = False) -> Iterator[ServedQuiz]:
    """The quiz in this folder, with its record open."""
    snapshot = QuizSnapshot(BuiltQuiz(folder), [], [], [])
    with served_record(snapshot.built) as record:
        yield ServedQuiz(snapshot, record, no_sandbox)


def _digest(secret: str) -> bytes:
    """What links are compared by, so that the time taken says nothing of how close a guess is."""
    return sha256(secret.encode(errors="replace")).digest()
