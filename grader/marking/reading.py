"""How an answer is read, told to the student before it is marked."""

from dataclasses import dataclass
from functools import lru_cache

from exercises.answers.kind import Kind, Reading
from exercises.answers.unreadable import Unreadable
from exercises.quiz.problem import Problem


@dataclass(frozen=True)
class Preview:
    """How an answer is read. It is made without the true value, so it gives no hint."""

    text: str = ""
    latex: str = ""
    set_aside: str = ""
    complaint: str = ""  # why it cannot be read
    caution: str = ""

    def __str__(self) -> str:
        if self.complaint:
            return f"unreadable. {self.complaint}"
        aside = f" (set aside: {self.set_aside})" if self.set_aside else ""
        return ". ".join(filter(None, [f"read as {self.text}{aside}", self.caution]))


@lru_cache(maxsize=32)  # a wrong answer is read for its mark, and then for its fingerprint
def reading_of(problem: Problem, name: str, text: str) -> Reading:
    """The reading of an answer to one part. It raises `Unreadable` if there is none."""
    return problem.typed_kind(name).read(text)


def preview(kind: Kind, text: str, exact: bool) -> Preview:
    """How this kind of answer reads the text."""
    try:
        reading = kind.read(text)
    except Unreadable as error:
        return Preview(complaint=str(error))
    caution = "This part takes exact answers only: if that decimal is rounded, replace it."
    needs_care = exact and reading.has_decimals
    return Preview(reading.text, reading.latex, reading.set_aside, caution=caution * needs_care)


def previews(problem: Problem, answers: dict[str, str]) -> dict[str, Preview]:
    """The preview of each of the problem's parts that has an answer. Both go by label."""
    return {
        label: preview(problem.typed_kind(name), text, problem.rules.exact)
        for name, label in problem.labels.items()
        if (text := answers.get(label)) and not problem.is_code
        if not problem.kind(name).is_for_staff
    }
