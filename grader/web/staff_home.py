"""The staff's home page, in a term."""

from flask import Blueprint, abort
from werkzeug import Response

from grader.web.pages import arrival, go_to, render, site

pages = Blueprint("staff_home", __name__, url_prefix="/i/<secret>")


@pages.get("")
def without_slash(secret: str) -> Response:
    return go_to("staff_home.index", secret=secret)


@pages.get("/")
def index(secret: str) -> str:
    staff = site().staff(secret) or abort(404)
    return render("staff_home", secret=secret, staff=staff, term=site().term_state(arrival()))
