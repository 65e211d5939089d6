"""key + answers → marks → reports."""

from collections.abc import Sequence
from contextlib import nullcontext
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import msgspec

from exercises.files import write_atomically
from exercises.quiz.key import Enrolment
from grader.built_quiz import BuiltQuiz, locked, require_built
from grader.intake import Receipt, receive
from grader.intake.record import Record
from grader.lms import gradebooks
from grader.marking.adjustments import Adjustments, read_adjustments
from grader.marking.changes import Change, changes
from grader.marking.papers import Paper, papers_of
from grader.marking.sheet import feedback_view, mark_paper
from grader.parallel import parallel_map
from grader.progress import tracked
from grader.results import Results, Skipped, StudentResult

_PAPERS_A_WORKER = 20


@dataclass(frozen=True)
class Grading:
    built: BuiltQuiz
    results: Results
    receipts: list[Receipt]
    changes: list[Change]


def grade(
    folder: Path,
    submissions: Sequence[Path] = (),
    *,
    student: str | None = None,
    dry_run: bool = False,
    **sandbox: Any,
) -> Grading:
    """Record the submissions, then mark everything on record, or only this student's work."""
    require_built(folder)
    with nullcontext() if dry_run else locked(folder):
        built = BuiltQuiz(folder)
        only = None if student is None else built.find(student)
        adjustments = read_adjustments(built)
        with Record.open(folder, dry_run=dry_run) as record:
            sender = only.student.id if only else None
            receipts = receive(submissions, built.key, record, student=sender)
            enrolments = [only] if only else built.key.students
            results = mark_class(built, record, enrolments, adjustments, not dry_run, **sandbox)
        results.skipped = [Skipped(r.file, r.reason) for r in receipts if r.outcome == "skipped"]
        before = _last_results(folder)
        if not dry_run and not only:
            _write_results(built, results)
            _write_report(built, results)
        elif not dry_run and before:
            _write_results(built, _updated(before, results.students[0]))
    return Grading(built, results, receipts, changes(before, results) if before else [])


def mark_class(
    built: BuiltQuiz,
    record: Record,
    enrolments: Sequence[Enrolment],
    adjustments: Adjustments,
    write_feedback: bool = False,
    **sandbox: Any,
) -> Results:
    papers = papers_of(built, record, enrolments, **sandbox)
    work = partial(_mark, built, adjustments, write_feedback)
    marked = tracked(parallel_map(work, papers, share=_PAPERS_A_WORKER), len(papers), "Marking")
    return Results(quiz=built.key.quiz.id, students=list(marked))


def _mark(built: BuiltQuiz, adjustments: Adjustments, write: bool, paper: Paper) -> StudentResult:
    marked = mark_paper(built, adjustments, paper)
    if write and marked.result.submitted:
        page = built.pages.feedback(feedback_view(built, marked), "html")
        write_atomically(feedback_path(built, paper.student), page)
    return marked.result


def feedback_path(built: BuiltQuiz, student: str) -> Path:
    return built.folder / "results" / "feedback" / f"{built.enrolments[student].folder}.html"


def _last_results(folder: Path) -> Results | None:
    """They can always be made again, so a missing or damaged file is no loss."""
    try:
        return msgspec.json.decode((folder / "results/results.json").read_bytes(), type=Results)
    except (FileNotFoundError, msgspec.DecodeError):
        return None


def _updated(results: Results, student: StudentResult) -> Results:
    """So that the gradebook never lags behind a mark that was given."""
    students = {each.id: each for each in results.students} | {student.id: student}
    return Results(quiz=results.quiz, students=list(students.values()), skipped=results.skipped)


def _write_results(built: BuiltQuiz, results: Results) -> None:
    for name, content in gradebooks(built.key, results).items():
        write_atomically(built.folder / "results" / name, content)
    write_atomically(built.folder / "results/results.json", msgspec.json.encode(results))


def _write_report(built: BuiltQuiz, results: Results) -> None:
    from grader.report import report_page

    write_atomically(built.folder / "results/report.html", report_page(built, results))
