"""Sentences for staff: what an action changes, and what needs their attention."""

from collections.abc import Callable, Iterable, Iterator, Sequence

from grader.marking.results import Total, out_of
from grader.policy.standing import ProblemStanding, Standing
from grader.views.sheets import in_words, problems_in_words


def notices(own: Standing) -> Iterator[str]:
    """Why a student who has time cannot use it."""
    if not own.schedule.has_time:
        return
    untried = [each for each in own.current if each.tries_left != 0]
    if spoilt := [each for each in untried if each.is_spoilt]:
        yield (
            f"They have seen marks or solutions, so {_named(spoilt)} cannot be answered. Give them "
            "new numbers with `linquiz reissue`, or let them answer anyway."
        )
    if own.schedule.is_extended and not untried:
        yield "They have no attempts left, so grant them one, or the extension is of no use."
    elif own.schedule.is_extended and not own.has_time:
        yield "Their clock has run out. Grant them an attempt, and they can start it again."


def effects(
    standings: Sequence[tuple[Standing, Standing]], totals: Sequence[tuple[Total, Total]]
) -> Iterator[str]:
    """What differs, from each student's standing and total before an action and after it."""
    lines = (
        _for_one(*standings[0], *totals[0]) if len(standings) == 1 else _for_many(standings, totals)
    )
    yield from list(lines) or ["This changes no score, and nothing that anybody can do or see now."]


_ABILITIES: dict[str, Callable[[ProblemStanding], bool]] = {
    "answer": lambda problem: problem.is_open,
    "see marks for": lambda problem: problem.sees_marks,
    "see solutions to": lambda problem: problem.sees_solution,
}


def _for_one(before: Standing, after: Standing, old: Total, new: Total) -> Iterator[str]:
    if (old.score, old.points) != (new.score, new.points):
        was, becomes = out_of(old.score, old.points), out_of(new.score, new.points)
        yield f"The score goes from {was} to {becomes}."
    if old.excused != new.excused:
        yield f"The quiz {'no longer counts' if new.excused else 'counts again'} in their total."
    if before.schedule.due != (due := after.schedule.due) and due:
        yield f"Their due time becomes {in_words(due, after.policy.quiz.timezone)}."
    pairs = list(zip(before.current, after.current, strict=True))
    if changed := [new for old, new in pairs if old.tries_left != new.tries_left]:
        left = min(each.tries_left or 0 for each in changed)
        yield f"Attempts left on {_named(changed)}: {left}."
    for verb, has in _ABILITIES.items():
        for word, wanted in (("can now", True), ("can no longer", False)):
            if found := [new for old, new in pairs if has(old) != has(new) == wanted]:
                yield f"They {word} {verb} {_named(found)}."
    yield from notices(after)


def _for_many(
    standings: Sequence[tuple[Standing, Standing]], totals: Sequence[tuple[Total, Total]]
) -> Iterator[str]:
    if changed := [new for old, new in totals if old.score != new.score]:
        yield f"The score of {_students(len(changed))} changes."
    if points := {new.points for old, new in totals if old.points != new.points}:
        yield f"The quiz is then out of {' or '.join(f'{each:g}' for each in sorted(points))}."
    for verb, has in _ABILITIES.items():
        shifts = [sum(map(has, new.current)) - sum(map(has, old.current)) for old, new in standings]
        for word, sign in (("can now", 1), ("can no longer", -1)):
            if count := sum(shift * sign > 0 for shift in shifts):
                yield f"{_students(count)} {word} {verb} some or all of the problems."
    if barred := sum(any(notices(new)) and not any(notices(old)) for old, new in standings):
        yield f"{_students(barred)} saw marks or solutions, and still cannot change those answers."


def _named(problems: Iterable[ProblemStanding]) -> str:
    return problems_in_words([each.problem.number for each in problems])


def _students(count: int) -> str:
    return f"{count:,} student{'s' * (count != 1)}"
