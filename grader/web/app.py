"""The WSGI application, and what holds for every request."""

import logging
from functools import lru_cache

from flask import Flask, g, make_response, request
from werkzeug import Response
from werkzeug.exceptions import HTTPException, InternalServerError

from exercises.errors import InputError
from grader.web import home, lti, practice, second_look, staff, student
from grader.web.addresses import mount_term
from grader.web.forgery import refuse_forgery
from grader.web.limits import MAX_REQUEST, rates, spend
from grader.web.pages import asset, render, site
from grader.web.site import Site

_POLICY = "Content-Security-Policy"
_HEADERS = {
    # MathML is laid out with style attributes, and an author may link to a picture.
    _POLICY: "default-src 'none'; script-src 'self'; style-src 'self'; "
    "style-src-attr 'unsafe-inline'; img-src data: https:; font-src 'self'; connect-src 'self'; "
    "form-action 'self'; base-uri 'none'; frame-ancestors 'none'",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "X-Robots-Tag": "noindex",
}
_EXPLANATIONS = {
    404: "There is nothing at this address. If it is your link, check that you copied all of it.",
    413: "That is too large, so it was not saved. Go back, and send a smaller file.",
    500: "Something went wrong on the server. What was saved before is safe. If it happens again, "
    "tell your instructor.",
}
_NOT_WORKING = (
    "The server cannot use this quiz's files just now, so nothing new is being saved. Keep this "
    "page open, and tell your instructor."
)


def create_app(served: Site) -> Flask:
    """The application for a site."""
    app = Flask(__name__, static_folder=None)
    app.config.update(
        SITE=served, RATES=rates(), MAX_CONTENT_LENGTH=MAX_REQUEST, MAX_FORM_PARTS=5_000
    )
    app.url_map.merge_slashes = False  # which would redirect to an absolute address
    app.add_url_rule("/static/<name>", view_func=asset)
    app.before_request(_limit_rate)
    app.before_request(refuse_forgery)
    app.register_blueprint(practice.pages)
    quiz_pages = [student.pages, second_look.pages, staff.pages]
    if served.term:
        mount_term(app, [home.pages, staff.home_pages, lti.pages, lti.staff_pages], quiz_pages)
    else:
        for pages in quiz_pages:
            app.register_blueprint(pages)
    app.after_request(_add_headers)
    app.register_error_handler(Exception, _explain)
    return app


def _secret() -> str:
    return str((request.view_args or {}).get("secret", ""))


def _limit_rate() -> None:
    """Count the request. A link has its own allowance, so that nobody else can stop a save."""
    if (secret := _secret()) and site().visitor(secret):
        spend("link", secret)
    elif request.endpoint != "asset":
        spend("address", request.remote_addr or "")


def _add_headers(response: Response) -> Response:
    for name, value in _HEADERS.items():
        response.headers.setdefault(name, value)
    response.headers[_POLICY] = _for_platforms(response.headers[_POLICY])
    if request.endpoint != "asset" or response.status_code != 200:
        response.headers["Cache-Control"] = "no-store"
    return response


def _for_platforms(policy: str) -> str:
    """The policy, changed so that LTI platforms may frame the page, or be sent its form."""
    served = site().lti
    framers = " ".join([*(served.frame_origins() if served else ()), *g.get("framed_by", ())])
    if framers.strip():
        policy = policy.replace("frame-ancestors 'none'", f"frame-ancestors {framers}")
    targets = " ".join(["form-action 'self'", *g.get("form_targets", ())])
    return policy.replace("form-action 'self'", targets)


@lru_cache(maxsize=100)
def _log_once(message: str) -> None:
    logging.getLogger(__name__).error("%s", message)


def _explain(error: Exception) -> Response:
    """The page, or the JSON, that says what went wrong. Only staff are told of files and paths."""
    if isinstance(error, InputError):
        _log_once(str(error))
        error = InternalServerError(str(error) if site().staff(_secret()) else _NOT_WORKING)
    if not isinstance(error, HTTPException):
        # Flask's own report would have the address, and with it the secret.
        logging.getLogger(__name__).error(
            "A request to %s failed.", request.endpoint, exc_info=error
        )
        error = InternalServerError()
    status, message = error.code or 500, error.description
    if message == type(error).description:
        message = _EXPLANATIONS.get(status, message)
    page = {"error": message} if request.is_json else render("error", error=error, message=message)
    response = make_response(page, status)
    response.headers.extend(each for each in error.get_headers() if each[0] != "Content-Type")
    return response
