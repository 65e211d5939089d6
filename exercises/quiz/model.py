"""A quiz, as the key stores it."""

from datetime import datetime
from typing import Annotated, Any, Literal, TypeAlias

from msgspec import Meta, Struct

Digits: TypeAlias = Annotated[int, Meta(ge=1, le=10)]
Share: TypeAlias = Annotated[float, Meta(ge=0, le=1)]
Release: TypeAlias = Literal["after-due", "on-release", "on-submit"]


class Spec(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """One numbered problem: drawn, pinned by `given`, or written out with a `prompt`."""

    exercise: list[str] = []
    options: dict[str, Any] = {}
    given: dict[str, Any] | None = None
    parts: list[str] = []
    style: Literal["written", "choice"] = "written"

    prompt: str = ""
    kind: str = ""
    answer: str = ""
    choices: list[str] = []
    solution: str = ""

    points: Annotated[float, Meta(ge=0, le=100_000)] | None = None
    exact: bool | None = None
    digits: Digits | None = None
    partial: bool | None = None
    follow_through: Share | None = None

    @property
    def is_drawn(self) -> bool:
        """Otherwise the whole class shares it."""
        return bool(self.exercise) and self.given is None


class Quiz(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    id: str
    title: str
    seed: str = ""
    instructions: str = ""

    # Marking rules, which a problem may override.
    exact: bool = False
    digits: Digits = 3
    partial: bool = False
    follow_through: Share = 1.0

    # For answering in the browser. With no due time, "after-due" waits for the instructor.
    due: Annotated[datetime, Meta(tz=True)] | None = None
    timezone: str = ""
    attempts: Annotated[int, Meta(ge=1)] | None = None
    marks: Release = "after-due"
    solutions: Release = "after-due"
