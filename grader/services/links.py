"""Replacing a link that has leaked. A running server refuses the old one at once."""

from pathlib import Path

from exercises.errors import InputError, suggest
from exercises.quiz.key import load_key, save_key
from exercises.quiz.revising import new_secret
from exercises.students import Directory
from grader.built_quiz import locked, require_built
from grader.course import (
    Course,
    Member,
    Staff,
    course_of,
    is_term,
    load_course,
    save_course,
    term_of,
)
from grader.exports.links import write_student_links, write_term_links


def link_folder(folder: Path) -> Path:
    """The folder whose links open this one: the term, for one of its quizzes."""
    if not is_term(folder):
        require_built(folder)
    return term_of(folder) or folder


def people_in(folder: Path) -> Course:
    """The course in a term's folder, or a lone quiz as one."""
    return load_course(folder) if is_term(folder) else course_of(load_key(folder))


def replace_link(folder: Path, *, student: str = "", staff: str = "") -> str:
    """Give the student with this id, or the staff member with this name, a new link.

    `folder` is a term, one of its quizzes, or a lone quiz. Returns the link, which starts at
    `/s/` or `/i/` if the course has no base URL.
    """
    quiz, folder = folder.resolve().name, link_folder(folder)
    with locked(folder):
        course = people_in(folder)
        ids = {each.id_in(quiz): each.student.id for each in course.students}
        holder = _staff(course, staff) if staff else find_member(course, ids.get(student, student))
        holder.secret, holder.is_replaced = new_secret(), True
        if is_term(folder):
            save_course(folder, course)
            write_term_links(folder, course)
        else:
            key = load_key(folder)
            key.secret = course.staff[0].secret
            for enrolment, member in zip(key.students, course.students, strict=True):
                enrolment.secret = member.secret
            save_key(folder, key)
            write_student_links(folder, course)
    return course.link(holder)


def find_member(course: Course, identifier: str) -> Member:
    """The student who has this id, or any other identifier that the roster had."""
    members = {each.student.id: each for each in course.students}
    if student := Directory(each.student for each in course.students).find(identifier):
        return members[student.id]
    raise InputError(
        f'{course.title} has no student "{identifier}". {suggest(identifier, members)}'
    )


def _staff(course: Course, name: str) -> Staff:
    for each in course.staff:
        if each.name.casefold() == name.strip().casefold():
            return each
    names = [each.name for each in course.staff]
    raise InputError(f'{course.title} has no staff member "{name}". {suggest(name, names)}')
