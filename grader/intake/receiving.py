"""From the paths that were handed over to the record, with a receipt for every file."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime
from pathlib import Path

import msgspec

from exercises.errors import InputError
from exercises.files import decode
from grader.built_quiz import BuiltQuiz, digest
from grader.intake.downloads import compare_downloads
from grader.intake.items import Item, Receipt, read
from grader.intake.matching import Matcher
from grader.intake.recording import record_files
from grader.intake.senders import Senders
from grader.intake.timing import settle_time
from grader.intake.unpacking import File, files_in
from grader.lms.tool import Upload, tools
from grader.records import Submission
from grader.store.record import Record

_KEPT = ("graded", "superseded", "known")


def receive(
    paths: Sequence[Path],
    built: BuiltQuiz,
    record: Record,
    now: datetime,
    *,
    student: str | None = None,
    sent: datetime | None = None,
) -> list[Receipt]:
    """Record the work in these files, folders and zips, and return a receipt for each file.

    All of it is recorded, or none. `sent` is the time of files whose course tool gives none.
    """
    if not paths:
        return []
    files = [list(files_in(path)) for path in paths]
    delivery = digest(built.software, msgspec.json.encode(built.key), files, student, sent)
    if known := record.cached("receipts", {"last": f"{delivery} {record.last_id()}"}):
        return msgspec.msgpack.decode(known["last"], type=list[Receipt])
    receipts = _receive(files, built, record, now, student, sent)
    # The same files again, with nothing recorded in between, need not even be read.
    again = [Receipt(r.file, r.student, "known") if r.outcome in _KEPT else r for r in receipts]
    record.cache(
        "receipts", {"last": (f"{delivery} {record.last_id()}", msgspec.msgpack.encode(again))}
    )
    return receipts


def _receive(
    files: list[list[File]],
    built: BuiltQuiz,
    record: Record,
    now: datetime,
    student: str | None,
    sent: datetime | None,
) -> list[Receipt]:
    senders = Senders(built.key)
    items = [item for place, own in enumerate(files) for item in _items(own, place, senders)]
    for item in items:
        if not item.outcome:
            read(item, built)
    _flag_lone_sheets(items)
    Matcher(built.key, senders.directory).match(
        [item for item in items if not item.outcome], student
    )

    _skip_notes([item for item in items if not item.outcome])
    _skip_unordered([item for item in items if not item.outcome])

    ready = sorted((item for item in items if not item.outcome), key=_precedence)
    for item in ready:
        settle_time(item, built.key.quiz, sent)
    remember_downloads = compare_downloads(ready, record)
    record.commit(lambda own: record_files(own, ready, now, insist=student is not None))
    remember_downloads()
    _clear_known(items, record)
    return [item.receipt() for item in items]


def _items(files: list[File], place: int, senders: Senders) -> list[Item]:
    """One path's files, with the course tool's own already accounted for."""
    own_files = {name: tool for tool in tools() for name in tool.own_files}
    settled: dict[int, Item] = {}
    # Outermost first, so that a list inside a student's upload is known for theirs.
    for index, file in sorted(enumerate(files), key=lambda each: len(each[1].names)):
        if (tool := own_files.get(file.names[-1])) and not senders.of(file.names).upload:
            item = settled[index] = Item(file, senders.of(file.names), place)
            item.outcome, item.reason = "ignored", "it is the course tool's own list."
            try:
                for folder, upload in tool.index(decode(file.data or b"")).items():
                    senders.indexes[(*file.names[:-1], folder)] = upload
            except InputError as error:
                item.skip(file.fault or str(error))
    return [settled.get(i) or Item(f, senders.of(f.names), place) for i, f in enumerate(files)]


def _flag_lone_sheets(items: list[Item]) -> None:
    """Skip a sheet that came alone: the student believes that their answers are in it."""
    with_work = {item.bundle for item in items if item.outcome != "ignored"}
    for item in items:
        if item.is_handout and not item.file.junk and item.bundle not in with_work:
            item.skip("it is the sheet, which holds no answers. Ask for the answers.txt it saves.")


def _skip_notes(items: list[Item]) -> None:
    """Skip covering notes: one with a numbered line must not replace the answers beside it."""
    together: dict[object, list[tuple[tuple[bool, int], Item]]] = defaultdict(list)
    for item in items:
        if (file := item.answers) and not file.is_blank and item.sender.upload:
            headed = bool(file.quiz or file.sheet)
            standing = headed, 0 if headed else sum(map(bool, file.answers.values()))
            together[item.argument, item.bundle].append((standing, item))
    for files in together.values():
        best, kept = max(files, key=lambda each: each[0])
        for standing, item in files:
            if standing < best:
                item.skip(
                    f"it came with {kept.file.shown}, which looks more like the answers. If this "
                    "one should count, grade it with --student."
                )


def _skip_unordered(items: list[Item]) -> None:
    """Skip a student's attempts if a time that cannot be read leaves their order unknown."""
    attempts: dict[object, list[tuple[Upload, Item]]] = defaultdict(list)
    for item in items:
        if (upload := item.sender.upload) and upload.attempt:
            attempts[upload.tool, upload.account, item.answers is None].append((upload, item))
    for own in attempts.values():
        if len({each.attempt for each, _ in own}) > 1 and not all(each.order for each, _ in own):
            for _, item in own:
                item.skip(
                    f"the order of {item.student}'s attempts is unknown, since their times cannot "
                    "be read. Grade the last with --student, or download them in English."
                )


def _clear_known(items: list[Item], record: Record) -> None:
    """Call a skipped file known if it is on record, as after --student or before a reissue."""
    skipped = [item for item in items if item.outcome == "skipped" and item.file.data]
    recorded: dict[object, list[Submission]] = defaultdict(list)
    for each in record.submissions() if skipped else ():
        for content in (each.content, *each.files.values()):
            recorded[content].append(each)
    for item in skipped:
        # Two students can give the same answers, so it takes the same student or the same name.
        same = recorded[item.text or item.file.data]
        if any(each.student == item.student or _came_as(each, item) for each in same):
            item.outcome, item.reason = "known", ""


def _came_as(submission: Submission, item: Item) -> bool:
    """Whether the submission had this file's name. A tool's name holds wherever the zip is."""
    file, upload = item.file, item.sender.upload
    if not upload:
        return f", {file.shown}, " in f", {submission.source}, "
    return item.sender.path in submission.source.replace("\\", "/")


def _precedence(item: Item) -> tuple[object, ...]:
    """The key that sorts files, the strongest last. One that names its quiz beats loose notes."""
    upload = item.sender.upload
    order = upload.order if upload and upload.attempt else ""
    headed = bool(item.answers and item.answers.quiz)
    return item.argument, order, headed, upload.order if upload else ""
