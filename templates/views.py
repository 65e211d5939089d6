"""What pages are handed. Fields are plain text, except those typed `Markdown` or `Latex`."""

from base64 import b64encode
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TypeAlias

Markdown: TypeAlias = str  # an author's, with $inline$ and $$displayed$$ mathematics
Latex: TypeAlias = str


@dataclass(frozen=True, slots=True)
class MarkView:
    """What a student typed for one part, and what it earned."""

    typed: str
    read_as: Latex  # empty if it was not read
    status: str  # blank, unreadable, correct, follows, wrong or unmarked
    score: float | None
    feedback: str
    advice: Markdown = ""  # on the named mistake
    set_aside: str = ""  # working and words that were not read as the answer


@dataclass(frozen=True, slots=True)
class PartView:
    label: str  # "3", or "3a" in a problem of several parts
    question: Markdown  # may be empty
    kind: str  # as an answers file names it; "code" is handed in as a file, and has no box
    hint: str
    points: float
    exact: bool = False  # rounded decimals are not accepted
    options: tuple[Markdown, ...] = ()  # of a multiple choice, answered by letter
    several: bool = False  # more than one option may be chosen
    answer: Markdown = ""  # only beside a solution
    mark: MarkView | None = None


@dataclass(frozen=True, slots=True)
class FileView:
    """A data file that comes with a problem."""

    name: str
    text: str

    @property
    def address(self) -> str:
        """An address that holds the file, so that it goes wherever the question does."""
        return f"data:text/csv;base64,{b64encode(self.text.encode()).decode()}"


@dataclass(frozen=True, slots=True)
class ProblemView:
    number: int
    question: Markdown
    parts: tuple[PartView, ...]
    solution: Markdown = ""
    rounding: str = ""  # its rule for decimals, where that differs from the sheet's
    files: tuple[FileView, ...] = ()
    hint: Markdown = ""  # the author's, only after a wrong check


@dataclass(frozen=True, slots=True)
class SheetView:
    """One student's problems: bare, solved or marked."""

    quiz: str
    title: str
    student: str
    name: str
    code: str
    rounding: str  # the rule for decimals, as sentences
    problems: tuple[ProblemView, ...]
    instructions: Markdown = ""
    due: str = ""
    score: float | None = None
    notes: tuple[str, ...] = ()  # on the submission as a whole
    # By number, the codes of the student's earlier sheets that had the same problem, oldest first.
    earlier: Mapping[int, list[str]] = field(default_factory=dict)

    @property
    def points(self) -> float:
        return sum(part.points for problem in self.problems for part in problem.parts)

    @property
    def files(self) -> dict[str, str]:
        """The text of each problem's data files, by name."""
        return {file.name: file.text for problem in self.problems for file in problem.files}
