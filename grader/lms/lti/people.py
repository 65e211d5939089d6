"""Who a platform says that somebody is, in a launch or in its list of members."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import Any

import msgspec

from exercises.students import Student

CLAIM = "https://purl.imsglobal.org/spec/lti/claim/"
# The custom parameters to ask a platform for. One that it does not know comes back as it is here.
CUSTOM = {
    "login": "$User.username",
    "number": "$Person.sourcedId",
    "sections": "$com.instructure.User.sectionNames",
}
_MEMBERSHIP = re.compile(r"http://purl\.imsglobal\.org/vocab/lis/v2/membership(?:/(\w+))?#(\w+)")
_SHORT_ROLES = ("Instructor", "Learner", "ContentDeveloper", "TeachingAssistant")
_TEST_USER = "http://purl.imsglobal.org/vocab/lti/system/person#TestUser"
_TEST_LOGIN = re.compile(r".*_previewuser|demo\.student.*|zzdemo.*", re.IGNORECASE)
_LONGEST = 200  # characters of a name or an identifier


class Role(StrEnum):
    """What somebody is in the platform's course."""

    INSTRUCTOR = "instructor"
    TA = "ta"
    DESIGNER = "designer"  # who may add links, but sees no student's work
    STUDENT = "student"
    TEST_STUDENT = "test student"
    OTHER = "other"  # such as an observer, or an administrator of the whole site

    @property
    def may_add_links(self) -> bool:
        return self in (Role.INSTRUCTOR, Role.TA, Role.DESIGNER)


@dataclass(frozen=True)
class Person:
    user: str  # the platform's own id for them
    role: Role
    details: Student  # as a row of a roster would have them, but with no id


def person_in(claims: Mapping[str, Any]) -> Person:
    """The person in a launch's claims. With no user id they are anonymous, and have no role."""
    custom, lis, extra = (section(claims, CLAIM + name) for name in ("custom", "lis", "ext"))
    brightspace = section(claims, "http://www.brightspace.com")
    identifiers = {
        "login": text(custom.get("login"), extra.get("user_username"), brightspace.get("username"))
        or text(claims.get("ext_user_username")),
        "number": text(brightspace.get("org_defined_id"), lis.get("person_sourcedid"))
        or text(claims.get("lis_person_sourcedid"), custom.get("number")),
    }
    parts = f"{text(claims.get('given_name'))} {text(claims.get('family_name'))}"
    details = Student(
        "",
        text(claims.get("name"), parts),
        text(claims.get("email")),
        {field: value for field, value in identifiers.items() if value},
        _first_section(custom.get("sections")),
    )
    user, roles = str(claims.get("sub") or ""), claims.get(CLAIM + "roles")
    role = role_in(map(str, roles)) if user and isinstance(roles, list) else Role.OTHER
    if role is Role.STUDENT and _TEST_LOGIN.fullmatch(identifiers["login"]):
        role = Role.TEST_STUDENT
    return Person(user, role, details)


def member_in(entry: Mapping[str, Any]) -> Person:
    """The person in one entry of a list of members. Canvas puts their login under `message`."""
    messages = entry.get("message")
    first = messages[0] if isinstance(messages, list) and messages else {}
    roles = entry.get("roles") if (entry.get("status") or "Active") == "Active" else []
    own = {"sub": entry.get("user_id"), CLAIM + "roles": roles}
    return person_in({**(first if isinstance(first, dict) else {}), **entry, **own})


def role_in(roles: Iterable[str]) -> Role:
    """The one role that these come to. Those held in the institution or the system give nothing."""
    held, is_test = set(), False
    for each in roles:
        is_test |= each == _TEST_USER
        if each in _SHORT_ROLES:
            held.add(each)
        elif found := _MEMBERSHIP.fullmatch(each):
            main, sub = found.groups()
            assists = main == "Instructor" and sub.startswith(("TeachingAssistant", "Grader"))
            held.add("TeachingAssistant" if assists else main or sub)
    if is_test:
        return Role.TEST_STUDENT
    # An assistant is called Instructor too. One who also takes the course must not see answers.
    if held & {"Instructor", "Administrator"} and "TeachingAssistant" not in held:
        return Role.INSTRUCTOR
    order = {
        "Learner": Role.STUDENT,
        "TeachingAssistant": Role.TA,
        "ContentDeveloper": Role.DESIGNER,
    }
    return next((role for name, role in order.items() if name in held), Role.OTHER)


def section(claims: Mapping[str, Any], name: str) -> Mapping[str, Any]:
    """The claim that is an object with this name, or an empty one."""
    found = claims.get(name)
    return found if isinstance(found, dict) else {}


def text(*values: object) -> str:
    """The first of these that has a value, on one line. A variable's own `$Name` is no value."""
    for value in values:
        words = str(value).split() if isinstance(value, str | int) else []
        line = "".join(filter(str.isprintable, " ".join(words)))[:_LONGEST]
        if line and not line.startswith("$"):
            return line
    return ""


def _first_section(names: object) -> str:
    try:
        return text(*msgspec.json.decode(str(names), type=list[str]))
    except (msgspec.DecodeError, UnicodeError):
        return ""
