"""Sentences for staff: what an action changes, and what needs their attention."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from grader.marking.results import StudentResult, out_of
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


class Shift(NamedTuple):
    """A student's standing and result before an action and after it."""

    students: int  # how many they stand for, where a large class is sampled
    before: Standing
    after: Standing
    old: StudentResult
    new: StudentResult


def effects(shifts: Sequence[Shift]) -> list[str]:
    """Sentences on what an action changes."""
    is_one = sum(each.students for each in shifts) == 1
    lines = list(_for_one(*shifts[0][1:]) if is_one else _for_many(shifts))
    return lines or ["This changes no score, and nothing that anybody can do or see now."]


_ABILITIES: dict[str, Callable[[ProblemStanding], bool]] = {
    "answer": lambda problem: problem.is_open,
    "see marks for": lambda problem: problem.sees_marks,
    "see solutions to": lambda problem: problem.sees_solution,
}


def _for_one(
    before: Standing, after: Standing, old: StudentResult, new: StudentResult
) -> Iterator[str]:
    if (old.score, old.points) != (new.score, new.points):
        was, becomes = out_of(old.score, old.points), out_of(new.score, new.points)
        yield f"The score goes from {was} to {becomes}."
    elif old.problems != new.problems:  # as while another part is unmarked
        for number in (
            each for each in new.problems if new.problems[each] != old.problems.get(each)
        ):
            score = new.problems[number]
            yield f"Problem {number} then {'is unmarked' if score is None else f'earns {score:g}'}."
    if new.days_late > old.days_late:
        yield "Their work then counts as late."
    if old.excused != new.excused:
        yield f"The quiz {'no longer counts' if new.excused else 'counts again'} in their total."
    if before.schedule.due != (due := after.schedule.due) and due:
        yield f"Their due time becomes {in_words(due, after.policy.quiz.timezone)}."
    if after.must_start and not before.must_start:
        yield "They can start their clock."
    pairs = list(zip(before.current, after.current, strict=True))
    if changed := [new for old, new in pairs if old.tries_left != new.tries_left]:
        left = min(each.tries_left or 0 for each in changed)
        yield f"Attempts left on {_named(changed)}: {left}."
    for verb, has in _ABILITIES.items():
        for word, wanted in (("can now", True), ("can no longer", False)):
            if found := [new for old, new in pairs if has(old) != has(new) == wanted]:
                yield f"They {word} {verb} {_named(found)}."
    yield from (each for each in new.warnings if each not in old.warnings)
    yield from notices(after)


def _for_many(shifts: Sequence[Shift]) -> Iterator[str]:
    def counted(sentence: str, found: Iterable[Shift]) -> Iterator[str]:
        if sizes := [each.students for each in found]:
            about = "about " if any(each.students > 1 for each in shifts) else ""
            text = sentence.format(f"{about}{sum(sizes):,} student{'s' * (sum(sizes) != 1)}")
            yield text[0].upper() + text[1:]

    rescored = (each for each in shifts if each.old.problems != each.new.problems)
    yield from counted("The score of {} changes.", rescored)
    if points := {each.new.points for each in shifts if each.old.points != each.new.points}:
        yield f"The quiz is then out of {' or '.join(f'{each:g}' for each in sorted(points))}."
    warned = (each for each in shifts if set(each.new.warnings) - set(each.old.warnings))
    yield from counted("{} will have a warning beside their name.", warned)
    for verb, has in _ABILITIES.items():
        gains = [sum(map(has, e.after.current)) - sum(map(has, e.before.current)) for e in shifts]
        for word, sign in (("can now", 1), ("can no longer", -1)):
            found = (each for each, gain in zip(shifts, gains, strict=True) if gain * sign > 0)
            yield from counted(f"{{}} {word} {verb} some or all of the problems.", found)
    barred = (each for each in shifts if any(notices(each.after)) and not any(notices(each.before)))
    yield from counted("{} saw marks or solutions, and still cannot change those answers.", barred)


def _named(problems: Iterable[ProblemStanding]) -> str:
    return problems_in_words([each.problem.number for each in problems])
