"""The served quiz's folder, read again whenever one of its files changes."""

import logging
import threading
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import datetime
from hashlib import sha256
from pathlib import Path

from exercises.caching import cached_property
from exercises.errors import InputError
from exercises.quiz.key import Enrolment, load_key
from grader.built_quiz import BuiltQuiz, misnamed
from grader.intake import extensions
from grader.intake.extensions import Extensions
from grader.intake.record import Record
from grader.marking import adjustments
from grader.marking.adjustments import Adjustments, read_adjustments
from grader.results import StudentResult
from grader.web.access import RELEASES, Access
from grader.web.answers import Answers
from grader.web.events import Events
from grader.web.practice_blocklist import Withheld
from grader.web.writer import Writer

_WATCHED = (".", "key.json", adjustments.FILE, *extensions.FILES)


@dataclass
class Edition:
    """The folder as it stood at one time, and what has been worked out from it."""

    built: BuiltQuiz
    adjustments: Adjustments
    extensions: dict[str, datetime]
    faults: list[str]
    results: dict[str, tuple[int, StudentResult]] = field(default_factory=dict)

    def holder(self, secret: str) -> Enrolment | None:
        return self._links.get(_digest(secret))

    def is_instructor(self, secret: str) -> bool:
        return _digest(secret) == _digest(self.built.key.secret)

    @cached_property
    def withheld(self) -> Withheld:
        return Withheld(self.built.key)

    @cached_property
    def _links(self) -> dict[bytes, Enrolment]:
        return {_digest(each.secret): each for each in self.built.key.students}


class Site:
    def __init__(
        self, folder: Path, record: Record, clock: Callable[[], datetime], no_sandbox: bool = False
    ) -> None:
        self.folder, self.record, self.clock, self.no_sandbox = folder, record, clock, no_sandbox
        self.events, self.writer = Events(record), Writer(record)
        self._lock = threading.Lock()
        self._stamps = self._stamp()
        self._edition = self._read(Edition(BuiltQuiz(folder), Adjustments(), {}, []))

    def edition(self) -> Edition:
        stamps = self._stamp()
        with self._lock:
            if stamps != self._stamps:
                self._edition, self._stamps = self._read(self._edition), stamps
            return self._edition

    def access(self, edition: Edition) -> Access:
        built, releases = edition.built, self.events.of(*RELEASES)
        return Access(
            built.key.quiz,
            built.enrolments,
            edition.extensions,
            releases,
            self.clock(),
            bool(edition.faults),
        )

    def answers(self, edition: Edition, enrolment: Enrolment) -> Answers:
        return Answers(self.record, edition.built.key.quiz.id, enrolment)

    def _stamp(self) -> list[object]:
        return [_stamp(self.folder / name) for name in _WATCHED]

    def _read(self, last: Edition) -> Edition:
        """Whatever cannot be read stays as it was, so that students can go on working."""
        built, adjusted, table = last.built, last.adjustments, Extensions()
        faults = table.faults
        try:
            built = BuiltQuiz(self.folder, load_key(self.folder))
            adjusted = read_adjustments(built)
        except InputError as error:
            faults.append(str(error))
        for path in filter(Path.exists, map(self.folder.joinpath, extensions.FILES)):
            try:
                table.read(path, built.key)
            except InputError as error:
                faults.append(str(error))
        faults += misnamed(self.folder, extensions.FILES)
        for fault in faults:
            logging.getLogger(__name__).warning("%s Until then, marks are held back.", fault)
        return Edition(built, adjusted, (last.extensions if faults else {}) | table.until, faults)


def _digest(secret: str) -> bytes:
    """Links are compared by this, so that the time taken says nothing of how close a guess is."""
    return sha256(secret.encode(errors="replace")).digest()


def _stamp(path: Path) -> object:
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns
