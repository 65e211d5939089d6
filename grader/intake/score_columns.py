"""The columns of a table of marks: what each is for, and what its cells mean."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from exercises.errors import InputError
from exercises.quiz.model import Quiz
from grader.intake.adjustments import read_score
from grader.lms.tool import header_key

_NUMBER = r"\d{1,9}(?:[.,]\d+)?"
_UNIT = r"(?:pts?|points?|marks?)\.?"
_PROBLEM = re.compile(
    r"(?:(?:q|question|p|prob|problem|ex|exercise|part|task|#)[ ._#]*)?"
    r"(\d{1,4})(?:[ ._]?\(?([a-z])\)?)?\.?(?::.*| (?:score|marks?|points))?"
)
_OUT_OF = re.compile(
    rf" ?(?:[(\[]? ?(?:/|out of|of|max\.?:?) ?({_NUMBER}) ?(?:{_UNIT})? ?[)\]]?"
    rf"|[(\[]({_NUMBER}) ?{_UNIT}[)\]]|[(\[]?(%)[)\]]?)$"
)
_BRACKETED = re.compile(rf" ?[(\[]({_NUMBER})[)\]]$")
_TOTALS = (  # best first
    *("total", "totalscore", "totalpoints", "totalmarks", "sum", "score", "points", "marks"),
    *("mark", "result", "percent", "percentage", "grade"),
)
_CELL = re.compile(rf"(.+?) ?(?:(?:/|out of|of) ?({_NUMBER})|(%))? ?(?:{_UNIT})?")
_DATE = re.compile(r"\d{4}-\d\d-\d\d.*|\d+/\d+/\d+|\d+[-. ]+[a-z]{3}\.?|[a-z]{3}[- ]\d+")


@dataclass
class Column:
    """A column of marks."""

    place: int
    header: str
    target: str  # a part's label, a problem's number, or "" for the total
    out_of: float | None  # if the table says


def score_columns(headers: Sequence[str], taken: Collection[int], quiz: Quiz) -> list[Column]:
    """The columns for problems and parts, and the one that is likeliest to be the total."""
    names = [*_TOTALS, header_key(quiz.title), header_key(quiz.id)]
    found, totals = [], []
    for place, header in enumerate(headers):
        if place in taken or not header:
            continue
        name, out_of = _split(header.lower())
        if problem := _PROBLEM.fullmatch(name):
            found.append(Column(place, header, f"{int(problem[1])}{problem[2] or ''}", out_of))
        elif (key := header_key(name) or "percent" * (out_of == 100)) and key in names:
            if key not in _TOTALS and _BRACKETED.search(header):  # Canvas's id for the assignment
                out_of = None
            out_of = 100 if key.startswith("percent") else out_of
            totals.append((names.index(key), Column(place, header, "", out_of)))
    return found + [column for _, column in sorted(totals, key=lambda each: each[0])[:1]]


def read_mark(cell: str) -> tuple[float, float | None]:
    """The number in a cell such as `7,5`, `7/10` or `70%`, and what it is out of, if it says."""
    text = cell.lower()
    if _DATE.fullmatch(text) and not text.endswith("pts"):
        raise InputError(
            f'"{cell}" is a date, which a spreadsheet makes of a mark such as 7/10. Type just the '
            "points, and set the cell's format to a number."
        )
    found = _CELL.fullmatch(text[:80])
    assert found
    return read_score(found[1]), 100 if found[3] else read_score(found[2]) if found[2] else None


def _split(header: str) -> tuple[str, float | None]:
    """A header such as `Q1 (/10)` as its name, and what its marks are out of."""
    if not (found := _OUT_OF.search(header[:200]) or _BRACKETED.search(header[:200])):
        return header, None
    number = next(filter(None, found.groups()))
    return header[: found.start()], 100 if number == "%" else read_score(number)
