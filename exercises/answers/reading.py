"""What a kind makes of typed text."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Generic, TypeVar

from solutions.values import UNDEFINED

Content = TypeVar("Content")


@dataclass(frozen=True, slots=True)
class Read(Generic[Content]):
    """A `Reading`, with the `content` that its kind judges."""

    content: Content
    text: str
    latex: str
    has_decimals: bool = False
    set_aside: str = ""
    unrounded: tuple[Read[Content], ...] = ()  # earlier links that this one is a rounding of

    def rounded_from(self, links: Sequence[Read[Content]]) -> Read[Content]:
        """This reading, with more links that may be right in its place."""
        unrounded = (*self.unrounded, *(each for each in links if each.text != self.text))
        has_decimals = self.has_decimals and all(each.has_decimals for each in unrounded)
        return replace(self, unrounded=unrounded, has_decimals=has_decimals)


READ_UNDEFINED = Read(UNDEFINED, "undefined", r"\text{undefined}")
