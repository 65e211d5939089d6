"""Everything under the instructor's link."""

from dataclasses import dataclass
from io import BytesIO

from flask import Blueprint, abort, request, send_file
from msgspec.structs import replace
from werkzeug import Response
from werkzeug.exceptions import BadRequest

from grader.exports.gradebook import gradebooks
from grader.marking.results import Results, Total
from grader.marking.scoring import counting_candidate, result_of
from grader.records import Action, ActionKind, EventKind, Release
from grader.services import actions, answering
from grader.services.grade import class_results
from grader.services.state import QuizState
from grader.views.effects import notices
from grader.views.history import action_in_words, history_lines
from grader.views.sheets import in_words
from grader.views.student_sheet import staff_sheet
from grader.web.limits import on_math_thread
from grader.web.pages import arrival, current_quiz, go_to, render, site

pages = Blueprint("instructor", __name__, url_prefix="/i/<secret>")

# The report is one file, with its styles and font inside it.
_REPORT_POLICY = (
    "default-src 'none'; style-src 'unsafe-inline'; img-src data:; font-src data:; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)
_BY = "Instructor"


@dataclass(frozen=True)
class Row:
    result: Total
    state: str
    extension: str
    notices: list[str]


@pages.get("")
def without_slash(secret: str) -> Response:
    _admitted(secret)
    return go_to("instructor.overview", secret=secret)


@pages.get("/")
def overview(secret: str) -> str:
    state = _admitted(secret)
    quiz, rows = state.built.key.quiz, _rows(state)
    percents = [p for row in rows if (p := row.result.percent) is not None]
    return render(
        "instructor",
        secret=secret,
        quiz=quiz,
        schedule=state.schedule,
        extended=[each for each in state.extended if each.is_open],
        releases=Release,
        due=in_words(quiz.due, quiz.timezone) if quiz.due else "",
        now=in_words(state.now, quiz.timezone),
        faults=state.snapshot.faults,
        rows=rows,
        mean=sum(percents) / len(percents) if percents else None,
        gradebooks=list(gradebooks(state.built.key, Results(quiz=quiz.id, students=[]))),
    )


@pages.post("/act")
def act(secret: str) -> Response | str:
    """Show what an action would do and, once that is confirmed, take it."""
    state = _admitted(secret)
    action = _action(state)
    if "confirmed" not in request.form:
        return render(
            "confirm",
            secret=secret,
            what=action_in_words(action, state.built.key.quiz.timezone),
            effects=actions.effect_of(state, action),
            fields=request.form,
        )
    actions.act(state, action)
    if action.student:
        return go_to("instructor.student", secret=secret, id=action.student)
    return go_to("instructor.overview", secret=secret)


@pages.get("/student")
def student(secret: str) -> str:
    state = _admitted(secret)
    own = state.standing(_student(state))
    (sheet,) = state.marked([[(each, each.candidates) for each in own.counted]])
    result = result_of(own, sheet)
    counting = [each.response for each in map(counting_candidate, sheet) if each]
    files = answering.uploaded(own.counted)
    return render(
        "work",
        secret=secret,
        sheet=on_math_thread(staff_sheet, own, result),
        standing=own,
        notices=[*notices(own), *result.warnings],
        rules={part.label: part.mark.rule for part in result.parts},
        history=list(history_lines(own, counting, state.actions([own.student]))),
        code={name: data.decode(errors="replace") for name, data in files.items()},
    )


@pages.get("/report")
def report(secret: str) -> Response:
    from grader.report import report_page

    state = _admitted(secret)
    page = on_math_thread(report_page, state.built, class_results(state))
    return Response(page, mimetype="text/html", headers={"Content-Security-Policy": _REPORT_POLICY})


@pages.get("/gradebook/<name>")
def gradebook(secret: str, name: str) -> Response:
    state = _admitted(secret, patience=None)
    for fault in state.snapshot.faults:  # the marks may be wrong
        abort(409, fault)
    files = gradebooks(state.built.key, class_results(state))
    return send_file(BytesIO(files.get(name) or abort(404)), as_attachment=True, download_name=name)


def _admitted(secret: str, patience: float | None = 2) -> QuizState:
    if not (site().staff(secret) or abort(404)).is_instructor:
        abort(403, "Only an instructor can open this page.")
    quiz = current_quiz()
    quiz.require_in_place()
    return quiz.state(arrival(), patience)


def _student(state: QuizState) -> str:
    id = request.values.get("id", "")
    return id if id in state.built.enrolments else abort(404)


def _action(state: QuizState) -> Action:
    """The action that the form asks for."""
    kind, target = request.form.get("kind", ""), request.form.get("target", "")
    student = _student(state) if request.form.get("id") else ""
    own = state.standing(student) if student else None
    action = Action(
        kind=ActionKind.REOPEN, student=student, by=_BY, reason=request.form.get("reason", "")
    )
    match kind:
        case ActionKind.RELEASE | ActionKind.WITHHOLD if target in set(Release):
            return replace(action, kind=ActionKind(kind), student="", target=target)
        case ActionKind.END_EXTENSION if own and own.schedule.extension:
            return replace(action, kind=ActionKind(kind), until=own.schedule.extension)
        case ActionKind.UNDO if own and (ends := own.actions(ActionKind.END_EXTENSION)):
            return actions.undoing(ends[-1], _BY, action.reason)
        case ActionKind.GRANT | ActionKind.REOPEN if own:
            return replace(action, kind=ActionKind(kind))
    raise BadRequest("That can no longer be done. Reload the page.")


def _rows(state: QuizState) -> list[Row]:
    zone, visitors = state.built.key.quiz.timezone, state.record.visitors(EventKind.OPENED)
    noted = {each.student: each for each in state.exceptional}
    rows = []
    for result in state.totals(list(state.built.enrolments)):
        if result.dropped:
            progress = "Dropped"
        elif result.submitted:
            progress = "Saved" if result.is_draft else "Submitted"
        else:
            progress = "Opened" if result.id in visitors else "Not started"
        own = noted.get(result.id)
        extension = own and own.schedule.extension
        told = [*(notices(own) if own else ()), *result.warnings]
        rows.append(Row(result, progress, in_words(extension, zone) if extension else "", told))
    return rows
