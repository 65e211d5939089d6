"""A table of marks from a paper exam, read into each student's scores."""

import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from string import ascii_lowercase

from exercises.errors import InputError, suggest
from grader.built_quiz import BuiltQuiz
from grader.intake.adjustments import require_within
from grader.intake.score_columns import Column, read_mark, score_columns
from grader.intake.student_rows import StudentFinder
from grader.lms.columns import Table, find_table
from grader.lms.tool import header_key
from grader.policy.adjusting import points_by_target

_LISTED = 20  # faults
_BLANK = ("", "-", "--", "–", "—", "n/a", "na")
_ABSENT = ("abs", "absent", "missing", "dns", "no show")
_EXCUSED = ("ex", "exc", "excused", "exempt")
_POSSIBLE = re.compile(r"(points)?possible|outof|max(imum)?(points|marks?|score|grade)?")
_SUMMARY = re.compile(r"(class)?(mean|average|avg)|median|min(imum)?|sum|totals?|sd|std?dev|count")


@dataclass
class Scores:
    """What one row says of one student."""

    row: int = field(compare=False)
    points: dict[str, float] = field(default_factory=dict)  # by target; none lies within another
    is_absent: bool = False
    is_excused: bool = False


@dataclass(frozen=True)
class ScoreTable:
    name: str  # of the file
    targets: list[str]  # of its columns
    students: dict[str, Scores]
    unread: list[str]  # the headers of the other columns that hold numbers


def read_scores(path: Path, built: BuiltQuiz) -> ScoreTable:
    """The table in a CSV file or a workbook. It raises `InputError` with every faulty row."""
    table = find_table(path, {}, names_will_do=True)
    reader = _Reader(path, table, built)
    students: dict[str, Scores] = {}
    faults = []
    for number, cells in reader.rows:
        try:
            if found := reader.read(number, cells):
                student, scores = found
                if (first := students.setdefault(student, scores)) != scores:
                    raise InputError(f"{student} has other marks in row {first.row}. Keep one row.")
        except InputError as error:
            faults.append(f"{path}, row {number}: {error}")
    if faults:
        more = [f"{len(faults) - _LISTED:,} more rows have faults."] if faults[_LISTED:] else []
        raise InputError("\n".join(["no marks were recorded.", *faults[:_LISTED], *more]))
    return ScoreTable(path.name, [each.target for each in reader.columns], students, reader.unread)


def is_within(inner: str, outer: str) -> bool:
    """Whether one target is the other, or a part of it."""
    return outer in ("", inner, inner.rstrip(ascii_lowercase))


