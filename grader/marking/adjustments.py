"""The instructor's own changes to marks, in `adjustments.toml` and applied at every grading."""

from collections.abc import Container
from dataclasses import dataclass, field
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from exercises.errors import InputError, suggest
from exercises.quiz.key import number_of, plain_label
from exercises.quiz.problem import Problem
from exercises.quiz.toml import read_toml, with_plain_keys
from grader.built_quiz import BuiltQuiz, misnamed

FILE = "adjustments.toml"
_ACTIONS = {"drop": "Dropped", "credit": "Credit for everyone", "override": "Set by the instructor"}


class _Entry(Struct, forbid_unknown_fields=True):
    problem: str | int
    reason: str = ""
    student: str | int = ""
    score: Annotated[float, Meta(ge=0)] | None = None


@dataclass(frozen=True)
class Adjustment:
    action: str
    reason: str
    score: float = 0  # of an override, for one part

    def apply(self, points: float) -> tuple[float, float]:
        """The part's score and points."""
        if self.action == "drop":
            return 0, 0
        return (points if self.action == "credit" else self.score), points

    def __str__(self) -> str:
        return ": ".join(filter(None, [_ACTIONS[self.action], self.reason]))


@dataclass(frozen=True)
class Adjustments:
    _by_target: dict[tuple[str, str], Adjustment] = field(default_factory=dict)  # student, label

    def of(self, student: str, problem: Problem, label: str) -> Adjustment | None:
        """A drop holds for everyone. Otherwise the most particular entry wins."""
        shares = {str(problem.number): 1 / len(problem.labels), label: 1.0}
        found = [
            Adjustment(each.action, each.reason, each.score * shares[what])
            for who in (student, "")
            for what in reversed(shares)
            if (each := self._by_target.get((who, what)))
        ]
        return min(found, key=lambda each: each.action != "drop", default=None)

    def require_clear_of(self, numbers: Container[int], student: str | None = None) -> None:
        """An entry names its problem by number, so it would pass to a new one in that place."""
        for who, label in self._by_target:
            if number_of(label) in numbers and student in (None, who):
                raise InputError(
                    f"{FILE} has an entry for problem {label}, which is about to be replaced. "
                    "Take it out first, and put it back if it should hold for the new problem too."
                )

    @property
    def students(self) -> set[str]:
        """Those with a mark of their own, such as for work on paper."""
        return {student for student, _ in self._by_target if student}


def read_adjustments(built: BuiltQuiz) -> Adjustments:
    path = built.folder / FILE
    for complaint in misnamed(built.folder, [FILE]):
        raise InputError(complaint)
    if not path.exists():
        return Adjustments()
    found: dict[tuple[str, str], Adjustment] = {}
    for action, entries in with_plain_keys(read_toml(path)[0], str(path)).items():
        if action not in _ACTIONS:
            raise InputError(f"{path}: there is no [[{action}]]. {suggest(action, _ACTIONS)}")
        for count, table in enumerate(entries if isinstance(entries, list) else [entries], 1):
            try:
                plain = with_plain_keys(table, "here") if isinstance(table, dict) else table
                entry = msgspec.convert(plain, _Entry, strict=False)
                target = _target(built, action, entry)
                if target in found:
                    raise InputError("an earlier entry is for the same problem. Remove one.")
            except msgspec.ValidationError as error:
                raise InputError(
                    f"{path}, [[{action}]] {count}: {error}. An entry has a problem and a reason, "
                    "and an override a student and a score too."
                ) from None
            except InputError as error:
                raise InputError(f"{path}, [[{action}]] {count}: {error}") from None
            found[target] = Adjustment(action, entry.reason, entry.score or 0)
    return Adjustments(found)


def _target(built: BuiltQuiz, action: str, entry: _Entry) -> tuple[str, str]:
    if action != "override":
        if entry.student != "" or entry.score is not None:
            raise InputError("this is for the whole class. For one student, use [[override]].")
        enrolments, student = built.key.students, ""
    elif entry.student == "" or entry.score is None or not entry.reason.strip():
        raise InputError("an override needs a student, a problem, a score and a reason.")
    else:
        enrolments = [built.find(str(entry.student))]
        student = enrolments[0].student.id

    label = plain_label(str(entry.problem))
    known: dict[str, float] = {}
    for sheet in (sheet for each in enrolments for sheet in reversed(each.sheets)):
        for problem in built.problems.of(sheet):
            known[str(problem.number)] = problem.part_points * len(problem.labels)
            known |= dict.fromkeys(problem.labels.values(), problem.part_points)
        if label in known:
            if (entry.score or 0) > known[label] + 1e-3:
                raise InputError(f"{label} is worth {known[label]:g}. Give a score up to that.")
            return student, label
    raise InputError(f'there is no problem "{entry.problem}". {suggest(label, known)}')
