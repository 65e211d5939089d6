"""The staff's page about the course tool: its grades, held students, ties, platforms and key."""

import logging
from collections.abc import Callable

from flask import Blueprint, abort, request
from werkzeug import Response

from exercises.errors import InputError
from grader.course import Staff
from grader.platforms import origin_of_host
from grader.services.lti.admission import dispute, settle
from grader.services.lti.overview import course_lines, held_accounts
from grader.services.lti.tool import INVITATION_LIFE
from grader.store.lti import Account
from grader.views.sheets import in_words
from grader.web.lti.lti_request import lti, tool_address
from grader.web.pages import go_to, render, site

pages = Blueprint("staff_lti", __name__, url_prefix="/i/<secret>")

_DONE = {
    "send": "Members are being fetched, and grades sent. Reload in a moment.",
    "dispute": "That student is held. Say who they are.",
    "settle": "That student can now open their link.",
    "untie": "That course is untied.",
    "host": "That host is added.",
    "unregister": "That platform is removed.",
    "rotate": "The tool has a new key. Platforms fetch it by themselves.",
}


@pages.get("/lti")
def overview(secret: str, invitation: str = "") -> str:
    staff, tool = site().staff(secret) or abort(404), lti().tool
    course, accounts = tool.course(), tool.store.all(Account)
    return render(
        "lti/staff",
        secret=secret,
        staff=staff,
        has_full_authority=_has_full_authority(secret),
        course=course,
        students={each.student.id: each.student for each in course.students},
        titles={id: q.snapshot().built.key.quiz.title for id, q in site().quizzes.items()},
        lines=course_lines(tool, staff),
        outbox=lti().outbox,
        held=held_accounts(tool, staff),
        taken={(each.platform, each.student) for each in accounts},
        platforms=tool.platforms().values(),
        address=tool_address(),
        invitation=invitation,
        invitation_days=INVITATION_LIFE.days,
        done=_DONE.get(request.args.get("done", "")),
        when=lambda time: in_words(time, course.timezone),
    )


@pages.post("/lti")
def change(secret: str) -> Response | str:
    staff, tool, form = site().staff(secret) or abort(404), lti().tool, request.form
    _require_right(secret, staff, action := form.get("do", ""))
    match action:
        case "send":
            lti().outbox.hurry()
            for context, _ in tool.tied():
                tool.fetch_soon(context.id)
        case "dispute":
            _on_class(dispute, tool, form["student"])
        case "settle":
            student = form.get("other", "").strip() or form["student"] or None
            _on_class(settle, tool, form["platform"], form["user"], student)
        case "untie":
            tool.untie(form["id"])
        case "host":
            origin = origin_of_host(form["host"])
            tool.add_host(form["id"], origin or abort(400, "Type a host: canvas.example.edu."))
        case "unregister":
            tool.unregister(form["id"])
        case "rotate":
            tool.rotate_key()
        case "invite":
            return overview(secret, f"{tool_address()}/lti/register?code={tool.invite()}")
        case _:
            abort(400)
    logging.getLogger(__name__).warning("%r chose %r for the course tool.", staff.name, action)
    return go_to("staff_lti.overview", secret=secret, done=action)


def _on_class(work: Callable[..., None], *arguments: object) -> None:
    try:
        lti().serially(lambda: work(*arguments))
    except InputError as error:
        abort(409, f"{error} Nothing was changed.")


def _require_right(secret: str, staff: Staff, action: str) -> None:
    if not staff.is_instructor:
        abort(403, "Only an instructor can do that.")
    if action not in ("send", "dispute", "settle") and not _has_full_authority(secret):
        abort(403, "That needs the instructor's link. A launch from the course tool is not enough.")


def _has_full_authority(secret: str) -> bool:
    visitor = site().visitor(secret)
    return bool(visitor and visitor.has_full_authority)
