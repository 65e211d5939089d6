"""Everything under a student's link."""

from flask import Blueprint, abort, request
from msgspec import Struct
from werkzeug import Response

from grader.web import uploads
from grader.web.answers import Edit, tidy
from grader.web.events import Event
from grader.web.limits import in_turn, spend
from grader.web.pages import go_to, preview_fragment, previews, sent, typed, within_limit
from grader.web.sheets import student_page
from grader.web.visit import Visit

pages = Blueprint("student", __name__, url_prefix="/s/<secret>")

_CHANGED = "Your answers were changed in another tab or on another device. Check them below."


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
    if "try" in request.args and visit.may_answer:
        spend("code", visit.student)
        return student_page(visit, tried=uploads.tried(visit))
    return student_page(visit)


@pages.post("/save")
def save(secret: str) -> dict[str, object]:
    """It is on the disk before the reply leaves. With no edits, it just tells what is saved."""
    visit, asked = Visit.by(secret), sent(_Save)
    with visit.site.record.transaction():
        if refusal := visit.refusal(asked.sheet):
            abort(409, refusal)
        for label, edit in asked.edits.items():
            if label not in visit.answers.typed:
                abort(400, "There is no such part. Reload the page.")
            within_limit(label, edit.text)
        conflicts = visit.answers.save(asked.edits, visit.access.now)
    answers = visit.answers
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
    visit, action = Visit.by(secret), request.form.get("action")
    labels = [label for label, _, _ in visit.enrolment.sheet.labels()]
    seen = {k: tidy(request.form[f"was-{k}"]) for k in labels if f"was-{k}" in request.form}
    shown = {label: typed(label) for label in seen}
    edits = {k: Edit(shown[k], [seen[k]]) for k in seen if shown[k] != seen[k]}
    files, notes = uploads.uploaded(visit)
    if files:
        spend("upload", visit.student)
    unread = action == "submit" and in_turn(_unreadable, visit, shown)

    with visit.site.record.transaction():
        conflicts = list(edits)
        if refusal := visit.refusal(request.form.get("sheet", "")):
            # A second click on Submit is no fault.
            if not (visit.answers.is_submitted and _agrees(visit, shown) and not files):
                notes = [f"Nothing was changed. {refusal}"]
        else:
            conflicts = visit.answers.save(edits, visit.access.now)
            if files:
                visit.answers.upload(files, visit.access.now)
            submitting = action in ("submit", "submit-anyway")
            if conflicts or (submitting and not _agrees(visit, shown)):
                notes.append(_CHANGED)
            if submitting:
                notes = _submit(visit, notes, unread or [])

    if notes:
        unsaved = {label: shown[label] for label in conflicts}
        if refusal and visit.may_answer:  # they belong to the sheet before this one
            notes += [f"You typed for {label}: {unsaved.pop(label)}" for label in conflicts]
        return student_page(visit, unsaved, notes=notes, confirm=bool(unread)), 409
    if files and action == "save":
        return go_to("student.sheet", secret=secret, _anchor="code", **{"try": 1})
    return go_to("student.sheet", secret=secret)


def _submit(visit: Visit, notes: list[str], unread: list[str]) -> list[str]:
    """Returns what stood in the way. Then no attempt is used."""
    answers = visit.answers
    if unread:
        notes = [*notes, f"These answers cannot be read: {', '.join(unread)}."]
    if not (any(answers.typed.values()) or answers.files):
        notes = [*notes, "There are no answers to submit yet."]
    if notes:
        return ["Not submitted, and no attempt was used.", *notes]
    if not answers.is_submitted:
        answers.submit(visit.access.now)
    return []


def _agrees(visit: Visit, shown: dict[str, str]) -> bool:
    return all(visit.answers.typed[label] == text for label, text in shown.items())


def _unreadable(visit: Visit, answers: dict[str, str]) -> list[str]:
    read = (previews(problem, answers) for problem in visit.problems)
    return [label for each in read for label, preview in each.items() if preview.complaint]


def _download(content: str | bytes) -> Response:
    return Response(
        content, mimetype="text/x-python", headers={"Content-Disposition": "attachment"}
    )
