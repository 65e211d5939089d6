"""The manual's page on the functions, made from their docstrings."""

from exercises.formulas.calls import BUILTINS
from exercises.functions.index import TOPICS, table_of
from templates.figures import Figure, images
from templates.notation import Notation

_INTRODUCTION = """# Functions

`linquiz list --functions` prints this page. [Formulas](formulas.md) call these functions by name.
A [Python exercise](own-exercises.md) imports them from `exercises.functions`, and passes `rng` as
the first argument of a draw: `random_invertible(rng, 3)`."""
_OWN_TO_PYTHON = "A Python exercise uses Python's own."
_IN_WORDING = "These give LaTeX, for `{{ }}` in a prompt or a solution, or in a `.md.j2`."
_FIGURES = """`{{ figure("Two vectors").arrow(a, "a").arrow(b, "b") }}` draws a plot. Each call
after `figure` adds to it. Put it outside the dollars."""


def function_list() -> str:
    """The page, as Markdown."""
    methods = {f".{name}": each for name, each in vars(Figure).items() if name[0] != "_"}
    sections = [
        *(f"## {topic}\n\n{table_of(functions)}" for topic, functions in TOPICS.items()),
        f"## As in Python\n\n{_OWN_TO_PYTHON}\n\n{table_of(BUILTINS)}",
        f"## Setting out working\n\n{_IN_WORDING}\n\n{table_of(Notation(False).helpers())}",
        f"## Figures\n\n{_FIGURES}\n\n"
        + table_of({"figure": Figure.__init__, **methods, "images": images}),
    ]
    return "\n\n".join([_INTRODUCTION, *sections])
