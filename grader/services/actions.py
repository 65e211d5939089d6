"""What staff do: each action can be tried beforehand, and undone afterwards."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from getpass import getuser
from math import ceil

from msgspec.structs import replace

from exercises.errors import InputError
from exercises.quiz.key import number_of
from grader.course import Staff
from grader.policy.adjusting import ADJUSTING
from grader.policy.schedule import in_force
from grader.records import Action, ActionKind, EventKind
from grader.services.state import QuizState
from grader.views.effects import Shift, effects

MOST_TRIED = 300  # students, so that the effect on a large class is shown within a second


def at_the_command_line() -> Staff:
    """Whoever runs a command, as an instructor."""
    return Staff(name=f"{getuser()}, on the command line", role="instructor", secret="")


def act(state: QuizState, *actions: Action) -> list[Action]:
    """Put the actions on record, all or none. Returns them with their times and ids."""
    timed = [replace(each, time=state.now) for each in actions]
    return state.record.commit(lambda record: [record.add(each) for each in timed])


def effect_of(state: QuizState, *actions: Action) -> list[str]:
    """Sentences on what the actions would change. Nothing is recorded."""
    after = state.supposing(*(replace(each, time=state.now) for each in actions))
    students = list(dict.fromkeys(each.student for each in actions))
    if "" in students:
        students = [each.student.id for each in state.built.key.enrolled]
    sample = _sample(state, students)
    ids = list(sample)
    standings = state.standings(ids), after.standings(ids)
    results = state.results(ids), after.results(ids)
    return effects(list(map(Shift, sample.values(), *standings, *results)))


def _sample(state: QuizState, students: Sequence[str]) -> dict[str, int]:
    """Students to try an action on, each with how many they stand for. In most classes, that is 1.

    One stands only for others who have come as far, so no kind of effect is missed for being rare.
    """
    step = ceil(len(students) / MOST_TRIED)
    visitors = [state.record.visitors(kind) for kind in EventKind]
    extended = {each.student for each in state.extended}
    alike = defaultdict(list)
    for total in sorted(state.totals(students), key=lambda each: each.score or 0):
        work = total.submitted, total.is_draft, total.points, bool(total.warnings)
        alike[work, *(total.id in each for each in (extended, *visitors))].append(total.id)
    runs = (ids[at : at + step] for ids in alike.values() for at in range(0, len(ids), step))
    return {run[len(run) // 2]: len(run) for run in runs}


def undoing(action: Action, by: str, reason: str = "") -> Action:
    """The action that takes this one back."""
    if not action.id:
        raise InputError(f"That is stated in {action.by}. Take it out there.")
    return Action(
        kind=ActionKind.UNDO, student=action.student, undoes=action.id, by=by, reason=reason
    )


def require_unadjusted(
    state: QuizState, numbers: Iterable[int], student: str | None = None
) -> None:
    """Refuse to replace an adjusted problem: the adjustment would pass to the new one."""
    numbers = set(numbers)
    for action in in_force(state.actions(list(state.built.enrolments))):
        is_theirs = student in (None, action.student)
        if (
            action.kind in ADJUSTING
            and is_theirs
            and action.target
            and number_of(action.target) in numbers
        ):
            cure = (
                "Undo it on the quiz's list of actions"
                if action.id
                else f"Take it out of {action.by}"
            )
            raise InputError(
                f"problem {action.target} is about to be replaced, and has a {action.kind}. {cure} "
                "first, and put it back if it should hold for the new problem too."
            )
