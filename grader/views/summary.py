"""What `grade` tells the instructor."""

from collections import Counter
from collections.abc import Iterator
from statistics import fmean, median

from grader.marking.grading import Grading
from grader.marking.mark import Status
from grader.marking.results import Results, StudentResult, out_of

_LISTED = 10  # names, before the rest are only counted
_WHERE_TO_REVIEW = "They are under Review, on the staff's pages of `linquiz serve`."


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
    if any(part.mark.status is not Status.BLANK for each in submitted for part in each.parts):
        yield from ("", *_table(submitted))
    groups = {
        "No submission": [each.id for each in enrolled if not (each.submitted or each.excused)],
        "Late": [each.id for each in enrolled if each.days_late],
    }
    for name, ids in groups.items():
        more = f", and {len(ids) - _LISTED} more" if len(ids) > _LISTED else ""
        yield from ("", f"{name}: {', '.join(ids[:_LISTED])}{more}") if ids else ()


def student_summary(student: StudentResult) -> Iterator[str]:
    if not student.submitted:
        yield f"{student.who}: no submission."
        return
    yield f"{student.who}: {out_of(student.score, student.points)}"
    for part in student.parts:
        why = " ".join([part.adjustment, *part.explanation.split()]).strip()
        score = out_of(part.score, part.points)
        yield f"  {part.label:<4} {part.mark.status:<10} {score:<9} {why}".rstrip()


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
    alike: dict[tuple[str, str], list[str]] = {}
    for receipt in grading.receipts:
        if receipt.reason and receipt.outcome != "ignored":
            alike.setdefault((receipt.outcome, receipt.reason), []).append(receipt.file)
    for (outcome, reason), files in alike.items():
        if len(files) > _LISTED and outcome == "graded":
            files = [f"{files[0]}, and {len(files) - 1:,} more"]
        yield from (f"  {names.get(outcome, outcome).capitalize()} {f}: {reason}" for f in files)
    senders = {receipt.student for receipt in grading.receipts if receipt.outcome == "graded"}
    for student in grading.results.students:
        if student.id in senders:
            yield from (f"  {student.id}: {note}" for note in student.notes)


def attention(grading: Grading) -> Iterator[str]:
    """What staff should know of, though nothing failed."""
    for student in grading.results.students:
        yield from (f"{student.id}: {warning}" for warning in student.warnings)
    yield from grading.notices
    yield from waiting(grading.results)
    yield from (f"{fault} Until then, feedback shows no marks." for fault in grading.faults)


def waiting(results: Results) -> Iterator[str]:
    """How many answers wait for staff, which is no failure of the grader."""
    counts = Counter(each.why for student in results.students for each in student.waiting)
    if texts := counts["text"]:
        yield f"Written answers that wait for staff to mark: {texts}. {_WHERE_TO_REVIEW}"
    if requests := counts["request"]:
        yield f"Requests for a second look: {requests}. {_WHERE_TO_REVIEW}"


def unmarked(results: Results) -> Iterator[str]:
    causes = Counter(
        (part.label, part.mark.rule or part.explanation)
        for student in results.students
        for part in student.parts
        if part.mark.status is Status.UNMARKED and part.score is None and not part.mark.is_for_staff
    )
    for (label, cause), count in causes.most_common(_LISTED):
        yield f"Unmarked: {label}, for {count} of the students. {cause}"


def below(results: Results, percent: float, one_student: bool) -> Iterator[str]:
    """A line for each score under `percent`. In a class, one who sent nothing has no score."""
    if not one_student and percent and not any(student.submitted for student in results.students):
        yield f"Under {percent:g}%: nobody has submitted anything."
    for student in results.students:
        counts = student.score is not None or (one_student and not student.submitted)
        if counts and 100 * (student.score or 0) < percent * student.points - 1e-6:
            yield f"Under {percent:g}%: {student.id}, with {out_of(student.score, student.points)}"


def where_to_look(grading: Grading, one_student: bool, dry_run: bool) -> Iterator[str]:
    folder = grading.built.folder
    results = folder / "results"
    if grading.is_trial:
        yield f"Model answers are only ever a trial: nothing was recorded or written in {folder}."
    elif dry_run:
        yield f"Dry run: nothing was written in {folder}."
    elif not one_student:
        yield f"Wrote report.html, the gradebook, results.json and feedback pages in {results}"
    elif (student := grading.results.students[0]).submitted:
        yield f"Wrote {results / grading.built.feedback_name(student.id)}"


def _table(students: list[StudentResult]) -> Iterator[str]:
    statuses: dict[str, Counter[Status]] = {}
    mistakes: dict[str, Counter[str]] = {}
    for part in (part for student in students for part in student.parts):
        if part.label not in statuses:
            statuses[part.label], mistakes[part.label] = Counter(), Counter()
        statuses[part.label][part.mark.status] += 1
        if part.mark.mistake:
            mistakes[part.label][part.mark.mistake] += 1
    seen = {status for counts in statuses.values() for status in counts}
    order = (Status.CORRECT, Status.FOLLOWS, Status.WRONG, Status.UNREADABLE, Status.BLANK)
    columns = [*order, *seen.difference(order)]
    yield f"Part  {'  '.join(columns)}  commonest mistake"
    for label, counts in statuses.items():
        cells = "  ".join(f"{counts[status]:>{len(status)}}" for status in columns)
        commonest = "".join(f"{name} ({n})" for name, n in mistakes[label].most_common(1))
        yield f"{label:<5} {cells}  {commonest}".rstrip()
