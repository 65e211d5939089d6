"""The page of `linquiz show --watch`: a sheet that marks as it is typed, and follows its file."""

import secrets
import signal
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import lru_cache

from flask import Flask, request
from waitress.server import create_server
from werkzeug import Response

from exercises.answers.unreadable import Unreadable
from exercises.errors import InputError
from exercises.quiz.problem import Problem
from grader.marking.mark import Status
from grader.marking.written import mark_problem
from grader.services.previewing import Preview
from grader.services.showing import sheet_of
from grader.views.feedback import mark_view
from grader.views.sheets import asked, solved
from grader.web.limits import MAX_REQUEST
from grader.web.server import listen
from templates import wording
from templates.pages import Pages

_HEADERS = {"Cache-Control": "no-store", "Referrer-Policy": "no-referrer"}


@dataclass(frozen=True)
class _Drawn:
    page: str
    problems: list[Problem]


def watch(preview: Preview, seed: int, port: int, announce: Callable[[str], None]) -> None:
    """Serve the page to this computer until interrupted. `announce` is given its address."""
    secret = secrets.token_hex(8)  # the page has the answers, and others may use this computer
    with listen("127.0.0.1", port) as listener:
        # One thread, since mpmath has global state.
        server = create_server(watch_app(preview, secret), sockets=[listener], threads=1)
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        announce(f"http://127.0.0.1:{listener.getsockname()[1]}/{secret}/{seed}")
        server.run()


def watch_app(preview: Preview, secret: str) -> Flask:
    """The application. The sheet of each seed is at `/SECRET/SEED`."""
    app, pages = Flask(__name__, static_folder=None), Pages()
    app.config.update(MAX_CONTENT_LENGTH=MAX_REQUEST)
    address = f"/{secret}/<int(signed=True):seed>"

    @lru_cache(maxsize=8)
    def drawn(seed: int, stamp: str) -> _Drawn:
        wording.forget()
        shared = {"target": preview.target, "seed": seed, "stamp": stamp}
        try:
            quiz, problems = preview.draw(seed)
            sheet = sheet_of(quiz, tuple(map(solved, problems)))
            return _Drawn(pages.render("web/watch.html.j2", sheet=sheet, **shared), problems)
        except (InputError, Unreadable) as error:
            fault = {"error": str(error), "lines": preview.lines_at(str(error))}
            return _Drawn(pages.render("web/watch.html.j2", sheet=None, **fault, **shared), [])

    @app.get(address)
    def page(seed: int) -> str:
        return drawn(seed, preview.stamp()).page

    @app.get(f"/{secret}/stamp")
    def stamp() -> dict[str, str]:
        return {"stamp": preview.stamp()}

    @app.post(address)
    def marks(seed: int) -> dict[str, str]:
        typed = {label: ", ".join(texts) for label, texts in request.form.lists()}
        problems = (each for each in drawn(seed, preview.stamp()).problems if not each.is_code)
        return {k: html for each in problems for k, html in _marks(pages, each, typed).items()}

    @app.after_request
    def add_headers(response: Response) -> Response:
        response.headers.update(_HEADERS)
        return response

    return app


def _marks(pages: Pages, problem: Problem, typed: dict[str, str]) -> dict[str, str]:
    """The HTML of each part's mark, by its label. An author is told of their own errors."""
    found = {}
    for part, mark in zip(asked(problem).parts, mark_problem(problem, typed).values(), strict=True):
        score = None if mark.credit is None else mark.credit * part.points
        view = mark_view("", mark, score, mark.rule if mark.status is Status.UNMARKED else "")
        shown = replace(part, mark=None if mark.status is Status.BLANK else view)
        found[part.label] = pages.render("web/watch_mark.html.j2", part=shown)
    return found
