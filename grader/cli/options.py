"""Arguments and options that several commands share."""

from pathlib import Path

import click

FOLDER = click.Path(file_okay=False, path_type=Path)
FILE = click.Path(dir_okay=False, path_type=Path)

built_folder = click.argument("folder", metavar="DIR", type=click.Path(path_type=Path))
no_sandbox = click.option(
    "--no-sandbox", is_flag=True, help="Run students' code with your own rights."
)


def assignments(_: click.Context, __: click.Parameter, texts: tuple[str, ...]) -> dict[str, str]:
    for text in texts:
        if "=" not in text:
            raise click.BadParameter(f'write NAME=VALUE, not "{text}".')
    return {name.strip(): value for name, _, value in (text.partition("=") for text in texts)}
