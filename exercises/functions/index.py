"""The functions by name and by topic, and their page in the manual."""

import inspect
from collections.abc import Callable, Iterator, Mapping
from types import ModuleType
from typing import Any, TypeAlias

from exercises.functions import draws, matrix, number, vector

Functions: TypeAlias = Mapping[str, Callable[..., Any]]


def defined_in(module: ModuleType) -> Functions:
    """A module's own public functions, in the order written."""
    return {
        name: member
        for name, member in vars(module).items()
        if inspect.isfunction(member) and member.__module__ == module.__name__ and name[0] != "_"
    }


TOPICS = {str(each.__doc__): defined_in(each) for each in (draws, number, vector, matrix)}
FUNCTIONS = {name: function for topic in TOPICS.values() for name, function in topic.items()}
DRAWS = defined_in(draws)


def call_of(name: str, function: Callable[..., Any]) -> str:
    """How a formula calls the function, such as `random_vector(size, bound=5)`."""
    parameters = inspect.signature(function).parameters.values()
    shown = [each for each in parameters if each.name not in ("rng", "self")]
    listed = ", ".join(str(each.replace(annotation=each.empty)) for each in shown)
    return f"{name}({listed})".replace("'", '"')


def table_of(functions: Functions) -> str:
    """A Markdown table of the functions, from their docstrings."""

    def rows() -> Iterator[str]:
        yield from ("| Call | Gives |", "|---|---|")
        for name, function in functions.items():
            meaning = " ".join((function.__doc__ or "").split())
            yield f"| `{call_of(name, function)}` | {meaning} |"

    return "\n".join(rows())
