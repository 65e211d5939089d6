"""Staff's changes to what a part is worth and what it earns."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from exercises.quiz.problem import Problem
from grader.records import Action, ActionKind, Response

ADJUSTING = {
    ActionKind.DROP: "Dropped",
    ActionKind.CREDIT: "Credit for everyone",
    ActionKind.OVERRIDE: "Set by the instructor",
}


@dataclass(frozen=True, slots=True)
class Worth:
    """What one part is worth, and its score if staff have fixed that."""

    points: float
    score: float | None = None
    why: str = ""  # for the student
    ignored: Action | None = None  # an override that a drop leaves without effect


def points_by_target(sheet: Iterable[Problem]) -> dict[str, float]:
    """What each problem and part is worth as issued, by number or label. The sheet is under ""."""
    found = {"": 0.0}
    for problem in sheet:
        found[str(problem.number)] = points = sum(problem.points.values())
        found |= {label: problem.points[name] for name, label in problem.labels.items()}
        found[""] += points
    return found


def worth(
    problem: Problem, actions: Sequence[Action], sheet: Iterable[Problem]
) -> dict[str, Worth]:
    """Each part's worth, by name. A drop beats all else, and then the most particular action."""
    found = {name: Worth(points) for name, points in problem.points.items()}
    if not (adjusting := [each for each in actions if each.kind in ADJUSTING]):
        return found
    wholes = {"": sum(sum(each.points.values()) for each in sheet)}
    wholes[str(problem.number)] = sum(problem.points.values())
    for name, label in problem.labels.items():
        out_of = wholes | {label: problem.points[name]}  # by target, the widest first
        if bearing := [each for each in adjusting if each.target in out_of]:
            rank = list(out_of).index
            bearing.sort(key=lambda a: (a.kind is ActionKind.DROP, bool(a.student), rank(a.target)))
            found[name] = _adjusted(problem.points[name], bearing, out_of)
    return found


def _adjusted(points: float, bearing: list[Action], out_of: Mapping[str, float]) -> Worth:
    action = bearing[-1]
    why = ": ".join(filter(None, [ADJUSTING[action.kind], action.reason]))
    if action.kind is ActionKind.DROP:
        overrides = (each for each in bearing if each.kind is ActionKind.OVERRIDE and each.target)
        return Worth(0, 0, why, next(overrides, None))
    if action.kind is ActionKind.CREDIT or not points:
        return Worth(points, points, why)
    return Worth(points, min(1, (action.score or 0) / out_of[action.target]) * points, why)


def reviews(problem: Problem, response: Response, actions: Sequence[Action]) -> dict[str, Action]:
    """By part name, the latest review of the very answer that this response has."""
    return {
        name: each
        for each in actions
        if each.kind is ActionKind.REVIEW and each.problem == response.problem
        for name, label in problem.labels.items()
        if (each.target, each.typed) == (label, response.answers.get(name, ""))
    }


def last_request(
    actions: Sequence[Action], problem: str, label: str
) -> tuple[Action | None, Action | None]:
    """The student's last request for a second look at this part, and the review that replied."""
    request = reply = None
    for each in actions:
        if (each.problem, each.target) == (problem, label):
            if each.kind is ActionKind.REQUEST:
                request, reply = each, None
            elif request:
                reply = each
    return request, reply
