"""Where a student's form for a second look is sent."""

from functools import partial

from flask import Blueprint, abort, request
from werkzeug import Response

from grader.services import second_look
from grader.services.action_form import Refusal
from grader.services.answering import tidy
from grader.web.pages import go_to
from grader.web.student_request import StudentRequest

pages = Blueprint("second_look", __name__, url_prefix="/s/<secret>")


@pages.post("/ask")
def ask(secret: str) -> Response:
    asking, label = StudentRequest.by(secret), request.form.get("part", "")
    message = tidy(request.form.get("message", ""))
    try:
        asking.commit(partial(second_look.ask, label=label, message=message))
    except Refusal as error:
        abort(409, f"Not sent. {error}")
    return go_to("student.sheet", secret=secret, _anchor=f"second-look-{label}")
