"""A quiz as staff see it: the class, one student's work, the report and the gradebooks."""

from dataclasses import dataclass

from msgspec.structs import replace
from werkzeug import Response

from grader.exports.gradebook import gradebooks
from grader.marking.results import Results, Total
from grader.marking.scoring import counting_candidate, result_of
from grader.records import EventKind, Release
from grader.services import answering
from grader.services.review import queue
from grader.views.effects import notices
from grader.views.history import entries, history_lines
from grader.views.sheets import in_words
from grader.views.student_sheet import staff_sheet
from grader.web.limits import on_math_thread
from grader.web.pages import link, site
from grader.web.sheets import student_page
from grader.web.staff.files import download, report_response, require_no_fault
from grader.web.staff.staff_request import StaffRequest, pages
from grader.web.student_request import StudentRequest


@dataclass(frozen=True)
class Row:
    """One student in the list of the class."""

    result: Total
    progress: str
    extension: str
    notices: list[str]
    is_spoilt: bool  # they have time, but have seen marks or solutions


@pages.get("")
def without_slash(secret: str) -> Response:
    return StaffRequest.by(secret).go_to("overview")


@pages.get("/")
def overview(secret: str) -> str:
    asking = StaffRequest.by(secret)
    state, rows = asking.state, _rows(asking)
    quiz = state.built.key.quiz
    percents = [p for row in rows if (p := row.result.percent) is not None]
    return asking.render(
        "quiz",
        schedule=state.schedule,
        extended=[each for each in state.extended if each.is_open],
        releases=Release,
        opens=in_words(quiz.opens, quiz.timezone) if quiz.opens else "",
        due=in_words(quiz.due, quiz.timezone) if quiz.due else "",
        now=in_words(state.now, quiz.timezone),
        faults=state.snapshot.faults,
        failure=asking.quiz.record.failure,
        rows=rows,
        has_spoilt=any(row.is_spoilt for row in rows),
        mean=sum(percents) / len(percents) if percents else None,
        waiting=sum(len(each.students) for each in queue(state, (row.result for row in rows))),
        gradebooks=list(
            gradebooks(state.built.key, Results(quiz=quiz.id, students=[]), state.now).files
        ),
    )


@pages.get("/student")
def student(secret: str) -> str:
    asking = StaffRequest.by(secret)
    state = asking.state
    own = state.standing(asking.student)
    (sheet,) = state.marked([[(each, each.candidates) for each in own.counted]])
    result = result_of(own, sheet)
    counting = [each.response for each in map(counting_candidate, sheet) if each]
    members = course.students if (course := site().course) else []
    files = answering.uploaded(own.counted)
    return asking.render(
        "work",
        sheet=on_math_thread(staff_sheet, own, result),
        standing=own,
        member_id=next(
            (m.student.id for m in members if m.id_in(asking.quiz.id) == own.student), ""
        ),
        notices=[*notices(own), *result.warnings],
        rules={part.label: part.mark.rule for part in result.parts},
        history=list(history_lines(own, counting)),
        entries=list(entries(state.actions([own.student]), state.built)),
        code={name: data.decode(errors="replace") for name, data in files.items()},
    )


@pages.get("/as-student")
def as_student(secret: str) -> str:
    """The student's own page. It has the staff member's secret, which opens no student's route."""
    asking = StaffRequest.by(secret)
    enrolment = replace(asking.state.built.enrolments[asking.student], secret=secret)
    return student_page(StudentRequest(asking.quiz, asking.state, enrolment, is_by_staff=True))


@pages.get("/report")
def report(secret: str) -> Response:
    from grader.report import report_page

    asking = StaffRequest.by(secret)
    work = link("staff.student", secret=secret)
    return report_response(on_math_thread(report_page, asking.state.built, _results(asking), work))


@pages.get("/gradebook/<name>")
def gradebook(secret: str, name: str) -> Response:
    asking = StaffRequest.by(secret, patience=None)
    require_no_fault(asking.staff, asking.state.snapshot.faults)
    return download(
        gradebooks(asking.state.built.key, _results(asking), asking.state.now).files, name
    )


def _results(asking: StaffRequest) -> Results:
    state = asking.state
    return Results(quiz=state.built.key.quiz.id, students=state.results(asking.students))


def _rows(asking: StaffRequest) -> list[Row]:
    state = asking.state
    zone, visitors = state.built.key.quiz.timezone, state.record.visitors(EventKind.OPENED)
    noted = {each.student: each for each in state.exceptional}
    rows = []
    for result in state.totals(asking.students):
        if result.dropped:
            progress = "Dropped"
        elif result.submitted:
            progress = "Saved" if result.is_draft else "Submitted"
        else:
            progress = "Opened" if result.id in visitors else "Not started"
        own = noted.get(result.id)
        extension = own and own.schedule.extension
        told = [*(notices(own) if own else ()), *result.warnings]
        is_spoilt = bool(own and own.has_time and any(each.is_spoilt for each in own.current))
        until = in_words(extension, zone) if extension else ""
        rows.append(Row(result, progress, until, told, is_spoilt))
    return rows
