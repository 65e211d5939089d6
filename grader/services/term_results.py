"""Grading a whole term: its gradebooks, its report, and the files in `results/`."""

from collections.abc import Collection, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path

from exercises.errors import InputError
from exercises.files import write_if_changed
from grader.built_quiz import locked
from grader.course import Course, load_course
from grader.exports.term_gradebook import Graded, term_gradebooks, term_json
from grader.lms.imports import Gradebooks
from grader.policy.term import QuizStatus
from grader.report.term import MarkedQuiz, term_report_page
from grader.services.grade import class_results, write_gradebooks, write_results
from grader.services.state import now, opened
from grader.services.term import TermState
from grader.views import summary


@dataclass(frozen=True)
class TermGrading:
    """What one run of `grade` found in a term."""

    course: Course
    graded: Graded
    faults: list[str]  # each needs staff before the totals are final
    notices: list[str]


def grade_term(
    folder: Path, *, dry_run: bool = False, no_sandbox: bool = False, accept_loss: bool = False
) -> TermGrading:
    """Mark everything on record, and write each quiz's results and the term's."""
    with _opened_term(folder, dry_run, no_sandbox, accept_loss) as term:
        marked, notices = term.each(lambda _, state: class_results(state)), []
        faults = [f"{id} is left out: {fault}" for id, fault in term.faults.items()]
        for id, results in marked.items():
            state = term.quizzes[id]
            faults += [f"{id}: {f}" for f in (*state.snapshot.faults, *summary.unmarked(results))]
            notices += [f"{id}: {s.id}: {w}" for s in results.students for w in s.warnings]
            notices += [f"{id}: {line}" for line in summary.waiting(results)]
            if not dry_run:
                write_results(state, results, whole=True)
        graded = _graded(term, None)
        if not dry_run:
            write_gradebooks(folder, books := _gradebooks(term, graded))
            notices += books.notes
            write_if_changed(folder / "results/report.html", _report(term, graded).encode())
            write_if_changed(folder / "results/results.json", term_json(term.course, graded))
        return TermGrading(term.course, graded, faults, [*notices, *_never_due(term, graded)])


def gradebook_files(term: TermState, sections: Collection[str] | None = None) -> dict[str, bytes]:
    """The term's gradebooks by file name, for these sections or for everyone."""
    return _gradebooks(term, _graded(term, sections)).files


def term_report(term: TermState, sections: Collection[str] | None = None) -> str:
    """The term report, as one HTML page, for these sections or for everyone."""
    return _report(term, _graded(term, sections))


@contextmanager
def _opened_term(
    folder: Path, dry_run: bool, no_sandbox: bool, accept_loss: bool
) -> Iterator[TermState]:
    with ExitStack() as stack:
        if not dry_run:
            stack.enter_context(locked(folder))
        term = TermState(load_course(folder), {}, {})
        for id in term.course.quizzes:
            quiz = opened(
                folder / id, dry_run=dry_run, no_sandbox=no_sandbox, accept_loss=accept_loss
            )
            try:
                term.quizzes[id] = stack.enter_context(quiz)
            except InputError as error:
                term.faults[id] = str(error)
        yield term


def _graded(term: TermState, sections: Collection[str] | None) -> Graded:
    """The students in these sections, with their grades, less those who dropped with no work."""
    members = [m for m in term.course.students if sections is None or m.student.section in sections]
    pairs = zip(members, term.grades(members), strict=True)
    return [(m, grade) for m, grade in pairs if not m.dropped or grade.having(QuizStatus.GRADED)]


def _gradebooks(term: TermState, graded: Graded) -> Gradebooks:
    quizzes = {id: state.built.key.quiz for id, state in term.quizzes.items()}
    return term_gradebooks(term.course, quizzes, graded, now())


def _report(term: TermState, graded: Graded) -> str:
    enrolled = [(member, grade) for member, grade in graded if not member.dropped]
    quizzes = []
    for id, state in term.quizzes.items():
        ids = {m.id_in(id): m.student.id for m, _ in enrolled}
        results = state.results([each for each in ids if each in state.built.enrolments])
        due = state.built.key.quiz.due
        is_running = due is not None and state.now <= due and not state.schedule.is_over
        quizzes.append(MarkedQuiz(state.built, {ids[r.id]: r for r in results}, is_running))
    return term_report_page(term.course, enrolled, quizzes, list(term.faults))


def _never_due(term: TermState, graded: Graded) -> Iterator[str]:
    """A notice for each quiz that has marks, and no due time to make missing work count."""
    for id, state in term.quizzes.items():
        statuses = {grade.quizzes[id].status for member, grade in graded if not member.dropped}
        is_endless = state.built.key.quiz.due is None and not state.schedule.is_over
        if is_endless and statuses >= {QuizStatus.GRADED, QuizStatus.PENDING}:
            yield f"{id} has no due time, so missing work is left out. To count it as 0, set `due`."
