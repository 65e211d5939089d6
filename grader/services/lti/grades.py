"""The grades that may be sent: each student's score, only as and when they can see it."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta

from grader.lms.lti.deep_linking import Choice
from grader.policy.standing import Standing
from grader.services.home import note_marks_seen
from grader.services.state import QuizState
from grader.services.term import shown_quiz_grade

_TRUSTED = timedelta(minutes=10)  # for a score of which nothing is known to have changed


@dataclass(frozen=True)
class Score:
    score: float
    points: float
    submitted: datetime | None  # None for missing work


def choice_for(state: QuizState) -> Choice:
    """What a platform is told of a quiz. It rescales scores, so the points need not be exact."""
    key = state.built.key
    points = float(len(key.current))  # for as long as nobody has a sheet
    if key.enrolled:
        own = state.standing(key.enrolled[0].student.id)
        points = sum(worth.points for each in own.current for worth in each.worth.values())
    return Choice(key.quiz.title, key.quiz.id, points, key.quiz.due)


class ShownScores:
    """One quiz's scores. A student's is worked out again only when it may have changed."""

    def __init__(self) -> None:
        self._known: dict[str, tuple[object, datetime, Score | None]] = {}

    def of(self, state: QuizState, students: Sequence[str]) -> dict[str, Score | None]:
        """Each student's score, or None if they see none. Those given go on record as seen."""
        schedule = state.schedule
        times = schedule.has_opened, schedule.is_past_closing, schedule.in_doubt
        # Another's extension holds back the marks of the problems that they share.
        common = schedule.actions, times, [each.open_givens for each in state.extended]
        versions = {id: (common, own) for id, own in state.digests(students).items()}
        stale = [id for id in students if not self._is_known(id, versions[id], state.now)]
        standings = state.standings(stale) if stale else []
        scores = [_score(state, own) for own in standings]
        note_marks_seen(state, [own for own, s in zip(standings, scores, strict=True) if s])
        for own, score in zip(standings, scores, strict=True):
            until = min(filter(None, [own.next_change, state.now + _TRUSTED]))
            self._known[own.student] = versions[own.student], until, score
        return {id: self._known[id][2] for id in students}

    def _is_known(self, student: str, version: object, now: datetime) -> bool:
        known = self._known.get(student)
        return known is not None and known[0] == version and now < known[1]


def _score(state: QuizState, own: Standing) -> Score | None:
    grade = shown_quiz_grade(state, own)
    if grade.percent is None:
        return None
    submitted = None
    if grade.has_work:
        # Files and paper marks reach us later than they were sent, which must not make them late.
        last = max((each.received for each in own.responses), default=state.now)
        submitted = last if grade.days_late else min(last, own.schedule.due or last)
    return Score(round(grade.percent * grade.points / 100, 9), grade.points, submitted)
