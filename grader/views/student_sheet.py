"""A student's sheet, with as much of its marks and solutions as their standing shows."""

from collections.abc import Sequence
from dataclasses import replace

from grader.marking.mark import Status
from grader.marking.results import StudentResult
from grader.policy.standing import AT_ONCE, ProblemStanding, Standing
from grader.views.feedback import with_marks, with_points
from grader.views.remembering import remembered_wording
from grader.views.sheets import in_words, sheet_view, with_solution
from templates.views import ProblemView, SheetView


def student_sheet(
    own: Standing,
    shown: Sequence[ProblemStanding],
    result: StudentResult,
    checks: StudentResult | None,
) -> SheetView:
    """What the student sees of these problems.

    `result` is their `shown_result`. The marks of `checks`, if given, are shown in place of its.
    """
    problems = [
        _with_hint(_problem(each, checks or result, each.sees_marks, each.sees_solution), each)
        for each in shown
    ]
    return _sheet(own, own.shown_sheet.code, problems, result if own.sees_total else None)


def staff_sheet(own: Standing, result: StudentResult) -> SheetView:
    """What staff see of the student: the sheet that counts, with every mark and solution."""
    problems = [_problem(each, result, True, True) for each in own.counted]
    return _sheet(own, own.counting_sheet.code, problems, result)


def _problem(
    standing: ProblemStanding, result: StudentResult, marks: bool, solution: bool
) -> ProblemView:
    problem = standing.problem
    points = {problem.labels[name]: each.points for name, each in standing.worth.items()}
    view = with_points(remembered_wording(problem), points)
    view = with_marks(view, result.parts) if marks else view
    return with_solution(view, problem) if solution else view


def _with_hint(view: ProblemView, standing: ProblemStanding) -> ProblemView:
    """The view, with the author's hint if it shows a wrong attempt and no solution."""
    is_wrong = any(part.mark and part.mark.status == Status.WRONG for part in view.parts)
    is_due = is_wrong and standing.standing.policy.quiz.marks in AT_ONCE
    return replace(view, hint=standing.problem.spec.hint) if is_due and not view.solution else view


def _sheet(
    own: Standing, code: str, problems: list[ProblemView], total: StudentResult | None
) -> SheetView:
    quiz, due = own.policy.quiz, own.schedule.due
    view = sheet_view(quiz, own.policy.enrolment, code, problems)
    view = replace(view, due=in_words(due, quiz.timezone) if due else "")
    return replace(view, score=total.score, notes=tuple(total.notes)) if total else view
