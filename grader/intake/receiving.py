"""From the paths that were handed over to the record, with a receipt for every file."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from exercises.errors import InputError
from exercises.files import decode
from exercises.quiz.key import Key
from grader.intake.attempts import Submission, counting_attempt
from grader.intake.items import Item, Receipt, read
from grader.intake.matching import Matcher
from grader.intake.record import Record
from grader.intake.senders import Senders
from grader.intake.stubs import is_unwritten
from grader.intake.unpacking import files_in
from grader.lms.tool import tools

__all__ = ["Receipt", "receive"]


def receive(
    paths: Sequence[Path], key: Key, record: Record, *, student: str | None = None
) -> list[Receipt]:
    """Record the work in these files, folders and zips: all of it, or none if interrupted."""
    if not paths:
        return []
    senders = Senders(key)
    items = [item for place, path in enumerate(paths) for item in _items(path, place, senders)]
    for item in items:
        if not item.outcome:
            read(item, key)
    _flag_lone_sheets(items)
    Matcher(key, senders.directory).match([item for item in items if not item.outcome], student)

    _skip_notes([item for item in items if not item.outcome])

    by_student: dict[tuple[str, bool], list[Item]] = defaultdict(list)
    for item in sorted((item for item in items if not item.outcome), key=_precedence):
        by_student[item.student or "", item.answers is None].append(item)
    with record.transaction():
        for (id, is_code), own in by_student.items():
            attempts = list(_code_attempts(own) if is_code else map(_written_attempt, own))
            kind = attempts[0][0].kind
            history = [each for each in record.history(id) if each.kind == kind]
            _record(record, history, attempts, insist=student is not None)
    _clear_known(items, record)
    return [item.receipt() for item in items]


def _items(path: Path, place: int, senders: Senders) -> list[Item]:
    """Its files, with the course tool's own already accounted for."""
    files = list(files_in(path))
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
    """A student who hands in only the sheet believes that their answers are in it."""
    with_work = {item.bundle for item in items if item.outcome != "ignored"}
    for item in items:
        if item.is_handout and not item.file.junk and item.bundle not in with_work:
            item.skip("it is the sheet, which holds no answers. Ask for the answers.txt it saves.")


def _skip_notes(items: list[Item]) -> None:
    """A covering note with a numbered line in it must not replace the answers that it came with."""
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


def _clear_known(items: list[Item], record: Record) -> None:
    """A file that --student placed, or that came before a reissue, needs nobody's attention."""
    skipped = [item for item in items if item.outcome == "skipped" and item.file.data]
    recorded: dict[object, list[Submission]] = defaultdict(list)
    for history in record.histories().values() if skipped else ():
        for each in history:
            for content in (each.content, *each.files.values()):
                recorded[content].append(each)
    for item in skipped:
        # Two students can give the same answers, so it takes the same student or the same name.
        same = recorded[item.text or item.file.data]
        if any(each.student == item.student or _came_as(each, item) for each in same):
            item.outcome, item.reason = "known", ""


def _came_as(submission: Submission, item: Item) -> bool:
    """A tool's name for an upload is the same wherever the zip was put or unpacked."""
    file, upload = item.file, item.sender.upload
    if not upload:
        return f", {file.shown}, " in f", {submission.source}, "
    return item.sender.path in submission.source.replace("\\", "/")


def _precedence(item: Item) -> tuple[object, ...]:
    """Later is stronger. Of files sent together, one that names its quiz beats loose notes."""
    upload = item.sender.upload
    order = upload.order if upload and upload.attempt else ""
    headed = bool(item.answers and item.answers.quiz)
    return item.argument, order, headed, upload.order if upload else ""


def _attempt(items: list[Item]) -> Submission:
    last, upload = items[-1], items[-1].sender.upload
    return Submission(
        student=last.student or "",
        sheet=last.sheet,
        source=", ".join(item.file.shown for item in items),
        vouched=all(item.vouched for item in items),
        tool=upload.tool if upload else "",
        order=upload.order if upload else "",
    )


def _written_attempt(item: Item) -> tuple[Submission, list[Item]]:
    blank = not item.answers or item.answers.is_blank
    return replace(_attempt([item]), content=item.text, blank=blank), [item]


def _code_attempts(items: list[Item]) -> Iterator[tuple[Submission, list[Item]]]:
    """One student's files are one attempt, unless a course tool says otherwise."""
    bundles: dict[object, dict[str, Item]] = defaultdict(dict)
    for item in items:
        bundle = bundles[item.bundle if item.sender.upload else item.vouched]
        if earlier := bundle.pop(item.sender.own_name, None):
            earlier.outcome, earlier.reason = "superseded", f"{item.file.shown} counts instead."
        bundle[item.sender.own_name] = item
    for bundle in bundles.values():
        files = {name: item.file.data or b"" for name, item in bundle.items()}
        sent = list(bundle.values())
        yield replace(_attempt(sent), kind="code", files=files, blank=is_unwritten(files)), sent


def _record(
    record: Record,
    history: list[Submission],
    attempts: list[tuple[Submission, list[Item]]],
    insist: bool,
) -> None:
    """With `insist`, the attempts come last, whatever is on record."""
    added = []
    sent = [*history, *(attempt for attempt, _ in attempts)]
    vouched = counting_attempt([each for each in sent if each.vouched and not each.blank])
    for attempt, items in attempts:
        if insist:
            attempt = replace(attempt, tool="", order="")
        rivals = [counting_attempt(history)] if insist else history
        if any(each and each.covers(attempt) for each in rivals):
            for item in items:
                item.outcome = "known"
        elif vouched and not attempt.vouched:
            for item in items:
                item.skip(
                    f"only the file itself says that it is {attempt.student}'s, so it cannot "
                    f"replace {vouched.source}. If it is theirs, grade it with --student."
                )
        else:
            history.append(record.add(attempt))
            added.append((history[-1], items))
    counting = counting_attempt(history)
    for attempt, items in added:
        if counting and attempt is not counting:
            why = "this one is blank" if attempt.blank > counting.blank else "it is the later"
            for item in items:
                item.outcome = "superseded"
                item.reason = f"{counting.source} counts for {counting.student}, since {why}."
