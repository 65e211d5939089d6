"""Sets of numbers, in which repeats do not count: a parameter's values, and pivot columns."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import combinations
from random import Random
from typing import Any

from exercises.answers.kind import Reading, Verdict
from exercises.answers.kinds.entries import counted, more_digits
from exercises.answers.kinds.sets import Multiset
from exercises.answers.kinds.slips import TRIES, scalar_slip
from exercises.answers.kinds.typed import Read, Typed
from exercises.answers.notation.cleaning import clean, without_stop
from exercises.answers.notation.grid import Entry
from exercises.answers.numbers import Fit, as_if_typed, exactly, fit, target, usable
from exercises.answers.prose.names import NAME
from exercises.answers.unreadable import Unreadable
from exercises.printing import latex, plain
from solutions.parameters import AllBut, Numbers
from solutions.values import UNDEFINED, scalar

_NUMBERS = rf"(?: real)?(?: numbers?| values?)?(?: of)?(?: {NAME}\b)?(?: ?(?:=|in) ?R)?"
_EVERY = rf"(?:for )?(?:all|any|every){_NUMBERS}|always|everything|reals|(?:{NAME} ?(?:=|in) ?)?R"
_ALL = re.compile(rf"(?i)(?:{_EVERY})(?: (?:works?|will do))?")
_NONE = re.compile(
    rf"(?i)(?:there (?:is|are) |for )?no(?: such)?{_NUMBERS}(?: exists?| works?)?"
    r"|never|empty(?: ?set)?|∅|\{{ ?\}}|\[ ?\]"
)
_EXCEPT = re.compile(
    rf"(?i)(?:{_EVERY}),? ?(?:except(?: for| when)?|but(?: not)?|other than|\\|setminus|-(?= ?\{{))"
)
_UNEQUAL = re.compile(r"≠|!=|=/=|/=|~=|<>|(?<![A-Za-z]{2})neq?(?![a-z])|\bnot equal to\b")
_ORDINALS = {"first": "1", "second": "2", "third": "3", "fourth": "4", "fifth": "5", "sixth": "6"}
_COLUMN_WORDS = re.compile(
    r"(?i)\b(?:the|pivots?|columns?|cols?)(?![a-z])\.?|(?<=\d)(?:st|nd|rd|th)\b"
    r"|(?:\b[acx]_?|#)(?=\{?\d)"
)


class _Excluded(list[Entry]):
    """Numbers that were typed as the only ones left out."""


class NumberSet(Typed[list[Entry]]):
    """Some numbers, none, all, or all but some."""

    name = word = "set"

    @property
    def hint(self) -> str:
        return "Numbers with commas between them: 4, -1, … Or: none; all; all except 4, -1, …"

    def read(self, text: str) -> Reading:
        """Its numbers are found among working and words as a multiset's are."""
        return self.parse(clean(text))

    def parse(self, text: str) -> Read[list[Entry]]:
        claim = re.split(r",? (?:since|because|as)\b", without_stop(text))[0]
        if _ALL.fullmatch(claim):
            return Read(_Excluded(), "all", r"\text{all}")
        listed, excludes = _without_exclusion(text)
        read = None if _NONE.fullmatch(claim) else Multiset().read(listed)
        if not isinstance(read, Read) or read.content is UNDEFINED:
            if excludes:
                raise Unreadable(f"Say which numbers are left out. {self.hint}")
            return Read([], "none", r"\text{none}")
        return _excluding(read) if excludes else read

    def compare(self, content: list[Entry], truth: Any, digits: int) -> Verdict:
        why = "It is another set of numbers."
        if isinstance(content, _Excluded) != isinstance(truth, AllBut):
            finitely = "only finitely" if isinstance(content, _Excluded) else "infinitely"
            return Verdict(False, why, f"There are {finitely} many such values.")
        fits = [[fit(entry, target(each), digits) for each in truth] for entry in content]
        typed = [max(row, default=Fit.OFF) for row in fits]
        true = [max((row[place] for row in fits), default=Fit.OFF) for place in range(len(truth))]
        worst = min(typed + true, default=Fit.EQUAL)
        if worst.is_right:
            return Verdict(True, "It is the same set of numbers.", rounded=worst is Fit.CLOSE)
        if worst is Fit.COARSE:
            return Verdict(False, why, more_digits(digits), coarse=True)
        extra, missing = typed.count(Fit.OFF), true.count(Fit.OFF)
        feedback = [
            f"This lists {counted(extra, 'number')} that it should not." if extra else "",
            "Something is missing." if missing else "",
        ]
        credit = (len(truth) - missing) / (len(truth) + extra)
        return Verdict(False, why, " ".join(filter(None, feedback)), credit)

    def convert(self, value: Any) -> Numbers:
        return value if isinstance(value, Numbers) else Numbers(map(scalar, value))

    def to_value(self, content: list[Entry]) -> Numbers:
        return (AllBut if isinstance(content, _Excluded) else Numbers)(map(exactly, content))

    def to_usable(self, content: list[Entry], truth: Any) -> Numbers:
        return (AllBut if isinstance(content, _Excluded) else Numbers)(map(usable, content))

    def to_content(self, value: Any) -> list[Entry]:
        entries = [as_if_typed(each) for each in value]
        return _Excluded(entries) if isinstance(value, AllBut) else entries

    def slips(self, truth: Any, rng: Random) -> Iterator[Any]:
        for _ in range(TRIES):
            changed = list(truth) or [scalar(0)]
            place = rng.randrange(len(changed))
            changed[place] = scalar_slip(changed[place], rng)
            if len(set(changed)) == len(changed):
                yield type(truth)(changed)

    def write(self, truth: Any, *, decimals: bool = False) -> str:
        listed = ", ".join(plain(each, decimals=decimals) for each in _ascending(truth))
        return _words(truth) + listed

    def latex(self, truth: Any, *, decimals: bool = False) -> str:
        words = _words(truth)
        return (words and rf"\text{{{words}}}") + latex(_ascending(truth), decimals=decimals)


