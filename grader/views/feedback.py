"""A student's marks, set on their sheet."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from exercises.errors import InputError
from exercises.quiz.problem import Problem
from grader.built_quiz import BuiltQuiz
from grader.marking.mark import Mark
from grader.marking.results import PartResult, StudentResult
from grader.policy.standing import Standing
from grader.views.sheets import asked, problems_in_words, sheet_view, with_solution
from templates.views import MarkView, PartView, ProblemView, SheetView


def mark_view(typed: str, mark: Mark, score: float | None = None, note: str = "") -> MarkView:
    """A mark as a page shows it, without the rule, which is for staff."""
    feedback = ("\n" if "\n" in mark.feedback else " ").join(filter(None, [mark.feedback, note]))
    return MarkView(
        typed, mark.read_as_latex, str(mark.status), score, feedback, mark.advice, mark.set_aside
    )


def with_marks(view: ProblemView, parts: Iterable[PartResult]) -> ProblemView:
    """The problem with the marks of those of these parts that are its own."""
    marks = {
        p.label: mark_view(p.answer, p.mark, p.score, p.adjustment)
        for p in parts
        if p.number == view.number
    }
    return replace(view, parts=tuple(replace(p, mark=marks.get(p.label)) for p in view.parts))


def with_points(view: ProblemView, points: Mapping[str, float]) -> ProblemView:
    """The problem with what each part is now worth, which `points` gives by label."""
    return replace(view, parts=tuple(replace(p, points=points[p.label]) for p in view.parts))


def feedback_view(built: BuiltQuiz, result: StudentResult, held: Sequence[int] = ()) -> SheetView:
    """The sheet with its marks, but for the `held` problems'. It shows no right answer."""
    enrolment, sheet = built.sheet_of(result.id, result.sheet)
    points = {part.label: part.points for part in result.parts}
    parts = [part for part in result.parts if part.number not in held]
    problems = [with_marks(with_points(worded(p), points), parts) for p in built.problems.of(sheet)]
    notes = tuple(result.notes)
    if held:  # and a total would tell the marks that are held back
        notes += (f"The marks for {problems_in_words(held)} will come when everyone has finished.",)
    score = None if held else result.score
    return sheet_view(built.key.quiz, enrolment, sheet.code, problems, score, notes)


def handed_back_view(built: BuiltQuiz, own: Standing, result: StudentResult) -> SheetView:
    """The sheet with the marks and the worked solutions that the student may be sent."""
    if own.has_work:
        held = [each.problem.number for each in own.counted if not each.is_handed_back]
        view = feedback_view(built, result, held)
    else:
        bare = [worded(each.problem) for each in own.counted]
        view = sheet_view(built.key.quiz, own.policy.enrolment, own.counting_sheet.code, bare)
    problems = (
        with_solution(shown, each.problem) if each.sees_solution else shown
        for shown, each in zip(view.problems, own.counted, strict=True)
    )
    return replace(view, problems=tuple(problems))


def worded(problem: Problem) -> ProblemView:
    """The bare problem. An author's error in the wording must not keep a student from marks."""
    try:
        return asked(problem)
    except InputError:
        parts = (PartView(at, "", "", "", problem.points[n]) for n, at in problem.labels.items())
        return ProblemView(problem.number, "See your sheet for this problem.", tuple(parts))
