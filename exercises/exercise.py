"""The base of every exercise. Fields are the givens, methods are the answers."""

import inspect
import traceback
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from sys import modules
from typing import Any, ClassVar, Literal, Self, dataclass_transform, get_args, get_origin
from typing import get_type_hints as hints

from exercises.answers.unreadable import Unreadable
from exercises.errors import AuthorError, InputError, suggest
from exercises.givens import Unfit, converter, has_decimals, stored
from exercises.parts import Mistake, Part
from exercises.spellings import missing_method_cure


@dataclass(frozen=True)
class Setting:
    """An option of `draw`."""

    default: Any
    values: tuple[Any, ...]  # all that it takes, where they can be listed
    convert: Callable[[Any], Any]


@dataclass_transform(kw_only_default=True)
class Exercise:
    """A subclass is an exercise, and an instance is one problem.

    A subclass has a class method `draw(cls, rng, *, option=default, ...)`, which returns a
    problem, or None to be called again. An option with a given's name also sets that given when
    the others are pinned.
    """

    name: ClassVar[str]
    path: ClassVar[Path]  # of its Python file; its wording is beside it, in a .md.j2
    givens: ClassVar[Mapping[str, Callable[[Any], Any]]]
    options: ClassVar[Mapping[str, Setting]]
    parts: ClassVar[Mapping[str, Part[Any]]]
    mistakes: ClassVar[Mapping[str, list[Mistake]]]  # by the name of the part
    decimals: ClassVar[bool] = False  # show 21/20 as 1.05
    is_code: ClassVar[bool] = False

    def __init_subclass__(cls) -> None:
        cls.path = Path(modules[cls.__module__].__file__ or "")
        cls.name = cls.path.stem.replace("_", "-")
        cls.givens = {
            name: converter(annotation)
            for name, annotation in hints(cls).items()
            if get_origin(annotation) is not ClassVar
        }
        cls.options = _options(getattr(cls, "draw", None))
        members = {name: each for base in cls.__mro__[::-1] for name, each in vars(base).items()}
        cls.parts = {each.name: each for each in members.values() if isinstance(each, Part)}
        mistakes = [each for each in members.values() if isinstance(each, Mistake)]
        cls.mistakes = {
            name: [mistake for mistake in mistakes if mistake.part == part.attribute]
            for name, part in cls.parts.items()
        }
        for part in cls.parts.values():
            if part.attribute in cls.givens:
                raise TypeError(
                    f"{part.attribute} is both a given and a part; rename the method, and pass "
                    f'name="{part.attribute}" to @part'
                )

    def __init__(self, **givens: Any) -> None:
        for name in givens.keys() - self.givens.keys():
            raise Unfit(f'there is no given "{name}". {suggest(name, self.givens)}')
        for name, convert in self.givens.items():
            if name in givens:
                try:
                    vars(self)[name] = convert(givens[name])
                except Unfit as error:
                    raise Unfit(f"given {name}: {error}") from None
            elif not hasattr(type(self), name):
                needed = ", ".join(each for each in self.givens if not hasattr(type(self), each))
                raise Unfit(f"given {name} is missing. Give all of: {needed}.")

    def validate(self) -> None:
        """Refuse, with `require`, pinned givens that make no problem of this kind."""

    @classmethod
    def from_data(cls, data: Mapping[str, Any]) -> Self:
        """The problem with these givens. It shows decimals if they were written as decimals."""
        problem = cls(**data)
        if has_decimals(data):
            vars(problem)["decimals"] = True
        return problem

    def to_data(self) -> dict[str, Any]:
        """The givens, fit for a key or a quiz file."""
        values = self.given_values().items()
        return {name: stored(value, self.decimals) for name, value in values if value is not None}

    def asked(self) -> list[str]:
        """The names of the parts that this problem has."""
        return [name for name, part in self.parts.items() if not part.when or part.when(self)]

    def given_values(self) -> dict[str, Any]:
        """The givens, by name."""
        return {name: getattr(self, name) for name in self.givens}

    def with_givens(self, changed: Mapping[str, Any]) -> Self:
        """A copy with these givens changed, and nothing worked out yet. It is not validated."""
        copy = object.__new__(type(self))
        vars(copy).update(self.given_values(), **changed, decimals=self.decimals)
        return copy

    def supposing(self, answers: Mapping[Part[Any], Any]) -> Self:
        """A copy in which these parts have these values, for later parts to be worked from."""
        copy = self.with_givens({})
        vars(copy).update({part.attribute: value for part, value in answers.items()})
        return copy


@contextmanager
def as_author_error(path: Path) -> Iterator[None]:
    """Report any failure within as the author's, at the last line of their file that ran."""
    try:
        yield
    except (InputError, Unreadable):
        raise
    except (Exception, SystemExit) as error:
        frames = traceback.extract_tb(error.__traceback__)
        lines = [frame.lineno for frame in frames if frame.filename == str(path)]
        line = lines[-1] if lines else getattr(error, "lineno", None)
        place = f"{path}, line {line}" if line else str(path)
        cure = missing_method_cure(error)
        raise AuthorError(f"{place}: {type(error).__name__}: {error}{cure}") from error


def _options(draw: Callable[..., Any] | None) -> dict[str, Setting]:
    if draw is None:
        return {}
    options = {}
    for option in list(inspect.signature(draw).parameters.values())[1:]:
        if option.default is option.empty:
            raise TypeError(f"the option {option.name} of draw needs a default")
        annotation = hints(draw).get(option.name, type(option.default))
        values = get_args(annotation) if get_origin(annotation) is Literal else (option.default,)
        options[option.name] = Setting(
            option.default, (False, True) if annotation is bool else values, converter(annotation)
        )
    return options
