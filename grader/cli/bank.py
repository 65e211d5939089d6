"""Commands that need no quiz: list, show, verify and practice."""

import sys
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
@click.argument("words", nargs=-1)
@click.option("--markdown", is_flag=True, help="Print the whole catalogue, with samples.")
@click.option("--functions", is_flag=True, help="Print the functions for your own problems.")
def list_exercises(words: tuple[str, ...], markdown: bool, functions: bool) -> None:
    """List the exercises in the bank, or those that match all the words."""
    if words and (markdown or functions):
        raise click.UsageError("--markdown and --functions print a whole page. Drop the words.")
    if functions:
        from grader.services.function_list import function_list

        say(function_list())
        return
    from grader.services import showing

    say(showing.catalogue() if markdown else showing.listing(words))


@click.command()
@click.argument("target", metavar="EXERCISE | QUIZ.toml")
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
@click.option("--watch", is_flag=True, help="In the browser, which reloads when a file is saved.")
@click.option("--port", default=0, type=click.IntRange(0, 65535), help="For --watch.")
def show(
    target: str,
    seed: int | None,
    count: int,
    given: dict[str, Any],
    options: dict[str, Any],
    parts: tuple[str, ...],
    choice: bool,
    solution: bool,
    form: str,
    folder: Path | None,
    watch: bool,
    port: int,
) -> None:
    """Show a problem from the bank or from a file, or one sheet of a quiz."""
    from secrets import randbelow

    from grader.services import showing
    from grader.services.previewing import Preview

    changes = {"options": options, "given": given, "parts": list(parts), "style": "choice" * choice}
    preview = Preview(target, {name: value for name, value in changes.items() if value}, count)
    first = randbelow(100_000) if seed is None else seed
    if watch:
        from grader.web.watch import watch as serve

        serve(preview, first, port, _open)
        return
    quiz, problems = preview.draw(first)
    say(showing.shown(quiz, problems, form, solution))
    for line in showing.save_files(problems, folder):
        say(line, err=True)
    if seed is None and not given:
        say(f"To see it again, add --seed {first}.", err=True)


def _open(address: str) -> None:
    say(f"The preview is at {address}\nPress Ctrl+C to stop.")
    if sys.stdout.isatty():
        click.launch(address)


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
