"""Prose, such as a proof, which staff mark."""

from collections.abc import Iterator
from random import Random
from typing import Any

from exercises.answers.kind import Reading, Verdict
from exercises.answers.kinds.typed import Read, Typed


class Text(Typed[str]):
    """Any text can be read, and there is no true value to compare it with."""

    word = name = "text"
    is_for_staff = True

    @property
    def hint(self) -> str:
        return "Write it out in words and symbols. Staff will mark it."

    def read(self, text: str) -> Reading:
        return self.parse(text)

    def parse(self, text: str) -> Read[str]:
        return Read(text, "text, which staff will mark", "")

    def compare(self, content: str, truth: Any, digits: int) -> Verdict:
        return Verdict(False, "Only staff can judge it.")

    def truth(self, text: str) -> str:
        return text

    def convert(self, value: Any) -> str:
        return str(value)

    def to_value(self, content: str) -> str:
        return content

    def write(self, truth: Any, *, decimals: bool = False) -> str:
        return ""

    def slips(self, truth: Any, rng: Random) -> Iterator[Any]:
        return iter(())