class _Reader:
    def __init__(self, path: Path, table: Table, built: BuiltQuiz) -> None:
        self._table, self._built, self._finder = table, built, StudentFinder(built.key)
        self._known = {*table.places.values(), *table.other_ids.values()}
        self.columns = score_columns(table.headers, self._known, built.key.quiz)
        self._require_columns(path)
        width = len(table.headers)
        self.rows = [
            (number, [*cells, *[""] * (width - len(cells))])
            for number, cells in table.rows
            if any(cells) and cells != table.headers
        ]
        if self.rows and _POSSIBLE.fullmatch(self._caption(self.rows[0][1])):
            _, cells = self.rows.pop(0)
            for column in self.columns:
                with suppress(InputError):
                    column.out_of = read_mark(cells[column.place] or "-")[0]
        self.rows = [each for each in self.rows if not self._is_summary(each[1])]
        for column in self.columns:
            self._settle_scale(path, column)

    @property
    def unread(self) -> list[str]:
        used = self._known | {each.place for each in self.columns}
        return [
            header or f"number {place + 1}"
            for place, header in enumerate(self._table.headers)
            if place not in used and any(_mark_or_none(cells[place]) for _, cells in self.rows)
        ]

    def read(self, number: int, cells: list[str]) -> tuple[str, Scores] | None:
        """The row's student and their scores, or None if it names nobody and has no marks."""
        if any(cells[len(self._table.headers) :]):
            raise InputError(
                "it has more cells than the header. Put quotes around a cell with a comma."
            )
        words = {each.place: cells[each.place].lower().rstrip(".") for each in self.columns}
        filled = [each for each in self.columns if words[each.place] not in _BLANK]
        try:
            student = self._finder.find(self._table.fields(cells))
        except InputError:
            if filled:
                raise
            return None
        scores = Scores(number)
        scores.is_absent = any(word in _ABSENT for word in words.values())
        scores.is_excused = any(word in _EXCUSED for word in words.values())
        worth = points_by_target(self._built.problems.of(self._built.enrolments[student].sheet))
        marks = {
            each.target: _points(each, cells[each.place], worth)
            for each in filled
            if words[each.place] not in (*_ABSENT, *_EXCUSED)
        }
        if not (scores.is_absent or scores.is_excused):
            scores.points = self._finest(marks)
        elif any(points for _, points in marks.values()):
            raise InputError("it has marks, but says absent or excused. Remove one or the other.")
        return student, scores

    def _finest(self, marks: Mapping[str, tuple[float, float]]) -> dict[str, float]:
        """The points of the marks that no others break down. Each other must be their sum."""
        finest: dict[str, tuple[float, float]] = {}
        for target in sorted(marks, key=lambda each: (not each, each.isdecimal())):
            inner = [each for at, each in finest.items() if is_within(at, target)]
            has_parts = sum(is_within(each.target, target) for each in self.columns) > 1
            sums = [sum(each) for each in zip(*inner, strict=True)]  # as typed, and in points
            if inner and all(abs(a - b) > 0.051 for a, b in zip(sums, marks[target], strict=True)):
                raise InputError(
                    f"{f'problem {target}' if target else 'the total'} is {marks[target][0]:g}, "
                    f"but its parts add up to {sums[0]:g}. Correct one, or remove the column."
                )
            if not inner and (marks[target][0] or not has_parts):  # a formula adds blanks up to 0
                finest[target] = marks[target]
        return {target: round(points, 6) for target, (_, points) in finest.items()}

    def _require_columns(self, path: Path) -> None:
        if not self.columns:
            headers = ", ".join(each[:40] for each in self._table.headers[:12] if each)
            raise InputError(
                f"{path} has no column of marks. Its headers seem to be: {headers}. Head one "
                "column `total`, or one for each problem or part, as in `1` and `2a`."
            )
        seen: dict[str, Column] = {}
        for column in self.columns:
            if (first := seen.setdefault(column.target, column)) is not column:
                raise InputError(
                    f'{path}: the columns "{first.header}" and "{column.header}" are both for '
                    f"problem {column.target}. Remove or rename one."
                )

    def _caption(self, cells: list[str]) -> str:
        """The words of a row that is about no student, or "" if it is about one."""
        with suppress(InputError):
            self._finder.find(self._table.fields(cells))
            return ""
        return header_key(next(filter(None, cells)))

    def _is_summary(self, cells: list[str]) -> bool:
        caption = self._caption(cells)
        return bool(_SUMMARY.fullmatch(caption) or _POSSIBLE.fullmatch(caption))

    def _settle_scale(self, path: Path, column: Column) -> None:
        """Take what the column is out of from its cells, or a column of maxima, if all agree."""
        marks = list(filter(None, (_mark_or_none(cells[column.place]) for _, cells in self.rows)))
        stated = {out_of for _, out_of in marks}
        beside = [
            p for p, h in enumerate(self._table.headers) if _POSSIBLE.fullmatch(header_key(h))
        ]
        if beside and not column.target and stated == {None}:
            found = (_mark_or_none(cells[beside[0]]) for _, cells in self.rows)
            stated = {each[0] for each in found if each}
        if column.out_of is None and len(stated) == 1:
            column.out_of = stated.pop()
        sheet = self._built.problems.of(self._built.key.students[0].sheet)
        most = column.out_of or points_by_target(sheet).get(column.target, 0)
        numbers = [number for number, out_of in marks if not out_of]
        is_shares = len(numbers) > 2 and max(numbers) <= 1 and any(each % 0.5 for each in numbers)
        if is_shares and most > 2 and path.suffix.lower() != ".csv":
            raise InputError(
                f'{path}: the marks under "{column.header}" are all 1 or less, as a workbook '
                "stores percentages. If they are that, end the header with (/1). If they are "
                "points, save the table as CSV."
            )


def _points(column: Column, cell: str, worth: Mapping[str, float]) -> tuple[float, float]:
    """A cell's number as it was typed, and in the quiz's points."""
    try:
        if column.target not in worth:
            known = filter(None, worth)
            raise InputError(
                f"there is no problem {column.target}. {suggest(column.target, known)}"
            )
        points, (number, stated) = worth[column.target], read_mark(cell)
        out_of = points if column.out_of is None else column.out_of
        if stated is not None and not cell.endswith("%") and abs(stated - out_of) > 0.005:
            raise InputError(
                f'"{cell}" could be a fraction or a mark out of {stated:g}, and the column is out '
                f"of {round(out_of, 2):g}. Type the points as a decimal."
            )
        if stated is None and column.out_of is None:
            require_within(number, points, column.target)
            return number, min(number, points)
        if number > (out_of := stated or out_of) or not out_of:
            raise InputError(f"{number:g} is not a mark out of {out_of:g}. Give one up to that.")
    except InputError as error:
        raise InputError(f'under "{column.header}", {error}') from None
    return number, number * points / out_of


def _mark_or_none(cell: str) -> tuple[float, float | None] | None:
    with suppress(InputError):
        return read_mark(cell) if cell else None
    return None
