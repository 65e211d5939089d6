"""Commands that need no quiz: list, show, verify and practice."""

from pathlib import Path
from typing import Any

import click

from grader.cli.options import assignments
from grader.cli.output import say


def _values(ctx: click.Context, param: click.Parameter, texts: tuple[str, ...]) -> dict[str, Any]:
    from exercises.quiz.toml import value_of

    return {name: value_of(text) for name, text in assignments(ctx, param, texts).items()}


option = click.option(
    "--option",
    "options",
    multiple=True,
    callback=_values,
    metavar="NAME=VALUE",
    help="Set one of the exercise's options.",
)
given = click.option(
    "--given",
    multiple=True,
    callback=_values,
    metavar="NAME=VALUE",
    help='Pin a given, as in A="[1 2; 3 4]".',
)


@click.command("list")
@click.option("--markdown", is_flag=True, help="Print the whole catalogue, with samples.")
def list_exercises(markdown: bool) -> None:
    """List the exercises in the bank."""
    from grader.services import showing

    say(showing.catalogue() if markdown else showing.listing())


@click.command()
@click.argument("exercise")
@click.option("--seed", type=int, help="Draw the same problem every time.")
@click.option("--count", type=click.IntRange(1, 10_000), default=1, help="How many problems.")
@given
@option
@click.option("--part", "parts", multiple=True, metavar="NAME", help="Ask only this part.")
@click.option("--choice", is_flag=True, help="As a multiple choice.")
@click.option("--solution", is_flag=True, help="With the answers and the working.")
@click.option("--format", "form", type=click.Choice(["text", "md", "html", "json"]), default="text")
@click.option(
    "--files",
    "folder",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="FOLDER",
    help="Save the problems' data files here.",
)
def show(
    exercise: str,
    seed: int | None,
    count: int,
    given: dict[str, Any],
    options: dict[str, Any],
    parts: tuple[str, ...],
    choice: bool,
    solution: bool,
    form: str,
    folder: Path | None,
) -> None:
    """Show a problem from EXERCISE: a name from the bank, or a .py file."""
    from secrets import randbelow

    from exercises.quiz.issuing import standalone_problem
    from exercises.quiz.model import Spec
    from grader.services import showing

    spec = Spec([exercise], options, given or None, list(parts), "choice" if choice else "written")
    first = randbelow(100_000) if seed is None else seed
    problems = [standalone_problem(spec, first + index, index + 1) for index in range(count)]
    say(showing.shown(problems, form, solution))
    for line in showing.save_files(problems, folder):
        say(line, err=True)
    if seed is None and not given:
        say(f"To see it again, add --seed {first}.", err=True)


@click.command()
@click.argument("targets", nargs=-1, metavar="[EXERCISE | QUIZ.toml | COURSE.toml]...")
@click.option("--seeds", type=click.IntRange(1), default=50, show_default=True, help="How many.")
@click.option("--seed", "first", type=int, default=0, help="The seed to start from.")
@given
@option
def verify(
    targets: tuple[str, ...], seeds: int, first: int, given: dict[str, Any], options: dict[str, Any]
) -> None:
    """Test exercises on many draws; by default the whole bank."""
    from exercises.catalogue import bank
    from exercises.errors import AuthorError
    from grader.services.verify import plan

    failed = False
    for target in targets or bank():
        try:
            outcomes = list(
                plan.verify(target, range(first, first + seeds), options, given or None)
            )
        except AuthorError as error:
            outcomes = [plan.Outcome(target, fault=str(error), command=plan.command(target))]
        for outcome in outcomes:
            if outcome.fault:
                say(
                    f"FAILED  {outcome.name}: {outcome.fault}\n        Reproduce: {outcome.command}"
                )
                failed = True
            else:
                say(f"ok      {outcome.name}: {outcome.summary}")
    raise SystemExit(int(failed))


@click.command()
@click.argument("exercises", nargs=-1, metavar="[EXERCISE | TOPIC]...")
@click.option("--seed", type=int, help="Draw the same problems every time.")
def practice(exercises: tuple[str, ...], seed: int | None) -> None:
    """Work through endless problems, marked as you go."""
    from secrets import randbelow

    from grader.services.practice import Practice

    Practice(say, input).run(exercises, randbelow(100_000) if seed is None else seed)
