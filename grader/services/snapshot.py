"""A built quiz's files, as they stood at one time."""

from dataclasses import dataclass
from pathlib import Path

from exercises.caching import cached_property
from exercises.errors import InputError
from exercises.quiz.overlap import shared_givens
from grader.built_quiz import BuiltQuiz, digest, misnamed
from grader.intake import extensions
from grader.intake.adjustments import read_adjustments
from grader.records import Action, ActionKind


@dataclass(frozen=True)
class QuizSnapshot:
    """The key, and the actions that `adjustments.toml` and `extensions.csv` state."""

    built: BuiltQuiz
    adjustments: list[Action]
    extensions: list[Action]
    faults: list[str]  # what could not be read; until it can, no marks or solutions are shown

    @classmethod
    def read(cls, folder: Path) -> "QuizSnapshot":
        """The folder as it is. A faulty key or adjustment raises; a faulty extension does not."""
        built = BuiltQuiz(folder)
        return cls(built, read_adjustments(built), *_extensions(built))

    def read_again(self) -> "QuizSnapshot":
        """The folder as it now is. What cannot be read stays as it was, so that work can go on."""
        built, adjustments, faults = self.built, self.adjustments, []
        try:
            built = BuiltQuiz(built.folder)
            adjustments = read_adjustments(built)
        except InputError as error:
            faults.append(str(error))
        extended, more = _extensions(built)
        faults += more
        return QuizSnapshot(built, adjustments, [*(faults and self.extensions), *extended], faults)

    @cached_property
    def stated(self) -> dict[str, list[Action]]:
        """The files' actions, by student. The class's are under ""."""
        found: dict[str, list[Action]] = {}
        for each in (*self.adjustments, *self.extensions):
            found.setdefault(each.student, []).append(each)
        return found

    @cached_property
    def digest(self) -> str:
        """A digest of what these files and the software decide for the whole class."""
        key = self.built.key
        return digest(self.built.software, key.quiz, key.specs, self.stated.get(""))

    @cached_property
    def issued_givens(self) -> set[bytes]:
        """The givens of every problem on anybody's sheet, which practice must not give away."""
        sheets = (sheet for each in self.built.key.students for sheet in each.sheets)
        return {given for sheet in sheets for p in sheet.problems for given in shared_givens(p)}


def _extensions(built: BuiltQuiz) -> tuple[list[Action], list[str]]:
    """The table's extensions, and its faults. One bad row does not spoil the others."""
    table = extensions.Extensions()
    for path in filter(Path.exists, map(built.folder.joinpath, extensions.FILES)):
        try:
            table.read(path, built.key)
        except InputError as error:
            table.faults.append(str(error))
    actions = [
        Action(kind=ActionKind.EXTEND, student=id, until=until, by=extensions.FILES[0])
        for id, until in table.until.items()
    ]
    return actions, table.faults + misnamed(built.folder, extensions.FILES)
