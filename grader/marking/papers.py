"""The work that counts for each student, with their code already run."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from exercises.errors import InputError
from exercises.quiz.key import Enrolment, Sheet
from exercises.quiz.problem import Problem
from grader.built_quiz import BuiltQuiz
from grader.intake.record import Record, Submission, Work
from grader.marking.mark import Mark


@dataclass(frozen=True)
class Paper:
    student: str
    sheet: str  # its code
    submitted: bool = False
    answers: Submission | None = None
    code: dict[int, dict[str, Mark]] = field(default_factory=dict)  # by problem, then by part
    notes: list[str] = field(default_factory=list)


def papers_of(
    built: BuiltQuiz, record: Record, enrolments: Sequence[Enrolment], **sandbox: Any
) -> list[Paper]:
    """`sandbox` goes to `mark_code`."""
    counting = record.counting(enrolments[0].student.id if len(enrolments) == 1 else None)
    papers = [_paper(each, counting.get(each.student.id)) for each in enrolments]
    with_code = [p for p in papers if p.submitted and counting[p.student].code_files]
    if with_code:
        _run_code(built, record, with_code, counting, sandbox)
    return papers


def sheet_of(built: BuiltQuiz, paper: Paper) -> Sheet:
    if sheet := built.enrolments[paper.student].sheet_named(paper.sheet):
        return sheet
    raise InputError(
        f"{built.folder / 'key.json'} has no sheet {paper.sheet} for {paper.student}, who has "
        "answered it. Restore the key that belongs with these submissions."
    )


def _paper(enrolment: Enrolment, work: Work | None) -> Paper:
    latest = work and (work.answers or work.code)
    if not (work and latest):
        return Paper(enrolment.student.id, enrolment.sheet.code)
    return Paper(enrolment.student.id, latest.sheet or enrolment.sheet.code, True, work.answers)


def _run_code(
    built: BuiltQuiz,
    record: Record,
    papers: list[Paper],
    counting: Mapping[str, Work],
    sandbox: Mapping[str, Any],
) -> None:
    # Imported here, since a quiz with no code should not wait for numpy.
    from grader.marking.code.marking import CodeJob, mark_code
    from grader.marking.code.source import source_of

    places: list[tuple[Paper, Problem]] = []
    jobs = []
    for paper in papers:
        sources = {}
        for name, data in counting[paper.student].code_files.items():
            try:
                sources[name] = source_of(name, data)
            except InputError as error:
                paper.notes.append(str(error))
        for problem in built.problems.of(sheet_of(built, paper)):
            if problem.is_code:
                exercise: Any = type(problem.exercise)
                places.append((paper, problem))
                jobs.append(CodeJob(exercise, problem.issued.parts, sources))
    marked = mark_code(jobs, cache=record.code_runs, **sandbox)
    for (paper, problem), marks in zip(places, marked, strict=True):
        paper.code[problem.number] = marks
