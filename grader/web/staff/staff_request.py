"""One request under a staff link: who it is, and which students they may see."""

from dataclasses import dataclass
from typing import Any

from flask import Blueprint, abort, request
from werkzeug import Response

from exercises.caching import cached_property
from grader.course import Staff
from grader.services.state import QuizState
from grader.web.pages import arrival, current_quiz, go_to, render, site
from grader.web.served_quiz import ServedQuiz

pages = Blueprint("staff", __name__, url_prefix="/i/<secret>")


@dataclass(frozen=True)
class StaffRequest:
    secret: str
    staff: Staff
    quiz: ServedQuiz
    state: QuizState

    @classmethod
    def by(cls, secret: str, patience: float | None = 2) -> "StaffRequest":
        """The request of the member of staff whose link has this secret."""
        staff, quiz = site().staff(secret) or abort(404), current_quiz()
        quiz.require_in_place()
        return cls(secret, staff, quiz, quiz.state(arrival(), patience))

    @cached_property
    def students(self) -> list[str]:
        """The ids of the students whom they may see. No page may show any other."""
        return students_of(self.staff, self.state)

    @property
    def student(self) -> str:
        """The student whom the address names, if it is one of theirs."""
        id = request.args.get("id", "")
        return id if id in self.students else abort(404)

    def render(self, template: str, /, **context: Any) -> str:
        """One of the staff's pages for this quiz."""
        built = self.state.built
        return render(
            f"staff/{template}",
            **context,
            secret=self.secret,
            staff=self.staff,
            quiz=built.key.quiz,
            name_of=lambda id: built.enrolments[id].student.name or id,
        )

    def go_to(self, view: str, /, **values: Any) -> Response:
        """A redirection to another of the staff's pages for this quiz."""
        return go_to(f"staff.{view}", secret=self.secret, **values)


def students_of(staff: Staff, state: QuizState) -> list[str]:
    """The ids of a quiz's students whom this member of staff may see."""
    return [id for id, each in state.built.enrolments.items() if staff.sees(each.student)]
