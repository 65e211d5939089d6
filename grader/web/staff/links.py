"""Replacing a link that has leaked. The page is the same for a lone quiz and for a term."""

import logging
from pathlib import Path

from flask import abort, request

from grader.built_quiz import digest
from grader.course import Member, Staff
from grader.services.links import people_in, replace_link
from grader.web.pages import current_quiz, render, site


def new_link(secret: str) -> str:
    """Ask whether to replace the link of the student `id` or of the staff member `name`, or do."""
    staff = site().staff(secret) or abort(404)
    if not staff.is_instructor:
        abort(403, "Only an instructor can replace a link.")
    if (visitor := site().visitor(secret)) and visitor.only_quiz:
        abort(403, "Replace links from your link for the whole term.")
    folder = term.folder if (term := site().term) else current_quiz().folder
    holder = _holder(folder)
    if isinstance(holder, Staff) and visitor and visitor.is_launched:
        abort(403, "Replace staff links from the instructor's link, and not from the course tool.")
    name = holder.name if isinstance(holder, Staff) else holder.student.name or holder.student.id
    is_own, is_done = holder.secret == secret, request.method == "POST"
    if is_done and request.form.get("old") == digest(holder.secret):  # or it is a second click
        if isinstance(holder, Staff):
            replace_link(folder, staff=holder.name)
        else:
            replace_link(folder, student=holder.student.id)
        logging.getLogger(__name__).warning("%r replaced the link of %r.", staff.name, name)
        holder = _holder(folder)
    first_page = "staff_home.index" if term else "staff.overview"
    return render(
        "staff/link",
        secret=holder.secret if is_own else secret,
        staff=staff,
        first_page=first_page,
        name=name,
        is_own=is_own,
        old=digest(holder.secret),
        new=people_in(folder).link(holder) if is_done else "",
    )


def _holder(folder: Path) -> Member | Staff:
    course = people_in(folder)
    found: list[Member | Staff] = [
        *(each for each in course.students if each.student.id == request.args.get("id")),
        *(each for each in course.staff if each.name == request.args.get("name")),
    ]
    return found[0] if found else abort(404)
