"""Sessions. A launch gets a secret of its own, which works as a link does until it ends."""

from datetime import timedelta

from exercises.quiz.revising import new_secret
from exercises.students import Student, folded
from grader.built_quiz import digest
from grader.course import Course, Member, Staff
from grader.lms.lti.people import Person, Role
from grader.services.lti.tool import Tool
from grader.store.lti import Account, Context, Session

STUDENT_LIFE = timedelta(days=7)  # longer than any sitting, so that no save is refused
STAFF_LIFE = timedelta(hours=12)
_REMEMBERED = timedelta(days=30)  # after its end, so that its page can say that it has ended


def start_student(tool: Tool, context: Context, user: str, member: Member) -> str:
    """The secret of a new session for a student."""
    secret, ends, link = new_secret(), tool.clock() + STUDENT_LIFE, digest(member.secret)
    tool.store.put(Session(digest(secret), context.id, ends, Role.STUDENT, user, link))
    return secret


def start_staff(tool: Tool, context: Context, person: Person) -> str:
    """The secret of a new session for an instructor or an assistant."""
    secret, ends = new_secret(), tool.clock() + STAFF_LIFE
    tool.store.put(Session(digest(secret), context.id, ends, person.role, staff=person.details))
    return secret


def session_of(tool: Tool, secret: str) -> Session | None:
    """The session with this secret, even if it has ended."""
    return tool.store.get(Session, digest(secret))


def holder(tool: Tool, secret: str, students: dict[str, Member]) -> Member | Staff | None:
    """Whose session has this secret, or None if it has ended or its course is no longer tied."""
    if not (session := session_of(tool, secret)) or tool.clock() > session.expires:
        return None
    if not ((context := tool.store.get(Context, session.context)) and tool.platform_of(context)):
        return None
    if session.role != Role.STUDENT:
        return staff_for(tool.course(), Role(session.role), session.staff)
    account = tool.store.get(Account, context.platform, session.user)
    member = students.get(account.student) if account else None
    return member if member and digest(member.secret) == session.link else None


def staff_for(course: Course, role: Role, details: Student) -> Staff | None:
    """What a platform's instructor or assistant is here. The course file can only narrow it.

    Where it keeps assistants to their sections, one whom it does not name is nobody.
    """
    logins = {folded(each) for each in (details.email, *details.identifiers.values()) if each}
    entry = next(
        (each for each in course.staff if each.login and folded(each.login) in logins), None
    )
    name = entry.name if entry else details.name or details.email or f"The platform's {role}"
    if role is Role.INSTRUCTOR and (not entry or entry.is_instructor):
        return Staff(name=name, role="instructor", secret="")
    if entry or not any(each.sections for each in course.staff):
        return Staff(name=name, role="ta", sections=entry.sections if entry else [], secret="")
    return None


def forget_old(tool: Tool) -> None:
    """Remove the sessions that ended long ago."""
    before = tool.clock() - _REMEMBERED
    tool.store.put(remove=[each for each in tool.store.all(Session) if each.expires < before])
