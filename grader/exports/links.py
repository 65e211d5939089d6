"""The tables of everybody's links."""

from pathlib import Path

from exercises.files import write_if_changed
from grader.course import Course
from grader.lms.tables import csv_file

LINKS = "links.csv"
STAFF_LINKS = "staff-links.csv"


def links_csv(course: Course) -> bytes:
    """Each enrolled student's link, for a mail merge."""
    rows = [
        [m.student.id, m.student.name, m.student.email, course.link(m)] for m in course.enrolled
    ]
    return csv_file([["id", "name", "email", "link"], *rows], for_excel=True)


def write_student_links(folder: Path, course: Course) -> None:
    write_if_changed(folder / LINKS, links_csv(course), private=True)


def write_term_links(folder: Path, course: Course) -> None:
    """Write the students' links, and the staff's in a file of their own."""
    write_student_links(folder, course)
    rows = [[s.name, s.role, ", ".join(s.sections), course.link(s)] for s in course.staff]
    table = csv_file([["name", "role", "sections", "link"], *rows], for_excel=True)
    write_if_changed(folder / STAFF_LINKS, table, private=True)
