"""Telling a line that starts an answer from one that only looks so, such as the ratio `5:1`."""

import re
from dataclasses import dataclass, field
from functools import cached_property

_LABEL = re.compile(
    r"""(?P<indent>\s*+) (?:[-*•]\s++)? (?P<bold>\*\*|__)?
    (?P<word>(?:q|question|problem|prob|exercise|part|answer)\.?\s*+\#?)?
    (?P<open>\()? (?P<number>\d{1,4}+)
    (?: [ .]?\((?P<bracketed>[a-z])\) | [ ._-]?(?P<letter>[a-z])(?![^\W_]) )?
    (?(open)\)) (?:\*\*|__)?
    (?P<end> [ \xa0]*+[:：] | \.?[)）][.:]? | \.(?=[\s*]|$) | \ *+= | (?=\s|$) )
    (?(bold)(?:\*\*|__)?) (?P<rest>.*)""",
    re.IGNORECASE | re.VERBOSE,
)
_RATIO = re.compile(r"\s*\d+(?::| +: *)(?P<second>\d+(?:\.\d+)?)\s*")
_NUMERAL = re.compile(r"[-+−]?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?[,;]?", re.IGNORECASE)
_SAVED_INDENT = 4


@dataclass(frozen=True)
class Label:
    """A line that may start an answer."""

    number: int
    letter: str
    style: str  # "sure", "ratio", "()", or what ends it: ")", ".", "=" or ""
    indent: int
    rest: str
    line: str

    @cached_property
    def name(self) -> str:
        return f"{self.number}{self.letter}"

    def follows(self, other: "Label") -> bool:
        if self.number == other.number and self.letter and other.letter:
            return ord(self.letter) == ord(other.letter) + 1
        return self.number == other.number + 1 and self.letter in ("", "a")


@dataclass
class Answer:
    """A label, and the lines under it so far."""

    label: Label
    announced: bool  # by a comment above it, as in the blank file
    lines: list[str] = field(default_factory=list)
    last: str = ""  # the last line that is not blank
    depth: int = 0  # of brackets left open

    def add(self, line: str) -> None:
        self.lines.append(line)
        if line.strip():
            self.last = line
            self.depth += sum(map(line.count, "([{")) - sum(map(line.count, ")]}"))


def label_in(line: str) -> Label | None:
    if not (found := _LABEL.match(line)):
        return None
    letter = (found["letter"] or found["bracketed"] or "").lower()
    style = found["end"].strip()[-1:].replace("：", ":").replace("）", ")")
    if _RATIO.fullmatch(line):
        style = "ratio"
    elif style == ":" or found["word"] or found["bold"]:
        style = "sure"
    elif ")" in found["end"] or (found["bracketed"] and not style):
        style = ")"
    elif found["open"]:
        style = ")" if letter else "()"
    elif not style and not (letter and line[found.end("number")] != " "):
        return None
    indent = len(found["indent"].expandtabs(_SAVED_INDENT))
    return Label(int(found["number"]), letter, style, indent, found["rest"].lstrip(), line)


def normalised(text: str) -> str | None:
    """`1a`, for a label on its own in any spelling."""
    label = label_in(f"{text.strip().rstrip(':.')}:")
    return label.name if label and not label.rest else None


def starts_answer(label: Label, current: Answer | None, sure: set[str]) -> bool:
    """`sure` has the labels that the file gives beyond doubt, on this line or another."""
    if current is None:
        return label.style not in ("", "=") or label.letter in ("", "a")
    before = current.label
    deeper = label.indent - before.indent
    if label.style == "sure":
        return not (current.announced and deeper >= _SAVED_INDENT)
    if deeper >= _SAVED_INDENT:
        return False
    alike, is_next = label.style == before.style, label.follows(before)
    if current.depth > 0:  # the end of a bracket, unless that was simply left out
        return alike and is_next and bool(label.rest) and not current.last.endswith((",", ";"))
    match label.style:
        case ")":
            return True
        case ".":
            return bool(label.letter) or not _is_row(label, current)
        case _ if label.name in sure or not current.last:
            return alike and is_next and label.style != "ratio"
        case "ratio":
            return is_next and (alike or label.rest.strip() != "1")
        case _:
            return alike and (is_next or label.style == "()")


def _is_row(label: Label, current: Answer) -> bool:
    """Whether `2. 5.` is two numbers, as numpy prints them."""
    cells, above = label.line.split(), current.last.split()
    if not all(_NUMERAL.fullmatch(cell) for cell in cells):
        return False
    dotted_labels = current.label.style == "."
    if not above:
        return not dotted_labels or any(cell.endswith(".") for cell in cells[1:-1])
    if len(cells) != len(above) or not all(_NUMERAL.fullmatch(cell) for cell in above):
        return False
    return not dotted_labels or any(cell.endswith(".") for cell in above[:-1] + cells[1:-1])
