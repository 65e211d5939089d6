"""A built course: `course.json`, in a term's folder, beside a folder for each quiz."""

from pathlib import Path
from typing import Literal

import msgspec
from msgspec import Struct

from exercises.errors import InputError
from exercises.files import write_if_changed
from exercises.quiz.key import Key
from exercises.students import RosterSource, Student
from grader.platforms import Platform

FILE = "course.json"
FORMAT = 1
INSTRUCTOR = "Instructor"  # the name of the staff link that every course and lone quiz has


class Group(Struct, frozen=True):
    """Quizzes that are averaged together, such as the homework."""

    name: str
    weight: float
    drop_lowest: int
    quizzes: list[str]  # their ids


class Staff(Struct, kw_only=True, omit_defaults=True):
    """Somebody who has a staff link."""

    name: str
    role: Literal["instructor", "ta"]
    sections: list[str] = []  # with none, the whole class
    login: str = ""  # or address, by which a launch from a course tool finds them
    secret: str
    is_replaced: bool = False  # their link has been, so no earlier one works

    @property
    def is_instructor(self) -> bool:
        return self.role == "instructor"

    def sees(self, student: Student) -> bool:
        """Whether the student is among those whose work they may see and act on."""
        return self.is_instructor or not self.sections or student.section in self.sections


class Member(Struct, omit_defaults=True):
    """A student of the course, with their one link."""

    student: Student
    secret: str
    dropped: bool = False  # no longer on the roster
    is_replaced: bool = False  # their link has been, so no earlier one works
    other_ids: dict[str, str] = {}  # by quiz, where it was built alone from another roster
    is_from_platform: bool = False  # LTI enrolled them, and no roster has had them since

    def id_in(self, quiz: str) -> str:
        """The id that this quiz has the student under."""
        return self.other_ids.get(quiz, self.student.id)


class Course(Struct, kw_only=True):
    format: int = FORMAT
    title: str
    timezone: str = ""
    base_url: str = ""
    groups: list[Group]
    joined: list[str] = []  # the quizzes that were built alone, and have links of their own
    staff: list[Staff]  # the first is INSTRUCTOR
    source: RosterSource | None = None
    students: list[Member]
    platforms: list[Platform] = []  # those in the course file

    @property
    def quizzes(self) -> list[str]:
        """The ids of all the quizzes, in the course file's order."""
        return [id for group in self.groups for id in group.quizzes]

    @property
    def enrolled(self) -> list[Member]:
        """Those who are still on the roster."""
        return [each for each in self.students if not each.dropped]

    def link(self, holder: Member | Staff) -> str:
        """The address of a student's or a staff member's first page."""
        return f"{self.base_url}/{'i' if isinstance(holder, Staff) else 's'}/{holder.secret}/"


def course_of(key: Key) -> Course:
    """A lone quiz as a course of one quiz, for what both have: people, and their links."""
    return Course(
        title=key.quiz.title,
        timezone=key.quiz.timezone,
        base_url=key.base_url,
        groups=[Group(key.quiz.title, 1, 0, [key.quiz.id])],
        staff=[Staff(name=INSTRUCTOR, role="instructor", secret=key.secret)],
        students=[Member(each.student, each.secret, each.dropped) for each in key.students],
    )


def is_term(folder: Path) -> bool:
    return (folder / FILE).is_file()


def term_of(folder: Path) -> Path | None:
    """The folder of the term that the quiz in this folder is part of, if there is one."""
    term, name = folder.resolve().parent, folder.resolve().name
    return term if is_term(term) and name in load_course(term).quizzes else None


class _Version(Struct):
    format: int


def load_course(folder: Path) -> Course:
    path = folder / FILE
    try:
        data = path.read_bytes()
        if (found := msgspec.json.decode(data, type=_Version).format) != FORMAT:
            raise InputError(f"{path} has format {found}, from a later linquiz. Upgrade linquiz.")
        return msgspec.json.decode(data, type=Course)
    except (OSError, msgspec.DecodeError) as error:
        raise InputError(f"{path} cannot be read ({error}). Restore it from a backup.") from None


def save_course(folder: Path, course: Course) -> None:
    write_if_changed(folder / FILE, msgspec.json.encode(course), private=True)
