"""A standing and its marks, added up to a student's result."""

from collections.abc import Iterator, Mapping, Sequence
from typing import TypeAlias

from grader.marking.mark import Mark, Status
from grader.marking.marker import Job, Marked
from grader.marking.results import PartResult, StudentResult
from grader.marking.waiting import waiting
from grader.policy.counting import Candidate, best
from grader.policy.standing import ProblemStanding, Standing

_PLACES = 4  # of a stored score
_BLANK = Mark(Status.BLANK, rule="No answer was given.")

# Each problem of a sheet, with its candidates and what marking found for each.
MarkedProblem: TypeAlias = tuple[ProblemStanding, Sequence[tuple[Candidate, Marked]]]


def job_for(problem: ProblemStanding, candidate: Candidate) -> Job:
    """What the marker needs to mark one candidate."""
    response = candidate.response
    retyped = {name for name, review in candidate.reviews.items() if review.retyped}
    faults = {name: fault for name, fault in response.faults.items() if name not in retyped}
    student, number = response.student, problem.problem.number
    return Job(student, problem.sheet.code, number, candidate.answers, faults, response.files)


def result_of(standing: Standing, sheet: Sequence[MarkedProblem]) -> StudentResult:
    """The student's result on these problems."""
    enrolment = standing.policy.enrolment
    result = StudentResult(
        id=standing.student,
        name=enrolment.student.name,
        sheet=standing.counting_sheet.code,
        submitted=standing.has_work,
        score=None,
        points=round(
            sum(w.points for problem, _ in sheet for w in problem.worth.values()), _PLACES
        ),
        dropped=enrolment.dropped,
        excused=standing.is_excused,
        parts=[],
    )
    if not standing.has_work:
        return result
    notes, scores = [], []
    for problem, rivals in sheet:
        candidate, marked = _counting(problem, rivals)
        parts = list(_parts(problem, candidate, marked))
        result.problems[problem.problem.number] = total(own := [each.score for each in parts])
        scores += own
        for part in parts:
            part.score = part.score and round(part.score, _PLACES)
            part.points = round(part.points, _PLACES)
        result.parts += parts
        result.fingerprints |= marked.fingerprints
        result.warnings += _warnings(problem)
        result.waiting += waiting(problem, candidate, parts)
        if candidate:
            notes += [*marked.notes, *candidate.response.notes]
            result.is_draft |= candidate.response.is_draft and not problem.is_submitted
    result.score, result.notes = total(scores), list(dict.fromkeys(notes))
    result.days_late = max((each.days_late for each in result.parts), default=0)
    return result


def counting_candidate(problem: MarkedProblem) -> Candidate | None:
    """The candidate that counts for a marked problem, if there is any."""
    return _counting(*problem)[0]


def _counting(
    problem: ProblemStanding, rivals: Sequence[tuple[Candidate, Marked]]
) -> tuple[Candidate | None, Marked]:
    marked = {each.response.id: found for each, found in rivals}

    def earned(candidate: Candidate) -> float:
        marks = _reviewed(problem, candidate, marked[candidate.response.id].marks)
        # An unmarked part may yet earn all its points, and must not be passed over unmarked.
        shares = {name: 1 if mark.credit is None else mark.credit for name, mark in marks.items()}
        worth = problem.worth.items()
        return sum(each.points * shares[name] for name, each in worth if each.score is None)

    chosen = best([each for each, _ in rivals], earned)
    return chosen, marked[chosen.response.id] if chosen else Marked({})


def _reviewed(
    problem: ProblemStanding, candidate: Candidate, marks: Mapping[str, Mark]
) -> dict[str, Mark]:
    """The marks, with staff's own where they scored an answer."""
    found = dict(marks)
    for name, review in candidate.reviews.items():
        if review.score is not None:
            credit = min(1, review.score / (problem.problem.points[name] or 1))
            status = Status.CORRECT if credit == 1 else Status.WRONG
            rule = f"It was scored by {review.by}."
            read = marks[name].read_as, marks[name].read_as_latex
            found[name] = Mark(status, credit, rule=rule, read_as=read[0], read_as_latex=read[1])
    return found


def _parts(
    problem: ProblemStanding, candidate: Candidate | None, marked: Marked
) -> Iterator[PartResult]:
    """The problem's parts, with scores that are not yet rounded."""
    marks = _reviewed(problem, candidate, marked.marks) if candidate else {}
    for name, label in problem.problem.labels.items():
        mark, worth = marks.get(name, _BLANK), problem.worth[name]
        part = PartResult(
            label=label,
            exercise=problem.problem.issued.exercise,
            part=name,
            answer=candidate.response.answers.get(name, "") if candidate else "",
            mark=mark,
            score=0,
            points=worth.points,
        )
        if candidate and mark.status is not Status.BLANK:
            kept = worth.points * (1 - candidate.penalty)
            part.score = None if mark.credit is None else mark.credit * kept
            part.days_late, part.adjustment = candidate.days_late, " ".join(_why(candidate, name))
        if worth.score is not None:
            part.score, part.adjustment = worth.score, worth.why
        yield part


def _why(candidate: Candidate, name: str) -> Iterator[str]:
    """Sentences for the student on a review and on a penalty."""
    if review := candidate.reviews.get(name):
        done = "Looked at by staff" if review.score is None else "Marked by staff"
        done = f"Read by staff as {review.retyped}" if review.retyped else done
        yield ": ".join(filter(None, [done, review.reason])).removesuffix(".") + "."
    if candidate.penalty:
        days = f"{candidate.days_late} day{'s' * (candidate.days_late != 1)}"
        yield f"Sent {days} late, which takes {100 * candidate.penalty:g}% of the points."


def _warnings(problem: ProblemStanding) -> Iterator[str]:
    number = problem.problem.number
    if any(each.ignored for each in problem.worth.values()):
        yield f"The override on problem {number} has no effect, since that is dropped."
    for response in problem.refused[-1:]:
        yield (
            f"{response.source} does not count for problem {number}: it came after the student saw "
            "the solution. If it was sent before, grade it with --sent TIME. To count it anyway, "
            "add a [[reopen]] entry to adjustments.toml."
        )


def total(scores: Sequence[float | None]) -> float | None:
    """The rounded sum of the scores, or None if any is unmarked."""
    return None if None in scores else round(sum(filter(None, scores)), _PLACES)
