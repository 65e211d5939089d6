"""A student's answers file, as text or as JSON, split into its answers."""

import json
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from exercises.errors import InputError
from exercises.quiz.key import number_of
from grader.intake.labels import Answer, Label, label_in, normalised, starts_answer

MAX_BYTES = 1_000_000
MAX_LINES = 10_000

_LINE_END = re.compile(r"\r{0,2}\n|[\r\v\f\x85\u2028\u2029]")
_JSON_START = re.compile(r"(?:\s*+(?:#|```)[^\r\n]*+)*+\s*+(?=\{)")
_INVISIBLE = re.compile("[\ufeff\u200b\u200e\u200f\u2060\x1a]")
_HEADER = re.compile(r"\s*+(quiz|student|sheet)(?: id| code)?\s*[:：=](.*)", re.IGNORECASE)
_KIND = re.compile(
    r"\s*# (?P<label>\d{1,4}[a-z]?) \((?P<kind>[^()]+?)(?P<exact>, exact)?\)(:|\s*$)"
)
# A spreadsheet's #VALUE!, #N/A or too narrow ##### is a cell, and losing its row would hide that.
_COMMENT = re.compile(r"\s*+(#(?![A-Z][A-Z/0_]+[!?]|N/A|#++\t+\S)|```\w*\s*$)")
_PART = re.compile(r"\s*\(?([a-z])\)\s*(\S.*)")
_NOTES = 20
_SHOWN = 60  # characters of a stray line


@dataclass
class AnswersFile:
    quiz: str = ""
    student: str = ""
    sheet: str = ""
    answers: dict[str, str] = field(default_factory=dict)  # by label, such as "1a"
    kinds: dict[str, str] = field(default_factory=dict)  # as the file's comments state them
    exact: set[str] = field(default_factory=set)
    faults: dict[str, str] = field(default_factory=dict)  # why a part cannot be read
    notes: list[str] = field(default_factory=list)

    @property
    def is_blank(self) -> bool:
        return not any(self.answers.values())


def parse_answers(text: str) -> AnswersFile:
    """The answers in a file's text, or raise `InputError`, to which the caller adds its name."""
    text = _INVISIBLE.sub("", text)
    if len(text) > MAX_BYTES:
        raise InputError(f"it is over the limit of {MAX_BYTES:,} characters. Is it the right file?")
    if text.startswith(("{\\rtf", "%PDF", "PK\x03\x04")) or "\0" in text:
        raise InputError("it is not plain text. Save the answers as plain text (.txt).")
    if start := _JSON_START.match(text):
        return _from_json(text[start.end() :].rstrip().removesuffix("```"))
    if len(lines := _LINE_END.split(text.rstrip(), MAX_LINES)) > MAX_LINES:
        raise InputError(f"it is over the limit of {MAX_LINES:,} lines. Is it the right file?")
    return _from_text(lines)


def answers_json(quiz: str, student: str, sheet: str, answers: Mapping[str, str]) -> str:
    return json.dumps({"quiz": quiz, "student": student, "sheet": sheet, "answers": dict(answers)})


def _from_text(lines: list[str]) -> AnswersFile:
    file = AnswersFile()
    labels = [label_in(line) for line in lines]
    sure = {label.name for label in labels if label and label.style == "sure"}
    named = [kind["label"] for kind in map(_KIND.match, lines) if kind]
    commented = {*named, *(str(number_of(label)) for label in named)}
    found: list[Answer] = []
    strays: list[str] = []
    announced = ""
    for line, label in zip(lines, labels, strict=True):
        current = found[-1] if found else None
        is_in_text = current and not announced and file.kinds.get(current.label.name) == "text"
        if current and is_in_text and not _ends_text(line, label, commented):
            current.add(line.removeprefix("    "))
        elif _COMMENT.match(line):
            announced = _note_kind(file, line) or announced
        elif (header := _HEADER.match(line)) and not (current and line.startswith("    ")):
            _set_header(file, header[1].lower(), header[2])
        elif label and (label.name == announced or starts_answer(label, current, sure)):
            found.append(Answer(label, label.name == announced))
            found[-1].add(label.rest)
            announced = ""
        elif current and not (announced and line.strip()):
            current.add(line.removeprefix("    "))
        elif line.strip():
            strays.append(line.strip())
    for answer in found:
        for name, typed in _parts(answer):
            _set_answer(file, name, typed)
    if strays := [line for line in strays if not re.match(r"(?i)(name|date|section)\s*:", line)]:
        file.notes.append(f"Text under no label was not read: {' '.join(strays)[:_SHOWN]}")
    for line in lines:
        label = label_in(line[1:]) if line[:1] == "#" and line[1:2].isdecimal() else None
        if label and label.rest and not file.answers.get(label.name):
            file.notes.append(f"A line that starts with # is a comment: {line[:_SHOWN]}")
    del file.notes[_NOTES:]
    return file


