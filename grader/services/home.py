"""What a student's home page says of their term, from only the marks that they may see."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from math import inf

from exercises.quiz.problem import Problem
from grader.course import Member
from grader.marking.results import PartResult
from grader.policy.standing import Standing
from grader.policy.term import TermGrade
from grader.records import EventKind
from grader.services.state import QuizState
from grader.services.term import TermState


@dataclass(frozen=True)
class QuizLine:
    """One quiz that has opened."""

    id: str
    standing: Standing
    parts: Sequence[PartResult]  # those whose marks they see

    @property
    def score(self) -> float:
        """The points of the marks that they see."""
        return sum(part.score or 0 for part in self.parts)

    @property
    def points(self) -> float:
        return sum(w.points for each in self.standing.shown for w in each.worth.values())

    @property
    def is_overdue(self) -> bool:
        """Whether the due time has passed, so that an answer now would be late."""
        schedule = self.standing.schedule
        return schedule.days_late(schedule.now) > 0

    @property
    def days_late(self) -> int:
        """How late the latest of the shown marks' answers was."""
        return max((part.days_late for part in self.parts), default=0)


@dataclass(frozen=True)
class Home:
    grade: TermGrade
    to_do: list[QuizLine]  # the one due soonest first
    done: list[QuizLine]  # the one due last first
    lost: list[tuple[Problem, float]]  # see `_lost_marks`


def visit_home(term: TermState, member: Member) -> Home:
    """The student's term. The marks that it shows go on record as seen."""
    standings = term.standings(member)
    opened = {id: own for id, own in standings.items() if own.schedule.has_opened}
    lines = [QuizLine(id, own, _see_marks(term.quizzes[id], own)) for id, own in opened.items()]
    lines.sort(key=lambda each: due.timestamp() if (due := each.standing.schedule.due) else inf)
    return Home(
        term.shown_grade(standings),
        [each for each in lines if each.standing.is_open],
        [each for each in reversed(lines) if not each.standing.is_open],
        _lost_marks(lines),
    )


def note_marks_seen(state: QuizState, standings: Sequence[Standing]) -> None:
    """Put on record that these students have been shown the marks that they may see."""
    sightings = (each for own in standings for each in own.unrecorded_sightings(own.shown))
    if seen := [each for each in sightings if each.kind is EventKind.SAW_MARKS]:
        state.record.commit(lambda record: [record.add(each) for each in seen])


def _see_marks(state: QuizState, own: Standing) -> list[PartResult]:
    """The parts whose marks the student may see, once it is on record that they have."""
    visible = {each.problem.number for each in own.shown if each.sees_marks}
    if not visible:
        return []
    is_final = own.sees_total and not own.is_open  # and so the stored result, which is quicker
    result = state.results([own.student])[0] if is_final else state.shown_result(own)
    note_marks_seen(state, [own])
    return [part for part in result.parts if part.number in visible]


def _lost_marks(lines: Sequence[QuizLine]) -> list[tuple[Problem, float]]:
    """For each exercise, its last problem that lost points and all that it lost, the most first.

    Points that only lateness took are not among them.
    """
    lost: defaultdict[str, float] = defaultdict(float)
    problems = {}
    for line in lines:
        for part in line.parts:
            if part.score is not None and part.score < part.points and part.mark.credit != 1:
                lost[part.exercise] += part.points * (1 - (part.mark.credit or 0))
                problems[part.exercise] = line.standing.shown[part.number - 1].problem
    return [(problems[name], lost[name]) for name in sorted(lost, key=lambda name: -lost[name])]