@dataclass(frozen=True)
class Pivots(NumberSet):
    """The numbers of some of a matrix's `columns`, counted from 1."""

    columns: int = 0
    word = "pivots"

    @property
    def hint(self) -> str:
        return "Column numbers, counting from 1, with commas between them."

    def parse(self, text: str) -> Read[list[Entry]]:
        if re.search(r"(?i)\bor\b|\ball\b", text):
            raise Unreadable(f"List each column, and no others. {self.hint}")
        text = re.sub(r"[A-Za-z]+", lambda word: _ORDINALS.get(word[0].lower(), word[0]), text)
        if len(positions := re.findall(r"\(\d+, ?(\d+)\)", text)) > 1:  # as (row, column)
            text = ", ".join(positions)
        text = re.sub(r"^(?i:no pivots?(?: columns?)?)", "none", text)
        text = re.sub(r"(?i)^(?:\s|are\b|is\b|in\b|[:=])+", "", _COLUMN_WORDS.sub("", text))
        if span := re.fullmatch(r"(\d) ?(?:-|to|through) ?(\d)", text):
            text = ", ".join(map(str, range(int(span[1]), int(span[2]) + 1))) or text
        return super().parse(re.sub(r"\s+are\s*\.?$", "", text).replace("&", ",").strip())

    def slips(self, truth: Any, rng: Random) -> Iterator[Any]:
        """As many columns, from the same first one. Those with the fewest gaps come first."""
        later = range(int(truth[0]) + 1, min(self.columns, 8) + 1) if truth else ()
        for others in sorted(combinations(later, max(len(truth) - 1, 0)), key=sum):
            yield self.convert([*truth[:1], *others])


def _without_exclusion(text: str) -> tuple[str, bool]:
    """The text as a plain list, and whether it listed what is left out: `k ≠ 2` is `k = 2`."""
    if found := _EXCEPT.match(text):
        return _UNEQUAL.sub("=", text[found.end() :]), True
    conclusion = re.split(r"\bso\b|=>|→|⇒", re.split(r"\b(?:since|because)\b|\(\w+ ", text)[0])[-1]
    if not _UNEQUAL.search(conclusion):
        return text, False
    if "=" in _UNEQUAL.sub("", conclusion).replace("=R", "").replace("= R", ""):
        raise Unreadable("This has both = and ≠. List the values, or else those that are left out.")
    return re.sub(
        rf"(?i)^\s*(?:{_EVERY}),? ?(?:with )?", "", _UNEQUAL.sub(" = ", conclusion)
    ).strip(" ="), True


def _excluding(read: Read[list[Entry]]) -> Read[list[Entry]]:
    return replace(
        read,
        content=_Excluded(read.content),
        text=f"all except {read.text}",
        latex=rf"\text{{all except }}{read.latex}",
        unrounded=tuple(map(_excluding, read.unrounded)),
    )


def _words(value: Numbers) -> str:
    if isinstance(value, AllBut):
        return "all except " if value else "all"
    return "" if value else "none"


def _ascending(value: Numbers) -> list[Any]:
    return sorted(value, key=lambda each: complex(target(each).value).real)
