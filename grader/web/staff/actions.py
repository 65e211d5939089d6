"""Taking an action, whose effect is shown first, and the list of those that were taken."""

from itertools import islice

import msgspec
from flask import abort, request
from werkzeug import Response

from exercises.errors import InputError
from grader.policy.adjusting import points_by_target
from grader.policy.roles import NEEDS
from grader.records import ActionKind
from grader.services.action_form import (
    MAX_REASON,
    ActionForm,
    NotAllowed,
    proposed,
    require_allowed,
    take,
)
from grader.services.actions import effect_of
from grader.views.history import action_in_words, entries
from grader.web.staff.staff_request import StaffRequest, pages

PAGE = 100  # rows of a long list


@pages.get("/act")
def act(secret: str) -> tuple[str, int]:
    """The form for an action or, once that is filled in, what the action would do."""
    asking = StaffRequest.by(secret)
    return _page(asking, _form(asking))


@pages.post("/act")
def confirm(secret: str) -> Response | tuple[str, int]:
    asking = StaffRequest.by(secret)
    form = _form(asking)
    try:
        take(asking.state, asking.staff, form, request.form.get("seen", 0, type=int))
    except InputError as error:
        return _page(StaffRequest.by(secret), form, str(error))[0], 409
    if form.student:
        return asking.go_to("student", id=form.student)
    return asking.go_to("action_list" if form.kind is ActionKind.UNDO else "overview")


@pages.get("/actions")
def action_list(secret: str) -> str:
    asking = StaffRequest.by(secret)
    state, start = asking.state, first_shown()
    found = entries(state.actions(asking.students), state.built)
    shown = [(None, each) for each in islice(found, start, start + PAGE + 1)]
    return asking.render("actions", entries=shown[:PAGE], older=shown[PAGE:] and start + PAGE)


def first_shown() -> int:
    """The place in a long list at which the address asks to start."""
    return min(10**9, max(0, request.args.get("start", 0, type=int)))


def _form(asking: StaffRequest) -> ActionForm:
    """The action that the request names, if it is one that this person may take."""
    sent = request.form if request.method == "POST" else request.args
    try:
        form = msgspec.convert({k: v.strip() for k, v in sent.items()}, ActionForm, strict=False)
        require_allowed(asking.state, asking.staff, form)
    except msgspec.ValidationError:
        abort(400, "There is no such action. Go back, and reload the page.")
    except NotAllowed as error:
        abort(403, str(error))
    return form


def _page(asking: StaffRequest, form: ActionForm, refusal: str = "") -> tuple[str, int]:
    state, needs = asking.state, NEEDS[form.kind]
    seen, zone = state.record.last_id(), state.built.key.quiz.timezone
    what, effects = "", []
    if "edit" not in request.args:
        try:
            actions = proposed(state, asking.staff, form)
            own = state.record.actions([actions[0].student])
            undone = [each for each in own if each.id == actions[0].undoes]
            what, effects = (
                action_in_words((undone or actions)[0], zone),
                effect_of(state, *actions),
            )
        except InputError as error:
            refusal = refusal or str(error)
    enrolment = state.built.enrolments.get(form.student) or state.built.key.students[0]
    page = asking.render(
        "action",
        form=form,
        fields={name: value for name, value in msgspec.structs.asdict(form).items() if value},
        needs=needs,
        targets=points_by_target(state.built.problems.of(enrolment.sheet)),
        what=what,
        effects=effects,
        refusal=refusal,
        seen=seen,
        max_reason=MAX_REASON,
    )
    return page, 422 if refusal else 200
