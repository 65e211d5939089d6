"""A student's home page, in a term."""

from flask import Blueprint, abort
from werkzeug import Response

from grader.services.home import visit_home
from grader.views.sheets import in_words
from grader.web.pages import arrival, go_to, render, site
from grader.web.practice import is_offered, options_like

pages = Blueprint("home", __name__, url_prefix="/s/<secret>")

_SUGGESTIONS = 6  # exercises to practise


@pages.get("")
def without_slash(secret: str) -> Response:
    return go_to("home.index", secret=secret)


@pages.get("/")
def index(secret: str) -> str:
    member = site().student(secret) or abort(404)
    if member.dropped:
        abort(403, "You are no longer on this course's roster. Ask your instructor.")
    term = site().term_state(arrival())
    home = visit_home(term, member)
    practice = [
        (problem.issued.exercise, options_like(problem), points)
        for problem, points in home.lost
        if is_offered(problem.issued.exercise)
    ]
    return render(
        "home",
        secret=secret,
        course=term.course,
        student=member.student,
        home=home,
        practice=practice[:_SUGGESTIONS],
        has_faults=bool(term.faults),
        in_words=in_words,
    )
