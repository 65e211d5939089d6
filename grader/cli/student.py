"""The command for students: check."""

from pathlib import Path

import click

from grader.cli.output import say


@click.command()
@click.argument(
    "paths", nargs=-1, required=True, metavar="ANSWERS...", type=click.Path(path_type=Path)
)
def check(paths: tuple[Path, ...]) -> None:
    """Show how each answer is read, and try code on the handout's examples.

    Give answers.txt, a .py file or a notebook, or your handout's folder.
    """
    from grader.services import check as job

    files = [file for path in paths for file in job.files_in(path)]
    mend = 0
    for file in files:
        if len(files) > 1:
            say(f"{file}")
        for finding in job.check(file):
            say(f"{finding.about}: {finding.text}" if finding.about else finding.text)
            mend += finding.needs_mending
    say(f"{mend} to mend before you hand in." if mend else "Nothing to mend.", err=True)
    say("This does not tell whether an answer is right.", err=True)
    raise SystemExit(int(mend > 0))
