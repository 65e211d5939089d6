"""key + answers → marks → reports."""

from collections.abc import Sequence
from datetime import datetime
from functools import partial
from pathlib import Path

from exercises.files import write_atomically, write_if_changed
from exercises.quiz.dates import moment
from exercises.quiz.key import save_key
from grader.built_quiz import BuiltQuiz, digest
from grader.exports.gradebook import gradebooks
from grader.exports.results_json import read_results, results_json
from grader.intake.receiving import receive
from grader.intake.scores import read_scores
from grader.intake.worksheet import take_worksheet
from grader.lms.imports import Gradebooks
from grader.marking.changes import Change, changes
from grader.marking.grading import Grading
from grader.marking.results import Results, Skipped, StudentResult
from grader.parallel import parallel_map
from grader.progress import tracked
from grader.services.outputs import Outputs
from grader.services.scores import record_scores
from grader.services.state import QuizState, opened
from grader.views.effects import notices
from grader.views.feedback import feedback_view

_PAGES_A_WORKER = 20
_RESULTS = "results.json"


def grade(
    folder: Path,
    submissions: Sequence[Path] = (),
    *,
    student: str | None = None,
    sent: str | datetime | None = None,
    scores: Path | None = None,
    dry_run: bool = False,
    no_sandbox: bool = False,
    accept_loss: bool = False,
) -> Grading:
    """Record the submissions, then mark everything on record, or only this student's work."""
    models = (folder / "solutions").resolve()
    is_trial = any(path.resolve().is_relative_to(models) for path in submissions)
    dry_run = dry_run or is_trial
    with opened(folder, dry_run=dry_run, no_sandbox=no_sandbox, accept_loss=accept_loss) as state:
        built = state.built
        work = [path for path in submissions if not take_worksheet(path, built.key)]
        if len(work) < len(submissions) and not dry_run:
            save_key(folder, built.key)
        only = None if student is None else built.find(student).student.id
        when = moment(sent, built.key.quiz.timezone) if sent else None
        told = record_scores(state, read_scores(scores, built)) if scores else []
        receipts = receive(work, built, state.record, state.now, student=only, sent=when)
        results = class_results(state, only)
        results.skipped = [Skipped(r.file, r.reason) for r in receipts if r.outcome == "skipped"]
        if dry_run:
            changed = changes(read_results(folder / "results" / _RESULTS), results)
        else:
            changed = write_results(state, results, whole=only is None)
        told += [f"{e.student} has an extension. {n}" for e in state.extended for n in notices(e)]
        if only is None:
            told += gradebooks(built.key, results, state.now).notes
        senders = {only} if only else {each.student for each in receipts if each.student}
        code = _code_of(state, senders.pop()) if len(senders) == 1 else {}
    return Grading(built, results, receipts, changed, state.snapshot.faults, told, code, is_trial)


def class_results(state: QuizState, only: str | None = None) -> Results:
    """The results of everyone who has a sheet, or of one student."""
    students = [only] if only else list(state.built.enrolments)
    return Results(quiz=state.built.key.quiz.id, students=state.results(students))


def refresh_results(state: QuizState, student: str) -> None:
    """Bring the student's line of `results/` up to date, if the class has been graded."""
    if (state.built.folder / "results" / _RESULTS).exists():
        write_results(state, class_results(state, student), whole=False)


def write_results(state: QuizState, results: Results, *, whole: bool) -> list[Change]:
    """Write the files in `results/` that are out of date. Returns the scores that changed."""
    built, outputs = state.built, Outputs(state.record, state.built.folder / "results")
    stamps = {each.id: digest(state.snapshot.digest, each) for each in results.students}
    _write_feedback(state, outputs, results.students, stamps)
    stamp = digest(stamps, results.skipped, built.key.source)
    if whole:
        write_gradebooks(built.folder, gradebooks(built.key, results, state.now))
    if whole and not outputs.stale(dict.fromkeys([_RESULTS, "report.html"], stamp)):
        return []
    before = read_results(outputs.folder / _RESULTS)
    changed = changes(before, results)
    if whole:
        from grader.report import report_page

        outputs.write({"report.html": report_page(built, results).encode()})
        outputs.write({_RESULTS: results_json(results)})
        outputs.note(dict.fromkeys([_RESULTS, "report.html"], stamp))
    elif before:  # so that the gradebook never lags behind a mark that was given
        merged = {each.id: each for each in (*before.students, *results.students)}
        before.students = list(merged.values())
        write_gradebooks(built.folder, gradebooks(built.key, before, state.now))
        outputs.write({_RESULTS: results_json(before)})
    return changed


def write_gradebooks(folder: Path, books: Gradebooks) -> None:
    """Write the gradebooks in the folder's `results/`, and remove any other import file."""
    for name, content in books.files.items():
        write_if_changed(folder / "results" / name, content)
    for name in books.absent:
        (folder / "results" / name).unlink(missing_ok=True)


def _write_feedback(
    state: QuizState, outputs: Outputs, students: list[StudentResult], stamps: dict[str, str]
) -> None:
    built, pages = state.built, {}
    held = _held(state, [each.id for each in students if each.submitted])
    for result in students:
        if result.submitted:
            pages[built.feedback_name(result.id)] = (result, held.get(result.id, []))
        else:  # as after a withdrawal
            (outputs.folder / built.feedback_name(result.id)).unlink(missing_ok=True)
    wanted = {name: digest(stamps[result.id], hidden) for name, (result, hidden) in pages.items()}
    stale = outputs.stale(wanted)
    work = [pages[name] for name in stale]
    written = parallel_map(partial(_write_page, built), work, share=_PAGES_A_WORKER)
    for _ in tracked(written, len(work), "Writing feedback"):
        pass
    outputs.note({name: wanted[name] for name in stale})


def _held(state: QuizState, students: list[str]) -> dict[str, list[int]]:
    """By student, the numbers of the problems whose marks stay out of their feedback file."""
    standings = state.standings(students) if state.extended or state.snapshot.faults else []
    return {
        own.student: [each.problem.number for each in own.counted if not each.is_in_feedback_file]
        for own in standings
    }


def _write_page(built: BuiltQuiz, work: tuple[StudentResult, list[int]]) -> None:
    page = built.pages.feedback(feedback_view(built, *work), "html")
    write_atomically(built.folder / "results" / built.feedback_name(work[0].id), page)


def _code_of(state: QuizState, student: str) -> dict[str, bytes]:
    candidates = (c for problem in state.standing(student).counted for c in problem.candidates)
    return {name: data for each in candidates for name, data in each.response.files.items()}
