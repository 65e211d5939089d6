"""The commands that turn a quiz into something to use elsewhere."""

from collections.abc import Iterable
from pathlib import Path

import click

from grader.cli.options import built_folder, no_sandbox
from grader.cli.output import say

_MOST_VARIANTS = 1_000

_to = click.option(
    "-o", "--output", required=True, type=click.Path(path_type=Path), help="Where to."
)
_quiz = click.argument("quiz", metavar="QUIZ.toml", type=click.Path(path_type=Path))
_variants = click.option(
    "--variants",
    default=20,
    show_default=True,
    type=click.IntRange(1, _MOST_VARIANTS),
    help="So many of each drawn problem.",
)


@click.group(context_settings={"token_normalize_func": str.lower})
def export() -> None:
    """Write a quiz out for use elsewhere."""


def _tell(lines: str | Iterable[str]) -> None:
    say(lines if isinstance(lines, str) else "\n".join(lines))


@export.command("site")
@built_folder
@_to
@click.option("--feedback", is_flag=True, help="Add each student's marks and any solutions.")
@no_sandbox
def _site(folder: Path, output: Path, feedback: bool, no_sandbox: bool) -> None:
    """A folder for a static host, with each sheet at its secret address."""
    from grader.exports import publishing
    from grader.services.feedback import export_site

    if feedback:
        _tell(export_site(folder, output, no_sandbox=no_sandbox))
    else:
        _tell(publishing.site(folder, output))


@export.command("feedback")
@built_folder
@_to
@no_sandbox
def _feedback(folder: Path, output: Path, no_sandbox: bool) -> None:
    """A zip of marks and any solutions, for the course tool to hand back."""
    from grader.services.feedback import export_zip

    _tell(export_zip(folder, output, no_sandbox=no_sandbox))


@export.command("print")
@built_folder
@_to
def _print(folder: Path, output: Path) -> None:
    """One HTML file with every sheet, and an answer key beside it."""
    from grader.exports import publishing

    _tell(publishing.printout(folder, output))


@export.command("gradescope")
@built_folder
@_to
def _gradescope(folder: Path, output: Path) -> None:
    """An autograder zip."""
    from grader.services import bundles

    _tell(bundles.gradescope(folder, output))


@export.command("github")
@built_folder
@_to
def _github(folder: Path, output: Path) -> None:
    """Workflows for students' repositories and for yours."""
    from grader.services import bundles

    _tell(bundles.github(folder, output))


@export.command("moodle")
@_quiz
@_variants
@_to
def _moodle(quiz: Path, variants: int, output: Path) -> None:
    """A question bank, as Moodle XML."""
    from grader.services.banks import export_bank

    _tell(export_bank("moodle", quiz, variants, output))


@export.command("canvas")
@_quiz
@_variants
@_to
def _canvas(quiz: Path, variants: int, output: Path) -> None:
    """A quiz with a group of variants for each problem, as a QTI zip."""
    from grader.services.banks import export_bank

    _tell(export_bank("canvas", quiz, variants, output))
