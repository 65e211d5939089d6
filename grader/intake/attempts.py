"""A student's attempts, and which of them counts."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from typing import Literal

from grader.intake.answers_file import AnswersFile, parse_answers
from grader.intake.stubs import is_unwritten


@dataclass(frozen=True, kw_only=True)
class Submission:
    """One attempt at the written answers, or one at the code."""

    student: str
    sheet: str  # its code
    source: str  # the file's name, or "web"
    kind: Literal["answers", "code"] = "answers"
    content: str = ""  # the answers, as typed
    files: dict[str, bytes] = field(default_factory=dict)  # the code, by file name
    blank: bool = False
    vouched: bool = True  # False if only the file's own `student:` line says whose it is
    tool: str = ""  # the course tool that it came through
    order: str = ""  # sorts that tool's attempts, where the tool tells their order
    received: datetime = field(default_factory=lambda: datetime.now(UTC))
    id: int = 0  # its place in the record

    def parsed(self) -> AnswersFile:
        return parse_answers(self.content)

    def covers(self, other: "Submission") -> bool:
        """Whether `other` is this one over again, with nothing new known of its sender or time."""
        same = (self.content, self.files) == (other.content, other.files)
        return same and self.vouched >= other.vouched and other.order in ("", self.order)


@dataclass(frozen=True)
class Work:
    """The attempts that count."""

    answers: Submission | None = None
    code: Submission | None = None

    @property
    def code_files(self) -> dict[str, bytes]:
        return self.code.files if self.code else {}


def counting_attempt(attempts: Sequence[Submission]) -> Submission | None:
    """Of one student's attempts of one kind, in order of receipt."""
    attempts = [each for each in attempts if not each.blank] or attempts
    attempts = [each for each in attempts if each.vouched] or attempts
    latest: dict[str, str] = {}
    for each in attempts:
        latest[each.tool] = max(each.order, latest.get(each.tool, ""))
    return next((a for a in reversed(attempts) if a.order in ("", latest[a.tool])), None)


def counting_code(attempts: Sequence[Submission]) -> Submission | None:
    """A starter file sent beside finished work does not undo an earlier file of its name."""
    latest = counting_attempt(attempts)
    if not latest or len(attempts) == 1:
        return latest
    files = dict(latest.files)
    for name in (name for name, data in latest.files.items() if is_unwritten({name: data})):
        written = [a for a in attempts if not is_unwritten({name: a.files.get(name, b"")})]
        if earlier := counting_attempt([a for a in written if a.vouched >= latest.vouched]):
            files[name] = earlier.files[name]
    return replace(latest, files=files)
