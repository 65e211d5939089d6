"""A student's home page, in a term."""

from flask import Blueprint, abort
from werkzeug import Response

from grader.web.pages import arrival, go_to, render, site

pages = Blueprint("home", __name__, url_prefix="/s/<secret>")


@pages.get("")
def without_slash(secret: str) -> Response:
    return go_to("home.index", secret=secret)


@pages.get("/")
def index(secret: str) -> str:
    member = site().student(secret) or abort(404)
    if member.dropped:
        abort(403, "You are no longer on this course's roster. Ask your instructor.")
    term = site().term_state(arrival())
    standings = term.standings(member)
    quizzes = [own.policy.quiz for own in standings.values() if own.schedule.has_opened]
    grade = term.shown_grade(standings)
    return render("home", secret=secret, course=term.course, quizzes=quizzes, grade=grade)
