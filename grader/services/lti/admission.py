"""Giving a platform's students their place in the course: matched, enrolled, or held for staff."""

from collections.abc import Collection, Sequence

from msgspec.structs import replace

from exercises.errors import InputError
from exercises.students import Student
from grader.built_quiz import digest
from grader.lms.lti.people import Person
from grader.services.links import find_member
from grader.services.lti.matching import Matcher, is_surely
from grader.services.lti.tool import Tool
from grader.store.lti import Account, Context, Seat


def seated(tool: Tool, context: Context, person: Person) -> Account | None:
    """The account of a student who needs no admitting, or None. It only reads."""
    account = tool.store.get(Account, context.platform, person.user)
    has_seat = account and account.student and tool.store.get(Seat, context.id, person.user)
    return account if has_seat else None


def admit(tool: Tool, arrivals: Sequence[tuple[Context, Person]]) -> None:
    """Give each of these students an account and a seat. Newcomers are dealt their sheets.

    This and the functions below must run one at a time.
    """
    members = {each.student.id: each for each in tool.course().students}
    matcher = Matcher(each.student for each in members.values())
    known = {each.key: each for each in tool.store.all(Account)}
    taken = {(each.platform, each.student) for each in known.values()}
    accounts: dict[tuple[str, ...], Account] = {}
    joining = []
    for context, person in arrivals:
        key = context.platform, person.user
        account = accounts.get(key) or known.get(key) or Account(*key, person.details)
        if not (key in accounts or account.student in members or account.is_disputed):
            account = _matched(_with_details(account, person.details), matcher, taken)
            if not (account.student or account.candidates):
                joining.append(student := _new_student(account, matcher))
                matcher.add(student)
                account = replace(account, student=student.id)
            taken.add((account.platform, account.student))
        if (member := members.get(account.student)) and member.dropped and member.is_from_platform:
            joining.append(member.student)
        accounts[key] = account
    if joining:
        tool.change_class(joining=joining)
    changed = (each for key, each in accounts.items() if each != known.get(key))
    tool.store.put(*changed, *(Seat(context.id, person.user) for context, person in arrivals))


def dispute(tool: Tool, student: str) -> None:
    """Hold a student's accounts for staff to match again. Their sessions end."""
    id = find_member(tool.course(), student).student.id
    if not (own := [each for each in tool.store.all(Account) if each.student == id]):
        raise InputError(f'No account on a platform is matched to "{id}".')
    tool.store.put(*(replace(each, student="", candidates=(id,), is_disputed=True) for each in own))


def settle(tool: Tool, platform: str, user: str, student: str | None) -> None:
    """Say which student a held account is or, with None, that it is a new one."""
    account = tool.store.get(Account, platform, user)
    if not account or account.student:
        return
    if student is None:
        own = _new_student(account, Matcher(each.student for each in tool.course().students))
    else:
        own = find_member(tool.course(), student).student
    # A student who was enrolled only for this account has nobody to do their work.
    unclaimed = set(account.candidates) - {own.id, *(a.student for a in tool.store.all(Account))}
    tool.change_class(joining=[own], leaving=unclaimed)
    tool.store.put(Account(platform, user, account.details, own.id))


def unseat(tool: Tool, context: Context, staying: Collection[str]) -> None:
    """Take away the seats of all but these users. Whoever then has none, and no row, is dropped."""
    gone = [each for each in tool.store.all(Seat, context.id) if each.user not in staying]
    if not gone:
        return
    students = {each.key: each.student for each in tool.store.all(Account)}
    left = {students.get((context.platform, each.user), "") for each in gone}
    for other, _ in tool.tied():
        seats = set(tool.store.all(Seat, other.id)).difference(gone)
        left -= {students.get((other.platform, each.user), "") for each in seats}
    tool.change_class(leaving=left)
    tool.store.put(remove=gone)


def _with_details(account: Account, new: Student) -> Account:
    """The account, unmatched, with all that is known of it. A list may tell less than a launch."""
    old = account.details
    identifiers = old.identifiers | new.identifiers
    details = replace(new, email=new.email or old.email, identifiers=identifiers)
    return Account(account.platform, account.user, details)


def _matched(account: Account, matcher: Matcher, taken: set[tuple[str, str]]) -> Account:
    """The account with its student, or with the candidates for staff, or with neither if new."""
    found = matcher.candidates(account.details)
    is_sure = len(found) == 1 and is_surely(found[0], account.details)
    if is_sure and (account.platform, found[0].id) not in taken:
        return replace(account, student=found[0].id)
    return replace(account, candidates=tuple(each.id for each in found))


def _new_student(account: Account, matcher: Matcher) -> Student:
    return matcher.new_student(account.details, f"lti-{digest(*account.key)[:10]}")
