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

_SENT_AGAIN = "a later upload counts. If they have since sent this again, grade it with --student."
_STALE = "it is newer than the worksheet, so it has no time. Grade it again with a fresh worksheet."


def record_files(record: Record, items: Sequence[Item], now: datetime, insist: bool) -> None:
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
        arrivals = list(_code(own, now) if is_code else _written(own, now))
        if insist:
            arrivals = [(replace(each, tool="", order=""), files) for each, files in arrivals]
        _record(record, histories[student, is_code], actions[student], arrivals, insist)


def _submission(items: list[Item], now: datetime) -> Submission:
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
        sent=last.sent,
        called_late=last.sender.timing.is_late and not last.sender.timing.time,
    )


def _written(items: list[Item], now: datetime) -> Iterator[_Arrival]:
    for item in items:
        blank = not item.answers or item.answers.is_blank
        yield replace(_submission([item], now), content=item.text, blank=blank), [item]


def _code(items: list[Item], now: datetime) -> Iterator[_Arrival]:
    """One student's code files, which are one submission unless a course tool says otherwise."""
    bundles: dict[object, dict[str, Item]] = defaultdict(dict)
    for item in items:
        bundle = bundles[item.bundle if item.sender.upload or not item.vouched else None]
        if earlier := bundle.pop(item.sender.own_name, None):
            earlier.outcome, earlier.reason = "superseded", f"{item.file.shown} counts instead."
        bundle[item.sender.own_name] = item
    for bundle in bundles.values():
        files = {name: item.file.data or b"" for name, item in _as_named(bundle).items()}
        submission = _submission(together := list(bundle.values()), now)
        yield replace(submission, kind="code", files=files, blank=is_unwritten(files)), together


def _as_named(bundle: dict[str, Item]) -> dict[str, Item]:
    """The files under the names that they had before a tool numbered them. None is lost.

    `a-1.py` and `a-2.py` may be the student's own names, so they stay. Beside `a.py`, the
    latest is its new version, and takes its name.
    """
    versions: dict[str, list[str]] = defaultdict(list)
    for name, item in bundle.items():
        upload = item.sender.upload
        first = upload.renamed_from if upload and upload.own_name == name else ""
        versions[first or name].append(name)
    named = dict(bundle)
    for first, (*earlier, latest_name) in versions.items():
        older = "-0.".join(first.rsplit(".", 1))
        if first in earlier and older not in named:
            named[older] = named.pop(first)
        if first not in named and (first in earlier or not earlier):
            named[first] = named.pop(latest_name)
    return named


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
        last = _last_upload(submission, history)
        if _is_known(submission, items, [latest(live)] if insist else history, last):
            is_in_doubt = last and not _is_same(last, submission) and items[0].download == "unknown"
            for item in items:
                item.outcome, item.reason = "known", _SENT_AGAIN if is_in_doubt else ""
        elif rival := _rival(submission, [*live, *sure]):
            for item in items:
                item.skip(
                    f"only the file itself says that it is {submission.student}'s, so it cannot "
                    f"replace {rival.source}. If it is theirs, grade it with --student."
                )
        else:
            if last and _has_stale_time(submission, items, last):
                submission = replace(submission, sent=None)
                items[-1].note(_STALE)
            added.append((submission := record.add(submission), items))
            history, live = [*history, submission], [*live, submission]
    counting = latest(live)
    for submission, items in added:
        if counting and submission is not counting:
            why = "this one is blank" if submission.blank > counting.blank else "it is the later"
            for item in items:
                item.outcome = "superseded"
                item.reason = f"{counting.source} counts for {counting.student}, since {why}."


def _last_upload(new: Submission, history: list[_Work]) -> Submission | None:
    """The same account's previous upload, where its tool gives the attempts no order."""
    files = (each for each in reversed(history) if isinstance(each, Submission))
    own = (each for each in files if (each.tool, each.sender) == (new.tool, new.sender))
    return next(own, None) if new.tool and not new.order else None


def _is_known(
    new: Submission, items: list[Item], history: Sequence[_Work | None], last: Submission | None
) -> bool:
    """Whether `new` is a file on record over again, with nothing new about its sender or time."""
    same = [each for each in history if isinstance(each, Submission) and _is_same(each, new)]
    if not same:
        return False
    if last and not _is_same(last, new):  # they went back to it, or this is an old download
        return all(item.download != "new" for item in items)
    if new.called_late > any(each.called_late for each in same):
        return False
    if not new.tool:
        return new.sent is None or any(each.sent == new.sent for each in same)
    # --sent is for a download's new files, and for those that the tool only calls late.
    is_timed = new.sent and (new.called_late or items[-1].sender.timing.time)
    return not is_timed or any(each.sent for each in same)


def _is_same(known: Submission, new: Submission) -> bool:
    is_same = (known.content, known.files) == (new.content, new.files)
    return is_same and known.vouched >= new.vouched and new.order in ("", known.order)


def _has_stale_time(new: Submission, items: list[Item], last: Submission) -> bool:
    """Whether the tool's time for new work is still that of an earlier run's upload."""
    is_stated = items[-1].sender.timing.time is not None
    return is_stated and new.sent == last.sent and last.received < new.received


def _rival(submission: Submission, history: list[_Work]) -> _Work | None:
    """The work that a file known only by its `student:` line would replace, if not its sender's."""
    counting = latest([each for each in history if not each.blank])
    if submission.vouched or not counting:
        return None
    sender = counting.sender if isinstance(counting, Submission) and not counting.vouched else None
    return None if sender == submission.sender else counting
