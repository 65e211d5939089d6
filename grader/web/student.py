"""Everything under a student's link."""

from functools import partial

from flask import Blueprint, abort, request
from msgspec import Struct
from werkzeug import Response

from grader.services import answering
from grader.services.answering import Edit
from grader.web import uploads
from grader.web.form import Form
from grader.web.limits import MAX_FORM
from grader.web.pages import go_to, preview_fragment, sent, within_limit
from grader.web.sheets import page_facts, student_page
from grader.web.student_request import StudentRequest

pages = Blueprint("student", __name__, url_prefix="/s/<secret>")


class _Save(Struct):
    sheet: str
    edits: dict[str, Edit]


@pages.get("")
def without_slash(secret: str) -> Response:
    return go_to("student.sheet", secret=StudentRequest.by(secret).enrolment.secret)


@pages.get("/")
def sheet(secret: str) -> str:
    asking = StudentRequest.by(secret)
    if "examples" in request.args and asking.standing.may_answer:
        return student_page(asking, tried=uploads.tried(asking))
    return student_page(asking)


@pages.post("/save")
def save(secret: str) -> dict[str, object]:
    """Save edits, which are on the disk before the reply leaves, and tell what is now saved."""
    asking, asked = StudentRequest.by(secret), sent(_Save)
    labels = {at for each in asking.enrolment.sheets for at, _, _ in each.labels()}
    for label, edit in asked.edits.items():
        if label not in labels:
            abort(400, "There is no such part. Reload the page.")
        within_limit(label, edit.text)

    change = partial(answering.save, sheet=asked.sheet, edits=asked.edits)
    saved, own = asking.commit(change) if asked.edits else change(asking.state, asking.standing)
    if saved.refusal:
        abort(409, saved.refusal)
    return page_facts(own) | {"conflicts": saved.conflicts}


@pages.post("/start")
def start(secret: str) -> Response:
    StudentRequest.by(secret).commit(answering.start)
    return go_to("student.sheet", secret=secret)


@pages.post("/preview")
def preview(secret: str) -> str:
    return preview_fragment(StudentRequest.by(secret).problems)


@pages.get("/starter/<name>")
def starter(secret: str, name: str) -> Response:
    return _download(uploads.starters(StudentRequest.by(secret)).get(name) or abort(404))


@pages.get("/code/<name>")
def code(secret: str, name: str) -> Response:
    own = StudentRequest.by(secret).standing
    return _download(answering.uploaded(own.shown).get(name) or abort(404))


@pages.post("/")
def send(secret: str) -> Response | str | tuple[str, int]:
    """Take the form, which needs no scripts: it saves and uploads, and may submit or check."""
    asking = StudentRequest.by(secret)
    request.max_content_length = MAX_FORM
    form = Form(asking)
    form.apply()
    is_brief = form.submits and "scripted" in request.form
    if form.outcome.notes or is_brief:
        page = student_page(asking.again(), form.outcome, is_brief=is_brief)
        return (page, form.outcome.status) if form.outcome.notes else page
    if form.checks:
        return go_to("student.sheet", secret=secret, _anchor=f"problem-{form.checks}")
    if any(form.files.values()) and not form.submits:
        return go_to("student.sheet", secret=secret, _anchor="code", examples=1)
    return go_to("student.sheet", secret=secret, _anchor="code" if form.files else None)


def _download(content: str | bytes) -> Response:
    return Response(
        content, mimetype="text/x-python", headers={"Content-Disposition": "attachment"}
    )
