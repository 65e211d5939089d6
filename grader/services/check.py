"""How a student's own files will be read. It has no key, so it never says what is right."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from exercises.answers import kinds
from exercises.answers.kind import Reading
from exercises.answers.unreadable import Unreadable
from exercises.errors import InputError
from exercises.files import decode, read_bytes
from grader.intake.answers_file import MAX_BYTES, AnswersFile, parse_answers
from grader.intake.unpacking import CODE

_WORDS = re.compile(r"[A-Za-z]{3}[-A-Za-z ]{0,40}\.?")
_LIKELY_KINDS = (
    *("number", "matrix", "multiset", "span", "partition", "truth", "angle", "shape"),
    *("expression", "polynomial", "ratio", "solutions", "count", "set", "pivots", "steps"),
)


@dataclass(frozen=True)
class Finding:
    about: str  # a label, a function's name, or nothing
    text: str
    needs_mending: bool = False


def files_in(path: Path) -> list[Path]:
    if not path.is_dir():
        return [path]
    found = [e for e in sorted(path.iterdir()) if e.name == "answers.txt" or e.suffix in CODE]
    if not found:
        raise InputError(f"{path} has no answers.txt and no .py file. Name the file to check.")
    return found


def check(path: Path) -> list[Finding]:
    if path.suffix.lower() in CODE:
        from grader.marking.code.check import check_code  # which waits for numpy

        return [Finding(each.name, each.text, not each.passed) for each in check_code(path)]
    if path.suffix.lower() in (".html", ".htm"):
        raise InputError(f"{path} holds no answers. Open it, press Save, and check that file.")
    text = decode(read_bytes(path, 4 * MAX_BYTES))
    try:
        file = parse_answers(text)
    except InputError as error:
        raise InputError(f"{path}: {error}") from None
    if not (file.answers or file.kinds or file.sheet):
        raise InputError(f"{path} has no answers. Start each with its label, as in `1a: 5`.")
    if not file.kinds and (blank := path.with_name("answers.txt")).is_file():
        with suppress(InputError):
            handout = parse_answers(decode(read_bytes(blank, MAX_BYTES)))
            if handout.sheet == file.sheet or not file.sheet:
                file.kinds, file.exact = handout.kinds, handout.exact
    return list(_findings(file))


def _findings(file: AnswersFile) -> Iterator[Finding]:
    if file.answers and not file.kinds:
        yield Finding(
            "",
            "No comment in this file says what kind of answer each part takes, so the grader may "
            "read them otherwise. To be sure, type your answers in your handout's answers.txt.",
        )
    for label in dict.fromkeys([*file.kinds, *file.answers]):
        if label in file.faults:
            yield Finding(label, f"unreadable. {file.faults[label]}", True)
        elif not file.answers.get(label):
            yield Finding(label, "blank")
        elif file.kinds and label not in file.kinds:
            yield Finding(
                label, f"the sheet has no such part. It has {', '.join(file.kinds)}.", True
            )
        else:
            yield _read(label, file)
    yield from (Finding("", note, True) for note in file.notes)


def _read(label: str, file: AnswersFile) -> Finding:
    if not file.kinds and _WORDS.fullmatch(file.answers[label]):
        return Finding(label, f"read as the words {file.answers[label]}")
    try:
        reading = _reading(file.answers[label], file.kinds.get(label, ""))
    except Unreadable as error:
        return Finding(label, f"unreadable. {error}", True)
    except InputError:
        return Finding(label, "the comment above it was changed. Copy it from your handout.", True)
    caution = label in file.exact and reading.has_decimals
    advice = ". This part takes exact answers only: if that decimal is rounded, replace it."
    aside = f" (set aside: {reading.set_aside})" if reading.set_aside else ""
    return Finding(label, f"read as {reading.text}{aside}{advice if caution else ''}")


def _reading(text: str, spec: str) -> Reading:
    complaints = []
    for each in [spec] if spec else _LIKELY_KINDS:
        try:
            return kinds.named(each).read(text)
        except Unreadable as error:
            complaints.append(error)
    raise complaints[bool(not spec and "[" in text)]
