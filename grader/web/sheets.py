"""A student's page: their sheet, with as much of its marks and solutions as they may see."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from exercises.quiz.key import Sheet
from exercises.quiz.problem import Problem
from grader.marking.sheet import feedback_view
from grader.presenting import asked, in_words, sheet_view, solved
from grader.web import scores, uploads
from grader.web.events import Event
from grader.web.limits import SHEETS, on_math_thread
from grader.web.pages import previews, render
from grader.web.visit import Visit
from templates.views import ProblemView, SheetView


def student_page(visit: Visit, unsaved: Mapping[str, str] = {}, **context: Any) -> str:
    """`unsaved` answers are shown beside the saved ones, so that the student can choose."""
    access, answers = visit.access, visit.answers
    sheet, typed = _work(visit)
    problems = visit.edition.built.problems.of(sheet)
    with SHEETS.entered():
        view = _view(visit, sheet, problems)
        shown = typed | dict(unsaved)
        read = on_math_thread(
            lambda: {k: v for each in problems for k, v in previews(each, shown).items()}
        )
    if any(each.solution or any(part.answer for part in each.parts) for each in view.problems):
        visit.site.events.note(Event.SHOWN, access.now, visit.student)
    code = answers.counting("code")
    defaults = {"notes": [], "tried": [], "confirm": False}
    return render(
        "quiz",
        **defaults | context,
        sheet=view,
        secret=visit.enrolment.secret,
        quiz=access.quiz,
        is_open=visit.may_answer,
        has_time=access.has_time(visit.student),
        is_submitted=answers.is_submitted,
        used=visit.used,
        attempts=access.attempts,
        saved=typed,
        unsaved=unsaved,
        previews=read,
        is_blank=not (any(typed.values()) or answers.files),
        held=[p.number for p in problems if _is_held(visit, p)],
        starters=list(uploads.starters(visit)),
        uploaded=answers.files,
        uploaded_at=in_words(code.received, access.quiz.timezone) if code else "",
    )


def with_solution(view: ProblemView, problem: Problem) -> ProblemView:
    worked = solved(problem)
    parts = (replace(p, answer=w.answer) for p, w in zip(view.parts, worked.parts, strict=True))
    return replace(view, parts=tuple(parts), solution=worked.solution)


def _work(visit: Visit) -> tuple[Sheet, dict[str, str]]:
    """Once they can change nothing, what counts, even if it answers an earlier sheet."""
    enrolment = visit.enrolment
    written = visit.answers.counting("answers")
    if visit.may_answer or not (latest := written or visit.answers.counting("code")):
        return enrolment.sheet, visit.answers.typed
    sheet = enrolment.sheet_named(latest.sheet) or enrolment.sheet
    return sheet, written.parsed().answers if written else {}


def _view(visit: Visit, sheet: Sheet, problems: Sequence[Problem]) -> SheetView:
    quiz, due = visit.access.quiz, visit.access.due(visit.student)
    with_marks = [visit.sees(Event.MARKS, each.issued) for each in problems]
    with_solutions = [visit.sees(Event.SOLUTIONS, each.issued) for each in problems]
    feedback = _feedback(visit, sheet) if any(with_marks) else None

    def views() -> list[ProblemView]:
        found = []
        for place, problem in enumerate(problems):
            view = feedback.problems[place] if feedback and with_marks[place] else asked(problem)
            found.append(with_solution(view, problem) if with_solutions[place] else view)
        return found

    view = sheet_view(quiz, visit.enrolment, sheet.code, on_math_thread(views))
    if feedback and all(with_marks):  # or the total would tell the marks that are held back
        view = replace(view, score=feedback.score, notes=feedback.notes)
    return replace(view, due=in_words(due, quiz.timezone) if due else "")


def _feedback(visit: Visit, sheet: Sheet) -> SheetView | None:
    """While they can still answer, only what they submitted is marked, never a draft."""
    last = visit.answers.attempts[-1].id if visit.may_answer else None
    marked = scores.marked(visit.site, visit.edition, visit.enrolment, last)
    if not marked.result.submitted or marked.result.sheet != sheet.code:
        return None
    return on_math_thread(feedback_view, visit.edition.built, marked)


def _is_held(visit: Visit, problem: Problem) -> bool:
    access = visit.access
    return not access.has_time(visit.student) and any(
        access.is_out(what) and not visit.sees(what, problem.issued)
        for what in (Event.MARKS, Event.SOLUTIONS)
    )
