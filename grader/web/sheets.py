"""A student's page."""

from collections.abc import Mapping
from typing import Any

from grader.marking.reading import Preview, previews
from grader.services import answering
from grader.services.second_look import second_looks
from grader.views.sheets import in_words, problems_in_words
from grader.views.student_sheet import student_sheet
from grader.web import uploads
from grader.web.limits import on_math_thread
from grader.web.pages import render
from grader.web.student_request import StudentRequest
from templates.views import SheetView


def student_page(asking: StudentRequest, unsaved: Mapping[str, str] = {}, **context: Any) -> str:
    """The page. `unsaved` answers are shown beside the saved ones, for the student to choose."""
    own, state = asking.standing, asking.state
    result = state.shown_result(own)
    saved, standing_in = answering.typed_in(own.shown), answering.counting_instead(own.shown)
    boxes = saved | dict(unsaved) | {k: text for k, text in standing_in.items() if not own.is_open}

    def typeset() -> tuple[SheetView, dict[str, Preview]]:
        read = {k: v for each in own.shown for k, v in previews(each.problem, boxes).items()}
        return student_sheet(own, result), read

    view, read = on_math_thread(typeset)
    if not asking.is_by_staff:
        answering.note_visit(state, own)
    files = answering.uploaded(own.shown)
    times = [each.in_boxes.received for each in own.shown if each.in_boxes and each.in_boxes.files]
    held = [each.problem.number for each in own.shown if each.is_waiting_for_classmate]
    defaults = {"notes": [], "tried": [], "confirm": False}
    return render(
        "staff/as_student" if asking.is_by_staff else "quiz",
        **defaults | context,
        sheet=view,
        secret=asking.enrolment.secret,
        quiz=own.policy.quiz,
        standing=own,
        problems={each.problem.number: each for each in own.shown},
        saved=saved,
        unsaved=unsaved,
        standing_in=standing_in,
        previews=read,
        second_looks=second_looks(own),
        is_blank=not (any(saved.values()) or files or standing_in),
        held=held and problems_in_words(held),
        starters=list(uploads.starters(asking)),
        uploaded=files,
        uploaded_at=in_words(max(times), own.policy.quiz.timezone) if times else "",
    )
