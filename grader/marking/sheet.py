"""Marking one student's whole sheet."""

from collections.abc import Mapping
from dataclasses import dataclass

from exercises.errors import InputError
from exercises.quiz.problem import Problem
from grader.built_quiz import BuiltQuiz
from grader.intake.answers_file import AnswersFile
from grader.marking.adjustments import Adjustments
from grader.marking.fingerprints import fingerprints
from grader.marking.mark import Mark, Status
from grader.marking.papers import Paper, sheet_of
from grader.marking.written import mark_problem
from grader.presenting import asked, sheet_view, with_marks
from grader.results import PartResult, StudentResult
from templates.views import MarkView, PartView, ProblemView, SheetView

_PLACES = 4  # of a stored score


@dataclass(frozen=True)
class Marked:
    result: StudentResult
    problems: list[Problem]
    marks: dict[str, Mark]  # by label; none without a submission


def mark_paper(built: BuiltQuiz, adjustments: Adjustments, paper: Paper) -> Marked:
    enrolment = built.enrolments[paper.student]
    problems = built.problems.of(sheet_of(built, paper))
    submitted = paper.submitted or paper.student in adjustments.students
    file = paper.answers.parsed() if paper.answers else AnswersFile()
    marks: dict[str, Mark] = {}
    parts: list[PartResult] = []
    scores: list[float | None] = []
    total = 0.0
    for problem in problems:
        by_name = _marks(problem, paper, file) if submitted else {}
        for name, label in problem.labels.items():
            mark, points = by_name.get(name, _BLANK), problem.part_points
            score = None if mark.credit is None else mark.credit * points
            if adjustment := adjustments.of(paper.student, problem, label):
                score, points = adjustment.apply(points)
            total += points
            if not submitted:
                continue
            marks[label] = mark
            scores.append(score)
            parts.append(
                PartResult(
                    label=label,
                    exercise=problem.issued.exercise,
                    part=name,
                    answer=file.answers.get(label, ""),
                    read_as=mark.read_as,
                    status=mark.status,
                    score=None if score is None else _tidy(score),
                    points=_tidy(points),
                    mistake=mark.mistake,
                    feedback=" ".join(filter(None, [mark.advice, mark.feedback])),
                    rule=mark.rule,
                    adjustment=str(adjustment or ""),
                )
            )
    result = StudentResult(
        id=paper.student,
        name=enrolment.student.name,
        sheet=paper.sheet,
        submitted=submitted,
        score=_tidy(sum(filter(None, scores))) if scores and None not in scores else None,
        points=_tidy(total),
        parts=parts,
        dropped=enrolment.dropped,
        notes=[*paper.notes, *file.notes, *_strays(file.answers, marks)],
    )
    if submitted:  # here, while the true values are at hand
        result.fingerprints.update(fingerprints(problems, parts))
    return Marked(result, problems, marks)


def feedback_view(built: BuiltQuiz, marked: Marked) -> SheetView:
    """The sheet with its marks. It shows no right answer, since classmates may still be working."""
    result = marked.result
    views = {}
    for part in result.parts:
        mark = marked.marks[part.label]
        feedback = "\n".join(filter(None, [mark.feedback, part.adjustment]))
        view = MarkView(
            part.answer, mark.read_as_latex, str(part.status), part.score, feedback, mark.advice
        )
        views[part.label] = (view, part.points)
    enrolment = built.enrolments[result.id]
    problems = [with_marks(_worded(problem), views) for problem in marked.problems]
    return sheet_view(
        built.key.quiz, enrolment, result.sheet, problems, result.score, tuple(result.notes)
    )


_BLANK = Mark(Status.BLANK, rule="No answer was given.")


def _marks(problem: Problem, paper: Paper, file: AnswersFile) -> dict[str, Mark]:
    if problem.is_code:
        return paper.code.get(problem.number, {})
    sound = {
        label: file.answers.get(label, "")
        for label in problem.labels.values()
        if label not in file.faults
    }
    return mark_problem(problem, sound) | {
        name: Mark(Status.UNREADABLE, feedback=file.faults[label], rule="It could not be read.")
        for name, label in problem.labels.items()
        if label in file.faults
    }


def _strays(answers: Mapping[str, str], marks: Mapping[str, Mark]) -> list[str]:
    return [
        f"The sheet has no part {label}, so the answer under that label was not marked: {text[:80]}"
        for label, text in answers.items()
        if label not in marks and text
    ]


def _worded(problem: Problem) -> ProblemView:
    """An author's error in the wording must not keep a student from their marks."""
    try:
        return asked(problem)
    except InputError:
        parts = (
            PartView(label, "", "", "", problem.part_points) for label in problem.labels.values()
        )
        return ProblemView(problem.number, "See your sheet for this problem.", tuple(parts))


def _tidy(score: float) -> float:
    """So that JSON says 1, not 1.0."""
    rounded = round(score, _PLACES)
    return int(rounded) if rounded == int(rounded) else rounded
