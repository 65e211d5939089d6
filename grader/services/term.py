"""A term at one moment, and its totals: for staff, and as one student may see them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TypeVar

from exercises.errors import InputError
from grader.course import Course, Member
from grader.marking.results import Total
from grader.policy.standing import Standing
from grader.policy.term import QuizGrade, QuizStatus, TermGrade, quiz_grade, term_grade
from grader.records import Release
from grader.services.state import QuizState

T = TypeVar("T")

_PENDING = QuizGrade(QuizStatus.PENDING)


@dataclass(frozen=True)
class TermState:
    course: Course
    quizzes: dict[str, QuizState]  # those that can be used, by id, in the course file's order
    faults: dict[str, str]  # why each of the others cannot; only staff may read these

    def each(self, work: Callable[[str, QuizState], T]) -> dict[str, T]:
        """What `work` gives for each quiz, by id. A quiz on which it fails moves to `faults`."""
        found = {}
        for id, state in list(self.quizzes.items()):
            try:
                found[id] = work(id, state)
            except InputError as error:
                self.faults[id] = str(error)
                del self.quizzes[id]
        return found

    def standings(self, member: Member) -> dict[str, Standing]:
        """The student's standing in each quiz, by id. Those that have not opened are here too."""

        def standing(id: str, state: QuizState) -> Standing | None:
            own = member.id_in(id)
            return state.standing(own) if own in state.built.enrolments else None

        return {id: own for id, own in self.each(standing).items() if own}

    def grades(self, members: Sequence[Member]) -> list[TermGrade]:
        """These students' totals, as staff see them."""
        columns = self.each(lambda id, state: _column(state, [m.id_in(id) for m in members]))
        return [
            self._total({id: of.get(each.id_in(id), _PENDING) for id, of in columns.items()})
            for each in members
        ]

    def shown_grade(self, standings: dict[str, Standing]) -> TermGrade:
        """One student's total, from their `standings` and only the marks that they may see."""
        return self._total(
            self.each(
                lambda id, state: (
                    shown_quiz_grade(state, standings[id]) if id in standings else _PENDING
                )
            )
        )

    def _total(self, found: dict[str, QuizGrade]) -> TermGrade:
        found = dict.fromkeys(self.faults, QuizGrade(QuizStatus.UNMARKED)) | found
        quizzes = {id: found.get(id, _PENDING) for id in self.course.quizzes}
        return term_grade(self.course.groups, quizzes)


def _column(state: QuizState, students: list[str]) -> dict[str, QuizGrade]:
    """The grade in one quiz of each of these students who has a sheet."""
    totals = state.totals([id for id in students if id in state.built.enrolments])
    idle = state.standings([each.id for each in totals if not each.submitted])
    waiting = {each.student for each in idle if each.has_time}
    return {each.id: _graded(each, each.id in waiting) for each in totals}


def shown_quiz_grade(state: QuizState, own: Standing) -> QuizGrade:
    """A student's grade in one quiz, as far as they may see it."""
    if own.has_work:
        is_shown = own.sees_total
    else:  # a paper exam's marks may be yet to come
        is_shown = not own.has_time and own.schedule.is_out(Release.MARKS)
    if not is_shown:
        return QuizGrade(QuizStatus.EXCUSED) if own.is_excused else _PENDING
    # While they can answer, the stored total would tell the marks of their drafts.
    total = state.shown_result(own) if own.is_open else state.totals([own.student])[0]
    return _graded(total, own.has_time)


def _graded(total: Total, has_time: bool) -> QuizGrade:
    return quiz_grade(
        total.score,
        total.points,
        total.days_late,
        has_work=total.submitted,
        is_excused=total.excused,
        has_time=has_time,
    )
