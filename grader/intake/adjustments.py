"""`adjustments.toml`: actions that the instructor states in a file."""

import re
from collections.abc import Sequence
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from exercises.errors import InputError, suggest
from exercises.quiz.key import Enrolment, plain_label
from exercises.quiz.toml import read_toml, with_plain_keys
from grader.built_quiz import BuiltQuiz, misnamed
from grader.policy.adjusting import points_by_target
from grader.policy.roles import NEEDS
from grader.records import Action, ActionKind

FILE = "adjustments.toml"
_KINDS = ("drop", "credit", "override", "excuse", "reopen")
_SCORE = re.compile(r"\d{1,9}([.,]\d*)?|[.,]\d+")


class _Entry(Struct, forbid_unknown_fields=True):
    problem: str | int = ""
    reason: str = ""
    student: str | int = ""
    score: Annotated[float, Meta(ge=0)] | None = None


def read_adjustments(built: BuiltQuiz) -> list[Action]:
    """The actions in the quiz's file, if it has one."""
    path = built.folder / FILE
    for complaint in misnamed(built.folder, [FILE]):
        raise InputError(complaint)
    if not path.exists():
        return []
    found: dict[object, Action] = {}
    for name, entries in with_plain_keys(read_toml(path)[0], str(path)).items():
        if name not in _KINDS:
            raise InputError(f"{path}: there is no [[{name}]]. {suggest(name, _KINDS)}")
        for count, table in enumerate(entries if isinstance(entries, list) else [entries], 1):
            try:
                action = _action(built, ActionKind(name), table)
                if found.setdefault((action.student, action.target or name), action) is not action:
                    raise InputError("an earlier entry is for the same problem. Remove one.")
            except InputError as error:
                raise InputError(f"{path}, [[{name}]] {count}: {error}") from None
    return list(found.values())


def _action(built: BuiltQuiz, kind: ActionKind, table: object) -> Action:
    # The optional fields too, or a forgotten line would widen the action in silence.
    needed = [
        name for name in ("student", "problem", "score", "reason") if name in NEEDS[kind].fields
    ]
    form = f"Such an entry has a {', a '.join(needed)}."
    try:
        plain = with_plain_keys(table, "here") if isinstance(table, dict) else table
        entry = msgspec.convert(plain, _Entry, strict=False)
    except msgspec.ValidationError as error:
        raise InputError(f"{error}. {form}") from None
    cells = msgspec.structs.asdict(entry)
    given = {name for name, cell in cells.items() if cell is not None and str(cell).strip()}
    if "student" not in needed and given & {"student", "score"}:
        raise InputError("this is for the whole class. For one student, use [[override]].")
    if given | {"reason"} != {*needed, "reason"} or not given.issuperset(needed):
        raise InputError(form)
    student = built.find(str(entry.student)) if "student" in given else None
    enrolments = [student] if student else built.key.students
    return Action(
        kind=kind,
        student=student.student.id if student else "",
        target=target_of(built, enrolments, str(entry.problem), entry.score)
        if "problem" in given
        else "",
        score=entry.score,
        by=FILE,
        reason=entry.reason,
    )


def target_of(
    built: BuiltQuiz, enrolments: Sequence[Enrolment], typed: str, score: float | None = None
) -> str:
    """The label or number of the problem that staff typed, if it is worth at least `score`.

    No text at all stands for the whole sheet.
    """
    label = plain_label(typed)
    known: dict[str, float] = {}
    for sheet in (sheet for each in enrolments for sheet in reversed(each.sheets)):
        known |= points_by_target(built.problems.of(sheet))
        if label in known and (label or not typed):
            require_within(score or 0, known[label], label)
            return label
    raise InputError(f'there is no problem "{typed}". {suggest(label, filter(None, known))}')


def read_score(text: str) -> float:
    """A score as staff type it, with a decimal point or a decimal comma."""
    if not _SCORE.fullmatch(text := text.strip()):
        raise InputError(f'"{text[:40]}" is not a score. Give a number of points, such as 2.5.')
    return float(text.replace(",", "."))


def require_within(score: float, points: float, target: str) -> None:
    """Refuse a score over the points. Pages round them to two places, so that much is allowed."""
    if score > points + 0.005:
        raise InputError(
            f"{target or 'The quiz'} is worth {round(points, 2):g}. Give a score up to that."
        )
