"""Gradescope's results.json for one student.

Students can upload again and again, so what they see before marks are published must be the same
whether an answer is right or wrong.
"""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from exercises.errors import InputError
from exercises.quiz.problem import Problem
from grader.exports.cases import fault, outcome, verdict
from grader.exports.handouts import code_files
from grader.marking.grading import Grading
from grader.marking.mark import Status
from grader.marking.marker import sources_of
from grader.marking.reading import Preview, previews
from grader.marking.results import PartResult, StudentResult
from grader.policy.standing import AT_ONCE

Json = dict[str, Any]

FAILED = "The autograder failed, through no fault of yours. Tell your instructor."
TOO_SLOW = "Marking took too long, and was stopped. Upload again, or tell your instructor."
NOT_A_ZERO = "This upload was not marked. Gradescope needs a score, so it has a 0 that is no mark."
_LONGEST = 10_000  # characters of one output


def sole_student(grading: Grading) -> StudentResult:
    """The student who was named, or else the one whose files were given."""
    students = grading.results.students
    senders = {each.student for each in grading.receipts if each.student}
    found = students if len(students) == 1 else [each for each in students if each.id in senders]
    if len(found) != 1:
        raise InputError("--gradescope writes one student's results. Name them with --student ID.")
    return found[0]


def results_of(grading: Grading, student: StudentResult, no_sandbox: bool = False) -> Json:
    """Gradescope's results for one student."""
    skipped = [f"{Path(each.file).name}: {each.reason}" for each in grading.results.skipped]
    if not student.submitted:
        cure = (
            "Nothing here could be marked. Upload your answers.txt, and your code if any is asked."
        )
        return unscored("\n".join([cure, *skipped]))
    built = grading.built
    problems = built.problems.of(built.sheet_of(student.id, student.sheet)[1])
    at_once = built.key.quiz.marks in AT_ONCE
    tests = []
    if readings := list(_readings(problems, student)):
        tests.append(_test("How your answers were read", "\n".join(readings)))
    if any(problem.is_code for problem in problems):
        tests += _examples(problems, sources_of(grading.code)[0], no_sandbox)
    visibility = "visible" if at_once else "after_published"
    tests += [_marked(part, visibility) for part in student.parts]
    if faults := [f"{p.label}: {fault(p)}" for p in student.parts if outcome(p) == "error"]:
        tests.append(_test("Grader failure", "\n".join(faults), visibility="hidden"))
    waiting = ", ".join(part.label for part in student.parts if part.score is None)
    lines = [
        f"Received for {student.id}, sheet {student.sheet}.",
        "Each upload is marked by itself, so include all of your files every time.",
        *([] if at_once else ["Marks appear when they are published."]),
        *([f"Left for staff to mark, and not in this score: {waiting}."] if waiting else []),
        *(f"Not marked: {each}" for each in skipped),
        *student.notes,
    ]
    so_far = round(sum(part.score or 0 for part in student.parts), 4)
    score = so_far if student.score is None else student.score
    return _results(score, "\n".join(lines), tests, is_attempt=not faults)


def unscored(message: str, for_staff: str = "") -> Json:
    """Results that say why nothing was marked. The hidden test keeps their 0 from being shown."""
    tests = [
        _test("Not marked", message, status="failed"),
        _test("For the instructor", for_staff or message, visibility="hidden"),
    ]
    return _results(0, f"{message}\n{NOT_A_ZERO}", tests, is_attempt=False)


def repeated(earlier: Json, message: str) -> Json:
    """An earlier upload's score, with its tests if they are known, under a new message."""
    hidden = _test("Your last attempt", "Its marks are there.", visibility="after_published")
    return _results(earlier["score"], message, earlier.get("tests") or [hidden], is_attempt=False)


def _results(score: float, output: str, tests: list[Json], *, is_attempt: bool) -> Json:
    # Left to itself, Gradescope shows the output as HTML.
    formats = dict.fromkeys(("output_format", "test_output_format", "test_name_format"), "text")
    shown = {"output": output[:_LONGEST], **formats, "stdout_visibility": "hidden", "tests": tests}
    return {"score": score, **shown, "extra_data": {"is_attempt": is_attempt}}


def _test(name: str, output: str, **more: Any) -> Json:
    return {"name": name, "output": output[:_LONGEST], "visibility": "visible"} | more


def _marked(part: PartResult, visibility: str) -> Json:
    """The part as a test. One that is unmarked has no score."""
    typed = f"\nYou typed: {part.answer}" if part.answer else ""
    test = _test(f"Part {part.label}", verdict(part) + typed, visibility=visibility)
    if outcome(part) in ("passed", "failed"):
        test["status"] = outcome(part)
    return test if part.score is None else test | {"score": part.score, "max_score": part.points}


def _readings(problems: Sequence[Problem], student: StudentResult) -> Iterator[str]:
    """How each answer is read. A mark could not say: it depends on how close a decimal is."""
    parts = {part.label: part for part in student.parts}
    for problem in (each for each in problems if not each.is_code):
        try:
            read = previews(problem, {label: part.answer for label, part in parts.items()})
        except InputError:  # the hidden test names the author's error
            yield from (f"{label}: received" for label in problem.labels.values())
            continue
        for label in problem.labels.values():
            mark = parts[label].mark
            is_faulty = mark.status is Status.UNREADABLE and not mark.read_as
            unread = "received, for staff to mark" if mark.is_for_staff else "blank"
            shown = Preview(complaint=mark.feedback) if is_faulty else read.get(label, unread)
            yield f"{label}: {shown}"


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
