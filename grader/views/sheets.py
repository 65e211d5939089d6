"""Problems and sheets, turned into what the pages are handed."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime
from functools import lru_cache
from zoneinfo import ZoneInfo

from exercises.answers.kind import Rules
from exercises.data_files import files_of
from exercises.exercise import as_author_error
from exercises.quiz.key import Enrolment
from exercises.quiz.model import Quiz
from exercises.quiz.problem import Problem
from solutions.values import Matrix, as_fraction
from templates import wording
from templates.notation import Notation
from templates.views import FileView, PartView, ProblemView, SheetView


def rounding_rule(rules: Rules) -> str:
    if rules.exact:
        return "Give exact answers, with fractions and roots. A rounded decimal is not accepted."
    return (
        "Exact answers, such as 1/3 or sqrt(2), are always accepted. If you round, keep at least "
        f"{rules.digits} significant figures, and every digit before the decimal point."
    )


def sheet_view(
    quiz: Quiz,
    enrolment: Enrolment,
    code: str,
    problems: Sequence[ProblemView],
    score: float | None = None,
    notes: tuple[str, ...] = (),
) -> SheetView:
    return SheetView(
        quiz=quiz.id,
        title=quiz.title,
        student=enrolment.student.id,
        name=enrolment.student.name,
        code=code,
        rounding=rounding_rule(Rules(quiz.digits, quiz.exact)),
        problems=tuple(problems),
        instructions=quiz.instructions,
        due=in_words(quiz.due, quiz.timezone) if quiz.due else "",
        score=score,
        notes=notes,
        earlier=_earlier_sheets(enrolment, code),
    )


def _earlier_sheets(enrolment: Enrolment, code: str) -> dict[int, list[str]]:
    """By number, the codes of the sheets before this one that had the same problem."""
    had: dict[str, list[str]] = {}
    for sheet in enrolment.sheets:
        ids = enrolment.problem_ids(sheet)
        if sheet.code == code:
            return {number: had[id] for number, id in enumerate(ids, 1) if id in had}
        for id in ids:
            had.setdefault(id, []).append(sheet.code)
    return {}


def in_words(when: datetime, timezone: str) -> str:
    """A time as `Friday 5 March 2027, 17:00 EST`."""
    local = _local(when, timezone)
    return f"{local:%A} {local.day} {local:%B %Y}, {time_of_day(when, timezone)}"


def time_of_day(when: datetime, timezone: str) -> str:
    """A time as `17:00 EST`."""
    return f"{_local(when, timezone):%H:%M %Z}"


def _local(when: datetime, timezone: str) -> datetime:
    return when.astimezone(ZoneInfo(timezone)) if timezone else when


def problems_in_words(numbers: Sequence[int]) -> str:
    """`problem 2`, or `problems 2, 3`."""
    return f"problem{'s' * (len(numbers) != 1)} {', '.join(map(str, numbers))}"


@lru_cache(maxsize=128)  # a problem that the class shares is worded once
def asked(problem: Problem) -> ProblemView:
    """The bare problem, which gives nothing away."""
    with as_author_error(problem.exercise.path):
        parts = tuple(_part(problem, name) for name in problem.labels)
        files = tuple(FileView(*each) for each in files_of(problem.exercise).items())
    own_rules = problem.spec.digits is not None or problem.spec.exact is not None
    return ProblemView(
        problem.number,
        wording.question(problem.exercise),
        parts,
        rounding=rounding_rule(problem.rules) if own_rules else "",
        files=files,
    )


@lru_cache(maxsize=128)
def solved(problem: Problem) -> ProblemView:
    """The problem with its answers and worked solution."""
    view = asked(problem)
    parts = tuple(
        replace(part, answer=_answer(problem, name))
        for name, part in zip(problem.labels, view.parts, strict=True)
    )
    return replace(view, parts=parts, solution=wording.solution(problem.exercise))


def with_solution(view: ProblemView, problem: Problem) -> ProblemView:
    """The view, perhaps marked, with the problem's answers and worked solution."""
    worked = solved(problem)
    parts = (replace(p, answer=w.answer) for p, w in zip(view.parts, worked.parts, strict=True))
    return replace(view, parts=tuple(parts), solution=worked.solution)


def with_decimals(view: ProblemView, problem: Problem) -> ProblemView:
    """The solved problem, with decimals beside each vector, matrix or list that is not whole."""

    def beside(name: str, part: PartView) -> PartView:
        truth = problem.truth(name) if part.answer and not part.options else None
        if not isinstance(truth, tuple) or "." in part.answer:
            return part
        entries = [each for row in truth for each in (row if isinstance(truth, Matrix) else [row])]
        if not all(getattr(each, "is_number", False) for each in entries):
            return part
        decimals = rf" $\approx {Notation(True).rounded(truth)}$"
        return replace(part, answer=part.answer + decimals * any(not e.is_Integer for e in entries))

    return replace(view, parts=tuple(map(beside, problem.labels, view.parts)))


def _part(problem: Problem, name: str) -> PartView:
    kind = problem.typed_kind(name)
    return PartView(
        label=problem.labels[name],
        question=wording.part_question(problem.exercise, name),
        kind=kind.spec,
        hint=kind.hint,
        points=problem.points[name],
        exact=problem.rules.exact and not (kind.guessable or kind.is_for_staff),
        options=problem.options,
        several=bool(problem.spec.choices) and len(problem.truth(name)) > 1,
    )


def _answer(problem: Problem, name: str) -> str:
    if problem.is_code or problem.kind(name).is_for_staff:
        return ""
    if problem.spec.choices:
        return problem.model_answer(name)
    truth, decimals = as_fraction(problem.truth(name)), problem.exercise.decimals
    value = problem.kind(name).latex(truth, decimals=decimals)
    is_real = getattr(truth, "is_number", False) and truth.is_real
    if is_real and not truth.is_Integer and "." not in value:
        value += f" {Notation(decimals).about(truth)}"  # for those who rounded
    return f"{problem.model_answer(name)}: ${value}$" if problem.options else f"${value}$"
