"""One request by a student: who they are, what they have typed, and what they may do."""

from dataclasses import dataclass

from flask import abort

from exercises.caching import cached_property
from exercises.quiz.key import Enrolment, Issued
from exercises.quiz.problem import Problem
from grader.web.access import Access
from grader.web.answers import Answers
from grader.web.events import Event
from grader.web.pages import served
from grader.web.site import Edition, Site


@dataclass
class Visit:
    site: Site
    edition: Edition
    enrolment: Enrolment

    @classmethod
    def by(cls, secret: str) -> "Visit":
        site, edition = served() or abort(404)
        enrolment = edition.holder(secret) or abort(404)
        if enrolment.dropped:
            abort(403, "You are no longer on this quiz's roster. Ask your instructor.")
        return cls(site, edition, enrolment)

    @property
    def student(self) -> str:
        return self.enrolment.student.id

    # These two are read at first use, which for a change is within its transaction.
    @cached_property
    def access(self) -> Access:
        return self.site.access(self.edition)

    @cached_property
    def answers(self) -> Answers:
        return self.site.answers(self.edition, self.enrolment)

    @cached_property
    def problems(self) -> list[Problem]:
        return self.edition.built.problems.of(self.enrolment.sheet)

    @property
    def used(self) -> int:
        return len(self.answers.attempts)

    @property
    def may_answer(self) -> bool:
        return self.access.may_answer(self.student, self.used)

    def sees(self, what: Event, issued: Issued) -> bool:
        return self.access.shows(what, self.student, self.used, issued)

    def refusal(self, sheet: str) -> str:
        """Why a page that shows this sheet may change nothing, if so."""
        if not self.access.has_time(self.student):
            return "The quiz has closed. What was saved before then counts."
        if not self.may_answer:
            return "You have submitted your last attempt, and that is what counts."
        if sheet != self.enrolment.sheet.code:
            return "You have been given a new sheet. Reload the page to see it."
        return ""
