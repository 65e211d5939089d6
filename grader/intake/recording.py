"""Putting matched files on record, unless they are there already or may be somebody else's."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import datetime
from typing import TypeAlias

from msgspec.structs import replace

from grader.intake.items import Item
from grader.intake.stubs import is_unwritten
from grader.policy.counting import latest, not_withdrawn
from grader.records import Action, Response, Submission
from grader.store.record import Record

_Work: TypeAlias = Submission | Response
_Arrival: TypeAlias = tuple[Submission, list[Item]]  # and the files that it is made of


def record_files(
    record: Record, items: Sequence[Item], now: datetime, sent: datetime | None, insist: bool
) -> None:
    """Record the items, weakest first, and give each its outcome. To `insist` makes them count."""
    arriving: dict[tuple[str, bool], list[Item]] = defaultdict(list)
    for item in items:
        arriving[item.student or "", item.answers is None].append(item)
    students = {student for student, _ in arriving}
    histories: dict[tuple[str, bool], list[_Work]] = defaultdict(list)
    on_record: list[_Work] = [*record.submissions(students), *record.responses(students)]
    for each in sorted(on_record, key=lambda each: each.id):
        histories[each.student, bool(each.files)].append(each)
    actions: dict[str, list[Action]] = defaultdict(list)
    for action in record.actions(students):
        actions[action.student].append(action)

    for (student, is_code), own in arriving.items():
        arrivals = list(_code(own, now, sent) if is_code else _written(own, now, sent))
        if insist:
            arrivals = [(replace(each, tool="", order=""), files) for each, files in arrivals]
        _record(record, histories[student, is_code], actions[student], arrivals, insist)


def _submission(items: list[Item], now: datetime, sent: datetime | None) -> Submission:
    last, upload = items[-1], items[-1].sender.upload
    return Submission(
        student=last.student or "",
        sheet=last.sheet,
        source=", ".join(item.file.shown for item in items),
        received=now,
        vouched=all(item.vouched for item in items),
        sender=upload.account if upload else last.file.shown,
        tool=upload.tool if upload else "",
        order=upload.order if upload else "",
        sent=sent,
    )


def _written(items: list[Item], now: datetime, sent: datetime | None) -> Iterator[_Arrival]:
    for item in items:
        blank = not item.answers or item.answers.is_blank
        yield replace(_submission([item], now, sent), content=item.text, blank=blank), [item]


def _code(items: list[Item], now: datetime, sent: datetime | None) -> Iterator[_Arrival]:
    """One student's code files, which are one submission unless a course tool says otherwise."""
    bundles: dict[object, dict[str, Item]] = defaultdict(dict)
    for item in items:
        bundle = bundles[item.bundle if item.sender.upload or not item.vouched else None]
        if earlier := bundle.pop(item.sender.own_name, None):
            earlier.outcome, earlier.reason = "superseded", f"{item.file.shown} counts instead."
        bundle[item.sender.own_name] = item
    for bundle in bundles.values():
        files = {name: item.file.data or b"" for name, item in bundle.items()}
        submission = _submission(together := list(bundle.values()), now, sent)
        yield replace(submission, kind="code", files=files, blank=is_unwritten(files)), together


def _record(
    record: Record,
    history: list[_Work],
    actions: list[Action],
    arrivals: list[_Arrival],
    insist: bool,
) -> None:
    live = not_withdrawn(history, actions)
    sure = [each for each, _ in arrivals if each.vouched]
    added = []
    for submission, items in arrivals:
        if any(_covers(each, submission) for each in ([latest(live)] if insist else history)):
            for item in items:
                item.outcome = "known"
        elif rival := _rival(submission, [*live, *sure]):
            for item in items:
                item.skip(
                    f"only the file itself says that it is {submission.student}'s, so it cannot "
                    f"replace {rival.source}. If it is theirs, grade it with --student."
                )
        else:
            added.append((submission := record.add(submission), items))
            history, live = [*history, submission], [*live, submission]
    counting = latest(live)
    for submission, items in added:
        if counting and submission is not counting:
            why = "this one is blank" if submission.blank > counting.blank else "it is the later"
            for item in items:
                item.outcome = "superseded"
                item.reason = f"{counting.source} counts for {counting.student}, since {why}."


def _covers(known: _Work | None, new: Submission) -> bool:
    """Whether `new` is the known file over again, with nothing new about its sender or time."""
    if not isinstance(known, Submission):
        return False
    is_same = (known.content, known.files) == (new.content, new.files)
    is_timed = new.sent in (None, known.sent) and known.called_late >= new.called_late
    return is_same and is_timed and known.vouched >= new.vouched and new.order in ("", known.order)


def _rival(submission: Submission, history: list[_Work]) -> _Work | None:
    """The work that a file known only by its `student:` line would replace, if not its sender's."""
    counting = latest([each for each in history if not each.blank])
    if submission.vouched or not counting:
        return None
    sender = counting.sender if isinstance(counting, Submission) and not counting.vouched else None
    return None if sender == submission.sender else counting
