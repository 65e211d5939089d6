"""The command that backs up a quiz or a term."""

from pathlib import Path

import click

from grader.cli.options import built_folder
from grader.cli.output import say


@click.command()
@built_folder
@click.option(
    "-o", "--output", required=True, type=click.Path(path_type=Path), help="A new folder."
)
def backup(folder: Path, output: Path) -> None:
    """Copy all that cannot be made again. It is safe while the server runs."""
    from grader.services.backup import back_up

    faults = back_up(folder, output)
    for fault in faults:
        say(f"Copied as it is, but not whole: {fault}", err=True)
    say(f"Wrote {output}. To restore it, stop the server, and put it in the place of {folder}.")
    raise SystemExit(int(bool(faults)))
