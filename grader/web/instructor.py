"""Everything under the instructor's link."""

from dataclasses import dataclass, replace
from io import BytesIO

from flask import Blueprint, abort, request, send_file
from werkzeug import Response

from exercises.quiz.key import Enrolment
from grader.lms import gradebooks
from grader.marking.sheet import feedback_view
from grader.presenting import in_words, sheet_view, solved
from grader.results import Results, StudentResult
from grader.web import scores
from grader.web.access import Access, ended
from grader.web.answers import DRAFT
from grader.web.events import Event
from grader.web.limits import on_math_thread
from grader.web.pages import go_to, render, served
from grader.web.sheets import with_solution
from grader.web.site import Edition, Site

pages = Blueprint("instructor", __name__, url_prefix="/i/<secret>")

# The report is one file, with its styles and font inside it.
_REPORT_POLICY = (
    "default-src 'none'; style-src 'unsafe-inline'; img-src data:; font-src data:; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)


@dataclass(frozen=True)
class Row:
    result: StudentResult
    state: str
    extension: str
    has_seen_solutions: bool  # and can answer again


@pages.get("")
def without_slash(secret: str) -> Response:
    _admitted(secret)
    return go_to("instructor.overview", secret=secret)


@pages.get("/")
def overview(secret: str) -> str:
    site, edition = _admitted(secret)
    access, results = site.access(edition), scores.class_results(site, edition)
    quiz = access.quiz
    return render(
        "instructor",
        secret=secret,
        access=access,
        events=Event,
        due=in_words(quiz.due, quiz.timezone) if quiz.due else "",
        now=in_words(access.now, quiz.timezone),
        faults=edition.faults,
        rows=_rows(site, access, results),
        gradebooks=list(gradebooks(edition.built.key, results)),
    )


@pages.post("/release")
def release(secret: str) -> Response:
    site, edition = _admitted(secret)
    what, subject = request.form.get("what", ""), ""
    if what == Event.ENDED:
        student = _student(edition).student.id
        subject = ended(student, edition.extensions.get(student) or abort(400))
    elif what not in (Event.MARKS, Event.SOLUTIONS, Event.SHARED):
        abort(400)
    if "undo" in request.form:
        site.events.undo(Event(what), subject)
    else:
        site.events.note(Event(what), site.clock(), subject)
    return go_to("instructor.overview", secret=secret)


@pages.get("/student")
def student(secret: str) -> str:
    site, edition = _admitted(secret)
    built, enrolment, access = edition.built, _student(edition), site.access(edition)
    marked, id = scores.marked(site, edition, enrolment), enrolment.student.id
    if marked.result.submitted:
        view = on_math_thread(feedback_view, built, marked)
        worked = on_math_thread(lambda: tuple(map(with_solution, view.problems, marked.problems)))
        view = replace(view, problems=worked)
    else:
        worked = on_math_thread(lambda: tuple(map(solved, marked.problems)))
        view = sheet_view(access.quiz, enrolment, marked.result.sheet, worked)
    zone, due = access.quiz.timezone, access.due(id)
    files = site.answers(edition, enrolment).files
    return render(
        "work",
        secret=secret,
        sheet=replace(view, due=in_words(due, zone) if due else ""),
        rules={part.label: part.rule for part in marked.result.parts},
        history=[(in_words(each.received, zone), each) for each in site.record.history(id)],
        code={name: data.decode(errors="replace") for name, data in files.items()},
        is_extended=access.is_extended(id),
        is_ended=id in access.extensions
        and access.released(Event.ENDED, ended(id, access.extensions[id])),
    )


@pages.get("/report")
def report(secret: str) -> Response:
    from grader.report import report_page

    site, edition = _admitted(secret)
    page = on_math_thread(report_page, edition.built, scores.class_results(site, edition))
    return Response(page, mimetype="text/html", headers={"Content-Security-Policy": _REPORT_POLICY})


@pages.get("/gradebook/<name>")
def gradebook(secret: str, name: str) -> Response:
    site, edition = _admitted(secret)
    if edition.faults:  # as `linquiz grade` would refuse, the marks may be wrong
        abort(409, edition.faults[0])
    files = gradebooks(edition.built.key, scores.class_results(site, edition))
    return send_file(BytesIO(files.get(name) or abort(404)), as_attachment=True, download_name=name)


def _admitted(secret: str) -> tuple[Site, Edition]:
    site, edition = served() or abort(404)
    return (site, edition) if edition.is_instructor(secret) else abort(404)


def _student(edition: Edition) -> Enrolment:
    return edition.built.enrolments.get(request.values.get("id", "")) or abort(404)


def _rows(site: Site, access: Access, results: Results) -> list[Row]:
    seen = site.events.of(Event.OPENED, Event.SHOWN)
    # SQLite takes the other columns from the row with the greatest id.
    statement = "SELECT student, source, MAX(id) FROM submissions GROUP BY student"
    sources = {id: source for id, source, _ in site.record.query(statement)}
    rows = []
    for result in results.students:
        id, until = result.id, access.extensions.get(result.id)
        if result.dropped:
            state = "Dropped"
        elif id in sources:
            state = "Saved" if sources[id] == DRAFT else "Submitted"
        else:
            state = "Opened" if (Event.OPENED, id) in seen else "Not started"
        extension = in_words(until, access.quiz.timezone) if until else ""
        again = access.has_time(id) and access.quiz.solutions != "on-submit"
        rows.append(Row(result, state, extension, again and (Event.SHOWN, id) in seen))
    return rows
