"""The files that a course tool imports grades from. One rule scales the scores for every tool."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime
from unicodedata import normalize

from exercises.errors import InputError
from exercises.quiz.model import Quiz
from exercises.students import RosterSource, Student
from grader.lms.tables import csv_file
from grader.lms.tool import Assignment, Scores, Tool, header_key, tool_named, tools

_NUMBER = re.compile(r"(?P<whole>\d+|\d{1,3}(?:[., ]\d{3})+)(?:[.,](?P<decimals>\d+))?")
_ONE_OR_A_THOUSAND = re.compile(r"[1-9][.,]\d{3}")
_AFRESH = "export the roster again, and build"


@dataclass(frozen=True)
class Grades:
    """A quiz's scores. Students with none are left out, so that no grade of theirs is erased."""

    quiz: Quiz
    points: float
    scores: list[tuple[Student, float]]


@dataclass(frozen=True)
class Gradebooks:
    """Files by name, and what staff should know before they import one."""

    files: dict[str, bytes] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)

    @property
    def absent(self) -> list[str]:
        """The names of the import files that are not among these. An old one would mislead."""
        return [name for tool in tools() for name in tool.import_names if name not in self.files]


def import_files(
    source: RosterSource | None, grades: Sequence[Grades], now: datetime
) -> Gradebooks:
    """The files that the roster's own tool imports. If there is none, a note says why."""
    if not source:
        return Gradebooks(notes=["No import file: the roster is not a course tool's export."])
    tool, found, columns = tool_named(source.tool), Gradebooks(), []
    name = tool.name.capitalize()
    if not tool.import_names:
        return Gradebooks(notes=[f"No import file: {name} takes grades only from an autograder."])
    new = []
    for each in grades:
        try:
            assignment = _assignment(tool, source, each.quiz)
            out_of = _maximum(assignment) if assignment else each.points
        except InputError as error:
            lack = "No import file" if len(grades) == 1 else "Left out of the import file"
            found.notes.append(f"{lack}: {error}")
            continue
        if not assignment:
            new.append(f'"{each.quiz.title}" (out of {round(out_of, 2):g})')
        header = assignment.header if assignment else tool.new_header(each.quiz.title)
        factor = out_of / each.points if each.points else 0
        columns.append(Scores(header, out_of, [(s, score * factor) for s, score in each.scores]))
    if new:
        found.notes.append(
            f"The roster states no maximum in {name} for {', '.join(new)}, so those scores are "
            f"not scaled. {tool.new_column}"
        )
    for table in tool.import_tables(source, columns, now) if columns else ():
        if isinstance(table, str):
            found.notes.append(table)
        else:
            found.files[table[0]] = csv_file(table[1])
    return found


def _assignment(tool: Tool, source: RosterSource, quiz: Quiz) -> Assignment | None:
    """The quiz's column in the roster, or None. Raises `InputError` if there are several."""
    assignments = tool.assignments(source, quiz.title)
    for name in (quiz.title, quiz.id):
        alike = [each for each in assignments if _words(name) in map(_words, each.titles)]
        found = [each for each in alike if name in each.titles] or alike
        if len(found) > 1:
            raise InputError(
                f'the roster has {len(found)} columns for "{name}". Rename all but one in the '
                f"course tool, {_AFRESH}."
            )
        if found:
            return found[0]
    return None


def _words(title: str) -> tuple[str, list[str]]:
    """A title, for comparing: `Quiz 1.1` is `quiz1-1`, and is not `Quiz 11`."""
    return header_key(title), re.findall(r"\d+", title)


def _maximum(assignment: Assignment) -> float:
    """What the column is out of. Raises `InputError` if that is in doubt."""
    text = normalize("NFKC", assignment.maximum)
    found = None if _ONE_OR_A_THOUSAND.fullmatch(text) else _NUMBER.fullmatch(text)
    if found and (
        number := float(f"{re.sub('[., ]', '', found['whole'])}.{found['decimals'] or 0}")
    ):
        return number
    stated = f'gives "{text[:40]}" as the' if text else "gives no"
    raise InputError(
        f'the roster {stated} maximum of "{assignment.titles[0]}", so scores cannot be scaled to '
        f"it. In the course tool, grade it in points, with a maximum such as 10. Then {_AFRESH}."
    )
