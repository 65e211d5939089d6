"""One request under a student's link: who they are, and where they stand."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeVar

from flask import abort

from exercises.caching import cached_property
from exercises.quiz.key import Enrolment
from exercises.quiz.problem import Problem
from grader.policy.standing import Standing
from grader.services.state import QuizState
from grader.web.pages import arrival, site
from grader.web.site import ServedQuiz

T = TypeVar("T")


@dataclass(frozen=True)
class StudentRequest:
    quiz: ServedQuiz
    state: QuizState
    enrolment: Enrolment

    @classmethod
    def by(cls, secret: str) -> "StudentRequest":
        """The request of the student whose link has this secret."""
        quiz = site().quiz or abort(404)
        student = (quiz.holder(secret) or abort(404)).student.id
        quiz.require_in_place()
        state = quiz.state(arrival())
        if (enrolment := state.built.enrolments[student]).dropped:
            abort(403, "You are no longer on this quiz's roster. Ask your instructor.")
        return cls(quiz, state, enrolment)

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

    def commit(self, change: Callable[[QuizState, Standing], T]) -> T:
        """Run `change` with their standing as it is while nobody else writes."""
        return self.state.commit(lambda state: change(state, state.standing(self.student)))
