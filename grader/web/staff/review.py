"""The review queue's pages: what waits for each part, and one group at a time."""

from collections.abc import Sequence
from itertools import groupby
from operator import attrgetter
from typing import Any

from flask import abort, request
from werkzeug import Response

from exercises.errors import InputError
from grader.services import review
from grader.services.action_form import MAX_REASON, NotAllowed
from grader.services.answering import tidy
from grader.services.review import Decision
from grader.views.feedback import with_marks, worded
from grader.views.sheets import with_solution
from grader.web.limits import on_math_thread
from grader.web.pages import within_limit
from grader.web.staff.staff_request import StaffRequest, pages

_AT_ONCE = 200  # students of one group; the rest come next


@pages.get("/review")
def review_queue(secret: str) -> str:
    """The next group of the part that the address names, or else the list of parts."""
    return _page(StaffRequest.by(secret))


@pages.post("/review")
def decide(secret: str) -> Response | tuple[str, int]:
    asking, decision = StaffRequest.by(secret), _decision()
    try:
        done, notes = review.decide(asking.state, asking.staff, decision)
    except NotAllowed as error:
        abort(403, str(error))
    except InputError as error:
        return _page(asking, decision, [str(error)]), 422
    if notes:
        saved = [f"Saved for the other {len(done)}."] if done else []
        words = " ".join(filter(None, [decision.score or decision.retyped, decision.comment]))
        typed = [f"You typed: {words}"] if words else []
        return _page(StaffRequest.by(secret), notes=[*notes, *saved, *typed]), 409
    ids = [each.id for each in done]
    place = {"part": decision.label, "skip": _skipped()}
    return asking.go_to("review_queue", **place, undoes=min(ids), through=max(ids))


@pages.post("/review/try")
def try_decision(secret: str) -> str:
    """What a decision would give, as a piece of the page for its script to show."""
    asking = StaffRequest.by(secret)
    try:
        tried = review.outcome(asking.state, asking.staff, _decision())
    except NotAllowed as error:
        abort(403, str(error))
    except InputError as error:
        return asking.render("tried", tried=[], refusal=str(error))
    return asking.render("tried", tried=tried, refusal="")


def _decision() -> Decision:
    form = request.form
    label, keeps_mark = form.get("part", ""), "keep" in form
    return Decision(
        label=label,
        likeness=form.get("likeness", ""),
        students=list(dict.fromkeys(form.getlist("student"))),
        seen=form.get("seen", 0, type=int),
        retyped="" if keeps_mark else within_limit(label, tidy(form.get("retyped", ""))),
        score="" if keeps_mark else form.get("score", "").strip(),
        comment=tidy(form.get("comment", "")),
    )


def _skipped() -> int:
    return max(0, request.values.get("skip", 0, type=int))


def _page(asking: StaffRequest, typed: Decision | None = None, notes: Sequence[str] = ()) -> str:
    """The queue. A decision that was refused is shown again as `typed`, on its own group."""
    state, label = asking.state, request.values.get("part", "")
    seen = (
        typed.seen if typed else state.record.last_id()
    )  # read first: all that is shown is as new
    groups = review.queue(state, state.totals(asking.students))
    parts = {at: list(each) for at, each in groupby(groups, attrgetter("label"))}
    left = parts.get(label, [])[_skipped() :]
    saved = {name: request.args.get(name, type=int) for name in ("undoes", "through")}
    context: dict[str, Any] = {"notes": notes, "saved": saved if saved["undoes"] else None}
    group = next((g for g in left if not typed or g.likeness == typed.likeness), None)
    if not (group and (answers := review.answers(state, group.students[:_AT_ONCE], label))):
        return asking.render("queue", **context, parts=parts)
    problem, parts_marked = answers[0].problem.problem, answers[0].result.parts
    view = on_math_thread(lambda: with_solution(with_marks(worded(problem), parts_marked), problem))
    return asking.render(
        "group",
        **context,
        group=group,
        answers=answers,
        problem=view,
        left=len(left),
        skip=_skipped(),
        seen=seen,
        typed=typed,
        max_reason=MAX_REASON,
    )
