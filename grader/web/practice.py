"""The practice site. A problem's address is its exercise, its options and its seed."""

import secrets
from collections.abc import Iterable
from dataclasses import replace
from functools import cache, lru_cache
from typing import Any

from flask import Blueprint, abort, request
from werkzeug import Response
from werkzeug.exceptions import Forbidden

from exercises.catalogue import TOPICS, bank, find
from exercises.quiz.issuing import standalone_problem
from exercises.quiz.model import Spec
from exercises.quiz.overlap import shared_givens
from exercises.quiz.problem import Problem
from grader.marking.mark import Status
from grader.marking.reading import previews
from grader.marking.written import mark_problem
from grader.services.showing import summary
from grader.views.feedback import mark_view
from grader.views.sheets import asked, rounding_rule, solved
from grader.web.limits import on_math_thread
from grader.web.pages import arrival, go_to, preview_fragment, render, site, typed
from templates.views import ProblemView

pages = Blueprint("practice", __name__)

_SEEDS = 10**9
_TRIES = 25  # for a problem that no sheet has
_WITHHELD = "This is part of the class's quiz, so it opens for practice once solutions are out."
_PROBLEM = f"/practice/<name>/<int(max={_SEEDS}):seed>"

Options = tuple[tuple[str, str], ...]


@cache
def topics() -> dict[str, dict[str, str]]:
    """Each exercise's summary, by topic and name."""
    found: dict[str, dict[str, str]] = {}
    for name, topic in bank().items():
        if topic != "code":
            found.setdefault(topic, {})[name] = summary(find(name))
    return found


@pages.get("/")
def index() -> str:
    is_hidden = (quiz := site().quiz) and not quiz.state(arrival()).schedule.has_opened
    title = "" if is_hidden else site().title
    return render("topics", topics=on_math_thread(topics), titles=TOPICS, quiz=title)


@pages.get("/practice/<name>")
def fresh(name: str) -> Response:
    options = _options(name)
    return _fresh([name], options, dict(options))


@pages.get("/topic/<topic>")
def mixed(topic: str) -> Response:
    return _fresh(on_math_thread(topics).get(topic) or abort(404), (), {"mixed": 1})


@pages.route(_PROBLEM, methods=["GET", "POST"])
def problem(name: str, seed: int) -> str:
    options = _options(name)
    drawn = _allowed(name, options, seed) or abort(403, _WITHHELD)
    answers = {label: typed(label) for label in drawn.labels.values()}
    read = on_math_thread(previews, drawn, answers)
    # As in a quiz, a slip in typing costs nothing.
    unread = any(each.complaint for each in read.values())
    done = request.method == "POST" and (not unread or "reveal" in request.form)
    view = on_math_thread(_marked, drawn, answers) if done else on_math_thread(asked, drawn)
    marks = [part.mark for part in view.parts if part.mark]
    return render(
        "practice",
        name=name,
        seed=seed,
        topic=bank()[name],
        titles=TOPICS,
        settings=_settings(name),
        options=dict(options),
        mixed="mixed" in request.args,
        view=view,
        rounding=rounding_rule(drawn.rules),
        answers=answers,
        previews=read,
        done=done,
        right=sum(mark.status in (Status.CORRECT, Status.FOLLOWS) for mark in marks),
    )


@pages.post(f"{_PROBLEM}/preview")
def preview(name: str, seed: int) -> str:
    options = _options(name)
    return preview_fragment([on_math_thread(_drawn, name, options, seed)])


def _fresh(names: Iterable[str], options: Options, query: dict[str, Any]) -> Response:
    for _ in range(_TRIES):
        name, seed = secrets.choice(list(names)), secrets.randbelow(_SEEDS)
        if _allowed(name, options, seed):
            return go_to("practice.problem", name=name, seed=seed, **query)
    raise Forbidden(_WITHHELD)


def _settings(name: str) -> dict[str, dict[str, Any]]:
    """The values that each option can have, by their spelling in an address; the default first."""
    return {
        option: {str(value).lower(): value for value in (setting.default, *setting.values)}
        for option, setting in find(name).options.items()
        if len(setting.values) > 1
    }


def _options(name: str) -> Options:
    """Only a bank exercise, and only listed values, so that an address can never set a given."""
    if bank().get(name, "code") == "code":
        abort(404)
    chosen = []
    for option, values in on_math_thread(_settings, name).items():
        if (value := request.args.get(option)) is not None:
            if value not in values:
                abort(400, f"The option {option} is one of: {', '.join(values)}.")
            chosen.append((option, value))
    return tuple(chosen)


@lru_cache(maxsize=512)
def _drawn(name: str, options: Options, seed: int) -> Problem:
    settings = _settings(name)
    return standalone_problem(
        Spec([name], {option: settings[option][value] for option, value in options}), seed
    )


def _allowed(name: str, options: Options, seed: int) -> Problem | None:
    """The problem at this address, unless its solution would give away part of a live quiz."""
    drawn = on_math_thread(_drawn, name, options, seed)
    return None if site().has_live(shared_givens(drawn.issued), arrival()) else drawn


def _marked(drawn: Problem, answers: dict[str, str]) -> ProblemView:
    view, marks = solved(drawn), mark_problem(drawn, answers).values()
    pairs = zip(view.parts, marks, strict=True)
    return replace(
        view, parts=tuple(replace(p, mark=mark_view(answers[p.label], m)) for p, m in pairs)
    )
