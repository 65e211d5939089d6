"""One request under a student's link: who they are, and where they stand."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeVar

from flask import abort
from msgspec.structs import replace
from werkzeug.exceptions import Forbidden

from exercises.caching import cached_property
from exercises.quiz.key import Enrolment
from exercises.quiz.problem import Problem
from grader.policy.standing import Standing
from grader.services.state import QuizState
from grader.views.sheets import in_words
from grader.web.pages import arrival, current_quiz, site
from grader.web.served_quiz import ServedQuiz

T = TypeVar("T")


class NotOpenYet(Forbidden):
    """The reply to every request for a quiz before it opens."""

    name = "Not open yet"


@dataclass(frozen=True)
class StudentRequest:
    quiz: ServedQuiz
    state: QuizState
    enrolment: Enrolment
    is_by_staff: bool = False  # who only look, so that nothing is recorded

    @classmethod
    def by(cls, secret: str) -> "StudentRequest":
        """The request of the student whose link has this secret."""
        member, quiz = site().student(secret) or abort(404), current_quiz()
        quiz.require_in_place()
        state = quiz.state(arrival())
        enrolment = state.built.enrolments.get(member.id_in(quiz.id))
        if not enrolment or enrolment.dropped:
            abort(403, "You are no longer on this quiz's roster. Ask your instructor.")
        settings = state.built.key.quiz
        if settings.opens and not state.schedule.has_opened:
            raise NotOpenYet(f"This quiz opens on {in_words(settings.opens, settings.timezone)}.")
        return cls(quiz, state, replace(enrolment, secret=secret))  # in a term, not the key's

    @property
    def student(self) -> str:
        return self.enrolment.student.id

    @cached_property
    def standing(self) -> Standing:
        """Where they stand, read at first use. To change anything, use the one from `commit`."""
        return self.state.standing(self.student)

    @property
    def problems(self) -> list[Problem]:
        """The problems of their newest sheet, or none while they may not see them."""
        return [each.problem for each in self.standing.current if self.standing.sees_questions]

    def again(self) -> "StudentRequest":
        """The same request, with its standing to be read afresh."""
        return StudentRequest(self.quiz, self.state, self.enrolment)

    def commit(self, change: Callable[[QuizState, Standing], T]) -> T:
        """Run `change` with their standing as it is while nobody else writes."""
        return self.state.commit(lambda state: change(state, state.standing(self.student)))
