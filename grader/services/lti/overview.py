"""What staff are told of each tied course: its columns, and the grades that have not arrived."""

from dataclasses import dataclass

from grader.course import Member, Staff
from grader.platforms import Platform
from grader.services.lti.outbox import seated_members
from grader.services.lti.tool import Tool
from grader.store.lti import Account, Column, Context, Fetch, Grade

_HINTS = {
    400: "They may not be a student in that course.",
    401: "The tool may be switched off on the platform.",
    403: "They may not be a student in that course.",
    404: "The column or the student may have been removed, or the course concluded.",
    409: "The platform has a grade with a later time. Its clock may be ahead.",
    412: "The column belongs to another tool.",
    422: "The assignment or the course may be unpublished, or they may not be a student in it.",
}


@dataclass(frozen=True)
class ColumnLine:
    column: Column
    sent: int
    waiting: int  # and not yet tried
    failed: dict[str, list[Member]]  # by why
    outdated: list[tuple[Member, float]]  # with a score on the platform that they have not here


@dataclass(frozen=True)
class CourseLine:
    context: Context
    platform: Platform
    fetch: Fetch | None
    students: int
    unnamed: int  # of whom the platform gave no login, number or address
    columns: list[ColumnLine]


def troubles(tool: Tool, staff: Staff) -> tuple[int, int]:
    """How many students are held, and how many grades have failed, as far as they may see."""
    columns = (column for line in course_lines(tool, staff) for column in line.columns)
    failed = sum(len(members) for each in columns for members in each.failed.values())
    return len(held_accounts(tool, staff)), failed


def held_accounts(tool: Tool, staff: Staff) -> list[Account]:
    """The accounts that wait to be matched. Only an instructor sees them."""
    return [each for each in tool.store.all(Account) if staff.is_instructor and not each.student]


def course_lines(tool: Tool, staff: Staff) -> list[CourseLine]:
    """Each tied course, with only the students whom this member of staff may see."""
    lines = []
    for context, platform in tool.tied():
        members = {u: m for u, m in seated_members(tool, context).items() if staff.sees(m.student)}
        columns = sorted(tool.store.all(Column, context.id), key=lambda each: each.quiz)
        lines.append(
            CourseLine(
                context,
                platform,
                tool.store.get(Fetch, context.id),
                len(members),
                sum(each.student.id.startswith("lti-") for each in members.values()),
                [_column_line(each, tool.store.all(Grade, each.url), members) for each in columns],
            )
        )
    return lines


def _column_line(column: Column, grades: list[Grade], members: dict[str, Member]) -> ColumnLine:
    grades = [each for each in grades if each.user in members]
    failed: dict[str, list[Member]] = {}
    for each in grades:
        if each.is_waiting and each.fault:
            why = f"{_HINTS.get(each.status, '')} {each.fault}".strip()
            failed.setdefault(why, []).append(members[each.user])
    return ColumnLine(
        column,
        sum(each.is_shown and each.is_sent for each in grades),
        sum(each.is_waiting and not each.fault for each in grades),
        failed,
        [
            (members[g.user], g.sent_score)
            for g in grades
            if not g.is_shown and g.sent_score is not None
        ],
    )
