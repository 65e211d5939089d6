"""Where a checked launch leads: to a session, to choosing a link, or to tying its course."""

import logging
import re

from flask import make_response, request
from werkzeug import Response

from exercises.errors import InputError
from grader.course import Staff
from grader.lms.lti.launch import Launch
from grader.lms.lti.people import Role
from grader.services.lti import sessions
from grader.store.lti import Context
from grader.web.lti.choosing import choosing_page
from grader.web.lti.lti_request import TRY_AGAIN, lti, pages, pending_launch, refuse
from grader.web.pages import go_to, render, site


def enter(launch: Launch, tied_by: str = "") -> Response | str:
    """The reply to a launch. With `tied_by`, its course is tied to ours first."""
    role = launch.person.role
    if not (context := lti().tool.context_of(launch, tied_by)):
        if role.may_add_links:
            return _tying_page(launch)
        refuse("This course is not set up yet", "Ask your instructor to open this link first.")
    if launch.deep_linking:
        if not role.may_add_links:
            refuse("Only staff can add links", "Ask the course's instructor to add it.")
        return choosing_page(launch)
    if launch.quiz and launch.quiz not in lti().tool.course().quizzes:
        advice = f'The course has no quiz "{launch.quiz}". An instructor must choose one again.'
        refuse("This link leads nowhere", advice, 404)
    if role is Role.STUDENT:
        return _student(launch, context)
    if role is Role.TEST_STUDENT:
        advice = "A test student gets no sheet and no grade. To see a student's page, open this"
        refuse("The link works", f"{advice} link as yourself, and choose a student.", 200)
    if role not in (Role.INSTRUCTOR, Role.TA):
        refuse("This is for students and teaching staff", "Your role in the course is neither.")
    return _staff(launch, context)


@pages.post("/tie")
def tie() -> Response | str:
    """Tie the launch's course to ours, if whoever launched can show an instructor's link."""
    launch = pending_launch()
    secret = re.search("[0-9a-f]{32}", request.form.get("link", "").lower().split("/i/")[-1])
    visitor = site().visitor(secret[0]) if secret else None
    if not (visitor and visitor.has_full_authority and isinstance(visitor.person, Staff)):
        return _tying_page(launch, "That is not an instructor's link for this course.")
    lti().launches.use_up(request.form["ticket"])
    return enter(launch, visitor.person.name)


def _tying_page(launch: Launch, complaint: str = "") -> Response:
    ticket = lti().launches.issue(launch)
    return make_response(render("lti/tie", launch=launch, ticket=ticket, complaint=complaint), 403)


def _student(launch: Launch, context: Context) -> Response:
    try:
        member = lti().member(context, launch.person)
    except InputError as error:
        logging.getLogger(__name__).warning("A student could not be enrolled: %s", error)
        refuse("Your sheets cannot be made just now", f"Wait a minute. {TRY_AGAIN}", 503)
    if not member:
        refuse(
            "Your instructor must confirm who you are",
            "Your details do not fit exactly one student on the roster. Tell your instructor, who "
            "will find you under Course tool. Then open this link again.",
        )
    secret = sessions.start_student(lti().tool, context, launch.person.user, member)
    if launch.quiz:
        return go_to("student.sheet", secret=secret, quiz=launch.quiz)
    return go_to("home.index", secret=secret)


def _staff(launch: Launch, context: Context) -> Response:
    person, tool = launch.person, lti().tool
    if not sessions.staff_for(tool.course(), person.role, person.details):
        refuse(
            "Your sections are not known",
            "Assistants in this course see their own sections. Ask the instructor to put your "
            "login or address under [[staff]] in the course file, as login.",
        )
    secret = sessions.start_staff(tool, context, person)
    if launch.quiz:
        return go_to("staff.overview", secret=secret, quiz=launch.quiz)
    return go_to("staff_home.index", secret=secret)
