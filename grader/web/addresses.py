"""Where pages are mounted. In a term, a quiz's pages have its id after the link's secret."""

from typing import Any, NoReturn

from flask import Blueprint, Flask, abort, current_app, g, request
from werkzeug import Response

from grader.web.pages import go_to, site


def mount_term(app: Flask, homes: list[Blueprint], quiz_pages: list[Blueprint]) -> None:
    """Register a term's pages. The views of a quiz never see its id: they ask `current_quiz`."""
    for pages in homes:
        app.register_blueprint(pages)
    for pages in quiz_pages:
        app.register_blueprint(pages, url_prefix=f"{pages.url_prefix}/<quiz>")
    app.url_value_preprocessor(_take_quiz)
    app.url_defaults(_put_quiz)
    app.before_request(_admit)


def _take_quiz(_: str | None, values: dict[str, Any] | None) -> None:
    if values and "quiz" in values:
        g.quiz = values.pop("quiz")


def _put_quiz(endpoint: str, values: dict[str, Any]) -> None:
    if "quiz" in g and current_app.url_map.is_endpoint_expecting(endpoint, "quiz"):
        values.setdefault("quiz", g.quiz)


def _admit() -> Response | None:
    """Refuse an unknown link, and keep one from before a quiz joined the term to that quiz."""
    if (secret := (request.view_args or {}).get("secret")) is None:
        return None
    only = (site().visitor(secret) or _refuse(secret)).only_quiz
    if not only or only == g.get("quiz"):
        return None
    if request.endpoint in ("home.index", "home.without_slash"):
        return go_to("student.sheet", secret=secret, quiz=only)
    if request.endpoint in ("staff_home.index", "staff_home.without_slash"):
        return go_to("staff.overview", secret=secret, quiz=only)
    return abort(404)


def _refuse(secret: str) -> NoReturn:
    if (lti := site().lti) and lti.had_session(secret):
        abort(403, "You have been signed out. Open the link in your course again.")
    abort(404)