def _ends_text(line: str, label: Label | None, commented: set[str]) -> bool:
    """Whether the line ends a text part, whose numbered steps and cases are no labels.

    The next part's comment does, or its plain label if that comment has been deleted.
    """
    is_label = label and label.style == "sure" and not label.indent
    return bool(_KIND.match(line) or (label and is_label and label.name not in commented))


def _note_kind(file: AnswersFile, comment: str) -> str:
    """Returns the label that the comment announces, if any."""
    if not (found := _KIND.match(comment)):
        return ""
    file.kinds[found["label"]] = found["kind"]
    if found["exact"]:
        file.exact.add(found["label"])
    return found["label"]


def _parts(answer: Answer) -> Iterator[tuple[str, str]]:
    """Under a problem's number, `a)` and `b)` start its parts."""
    label, lines = answer.label, answer.lines
    letter, starts = label.letter, {0: label.letter}
    for place, line in enumerate([] if answer.announced else lines):
        part = _PART.match(line)
        if part and part[1] == (chr(ord(letter) + 1) if letter else "a"):
            starts[place] = letter = part[1]
    if len(set(starts.values()) - {""}) < 2 or (label.letter and starts[0] != label.letter):
        starts = {0: label.letter}
    for (start, letter), end in zip(starts.items(), [*list(starts)[1:], len(lines)], strict=True):
        first = lines[start] if letter == label.letter else _PART.sub(r"\2", lines[start], 1)
        typed = "\n".join([first, *lines[start + 1 : end]])
        if typed.strip() or len(starts) == 1 or letter:
            yield f"{label.number}{letter}", typed


def _set_header(file: AnswersFile, name: str, text: str) -> None:
    value = text.strip().strip("\"'“”‘’<> ")
    if name == "sheet":
        value = value.rstrip(".,;")
    before = getattr(file, name)
    if before and value and before.casefold() != value.casefold():
        raise InputError(
            f'it has two `{name}:` lines, "{before[:_SHOWN]}" and "{value[:_SHOWN]}". Keep one '
            "student's answers to one sheet in each file."
        )
    setattr(file, name, before or value)


def _set_answer(file: AnswersFile, label: str, typed: str) -> None:
    typed, before = typed.strip(), file.answers.get(label, "")
    if before and typed and before.split() != typed.split():
        file.faults[label] = f"{label} is given twice, with different answers. Keep only one."
        typed = f"{before}\n{typed}"[: MAX_BYTES // 100]
    file.answers[label] = typed or before


class _Pairs(list[tuple[str, Any]]):
    """A JSON object, with any repeated key kept."""


def _from_json(text: str) -> AnswersFile:
    file = AnswersFile()
    example = '{"quiz": "hw1", "student": "akim", "answers": {"1a": "-6"}}'
    try:
        # Numbers stay as they were written: 0.10 is not 0.1 to the rule on digits.
        pairs = json.loads(
            text, object_pairs_hook=_Pairs, parse_float=str, parse_int=str, parse_constant=str
        )
        tables = [value for name, value in pairs if name == "answers"]
        if not tables or not all(isinstance(table, _Pairs) for table in tables):
            raise InputError(f'its JSON has no "answers" object. Write it as {example}')
        for name, value in pairs:
            if name in ("quiz", "student", "sheet"):
                _set_header(file, name, _typed(value))
        for name, value in (pair for table in tables for pair in table):
            if label := normalised(name):
                _set_answer(file, label, _typed(value))
            elif len(file.notes) < _NOTES:
                file.notes.append(f'"{_typed(name)[:_SHOWN]}" is not a label such as 1a.')
    except (ValueError, RecursionError) as error:
        raise InputError(f"its JSON cannot be read ({error}). Write it as {example}") from None
    return file


def _typed(value: object) -> str:
    match value:
        case None:
            return ""
        case bool():
            return str(value).lower()
        case _Pairs():
            return "{" + ", ".join(f"{_typed(k)}: {_typed(v)}" for k, v in value) + "}"
        case list():
            return f"[{', '.join('null' if each is None else _typed(each) for each in value)}]"
    return str(value).encode(errors="replace").decode()
