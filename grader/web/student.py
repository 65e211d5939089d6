"""Everything under a student's link."""

from flask import Blueprint, abort, request
from msgspec import Struct
from werkzeug import Response

from grader.web import uploads
from grader.web.answers import Edit
from grader.web.events import Event
from grader.web.form import Form
from grader.web.pages import go_to, preview_fragment, sent, within_limit
from grader.web.sheets import student_page
from grader.web.visit import Visit

pages = Blueprint("student", __name__, url_prefix="/s/<secret>")


class _Save(Struct):
    sheet: str
    edits: dict[str, Edit]


@pages.get("")
def without_slash(secret: str) -> Response:
    return go_to("student.sheet", secret=Visit.by(secret).enrolment.secret)


@pages.get("/")
def sheet(secret: str) -> str:
    visit = Visit.by(secret)
    visit.site.events.note(Event.OPENED, visit.access.now, visit.student)
    if "examples" in request.args and visit.may_answer:
        return student_page(visit, tried=uploads.tried(visit))
    return student_page(visit)


@pages.post("/save")
def save(secret: str) -> dict[str, object]:
    """It is on the disk before the reply leaves. With no edits, it just tells what is saved."""
    visit, asked = Visit.by(secret), sent(_Save)

    def change() -> list[str]:
        if refusal := visit.refusal(asked.sheet):
            abort(409, refusal)
        for label, edit in asked.edits.items():
            if label not in visit.answers.typed:
                abort(400, "There is no such part. Reload the page.")
            within_limit(label, edit.text)
        return visit.answers.save(asked.edits, visit.access.now)

    conflicts, answers = visit.site.writer.commit(change), visit.answers
    return {"answers": answers.typed, "conflicts": conflicts, "submitted": answers.is_submitted}


@pages.post("/preview")
def preview(secret: str) -> str:
    return preview_fragment(Visit.by(secret).problems)


@pages.get("/starter/<name>")
def starter(secret: str, name: str) -> Response:
    return _download(uploads.starters(Visit.by(secret)).get(name) or abort(404))


@pages.get("/code/<name>")
def code(secret: str, name: str) -> Response:
    return _download(Visit.by(secret).answers.files.get(name) or abort(404))


@pages.post("/")
def send(secret: str) -> Response | tuple[str, int]:
    """The form, which needs no scripts: it saves, uploads, and submits if asked to."""
    visit = Visit.by(secret)
    form = Form(visit)
    visit.site.writer.commit(form.apply)
    if form.notes:
        return student_page(visit, form.unsaved, notes=form.notes, confirm=form.unreadable), 409
    if form.files and not form.submits:
        return go_to("student.sheet", secret=secret, _anchor="code", examples=1)
    return go_to("student.sheet", secret=secret)


def _download(content: str | bytes) -> Response:
    return Response(
        content, mimetype="text/x-python", headers={"Content-Disposition": "attachment"}
    )
