"""Printing. Whatever a user typed stays text: it cannot steer a terminal or a CI runner."""

import re

import click

_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
_WORKFLOW_COMMAND = re.compile(r"(?m)^(\s*:)(?=:)|(##)(?=\[)")


def say(text: str = "", err: bool = False) -> None:
    """Results go to stdout, and messages, with `err`, to stderr."""
    click.echo(_WORKFLOW_COMMAND.sub(r"\1\2 ", _CONTROL.sub("\ufffd", text)), err=err)


def counted(number: float, noun: str) -> str:
    return f"{number:,g} {noun}{'' if number == 1 else 's'}"
