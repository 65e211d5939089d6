"""Telling a line that starts an answer from one that only looks so, such as the ratio `5:1`."""

import re
from dataclasses import dataclass, field

_LABEL = re.compile(
    r"""(?P<indent>\s*+) (?:[-*•]\s++)? (?P<bold>\*\*|__)?
    (?P<word>(?:q|question|problem|prob|exercise|part)\.?\s*+\#?)?
    (?P<open>\()? (?P<number>\d{1,4}+)
    (?: [ .]?\((?P<bracketed>[a-z])\) | [ ._-]?(?P<letter>[a-z])(?![^\W_]) )?
    (?(open)\)) (?:\*\*|__)?
    (?P<end> [ \xa0]*+[:：] | \.?[)）][.:]? | \.(?=[\s*\[(]|$) | \ *+= | (?=\s|$) | (?<=\)) )
    (?(bold)(?:\*\*|__)?) (?P<rest>.*)""",
    re.IGNORECASE | re.VERBOSE,
)
_RATIO = re.compile(r"\s*\d+(?::| +: *)(?P<second>\d+(?:\.\d+)?)\s*")
_NUMERAL = re.compile(r"[-+−]?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?[,;]?", re.IGNORECASE)
_SAVED_INDENT = 4
_LAST_USUAL_LETTER = "h"  # after it come the i of 2i and the x of 2x


@dataclass(slots=True)
class Label:
    """A line that may start an answer."""

    number: int
    letter: str
    style: str  # "sure", "ratio", "()", or what ends it: ")", ".", "=" or ""
    indent: int
    rest: str
    line: str

    @property
    def form(self) -> str:
        """How it is written, such as `Q{}:`."""
        return re.sub(r"\d+", "{}", self.line.removesuffix(self.rest).strip())

    @property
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
            self.depth += _opened(line)


def label_in(line: str) -> Label | None:
    if not (found := _LABEL.match(line)):
        return None
    letter = (found["letter"] or found["bracketed"] or "").lower()
    style = found["end"].strip()[-1:].replace("：", ":").replace("）", ")")
    if _RATIO.fullmatch(line):
        style = "ratio"
    elif style == ":" or (style != "=" and (found["word"] or found["bold"])):
        style = "sure"
    elif ")" in found["end"] or (found["bracketed"] and not style):
        style = ")"
    elif found["open"]:
        style = ")" if letter else "()"
    elif not style:
        # With no mark after it, only `1a 5` is a label, and not `1a - 5`, which may mean 5 or -5.
        is_joined = letter and line[found.end("number")] != " "
        if not is_joined or re.match(r"\s*[-+*/^–—]\s", found["rest"]):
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
        return True
    before = current.label
    is_deeper = label.indent - before.indent >= _SAVED_INDENT
    if _is_listed(label, current):
        return False
    if label.style == "sure":
        return not (current.announced and is_deeper)
    alike, is_next = label.style == before.style, label.follows(before)
    if is_deeper or (label.letter > _LAST_USUAL_LETTER and not is_next):
        return False
    if current.depth > 0:  # it is within a bracket, unless that was simply never closed
        goes_on = current.last.rstrip().endswith((",", ";")) or _opened(label.rest) < 0
        return alike and is_next and bool(label.rest) and not goes_on
    match label.style:
        case ")":
            return True
        case ".":
            return not _is_row(label, current)
        case _ if label.name in sure:
            return False
        case "ratio":
            return is_next and bool(current.last) and (alike or label.rest.strip() != "1")
        case _:
            return alike or (is_next and bool(current.last and label.rest))


def _opened(text: str) -> int:
    return sum(map(text.count, "([{")) - sum(map(text.count, ")]}"))


def _is_listed(label: Label, current: Answer) -> bool:
    """Whether it numbers an item within the answer, as `q1 = …` and `q2 = …` do."""
    if label.letter or label.form == current.label.form:
        return False
    if current.last:
        return current.last.lstrip().startswith(label.form.replace("{}", str(label.number - 1)))
    return label.number == 1 and (current.label.name != "1" or label.form.startswith("q"))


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
