"""The claims that `concepts` asks about.

Keys store a claim's id, so an id keeps its meaning for good. Reword freely, but give a claim that
says something else a new id.
"""

import tomllib
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Literal, get_args

Topic = Literal[
    "vectors",
    "matrices",
    "systems",
    "maps",
    "eigen",
    "bases",
    "least-squares",
    "spectra",
    "clustering",
    "pca",
]
VERDICTS = ("always", "sometimes", "never")


@dataclass(frozen=True)
class Claim:
    """A statement to judge, with its verdict and the reasons. The texts are Markdown."""

    topic: Topic
    setting: str
    claim: str
    verdict: str
    reason: str
    example: str = ""  # these two are for a claim that is sometimes true
    counterexample: str = ""


@cache
def claims() -> dict[str, Claim]:
    """Every claim, by its id."""
    folder = Path(__file__).parent / "statements"
    return {
        name: Claim(topic, **fields)
        for topic in get_args(Topic)
        for name, fields in tomllib.loads((folder / f"{topic}.toml").read_text("utf-8")).items()
    }
