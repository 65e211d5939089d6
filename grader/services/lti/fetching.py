"""Fetching a tied course's members and columns, so that grades wait for nobody's launch."""

from collections.abc import Callable
from datetime import timedelta
from functools import partial

from msgspec.structs import replace

from exercises.errors import InputError
from grader.lms.lti.client import Client
from grader.lms.lti.deep_linking import Choice
from grader.lms.lti.people import Person, Role
from grader.lms.lti.transport import PlatformError, Unavailable
from grader.services.lti.admission import admit, seated, unseat
from grader.services.lti.matching import Matcher
from grader.services.lti.outbox import backoff
from grader.services.lti.sessions import forget_old
from grader.services.lti.tool import Tool
from grader.store.lti import Column, Context, Fetch, Grade, Seat

EVERY = timedelta(hours=1)
_AT_ONCE = 20  # newcomers, so that marking never waits long for dealing

Serially = Callable[[Callable[[], None]], None]  # runs one piece of work at a time


def fetch_due(tool: Tool, choices: Callable[[], dict[str, Choice]], serially: Serially) -> None:
    """Fetch for each course whose turn it is. A failure is kept for staff, and tried again."""
    for context, platform in tool.tied():
        last = tool.store.get(Fetch, context.id)
        if last and tool.clock() < last.next:
            continue
        # Written first, so that a request for another fetch meanwhile is not lost.
        tool.store.put(begun := Fetch(context.id, tool.clock(), tool.clock() + EVERY))
        forget_old(tool)
        client, faults = tool.client_of(platform), []
        for step in (partial(_columns, choices=choices), partial(_members, serially=serially)):
            try:
                step(tool, context, client)
            except (PlatformError, InputError) as error:
                faults.append(str(error))
        if faults:
            failures, fault = last.failures + 1 if last else 1, " ".join(dict.fromkeys(faults))
            again = tool.clock() + backoff(failures + 3)
            tool.store.put(replace(begun, next=again, fault=fault, failures=failures))


def _columns(
    tool: Tool, context: Context, client: Client, choices: Callable[[], dict[str, Choice]]
) -> None:
    """Learn the columns that Deep Linking made, and find or make one for a link that has none."""
    if not context.columns_url:
        return
    items, quizzes = client.columns(context.columns_url), choices()
    for column in tool.store.all(Column, context.id):
        if column.url or not (quiz := quizzes.get(column.quiz)) or not quiz.points:
            continue
        own = [each for each in items if each.link == column.link]
        named = [each for each in own or items if each.quiz == column.quiz]
        found = named or (own if len(own) == 1 else [])
        new = context.columns_url, column.link, quiz.quiz, quiz.title, quiz.points
        tool.store.put(replace(column, url=(found[0] if found else client.add_column(*new)).id))
    known = tool.store.all(Column, context.id)
    names = {each.url for each in known} | {each.link for each in known}
    fresh = [each for each in items if each.quiz in quizzes and not names & {each.id, each.link}]
    listed = {each.id for each in items} | {each.link for each in items}
    deleted = [each for each in known if each.url and not listed & {each.url, each.link}]
    tool.store.put(
        *(Column(context.id, each.link or each.id, each.quiz, each.id) for each in fresh),
        remove=[each for each in deleted if _is_refused(tool, each)],
    )


def _is_refused(tool: Tool, column: Column) -> bool:
    """Whether the platform says, of any grade, that the column is not there."""
    return any(each.status in (404, 410) for each in tool.store.all(Grade, column.url))


def _members(tool: Tool, context: Context, client: Client, serially: Serially) -> None:
    if not context.members_url:
        return
    before = {each.user for each in tool.store.all(Seat, context.id)}
    students = _students(client.members(context.members_url))
    new = [each for each in students.values() if not seated(tool, context, each)]
    if context.link and any("login" not in each.details.identifiers for each in new):
        try:  # a link may be open to only some, so its list adds logins and decides nothing
            fuller = _students(client.members(context.members_url, context.link))
            new = [fuller.get(each.user, each) for each in new]
        except Unavailable:
            raise
        except PlatformError:
            pass
    new = _enough_known(tool, new)
    for start in range(0, len(new), _AT_ONCE):
        serially(partial(admit, tool, [(context, each) for each in new[start : start + _AT_ONCE]]))
    if before & students.keys():  # a course that is not published looks as if all had left
        since = {each.user for each in tool.store.all(Seat, context.id)} - before
        serially(partial(unseat, tool, context, students.keys() | since))


def _enough_known(tool: Tool, people: list[Person]) -> list[Person]:
    """Those who can be admitted from the list. The others' own launch may tell more of them.

    Without a login, one who fits no row of a roster may still be on it.
    """
    students = tool.course().students
    matcher = Matcher(each.student for each in students)
    has_roster = not all(each.is_from_platform for each in students)
    return [
        each
        for each in people
        if "login" in each.details.identifiers or not has_roster or matcher.candidates(each.details)
    ]


def _students(people: list[Person]) -> dict[str, Person]:
    return {each.user: each for each in people if each.role is Role.STUDENT}
