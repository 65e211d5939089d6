"""What every page needs: the templates, links, and an answer's preview."""

from datetime import datetime
from functools import lru_cache
from hashlib import sha256
from typing import Any, TypeVar

import msgspec
from flask import abort, current_app, g, redirect, request, url_for
from werkzeug import Response

from exercises.errors import InputError
from exercises.quiz.problem import Problem
from grader.services.answering import tidy
from grader.views.remembering import remembered_previews
from grader.web.lanes import ARRIVAL
from grader.web.limits import MAX_ANSWER, on_math_thread
from grader.web.served_quiz import ServedQuiz
from grader.web.site import Site
from templates import font
from templates.pages import Pages

T = TypeVar("T")
_BUILT_IN = Pages()


def site() -> Site:
    found: Site = current_app.config["SITE"]
    return found


def current_quiz() -> ServedQuiz:
    """The quiz that this request is about: the lone one, or the one in its address."""
    if not (term := site().term):
        return site().quiz or abort(404)
    found, id = term.snapshot(), g.get("quiz", "")
    if id in found.broken:
        raise InputError(found.broken[id].fault)
    return found.quizzes.get(id) or abort(404)


def arrival() -> datetime:
    """When this request arrived, which is its time however long it has waited since."""
    when: datetime = request.environ.get(ARRIVAL) or site().clock()
    return when


def _pages() -> Pages:
    """The site's templates. A term has one look, which is that of its first quiz."""
    quiz = next(iter(site().quizzes.values()), None)
    return quiz.snapshot().built.pages if quiz else _BUILT_IN


def render(template: str, /, **context: Any) -> str:
    pages = _pages()
    static = link("asset", name="")
    files = {name: f"{static}{name}?v={_version(pages)}" for name in _assets(pages)}
    context |= {
        "link": link,
        "files": files,
        "in_term": bool(site().term),
        "max_answer": MAX_ANSWER,
    }
    return pages.render(f"web/{template}.html.j2", **context)


def asset(name: str) -> Response:
    content, kind = _assets(_pages()).get(name) or abort(404)
    return Response(content, mimetype=kind, headers={"Cache-Control": "max-age=86400"})


@lru_cache(maxsize=2)
def _assets(pages: Pages) -> dict[str, tuple[bytes, str]]:
    styles = pages.render("web/web.css") + pages.render("course.css")  # which has the last word
    return {
        "math.woff2": (font.woff2(), "font/woff2"),
        "style.css": ((pages.stylesheet(font_url="math.woff2") + styles).encode(), "text/css"),
        "practice.js": (pages.render("web/practice.js").encode(), "text/javascript"),
        "staff.css": (pages.render("web/staff/staff.css").encode(), "text/css"),
        "review.js": (pages.render("web/staff/review.js").encode(), "text/javascript"),
        "lti.js": (pages.render("web/lti/lti.js").encode(), "text/javascript"),
        "quiz.js": (pages.render("web/quiz.js").encode(), "text/javascript"),
    }


@lru_cache(maxsize=2)
def _version(pages: Pages) -> str:
    return sha256(b"".join(content for content, _ in _assets(pages).values())).hexdigest()[:8]


def link(endpoint: str, **values: Any) -> str:
    """A relative address, so that it holds behind a proxy, under any host and path."""
    return ("../" * (request.path.count("/") - 1) or "./") + url_for(endpoint, **values)[1:]


def go_to(endpoint: str, **values: Any) -> Response:
    return redirect(link(endpoint, **values), 303)


def sent(model: type[T]) -> T:
    try:
        return msgspec.json.decode(request.get_data(), type=model)
    except (msgspec.DecodeError, UnicodeError, RecursionError):
        abort(400, "The request cannot be read. Reload the page.")


def typed(label: str) -> str:
    """The answer to this part in a form, where each ticked option is a value of its own."""
    return within_limit(label, tidy(", ".join(request.values.getlist(label))))


def within_limit(label: str, text: str) -> str:
    if len(text) > MAX_ANSWER:
        abort(413, f"The answer to {label} is over {MAX_ANSWER:,} characters. Shorten it.")
    return text


def preview_fragment(problems: list[Problem]) -> str:
    label = request.form.get("label", "")
    text = within_limit(label, tidy(request.form.get("text", "")))
    problem = next((each for each in problems if label in each.labels.values()), None)
    found = on_math_thread(remembered_previews, problem or abort(400), {label: text})
    return _pages().render("web/preview.html.j2", preview=found.get(label))
