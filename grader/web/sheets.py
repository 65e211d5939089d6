"""A student's page, and the facts that its script keeps up with."""

from collections.abc import Sequence
from datetime import datetime
from functools import partial
from typing import TYPE_CHECKING, Any

from grader.built_quiz import digest
from grader.marking.results import StudentResult
from grader.marking.scoring import result_of
from grader.policy.standing import ProblemStanding, Standing
from grader.services import answering
from grader.services.second_look import second_looks
from grader.views.remembering import remembered_previews
from grader.views.sheets import in_words, problems_in_words, time_of_day
from grader.views.student_sheet import student_sheet
from grader.web import uploads
from grader.web.form import Outcome
from grader.web.limits import MAX_UPLOAD, on_math_thread
from grader.web.marker import BEING_MARKED
from grader.web.pages import render
from grader.web.student_request import StudentRequest

if TYPE_CHECKING:
    from grader.marking.code.check import Checked


def student_page(
    asking: StudentRequest,
    outcome: Outcome | None = None,
    *,
    is_brief: bool = False,
    tried: "Sequence[Checked]" = (),
) -> str:
    """The page. A brief one, for a script, lacks the problems that the form left as they were."""
    own, state, outcome = asking.standing, asking.state, outcome or Outcome()
    shown = own.shown if own.sees_questions else []
    sent = [each for each in shown if outcome.problem in (None, each.problem.number)]
    if is_brief := is_brief and bool(sent) and all(each.may_answer for each in sent):
        shown = [each for each in sent if outcome.problem or each.sees_marks]
    result, checks = state.shown_result(own), None
    if own.is_checked_by_problem and own.has_time and any(each.sees_marks for each in shown):
        checks = result_of(own, state.marked([[(each, each.shown_check) for each in shown]])[0])
    if not asking.is_by_staff:
        answering.note_visit(state, own)
    # Pages are set out one at a time, so that a save never has many threads to wait for.
    return on_math_thread(
        _set_out,
        asking,
        shown,
        result,
        checks,
        outcome,
        is_whole=not is_brief,
        starters=[] if is_brief else list(uploads.starters(asking)),
        tried=tried,
    )


def _set_out(
    asking: StudentRequest,
    shown: Sequence[ProblemStanding],
    result: StudentResult,
    checks: StudentResult | None,
    outcome: Outcome,
    **context: Any,
) -> str:
    own = asking.standing
    saved, standing_in = answering.typed_in(shown), answering.counting_instead(shown)
    boxes = saved | outcome.unsaved | ({} if own.is_open else standing_in)
    read = {k: v for each in shown for k, v in remembered_previews(each.problem, boxes).items()}
    held = [each.problem.number for each in own.shown if each.is_waiting_for_classmate]
    visible = [each.problem.number for each in own.shown if each.sees_marks]
    return render(
        "staff/as_student" if asking.is_by_staff else "quiz",
        **context,
        sheet=student_sheet(own, shown, result, checks),
        secret=asking.enrolment.secret,
        quiz=own.policy.quiz,
        standing=own,
        problems={each.problem.number: each for each in shown},
        scores={number: result.problems.get(number) for number in visible},
        points=result.points,
        is_by_staff=asking.is_by_staff,
        facts=page_facts(own),
        outcome=outcome,
        saved=saved,
        standing_in=standing_in,
        previews=read,
        second_looks=second_looks(own),
        held=held and problems_in_words(held),
        is_marking=any(part.mark.feedback == BEING_MARKED for part in result.parts),
        open_slots={uploads.slot_of(each.problem) for each in shown if each.may_answer},
        uploaded_at={
            name: each.in_boxes.received
            for each in shown
            if each.in_boxes
            for name in each.in_boxes.files
        },
        max_upload=MAX_UPLOAD,
        too_large=uploads.TOO_LARGE,
        in_words=partial(in_words, timezone=own.policy.quiz.timezone),
        time_of_day=partial(time_of_day, timezone=own.policy.quiz.timezone),
    )


def page_facts(own: Standing) -> dict[str, Any]:
    """What is saved, and the times, for the page's script. Times are in ms since 1970.

    `version` changes whenever the page would, other than by typing.
    """
    shown = own.shown if own.sees_questions else []
    problems = [(each.id, each.may_answer, each.tries, each.tries_used) for each in shown]
    return {
        "answers": answering.typed_in(shown),
        "status": _status(own) if own.may_answer else "",
        "checked": [each.problem.number for each in shown if each.is_submitted],
        "now": _milliseconds(own.schedule.now),
        "until": _milliseconds(own.until if own.may_answer else None),
        "changes": _milliseconds(own.next_change),
        "version": digest(
            problems,
            own.next_change,
            answering.uploaded(shown),
            bool(answering.counting_instead(shown)),
        ),
    }


def _status(own: Standing) -> str:
    """What the page says when the server has all that it shows."""
    if own.is_submitted and not own.is_checked_by_problem:
        return "Submitted"
    if answering.counting_instead(own.current):
        return "Emptied: your earlier answers count"
    return "Saved" if any(each.responses for each in own.current) else "Nothing typed yet"


def _milliseconds(when: datetime | None) -> int | None:
    return int(when.timestamp() * 1000) if when else None
