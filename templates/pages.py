"""Views, set out by the Jinja templates in `layouts/` or by a course's own."""

import traceback
from base64 import b64encode
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from string import ascii_uppercase
from typing import Any

from jinja2 import (
    BaseLoader,
    ChoiceLoader,
    FileSystemLoader,
    PrefixLoader,
    StrictUndefined,
    TemplateNotFound,
    select_autoescape,
)
from markupsafe import Markup

from exercises.errors import AuthorError, InputError
from exercises.files import decode
from templates import font, markup
from templates.engine import Environment
from templates.views import SheetView

LAYOUTS = Path(__file__).with_name("layouts")


class Pages:
    def __init__(self, overrides: Path | None = None) -> None:
        self._overrides = overrides.resolve() if overrides else None
        built_in = FileSystemLoader(LAYOUTS)
        own = [_CourseLoader(self._overrides)] if self._overrides else []
        self.environment = _Environment(
            loader=ChoiceLoader([*own, built_in, PrefixLoader({"builtin": built_in})]),
            autoescape=select_autoescape(["html.j2", "html", "svg.j2", "xml.j2"]),
            undefined=StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
            keep_trailing_newline=True,
            auto_reload=False,
        )
        self.environment.filters.update(
            markdown=markup.html,
            inline=markup.inline,
            formula=markup.formula,
            escaped=markup.escaped,
            fenced=markup.fenced,
            number=_number,
            points=_points,
            one_line=_one_line,
            continued=_continued,
        )
        self._asset = cache(lambda name: Markup(self.render(name)))
        self._inlined = cache(lambda: Markup(self.stylesheet()))
        self.environment.globals.update(
            asset=self._asset,
            stylesheet=self._inlined,
            answers_file=self.answers_file,
            letters=ascii_uppercase,
        )

    def sheet(self, view: SheetView, form: str = "html") -> str:
        return self.render(f"sheet.{form}.j2", sheet=view)

    def solution(self, view: SheetView, form: str = "html") -> str:
        return self.render(f"solution.{form}.j2", sheet=view)

    def feedback(self, view: SheetView, form: str = "html") -> str:
        return self.render(f"feedback.{form}.j2", sheet=view)

    def answers_file(self, view: SheetView, answers: Mapping[str, str] | None = None) -> str:
        return self.render("answers.txt.j2", sheet=view, answers=answers or {})

    def printout(self, views: Iterable[SheetView]) -> str:
        return self.render("printout.html.j2", sheets=list(views))

    def answer_key(self, views: Iterable[SheetView]) -> str:
        return self.render("answer_key.html.j2", sheets=list(views))

    def stylesheet(self, font_url: str | None = None) -> str:
        """Every page's CSS. The font is within it, unless `font.woff2()` is at `font_url`."""
        url = font_url or f"data:font/woff2;base64,{b64encode(font.woff2()).decode()}"
        face = f'@font-face {{ font-family: "Sheet Math"; src: url("{url}") format("woff2"); }}'
        return f"{self._asset('style.css')}{self._asset('course.css')}{face}\n"

    def render(self, template_name: str, /, **context: Any) -> str:
        with self._blaming_overrides():
            return self.environment.get_template(template_name).render(context)

    @contextmanager
    def _blaming_overrides(self) -> Iterator[None]:
        try:
            yield
        except InputError:
            raise
        except Exception as error:
            frames = traceback.extract_tb(error.__traceback__)
            for frame in reversed(frames):
                if self._overrides and Path(frame.filename).is_relative_to(self._overrides):
                    place = f"{frame.filename}, line {frame.lineno}"
                    raise AuthorError(f"{place}: {type(error).__name__}: {error}") from error
            if self._overrides:  # such as a macro that the course's own file leaves out
                raise AuthorError(f"{self._overrides}: {type(error).__name__}: {error}") from error
            raise


class _Environment(Environment):
    def join_path(self, template: str, parent: str) -> str:
        """A template that names itself means the built-in one."""
        return f"builtin/{template}" if template == parent else template


class _CourseLoader(BaseLoader):
    """Reads a template in whatever encoding an editor saved it."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def get_source(self, environment: Any, template: str) -> tuple[str, str, None]:
        path = self._folder / template
        if not path.is_file():
            raise TemplateNotFound(template)
        return decode(path.read_bytes()), str(path), None


def _number(value: float) -> str:
    return f"{value:.2f}".rstrip("0").rstrip(".")


def _points(value: float) -> str:
    number = _number(value)
    return "1 point" if number == "1" else f"{number} points"


def _one_line(text: str) -> str:
    return " ".join(text.split())


def _continued(answer: str) -> str:
    return "\n    ".join(answer.strip().splitlines())
