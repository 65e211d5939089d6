"""What `grade` tells the instructor."""

from collections import Counter
from collections.abc import Iterator
from statistics import fmean, median

from grader.marking.changes import out_of
from grader.marking.mark import Status
from grader.results import Results, StudentResult
from grader.services.grade import Grading, feedback_path

MODELS_ON_RECORD = (
    "These model answers now count as the students' own work. If this was only a trial, delete "
    "{} before real work comes in, and next time add --dry-run."
)
_LISTED = 10  # names, before the rest are only counted


def class_summary(grading: Grading) -> Iterator[str]:
    enrolled = grading.results.in_class
    submitted = [each for each in enrolled if each.submitted]
    title = grading.built.key.quiz.title
    yield f"{title}: {len(submitted)} of {len(enrolled)} students submitted."
    if scores := [each.score for each in submitted if each.score is not None]:
        figures = {"Mean": fmean(scores), "median": median(scores)}
        figures |= {"lowest": min(scores), "highest": max(scores)}
        listed = ", ".join(f"{name} {round(figure, 2):g}" for name, figure in figures.items())
        yield f"{listed}, out of {max(each.points for each in submitted):g}."
    if submitted:
        yield from ("", *_table(submitted))
    if missing := [each.id for each in enrolled if not each.submitted]:
        more = f", and {len(missing) - _LISTED} more" if len(missing) > _LISTED else ""
        yield from ("", f"No submission: {', '.join(missing[:_LISTED])}{more}")


def student_summary(student: StudentResult) -> Iterator[str]:
    if not student.submitted:
        yield f"{student.who}: no submission."
        return
    yield f"{student.who}: {out_of(student.score, student.points)}"
    for part in student.parts:
        why = " ".join([part.adjustment, *part.feedback.split()]).strip()
        score = out_of(part.score, part.points)
        yield f"  {part.label:<4} {part.status:<10} {score:<9} {why}".rstrip()


def score_changes(grading: Grading) -> Iterator[str]:
    if grading.changes:
        yield from ("", "Scores that change:")
    for change in grading.changes:
        before, after = (out_of(each.score, each.points) for each in (change.before, change.after))
        yield f"  {change.after.id}: {before} → {after}"
        yield from (f"    {reason}" for reason in change.reasons)


def file_account(grading: Grading) -> Iterator[str]:
    """Every file that was handed over, counted, and named if it needs a look."""
    names = {"known": "already on record", "ignored": "not student work"}
    counts = Counter(names.get(r.outcome, r.outcome) for r in grading.receipts)
    if counts:
        yield f"Files: {', '.join(f'{count} {outcome}' for outcome, count in counts.items())}."
    for receipt in grading.receipts:
        if receipt.reason and receipt.outcome not in names:
            yield f"  {receipt.outcome.capitalize()} {receipt.file}: {receipt.reason}"
    senders = {receipt.student for receipt in grading.receipts if receipt.outcome == "graded"}
    for student in grading.results.students:
        if student.id in senders:
            yield from (f"  {student.id}: {note}" for note in student.notes)


def unmarked(results: Results) -> Iterator[str]:
    causes = Counter(
        (part.label, part.rule or part.feedback)
        for student in results.students
        for part in student.parts
        if part.status is Status.UNMARKED and part.score is None
    )
    for (label, cause), count in causes.most_common(_LISTED):
        yield f"Unmarked: {label}, for {count} of the students. {cause}"


def below(results: Results, percent: float, alone: bool) -> Iterator[str]:
    """In a class, someone who sent nothing has no score to fall short."""
    if not alone and percent and not any(student.submitted for student in results.students):
        yield f"Under {percent:g}%: nobody has submitted anything."
    for student in results.students:
        counts = student.score is not None or (alone and not student.submitted)
        if counts and 100 * (student.score or 0) < percent * student.points - 1e-6:
            yield f"Under {percent:g}%: {student.id}, with {out_of(student.score, student.points)}"


def where_to_look(grading: Grading, alone: bool) -> Iterator[str]:
    results = grading.built.folder / "results"
    if not alone:
        yield f"Wrote report.html, the gradebook, results.json and feedback pages in {results}"
    elif (student := grading.results.students[0]).submitted:
        yield f"Wrote {feedback_path(grading.built, student.id)}"


def _table(students: list[StudentResult]) -> Iterator[str]:
    statuses: dict[str, Counter[Status]] = {}
    mistakes: dict[str, Counter[str]] = {}
    for part in (part for student in students for part in student.parts):
        if part.label not in statuses:
            statuses[part.label], mistakes[part.label] = Counter(), Counter()
        statuses[part.label][part.status] += 1
        if part.mistake:
            mistakes[part.label][part.mistake] += 1
    seen = {status for counts in statuses.values() for status in counts}
    order = (Status.CORRECT, Status.FOLLOWS, Status.WRONG, Status.UNREADABLE, Status.BLANK)
    columns = [*order, *seen.difference(order)]
    yield f"Part  {'  '.join(columns)}  commonest mistake"
    for label, counts in statuses.items():
        cells = "  ".join(f"{counts[status]:>{len(status)}}" for status in columns)
        commonest = "".join(f"{name} ({n})" for name, n in mistakes[label].most_common(1))
        yield f"{label:<5} {cells}  {commonest}".rstrip()
