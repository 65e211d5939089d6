"""An exercise's `.md.j2`, filled in with one problem's numbers, as Markdown.

Its blocks are `question`, one named for each part, and `solution`. Only `solution` can see more
than the givens, so no other can leak an answer.
"""

from collections.abc import Callable
from functools import cache, partial
from operator import matmul
from pathlib import Path
from typing import Any

from jinja2 import FileSystemLoader, StrictUndefined, Template
from jinja2.utils import missing

from exercises.catalogue import BANK, wording_of
from exercises.errors import AuthorError
from exercises.exercise import Exercise, as_author_error
from exercises.formulas.exercise import FormulaExercise
from exercises.parts import shown
from exercises.pictures import BadPicture, with_pictures
from templates import placeholders
from templates.engine import Context, Environment
from templates.figures import figure, images
from templates.notation import Notation


def question(problem: Exercise) -> str:
    """The Markdown that all of a problem's parts share."""
    if isinstance(problem, FormulaExercise):
        return placeholders.prompt(problem, None)
    return _block(problem, "question", _given_value)


def part_question(problem: Exercise, name: str) -> str:
    """The Markdown that asks one part, or an empty text if it has no block."""
    if isinstance(problem, FormulaExercise):
        return placeholders.prompt(problem, name)
    # A part that is called "solution" must not show the worked solution as its question.
    block = f"{name}_part" if name in ("question", "solution") else name.replace("-", "_")
    return _block(problem, block, _given_value)


def solution(problem: Exercise) -> str:
    """The Markdown of the worked solution."""
    if isinstance(problem, FormulaExercise):
        return placeholders.solution(problem)
    return _block(problem, "solution", _any_value)


def forget() -> None:
    """Read each wording from its file again, at its next use."""
    _template.cache_clear()
    _environment.cache_clear()


def _block(problem: Exercise, name: str, names: Callable[[Exercise, str], Any]) -> str:
    path, template = _template(problem.path, problem.decimals)
    if name not in template.blocks:
        return ""
    context = template.new_context({"_names": partial(names, problem)})
    with as_author_error(path):
        try:
            return "".join(template.blocks[name](context)).strip()
        except Exception:
            template.environment.handle_exception()  # puts the template's lines in the traceback


def _given_value(problem: Exercise, name: str) -> Any:
    """What a name means in a question, which may use only givens and `shown` values."""
    member = getattr(type(problem), name, missing)
    if name in problem.givens or isinstance(member, shown):
        return _any_value(problem, name)
    if name in problem.parts or member is not missing:
        return StrictUndefined(
            f'"{name}" is not a given, so only the solution block may use it. If the question '
            "may show it, make it a property with @shown"
        )
    return missing


def _any_value(problem: Exercise, name: str) -> Any:
    """What a name means in a solution, which may use any member of the problem."""
    if name in vars(problem):
        return vars(problem)[name]
    if name not in problem.givens and not hasattr(type(problem), name):
        return missing
    try:
        with as_author_error(problem.path):
            return getattr(problem, name)
    except AuthorError as error:
        # Jinja looks up every name in a block, even those in a branch that it will not take.
        return StrictUndefined(str(error))


class _LazyContext(Context):
    """A context that asks the problem for a name only when a block uses it."""

    def resolve_or_missing(self, key: str) -> Any:
        names = None if key in self.vars else self.parent.get("_names")
        value = names(key) if names else missing
        return super().resolve_or_missing(key) if value is missing else value


class _PictureLoader(FileSystemLoader):
    """Reads a wording with its pictures in it."""

    def get_source(self, environment: Any, template: str) -> tuple[str, str, Callable[[], bool]]:
        text, path, is_current = super().get_source(environment, template)
        try:
            return with_pictures(text, Path(path).parent), path, is_current
        except BadPicture as error:
            line = text.partition(f"({error.name}")[0].count("\n") + 1
            raise AuthorError(f"{path}, line {line}: {error}") from None


@cache
def _template(source: Path, decimals: bool) -> tuple[Path, Template]:
    path = wording_of(source)
    with as_author_error(path):
        template = _environment(path.parent, decimals).get_template(path.name)
    if "question" not in template.blocks:
        raise AuthorError(f"{path}: add a {{% block question %}} … {{% endblock %}}.")
    return path, template


@cache
def _environment(folder: Path, decimals: bool) -> Environment:
    notation = Notation(decimals)

    def printed(value: Any) -> str:
        if type(value) is str:
            return value
        if isinstance(value, StrictUndefined) or type(value).__module__.startswith("templates."):
            return str(value)
        return notation.tex(value)

    environment = Environment(
        variant="-decimals" if decimals else "",
        loader=_PictureLoader([folder, BANK], encoding="utf-8-sig"),
        undefined=StrictUndefined,
        finalize=printed,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.context_class = _LazyContext
    environment.filters.update(notation.helpers())
    environment.globals.update(notation.helpers(), figure=figure, images=images)
    environment.globals.update(zip=zip, matmul=matmul)  # Jinja has no @
    return environment
