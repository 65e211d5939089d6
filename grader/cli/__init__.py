"""The `linquiz` command. Each subcommand imports its job only when it runs, so help is instant."""

import atexit
import gc
import sys
from io import TextIOWrapper
from typing import Any

import click

from exercises.errors import InputError
from grader.cli import backup, bank, exporting, grading, links, quiz, serving, starting, student
from grader.cli.output import say


class _Linquiz(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except InputError as error:
            say(f"Error: {error}", err=True)
        except BrokenPipeError:
            raise
        except OSError as error:
            place = f"{error.filename}: " if error.filename else ""
            is_denied = isinstance(error, PermissionError)
            cure = "Close it if it is open, or get access," if is_denied else "Put that right"
            say(f"Error: {place}{error.strerror or error}. {cure} and run it again.", True)
        raise SystemExit(2)


@click.group(cls=_Linquiz, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="linquiz")
def main() -> None:
    """Linear-algebra problem sets: a different sheet for every student, marked with reasons.

    New here? Run `linquiz demo`.
    """
    gc.set_threshold(50_000, 20)  # commands make many small objects, and hardly any cycles
    atexit.register(gc.freeze)  # and a last search for those would only delay the exit
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")  # pipes on Windows are not


for module in (backup, bank, exporting, grading, links, quiz, serving, starting, student):
    for name, command in vars(module).items():
        if isinstance(command, click.Command) and not name.startswith("_"):
            main.add_command(command)
