"""The staff's pages for a whole term: its quizzes, its gradebook, one student, and the actions."""

from dataclasses import dataclass
from itertools import islice
from typing import Any

from flask import Blueprint, abort, current_app, request
from werkzeug import Response

from exercises.caching import cached_property
from grader.course import Member, Staff
from grader.records import Release
from grader.services.review import queue
from grader.services.state import QuizState
from grader.services.term import TermState
from grader.services.term_results import gradebook_files, term_report
from grader.views.history import Entry, entries
from grader.views.sheets import in_words
from grader.web.pages import arrival, go_to, render, site
from grader.web.staff.actions import PAGE, first_shown
from grader.web.staff.files import download, report_response, require_no_fault
from grader.web.staff.staff_request import students_of

pages = Blueprint("staff_home", __name__, url_prefix="/i/<secret>")


@dataclass(frozen=True)
class TermRequest:
    """One request for a page about the whole term."""

    secret: str
    staff: Staff
    term: TermState

    @classmethod
    def by(cls, secret: str, patience: float | None = 2) -> "TermRequest":
        """The request of the member of staff whose link has this secret."""
        staff = site().staff(secret) or abort(404)
        return cls(secret, staff, site().term_state(arrival(), patience))

    @cached_property
    def members(self) -> list[Member]:
        """The students whom they may see. No page may show any other."""
        return [each for each in self.term.course.students if self.staff.sees(each.student)]

    @property
    def sections(self) -> list[str] | None:
        """The sections that they may see, or None for all."""
        return None if self.staff.is_instructor else self.staff.sections or None

    def render(self, template: str, /, **context: Any) -> str:
        """One of the staff's pages for the term."""
        titles = {id: state.built.key.quiz.title for id, state in self.term.quizzes.items()}
        common = {"secret": self.secret, "staff": self.staff, "term": self.term, "titles": titles}
        return render(f"staff/{template}", **common, **context)


@dataclass(frozen=True)
class QuizRow:
    """One quiz on the home page, for the students whom the reader may see."""

    state: QuizState
    when: str  # it opens or, once it has, is due
    out: list[Release]  # what the class can see
    students: int
    with_work: int
    mean: float | None
    waiting: int


@pages.get("")
def without_slash(secret: str) -> Response:
    return go_to("staff_home.index", secret=secret)


@pages.get("/")
def index(secret: str) -> str:
    asking = TermRequest.by(secret)
    rows = {id: _row(asking.staff, state) for id, state in asking.term.quizzes.items()}
    held, failed = lti.troubles(asking.staff) if (lti := site().lti) else (0, 0)
    return asking.render("home", rows=rows, held=held, failed=failed)


@pages.get("/gradebook")
def gradebook(secret: str) -> str:
    asking, wanted = TermRequest.by(secret), request.args.get("find", "").strip()
    found = [each for each in asking.members if not each.dropped and _matches(each, wanted)]
    shown = found[(start := first_shown()) : start + PAGE]
    return asking.render(
        "gradebook",
        rows=list(zip(shown, asking.term.grades(shown), strict=True)),
        wanted=wanted,
        start=start,
        count=len(found),
        page=PAGE,
        downloads=list(gradebook_files(asking.term, sections=[])),
    )


@pages.get("/download")  # an address of two steps could be that of a quiz's page
def gradebook_file(secret: str) -> Response:
    asking = TermRequest.by(secret, patience=None)
    term = asking.term
    faults = (fault for state in term.quizzes.values() for fault in state.snapshot.faults)
    require_no_fault(asking.staff, [*term.faults.values(), *faults])
    return download(gradebook_files(term, asking.sections), request.args.get("name", ""))


@pages.get("/report")
def report(secret: str) -> Response:
    """The term report. It reads every answer of the term, so it is kept until anything changes."""
    asking = TermRequest.by(secret, patience=None)
    term, kept = asking.term, current_app.extensions.setdefault("term_reports", {})
    whose = tuple(asking.sections or ())
    version = term.course, term.faults, list(map(_version, term.quizzes.values()))
    made_from, page = kept.get(whose, (None, ""))
    if made_from != version:
        page = term_report(term, asking.sections)
        kept[whose] = version, page
    return report_response(page)


@pages.get("/student")
def student(secret: str) -> str:
    asking, id = TermRequest.by(secret), request.args.get("id")
    member = next((each for each in asking.members if each.student.id == id), None) or abort(404)
    term = asking.term
    standings = term.standings(member)
    return asking.render(
        "member",
        member=member,
        grade=term.grades([member])[0],
        standings=standings,
        totals={id: term.quizzes[id].totals([own.student])[0] for id, own in standings.items()},
        in_words=in_words,
        entries=[each for each in _entries(term, [member], None) if each[1].students],
    )


@pages.get("/actions")
def action_list(secret: str) -> str:
    asking, start = TermRequest.by(secret), first_shown()
    found = _entries(asking.term, asking.members, start + PAGE + 1)[start:]
    return asking.render("actions", entries=found[:PAGE], older=found[PAGE:] and start + PAGE)


def _row(staff: Staff, state: QuizState) -> QuizRow:
    quiz = state.built.key.quiz
    totals = [each for each in state.totals(students_of(staff, state)) if not each.dropped]
    percents = [p for each in totals if (p := each.percent) is not None]
    when = quiz.due if state.schedule.has_opened else quiz.opens
    return QuizRow(
        state,
        in_words(when, quiz.timezone) if when else "",
        [each for each in (Release.MARKS, Release.SOLUTIONS) if state.schedule.is_out(each)],
        len(totals),
        sum(each.submitted for each in totals),
        sum(percents) / len(percents) if percents else None,
        sum(len(each.students) for each in queue(state, totals)),
    )


def _version(state: QuizState) -> object:
    """A value that differs whenever the quiz's share of the term report may."""
    quiz, schedule = state.built.key.quiz, state.schedule
    is_running = schedule.has_opened and (state.extended or not schedule.is_over)
    return (
        state.snapshot,
        state.record.last_id(),
        (schedule.has_opened, quiz.due and state.now > quiz.due, schedule.is_over),
        [each.student for each in state.extended],
        quiz.time_limit and is_running and state.now.replace(second=0, microsecond=0),
    )


def _matches(member: Member, wanted: str) -> bool:
    own = member.student
    return wanted.casefold() in f"{own.name}\n{own.id}\n{own.email}".casefold()


def _entries(term: TermState, members: list[Member], most: int | None) -> list[tuple[str, Entry]]:
    """The newest entries on these students and on the class, each after its quiz's id."""
    found = []
    for id, state in term.quizzes.items():
        actions = state.actions([each.id_in(id) for each in members])
        found += [(id, each) for each in islice(entries(actions, state.built), most)]
    found.sort(key=lambda each: -time.timestamp() if (time := each[1].actions[0].time) else 0)
    return found[:most]
