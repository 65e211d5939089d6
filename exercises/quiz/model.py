"""A quiz, as the key stores it."""

from datetime import datetime
from typing import Annotated, Any, Literal, TypeAlias

from msgspec import Meta, Struct

from exercises.formulas.definition import Definition

Digits: TypeAlias = Annotated[int, Meta(ge=1, le=10)]
Share: TypeAlias = Annotated[float, Meta(ge=0, le=1)]
Points: TypeAlias = Annotated[float, Meta(ge=0, le=100_000)]
Moment: TypeAlias = Annotated[datetime, Meta(tz=True)]


class Late(Struct, frozen=True, forbid_unknown_fields=True):
    """Late work loses `per_day` percent for each day or part of one, and after `days` all."""

    per_day: Annotated[float, Meta(ge=0, le=100)]
    days: Annotated[int, Meta(ge=0, le=365)]


class Spec(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """One numbered problem: drawn, pinned by `given`, or written out with a `prompt`."""

    exercise: list[str] = []
    options: dict[str, Any] = {}
    given: dict[str, Any] | None = None
    parts: list[str] = []
    style: Literal["written", "choice"] = "written"
    definitions: dict[str, Definition] = {}  # of those exercises that are written with formulas

    prompt: str = ""
    kind: str = ""
    answer: str = ""
    choices: list[str] = []
    solution: str = ""

    hint: str = ""  # Markdown, shown after a wrong check
    points: Points | list[Points] | None = None  # in all, or for each part
    exact: bool | None = None
    simplest: bool | None = None
    digits: Digits | None = None
    partial: bool | None = None
    follow_through: Share | None = None

    @property
    def is_drawn(self) -> bool:
        """Whether each student has their own. Otherwise the whole class shares it."""
        return bool(self.exercise) and self.given is None


class Quiz(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    id: str
    title: str
    seed: str = ""
    instructions: str = ""

    # Marking rules, which a problem may override.
    exact: bool = False
    simplest: bool = False
    digits: Digits = 3
    partial: bool = False
    follow_through: Share = 1.0

    # For answering in the browser. With no due time, "after-due" waits for the instructor.
    opens: Moment | None = None
    due: Moment | None = None
    time_limit: Annotated[float, Meta(gt=0, le=100_000)] | None = None  # minutes
    late: Late | None = None
    timezone: str = ""
    attempts: Annotated[int, Meta(ge=1)] | None = None
    marks: Literal["after-due", "on-release", "on-submit", "on-check"] = "after-due"
    solutions: Literal["after-due", "on-release", "on-submit"] = "after-due"
