"""A progress bar, when somebody is there to see it."""

import sys
from collections.abc import Iterable, Iterator
from typing import TypeVar

import click

Item = TypeVar("Item")
_WORTH_A_BAR = 20  # items


def tracked(items: Iterable[Item], total: int, label: str) -> Iterator[Item]:
    hidden = total < _WORTH_A_BAR or not sys.stderr.isatty()
    with click.progressbar(items, total, label, hidden=hidden, file=sys.stderr) as bar:
        yield from bar
