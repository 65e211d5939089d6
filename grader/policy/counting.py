"""Which of a student's responses count, and on which sheet."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import PurePath
from typing import TypeVar

from msgspec.structs import replace

from exercises.quiz.key import Enrolment, Sheet
from grader.policy.schedule import Schedule, in_force
from grader.records import Action, ActionKind, Response, Submission

Sent = TypeVar("Sent", bound=Response | Submission)


@dataclass(frozen=True, slots=True)
class Candidate:
    """A response that counts if no other earns more."""

    response: Response
    days_late: int
    penalty: float  # the share of its earned points that is taken
    reviews: Mapping[str, Action]  # by part name

    @property
    def answers(self) -> dict[str, str]:
        """The answers to mark, by part name: as typed, or as staff retyped them."""
        retyped = {name: each.retyped for name, each in self.reviews.items() if each.retyped}
        return self.response.answers | retyped


def best(candidates: Sequence[Candidate], earned: Callable[[Candidate], float]) -> Candidate | None:
    """The candidate that earns most after its penalty: of equals, the least late and the newest."""
    if len(candidates) < 2:
        return next(iter(candidates), None)
    return max(
        candidates,
        key=lambda c: (round(earned(c) * (1 - c.penalty), 9), -c.penalty, c.response.id),
    )


def not_withdrawn(history: Sequence[Sent], actions: Sequence[Action]) -> list[Sent]:
    """The work that came after the student's last withdrawal that is still in force."""
    withdrawals = (each.id for each in in_force(actions) if each.kind is ActionKind.WITHDRAW)
    since = max(withdrawals, default=0)
    return [each for each in history if each.id > since]


def latest(history: Sequence[Sent]) -> Sent | None:
    """The newest of one student's work, by its course tool's order where there is one.

    A blank never replaces an answer, nor a file of doubtful owner one that is surely theirs.
    """
    history = [each for each in history if not each.blank] or history
    history = [each for each in history if _is_vouched(each)] or history
    last: dict[str, str] = {}
    for file in filter(None, map(_file, history)):
        last[file.tool] = max(file.order, last.get(file.tool, ""))
    for each in reversed(history):
        if not (own := _file(each)) or own.order in ("", last[own.tool]):
            return each
    return None


def _file(work: Response | Submission) -> Submission | None:
    return work if isinstance(work, Submission) else work.submission


def _is_vouched(work: Response | Submission) -> bool:
    return not (file := _file(work)) or file.vouched


def counting_sheet(responses: Sequence[Response], enrolment: Enrolment) -> Sheet:
    """The sheet of the latest written work, unless it lacks the problem of a later upload."""
    work = latest([each for each in responses if not (each.files or each.blank)] or responses)
    if not work:
        return enrolment.sheet
    sheet = enrolment.sheet_named(work.sheet) or enrolment.sheet
    for each in responses:
        is_later_upload = each.files and not each.submission and each.id > work.id
        if is_later_upload and each.problem not in enrolment.problem_ids(sheet):
            sheet = enrolment.sheet_named(each.sheet) or sheet
    return sheet


def days_late(response: Response, history: Sequence[Response], schedule: Schedule) -> int:
    """How late the response is, by when the same answers were first sent for its problem."""
    same = [each for each in history if each.content == response.content]
    timed = [file for file in map(_file, same) if file and file.sent]
    same = [each for each in same if not _is_timed_by(each.submission, timed)]
    return min(_days_late(each, schedule) for each in same or [response])


def _is_timed_by(file: Submission | None, timed: Sequence[Submission]) -> bool:
    """Whether an upload that had no time has since been recorded with one."""
    if not file or not file.tool or file.sent:
        return False
    return any(each.sender == file.sender and each.order in ("", file.order) for each in timed)


def _days_late(response: Response, schedule: Schedule) -> int:
    if not (file := response.submission):
        return schedule.days_late(response.received)
    if file.sent:
        return schedule.days_late(file.sent)
    return int(file.called_late and not schedule.extension)  # the tool knows of no extension


def rivals(history: Sequence[Response], schedule: Schedule) -> list[Response]:
    """One problem's responses that may count: the latest at each penalty, and every check."""
    keeps_best = schedule.quiz.marks == "on-check"
    groups: dict[object, list[Response]] = {}
    for each in history:
        # A late response that repeats earlier answers stands beside the latest timely one.
        penalty = schedule.penalty(_days_late(each, schedule))
        alone = each.id if keeps_best and each.is_attempt else None
        groups.setdefault((penalty, alone), []).append(each)
    found = [each for each in map(latest, groups.values()) if each]
    return [each for each in found if not each.blank] or found


def with_all_code(
    response: Response, history: Sequence[Response], others: Mapping[str, bytes]
) -> Response:
    """The response with the files that count.

    A starter that was handed in beside finished work does not undo an earlier file of its name.
    An upload is joined by those of `others`, the student's other uploads, that it imports.
    """
    if not response.files:
        return response
    files = dict(response.files)
    for name in response.stubs:
        written = [each for each in history if name in each.files and name not in each.stubs]
        if (earlier := latest(written)) and _is_vouched(earlier) >= _is_vouched(response):
            files[name] = earlier.files[name]
    if not response.submission:
        source = b"".join(files.values())
        files = {
            n: data for n, data in others.items() if PurePath(n).stem.encode() in source
        } | files
    return replace(response, files=files)
