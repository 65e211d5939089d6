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
from grader.marking.mark import Mark, Status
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
        if is_offered(name):
            found.setdefault(topic, {})[name] = summary(find(name))
    return found


def is_offered(name: str) -> bool:
    """Whether this exercise can be practised: it is the bank's, and asks for no code."""
    return bank().get(name, "code") != "code"


def options_like(like: Problem) -> dict[str, str]:
    """Those of an issued problem's options that an address can have."""
    settings = on_math_thread(_settings, like.issued.exercise)
    spelt = {option: str(value).lower() for option, value in like.spec.options.items()}
    return {option: value for option, value in spelt.items() if value in settings.get(option, ())}


@pages.get("/")
@pages.get("/practice/", endpoint="topics", strict_slashes=False)
def index() -> str:
    is_hidden = (quiz := site().quiz) and not quiz.state(arrival()).schedule.has_opened
    title = "" if is_hidden else site().title
    return render("topics", topics=on_math_thread(topics), titles=TOPICS, quiz=title)


@pages.get("/practice/<name>")
@pages.get("/practice/<name>/", endpoint="fresh_with_slash")
def fresh(name: str) -> Response:
    options = _options(name)
    return _fresh([name], options, dict(options))


@pages.get("/topic/<topic>")
def mixed(topic: str) -> Response:
    return _fresh(on_math_thread(topics).get(topic) or abort(404), (), {"mixed": 1})


@pages.get(_PROBLEM)
def problem(name: str, seed: int) -> str:
    """The problem, with any answers in the address. `show` asks for marks, or for the solution."""
    options = _options(name)
    drawn = _allowed(name, options, seed) or abort(403, _WITHHELD)
    answers = {label: text for label in drawn.labels.values() if (text := typed(label))}
    show, read = request.args.get("show"), on_math_thread(previews, drawn, answers)
    # As in a quiz, a slip in typing costs nothing.
    is_unreadable = show == "marks" and any(each.complaint for each in read.values())
    marks = on_math_thread(mark_problem, drawn, answers) if show and not is_unreadable else {}
    is_solved = show == "solution" or {each.status for each in marks.values()} == {Status.CORRECT}
    view = on_math_thread(solved if is_solved else asked, drawn)
    return render(
        "practice",
        name=name,
        seed=seed,
        topic=bank()[name],
        titles=TOPICS,
        settings=_settings(name),
        options=dict(options),
        query=dict(options) | ({"mixed": 1} if "mixed" in request.args else {}),
        view=_with_marks(view, answers, marks) if marks else view,
        rounding=rounding_rule(drawn.rules),
        answers=answers,
        previews=read,
        is_unreadable=is_unreadable,
        is_solved=is_solved,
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
    if not is_offered(name):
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


def _with_marks(view: ProblemView, answers: dict[str, str], marks: dict[str, Mark]) -> ProblemView:
    pairs = zip(view.parts, marks.values(), strict=True)
    parts = (replace(p, mark=mark_view(answers.get(p.label, ""), mark)) for p, mark in pairs)
    return replace(view, parts=tuple(parts))
