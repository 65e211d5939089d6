"""The command that serves practice and a quiz to browsers."""

from pathlib import Path

import click

from grader.cli.options import FOLDER, no_sandbox
from grader.cli.output import say


@click.command()
@click.argument("folder", metavar="[DIR]", required=False, type=FOLDER)
@click.option("--host", default="127.0.0.1", show_default=True, help="The address to listen on.")
@click.option("--port", default=8000, show_default=True, type=click.IntRange(0, 65535))
@no_sandbox
def serve(folder: Path | None, host: str, port: int, no_sandbox: bool) -> None:
    """Serve practice problems and, with DIR, that quiz or term."""
    from grader.web import server

    server.serve(folder, host, port, no_sandbox, say)
