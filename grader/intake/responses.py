"""A handed-in file, as a response to each of the problems that it answers."""

from collections.abc import Iterator

from msgspec.structs import replace

from grader.built_quiz import BuiltQuiz
from grader.intake.answers_file import AnswersFile, parse_answers
from grader.intake.stubs import is_unwritten
from grader.records import Response, Submission


def responses_in(submission: Submission, built: BuiltQuiz) -> Iterator[Response]:
    """The file's responses. It is read afresh each time, so a better reader regrades it."""
    enrolment, sheet = built.sheet_of(submission.student, submission.sheet)
    whole = Response(
        student=submission.student,
        sheet=sheet.code,
        problem="",
        received=submission.received,
        blank=submission.blank,
        id=submission.id,
        submission=submission,
    )
    if submission.kind == "code":
        files = submission.files
        stubs = frozenset(name for name, data in files.items() if is_unwritten({name: data}))
        # Code names no sheet, so it answers every code problem that the student has been given.
        for id in _code_problems(built, submission.student):
            yield replace(whole, problem=id, files=files, stubs=stubs)
        return
    file = parse_answers(submission.content)
    whole = replace(whole, notes=(*file.notes, *_strays(file, {at for at, _, _ in sheet.labels()})))
    for id, problem in zip(enrolment.problem_ids(sheet), built.problems.of(sheet), strict=True):
        if not problem.is_code:
            labels = problem.labels.items()
            answers = {name: text for name, at in labels if (text := file.answers.get(at))}
            faults = {name: file.faults[at] for name, at in labels if at in file.faults}
            yield replace(whole, problem=id, answers=answers, faults=faults)


def _code_problems(built: BuiltQuiz, student: str) -> list[str]:
    enrolment = built.enrolments[student]
    ids = (
        id
        for sheet in enrolment.sheets
        for id, problem in zip(enrolment.problem_ids(sheet), built.problems.of(sheet), strict=True)
        if problem.is_code
    )
    return list(dict.fromkeys(ids))


def _strays(file: AnswersFile, labels: set[str]) -> Iterator[str]:
    for label, text in file.answers.items():
        if text and label not in labels:
            yield (
                f"The sheet has no part {label}, so the answer under that label was not marked: "
                f"{text[:80]}"
            )
