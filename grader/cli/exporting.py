"""The command that turns a built quiz into something to hand out."""

from importlib import import_module
from pathlib import Path

import click

from grader.cli.options import built_folder
from grader.cli.output import say

_EXPORTS = {
    "site": ("grader.exports.publishing", "site"),
    "print": ("grader.exports.publishing", "printout"),
    "gradescope": ("grader.services.bundles", "gradescope"),
    "github": ("grader.services.bundles", "github"),
}


@click.command()
@click.argument("target", type=click.Choice(list(_EXPORTS), case_sensitive=False))
@built_folder
@click.option("-o", "--output", required=True, type=click.Path(path_type=Path), help="Where to.")
def export(target: str, folder: Path, output: Path) -> None:
    """Write a built quiz out for use elsewhere.

    \b
    site        a folder for a static host, with each sheet at its secret address
    print       one HTML file with every sheet, and an answer key beside it
    gradescope  an autograder zip
    github      workflows for students' repositories and for yours
    """
    module, function = _EXPORTS[target]
    told = getattr(import_module(module), function)(folder, output)
    say(told if isinstance(told, str) else "\n".join(told))
