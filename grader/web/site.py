"""What one server serves: a lone quiz, a term, or only practice. It alone says who is here."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from exercises.errors import InputError
from grader.course import Course, Member, Staff, is_term
from grader.services.state import now
from grader.services.term import TermState
from grader.web.served_lti import ServedLti
from grader.web.served_quiz import ServedQuiz, served_quiz
from grader.web.served_term import ServedTerm


class Visitor(NamedTuple):
    """The holder of a link, or of the session that an LTI launch began."""

    person: Member | Staff
    only_quiz: str = ""  # of a link from before that quiz joined the term, which opens no other
    is_launched: bool = False

    @property
    def has_full_authority(self) -> bool:
        """Whether they hold an instructor's own link to the whole site, so may let others in."""
        is_instructor = isinstance(self.person, Staff) and self.person.is_instructor
        return is_instructor and not (self.only_quiz or self.is_launched)


@dataclass(frozen=True)
class Site:
    quiz: ServedQuiz | None = None  # a lone one
    clock: Callable[[], datetime] = now
    term: ServedTerm | None = None
    lti: ServedLti | None = None  # of a term

    @property
    def course(self) -> Course | None:
        """The term's course, or None for a lone quiz."""
        return self.term.snapshot().course if self.term else None

    @property
    def quizzes(self) -> dict[str, ServedQuiz]:
        """The quizzes that are being served, by id."""
        if self.term:
            return self.term.snapshot().quizzes
        return {self.quiz.id: self.quiz} if self.quiz else {}

    @property
    def title(self) -> str:
        """The title of the course or the lone quiz, if there is one."""
        if course := self.course:
            return course.title
        return self.quiz.snapshot().built.key.quiz.title if self.quiz else ""

    def student(self, secret: str) -> Member | None:
        """The student whose link has this secret. They may have dropped."""
        visitor = self.visitor(secret)
        return visitor.person if visitor and isinstance(visitor.person, Member) else None

    def staff(self, secret: str) -> Staff | None:
        """The staff member whose link has this secret."""
        visitor = self.visitor(secret)
        return visitor.person if visitor and isinstance(visitor.person, Staff) else None

    def visitor(self, secret: str) -> Visitor | None:
        """Whoever has the link, or the session, with this secret."""
        if not self.term:
            person = self.quiz.holder(secret) if self.quiz else None
            return Visitor(person) if person else None
        term = self.term.snapshot()
        if person := term.links.holder(secret):
            return Visitor(person)
        for id in term.quizzes.keys() & term.course.joined:
            if old := term.quizzes[id].holder(secret):
                person = _in_course(old, id, term.course)
                return Visitor(person, id) if person and not person.is_replaced else None
        person = self.lti.holder(secret) if self.lti else None
        return Visitor(person, is_launched=True) if person else None

    def term_state(self, when: datetime, patience: float | None = 2) -> TermState:
        """The term at this moment. Marking code is given `patience` seconds, or all it takes."""
        assert self.term, "only a term's pages ask"
        term, states = self.term.snapshot(), {}
        faults = {id: each.fault for id, each in term.broken.items()}
        for id, quiz in term.quizzes.items():
            try:
                quiz.require_in_place()
                states[id] = quiz.state(when, patience)
            except InputError as error:
                faults[id] = str(error)
        return TermState(term.course, states, faults)

    def has_live(self, givens: frozenset[bytes], when: datetime) -> bool:
        """Whether any of these givens is on a sheet of a quiz whose solutions are not yet out."""
        broken = self.term.snapshot().broken.values() if self.term else []
        return any(each.givens & givens for each in broken) or any(
            quiz.snapshot().issued_givens & givens and quiz.state(when).is_live
            for quiz in self.quizzes.values()
        )


@contextmanager
def served_site(
    folder: Path | None, no_sandbox: bool = False, clock: Callable[[], datetime] = now
) -> Iterator[Site]:
    """The site for the term or the lone quiz in this folder, with its records open."""
    with ExitStack() as stack:
        if folder and is_term(folder):
            term = ServedTerm(folder, stack, no_sandbox)
            stack.callback((lti := ServedLti(term, clock)).tool.store.close)
            yield Site(clock=clock, term=term, lti=lti)
        else:
            yield Site(
                stack.enter_context(served_quiz(folder, no_sandbox)) if folder else None, clock
            )


def _in_course(person: Member | Staff, quiz: str, course: Course) -> Member | Staff | None:
    """The course's entry for somebody whom one of its quizzes knows."""
    if isinstance(person, Staff):
        return course.staff[0]
    return next((each for each in course.students if each.id_in(quiz) == person.student.id), None)
