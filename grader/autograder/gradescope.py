"""Gradescope's results.json for one student.

Students can upload again and again, so what they see before marks are published must be the same
whether an answer is right or wrong.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from exercises.answers.unreadable import Unreadable
from exercises.errors import InputError
from exercises.quiz.problem import Problem
from grader.autograder.cases import fault, outcome, verdict
from grader.intake import receive
from grader.intake.record import Record
from grader.marking.mark import Status
from grader.results import PartResult, StudentResult
from grader.services.grade import Grading
from grader.services.handouts import code_files

Json = dict[str, Any]

NOT_A_ZERO = "This upload has no score yet. That is not a zero."
_LONGEST = 10_000  # characters of one output


def sole_student(grading: Grading) -> StudentResult:
    """The one who was named, or else the one whose files were given."""
    students = grading.results.students
    senders = {each.student for each in grading.receipts if each.student}
    found = students if len(students) == 1 else [each for each in students if each.id in senders]
    if len(found) != 1:
        raise InputError("--gradescope writes one student's results. Name them with --student ID.")
    return found[0]


def results_of(
    grading: Grading, student: StudentResult, sent: Sequence[Path], no_sandbox: bool = False
) -> Json:
    skipped = [f"{Path(each.file).name}: {each.reason}" for each in grading.results.skipped]
    if not student.submitted:
        cure = (
            "Nothing here could be marked. Upload your answers.txt, and your code if any is asked."
        )
        return unscored("\n".join([cure, *skipped]))
    built = grading.built
    enrolment = built.enrolments[student.id]
    problems = built.problems.of(enrolment.sheet_named(student.sheet) or enrolment.sheet)
    at_once = built.key.quiz.marks == "on-submit"
    tests = []
    if readings := list(_readings(problems, student)):
        tests.append(_test("How your answers were read", "\n".join(readings)))
    if any(problem.is_code for problem in problems):
        tests += _examples(problems, _sources(grading, student.id, sent), no_sandbox)
    visibility = "visible" if at_once else "after_published"
    tests += [_marked(part, student.score is not None, visibility) for part in student.parts]
    if faults := [f"{p.label}: {fault(p)}" for p in student.parts if outcome(p) == "error"]:
        tests.append(_test("Grader failure", "\n".join(faults), visibility="hidden"))
    lines = [
        f"Received for {student.id}, sheet {student.sheet}.",
        "Each upload is marked by itself, so include all of your files every time.",
        *([] if at_once else ["Marks appear when they are published."]),
        *(f"Not marked: {each}" for each in skipped),
        *student.notes,
    ]
    score = {} if student.score is None else {"score": student.score}
    return score | _results("\n".join(lines), tests)


def unscored(message: str, for_staff: str = "") -> Json:
    """With no score anywhere. The hidden test keeps a total from being shown."""
    tests = [
        _test("Not marked", message, status="failed"),
        _test("For the instructor", for_staff or message, visibility="hidden"),
    ]
    return _results(f"{message}\n{NOT_A_ZERO}", tests)


def _results(output: str, tests: list[Json]) -> Json:
    # Left to itself, Gradescope shows the output as HTML.
    formats = dict.fromkeys(("output_format", "test_output_format", "test_name_format"), "text")
    return {"output": output[:_LONGEST], **formats, "stdout_visibility": "hidden", "tests": tests}


def _test(name: str, output: str, **more: Any) -> Json:
    return {"name": name, "output": output[:_LONGEST], "visibility": "visible"} | more


def _marked(part: PartResult, scored: bool, visibility: str) -> Json:
    """Without a total no part has a score, or Gradescope would add up those that do."""
    typed = f"\nYou typed: {part.answer}" if part.answer else ""
    test = _test(f"Part {part.label}", verdict(part) + typed, visibility=visibility)
    if outcome(part) != "error":
        test["status"] = outcome(part)
    return test | {"score": part.score, "max_score": part.points} if scored else test


def _readings(problems: Sequence[Problem], student: StudentResult) -> Iterator[str]:
    parts = {part.label: part for part in student.parts}
    for problem in problems:
        if not problem.is_code:
            for name, label in problem.labels.items():
                yield f"{label}: {_reading(problem, name, parts[label])}"


def _reading(problem: Problem, name: str, part: PartResult) -> str:
    """Read afresh: in marking, a decimal is unreadable for an exact part only if it is close."""
    if part.status is Status.UNREADABLE and not part.read_as:
        return f"unreadable. {part.feedback}"
    if not part.answer.strip():
        return "blank"
    try:
        reading = problem.typed_kind(name).read(part.answer)
    except (InputError, Unreadable):
        return "received"
    if problem.rules.exact and reading.has_decimals:
        return (
            f"read as {reading.text}. An exact answer is asked for: if this is rounded, replace it."
        )
    return f"read as {reading.text}"


def _sources(grading: Grading, student: str, sent: Sequence[Path]) -> dict[str, str]:
    """The code that counts. A dry run has recorded nothing, so it is received once more."""
    from grader.marking.code.source import source_of

    with Record.open(grading.built.folder, dry_run=True) as record:
        receive(sent, grading.built.key, record, student=student)
        work = record.counting(student).get(student)
    sources = {}
    for name, data in work.code_files.items() if work else ():
        with suppress(InputError):  # the student's notes say why
            sources[name] = source_of(name, data)
    return sources


def _examples(problems: list[Problem], sources: dict[str, str], no_sandbox: bool) -> list[Json]:
    from grader.marking.code.check import check_code
    from grader.marking.sandbox.process import NotRun

    if not sources:
        return [_test("Your code", "No .py file or notebook was received.", status="failed")]
    tests = []
    try:
        for starter in code_files(problems, "starter").values():
            for each in check_code(sources, starters=[starter], confined=not no_sandbox):
                status = "passed" if each.passed else "failed"
                tests.append(_test(f"Examples for {each.name}", each.text, status=status))
    except (NotRun, InputError):
        reason = "It could not be run, through no fault of yours. Tell your instructor."
        tests.append(_test("Your code", reason))
    return tests
