"""Under GitHub Actions: the job summary, and annotations."""

import os
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from pathlib import Path

from grader.exports.cases import outcome, verdict
from grader.marking.grading import Grading
from grader.marking.results import Results, StudentResult, out_of
from grader.views import summary
from templates.markup import escaped

_KEPT = 10  # annotations of each level; the runner drops the rest
_LONGEST = 1000  # characters of an annotation or a cell
_SUMMARY_BYTES = 900_000  # a summary of over 1 MiB is dropped whole
_CONTROL = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")


def is_running() -> bool:
    return os.environ.get("GITHUB_ACTIONS") == "true"


def annotations(grading: Grading, one_student: bool, below: Sequence[str]) -> Iterator[str]:
    """The workflow commands. Errors fail the job, and a wrong answer is at most a warning."""
    results = grading.results
    errors = [
        *(("Grader failure", line, "") for line in summary.unmarked(results)),
        *(("Skipped file", f"{each.file}: {each.reason}", each.file) for each in results.skipped),
        *(("Score too low", line, "") for line in below),
    ]
    files = [r.file for r in grading.receipts if r.outcome in ("graded", "known")]
    file = files[0] if len(files) == 1 else ""
    parts = results.students[0].parts if one_student else []
    warnings = [(f"Part {p.label}", verdict(p), file) for p in parts if outcome(p) == "failed"]
    for level, found in (("error", errors), ("warning", warnings)):
        yield from (_command(level, *each) for each in islice(found, _KEPT))


def write_summary(grading: Grading, one_student: bool) -> None:
    if path := os.environ.get("GITHUB_STEP_SUMMARY"):
        with Path(path).open("ab") as file:
            size = 0
            for line in _summary(grading, one_student):
                data = _CONTROL.sub("\ufffd", f"{line}\n").encode(errors="replace")
                if (size := size + len(data)) > _SUMMARY_BYTES:
                    file.write(b"\nThe rest is too long to show. See the gradebook.\n")
                    break
                file.write(data)


def _command(level: str, title: str, message: str, file: str) -> str:
    properties = {"file": file, "title": title}
    listed = ",".join(
        f"{name}={_data(value).replace(':', '%3A').replace(',', '%2C')}"
        for name, value in properties.items()
        if value
    )
    return f"::{level} {listed}::{_data(message)}"


def _data(text: str) -> str:
    text = _CONTROL.sub("\ufffd", text[:_LONGEST]).replace("##[", "## [")
    return text.replace("%", "%25").replace("\n", "%0A")


def _summary(grading: Grading, one_student: bool) -> Iterator[str]:
    results = grading.results
    yield from (f"## {escaped(grading.built.key.quiz.title)}", "")
    for line in summary.unmarked(results):
        yield from (f"**Grader failure.** {_cell(line)}", "")
    if results.skipped:
        yield from _table(("Skipped file", "Why"), ((s.file, s.reason) for s in results.skipped))
    yield from _student(results.students[0]) if one_student else _class(results)


def _student(student: StudentResult) -> Iterator[str]:
    yield from (_cell(next(summary.student_summary(student))), "")
    if student.parts:
        rows = ((part.label, part.answer, verdict(part)) for part in student.parts)
        yield from _table(("Part", "Answer", "Mark"), rows)


def _class(results: Results) -> Iterator[str]:
    students = results.in_class
    yield from (f"{sum(each.submitted for each in students)} of {len(students)} submitted.", "")
    rows = (
        (
            each.id,
            each.name,
            out_of(each.score, each.points) if each.submitted else "no submission",
            ", ".join(part.label for part in each.parts if outcome(part) == "failed"),
        )
        for each in students
    )
    yield from _table(("Student", "Name", "Score", "Points lost on"), rows)


def _table(headers: Sequence[str], rows: Iterable[Sequence[str]]) -> Iterator[str]:
    yield f"| {' | '.join(headers)} |"
    yield f"|{'---|' * len(headers)}"
    yield from (f"| {' | '.join(map(_cell, row))} |" for row in rows)
    yield ""


def _cell(text: str) -> str:
    """The text as a table cell, in which GitHub makes no link of a bare address."""
    return re.sub(r"(?i):(?=//)|(?<=www)\.", r"\\\g<0>", escaped(text[:_LONGEST]))
