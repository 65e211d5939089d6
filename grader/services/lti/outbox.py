"""The outbox of grades. It is filled from the standings, and emptied as platforms allow."""

import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import datetime, timedelta

from msgspec.structs import replace

from exercises.errors import InputError
from grader.course import Member
from grader.lms.lti.transport import PlatformError, Unavailable
from grader.platforms import Platform
from grader.services.lti.grades import Score, ShownScores
from grader.services.lti.tool import Tool
from grader.services.state import QuizState
from grader.store.lti import Account, Column, Context, Grade, Seat

_LONGEST_WAIT = timedelta(hours=1)
_LONGEST_PAUSE = timedelta(minutes=5)
_BETWEEN_SCORES = timedelta(seconds=1)  # of one student: Moodle refuses two in the same second
_OUTAGE = 3  # failures in a row, of any students, after which a platform is left alone for a time
_TURN = 3  # seconds of sending to one platform, before the marks are looked at again


def backoff(failures: int) -> timedelta:
    """How long to wait after so many failures in a row."""
    return min(timedelta(seconds=2 ** min(failures, 20)), _LONGEST_WAIT)


@dataclass(frozen=True)
class Pause:
    """That a platform is failing, or has asked us to slow down."""

    until: datetime
    fault: str
    failures: int


def seated_members(tool: Tool, context: Context) -> dict[str, Member]:
    """The enrolled students who are in one of a platform's courses, by their user id there."""
    members = {each.student.id: each for each in tool.course().enrolled}
    ids = {each.user: each.student for each in tool.store.all(Account, context.platform)}
    users = (each.user for each in tool.store.all(Seat, context.id))
    return {user: members[ids[user]] for user in users if ids.get(user) in members}


class Outbox:
    """Sends each grade that has changed. Only one thread may call `work`."""

    def __init__(self, tool: Tool, state_of: Callable[[str], QuizState | None]) -> None:
        self._tool, self._state_of = tool, state_of
        self._scores: defaultdict[str, ShownScores] = defaultdict(ShownScores)
        self._is_hurried = False
        self.pauses: dict[str, Pause] = {}  # by platform
        self.faults: dict[str, str] = {}  # by quiz: why its marks cannot be read

    def hurry(self) -> None:
        """Have the next `work` try every grade that has failed, without waiting for its turn."""
        self._is_hurried = True

    def work(self) -> bool:
        """Bring the outbox up to date, and send for a while. Returns whether more is due."""
        is_hurried, self._is_hurried = self._is_hurried, False
        waiting: defaultdict[Platform, list[Grade]] = defaultdict(list)
        for context, platform in self._tool.tied():
            members = seated_members(self._tool, context)
            columns = self._tool.store.all(Column, context.id)
            for column in {each.url: each for each in columns if each.url}.values():
                waiting[platform] += self._fill(column, members, is_hurried)
        if is_hurried:
            self.pauses = {}
        return any([self._send(platform, grades) for platform, grades in waiting.items()])  # noqa: C419

    def _fill(self, column: Column, members: dict[str, Member], is_hurried: bool) -> list[Grade]:
        """Put a column's changed grades in the outbox. Returns those that are waiting."""
        try:
            scores = dict(self._shown(column.quiz, members))
            self.faults.pop(column.quiz, None)
        except InputError as error:
            self.faults[column.quiz] = str(error)
            return []
        known, now = (
            {g.user: g for g in self._tool.store.all(Grade, column.url)},
            self._tool.clock(),
        )
        grades = {user: replace(each, is_shown=False) for user, each in known.items()}
        for user, score in scores.items():
            grade = _updated(known.get(user), column, user, score, now)
            grades[user] = replace(grade, due=now) if is_hurried and grade.failures else grade
        self._tool.store.put(*(each for user, each in grades.items() if each != known.get(user)))
        return [each for each in grades.values() if each.is_waiting]

    def _shown(self, quiz: str, members: dict[str, Member]) -> Iterator[tuple[str, Score]]:
        if not (state := self._state_of(quiz)):
            return
        ids = {user: each.id_in(quiz) for user, each in members.items()}
        found = self._scores[quiz].of(state, sorted(state.built.enrolments.keys() & ids.values()))
        yield from ((user, score) for user, id in ids.items() if (score := found.get(id)))

    def _send(self, platform: Platform, grades: list[Grade]) -> bool:
        now, turn_ends = self._tool.clock, time.monotonic() + _TURN
        due = [each for each in grades if each.due <= now()]
        for grade in sorted(due, key=lambda each: each.failures):
            if (pause := self.pauses.get(platform.id)) and now() < pause.until:
                return False
            if time.monotonic() > turn_ends:
                return True
            self._tool.store.put(self._post(platform, grade))
        return False

    def _post(self, platform: Platform, grade: Grade) -> Grade:
        """Send one grade. Returns it as it then stands."""
        now, client = self._tool.clock, self._tool.client_of(platform)
        try:
            values = grade.column, grade.user, grade.score, grade.points
            client.post_score(*values, submitted=grade.submitted, now=now())
        except PlatformError as error:
            self._note(platform, error)
            failures = grade.failures + 1
            due = now() + backoff(failures)
            return replace(grade, due=due, failures=failures, fault=str(error), status=error.status)
        self._note(platform, None)
        sent = replace(grade, is_sent=True, sent_score=grade.score, due=now() + _BETWEEN_SCORES)
        return replace(sent, failures=0, fault="", status=0)

    def _note(self, platform: Platform, error: PlatformError | None) -> None:
        """Pause a platform that throttles or keeps failing. Any other reply ends its pause."""
        last = self.pauses.pop(platform.id, None)
        if not isinstance(error, Unavailable):
            return
        failures, wait = last.failures + 1 if last else 1, timedelta()
        if error.wait is not None or failures >= _OUTAGE:
            asked = timedelta(seconds=min(error.wait or 0, _LONGEST_WAIT.total_seconds()))
            wait = max(asked, min(backoff(failures), _LONGEST_PAUSE))
        self.pauses[platform.id] = Pause(self._tool.clock() + wait, str(error), failures)


def _updated(known: Grade | None, column: Column, user: str, score: Score, now: datetime) -> Grade:
    """The entry for a score. One that differs from the last is waiting, even if that one failed."""
    if known and (known.score, known.points) == (score.score, score.points):
        return replace(known, is_shown=True)
    due = min(known.due, now + _BETWEEN_SCORES) if known else now
    sent = known.sent_score if known else None
    return Grade(column.url, user, score.score, score.points, score.submitted, due, sent_score=sent)
