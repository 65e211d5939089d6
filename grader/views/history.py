"""The record in words: what students sent, what they saw, and what staff did."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from grader.built_quiz import BuiltQuiz
from grader.policy.schedule import in_force
from grader.policy.standing import Standing
from grader.records import BY_TABLE, Action, ActionKind, EventKind, Response
from grader.views.sheets import in_words, problems_in_words

_DONE = {
    ActionKind.EXTEND: "Extended to {until}",
    ActionKind.END_EXTENSION: "Ended the extension to {until}",
    ActionKind.GRANT: "Granted an attempt at {target}",
    ActionKind.REOPEN: "Allowed answers after marks or solutions were seen",
    ActionKind.RELEASE: "Released {what}",
    ActionKind.WITHHOLD: "Took back {what}",
    ActionKind.DROP: "Dropped {target}",
    ActionKind.CREDIT: "Gave everyone credit for {target}",
    ActionKind.OVERRIDE: "Set the score of {target} to {score:g}",
    ActionKind.REVIEW: "Reviewed {target}{decision}",
    ActionKind.REQUEST: "Asked for a second look at {target}",
    ActionKind.EXCUSE: "Excused the quiz",
    ActionKind.WITHDRAW: "Withdrew the work so far",
    ActionKind.UNDO: "Undone",
}
_SEEN = {EventKind.SAW_MARKS: "the marks for", EventKind.SAW_SOLUTION: "the solution to"}


def action_in_words(action: Action, timezone: str) -> str:
    """What the action does, without its student, its author or its time."""
    return _DONE[action.kind].format(
        until=action.until and in_words(action.until, timezone),
        target=f"problem {action.target}" if action.target else "the quiz",
        what=action.target.replace("shared", "shared problems"),
        score=action.score,
        decision=_decision(action),
    )


def action_line(action: Action, timezone: str, is_undone: bool = False) -> str:
    """What the action did, with who took it, when and why."""
    when = f", {in_words(action.time, timezone)}" if action.time else ""
    reason = f": {action.reason}" if action.reason else ""
    undone = " (undone)" if is_undone else ""
    return f"{action_in_words(action, timezone)}{undone}, by {action.by}{when}{reason}"


def _decision(review: Action) -> str:
    if review.retyped:
        return f" and read it as {review.retyped}"
    return " and left the mark" if review.score is None else f" and scored it {review.score:g}"


@dataclass(frozen=True)
class Entry:
    """A line in a list of actions: one action, or several that one decision or one table made."""

    actions: list[Action]
    what: str
    when: str
    whom: str  # the name of its first student
    undoing: str  # who undid it, when and why, if all of it is undone

    @property
    def students(self) -> list[str]:
        return list(dict.fromkeys(each.student for each in self.actions if each.student))

    @property
    def can_be_undone(self) -> bool:
        first = self.actions[0]
        return bool(first.id) and first.kind is not ActionKind.REQUEST and not self.undoing


def entries(actions: Sequence[Action], built: BuiltQuiz) -> Iterator[Entry]:
    """The entries for these actions, the newest first."""
    timezone = built.key.quiz.timezone
    undoings = {each.undoes: each for each in actions if each.kind is ActionKind.UNDO}
    taken = (each for each in reversed(actions) if each.kind is not ActionKind.UNDO)
    for _, group in groupby(taken, _occasion):
        together = list(group)[::-1]
        first, undoing = together[0], ""
        if all(each.id in undoings for each in together):
            undoing = action_line(undoings[first.id], timezone)
        is_many = len(together) > 1 and first.kind is ActionKind.OVERRIDE
        what = f"Set {len(together):,} scores" if is_many else action_in_words(first, timezone)
        when = in_words(first.time, timezone) if first.time else ""
        name = first.student and built.enrolments[first.student].student.name
        yield Entry(together, what, when, name or first.student, undoing)


def _occasion(action: Action) -> object:
    """What the actions of one decision in the review queue, or of one table, have in common."""
    if action.kind is ActionKind.REVIEW:
        return action.by, action.time, action.target, action.retyped, action.score, action.reason
    if action.kind is ActionKind.OVERRIDE and action.by.startswith(BY_TABLE):
        return action.by, action.time
    return action


def attempts_of(own: Standing) -> list[list[Response]]:
    """The student's responses, grouped by the file or the press of Submit that they came in.

    Drafts that follow each other are one group.
    """

    def arrival(response: Response) -> object:
        return response.sheet, response.submission or response.is_draft or response.received

    return [list(group) for _, group in groupby(own.history, arrival)]


def history_lines(
    own: Standing, counting: Sequence[Response], actions: Sequence[Action] = ()
) -> Iterator[str]:
    """A line for each attempt, each kind of sighting and each action, the undone ones too."""
    zone, ids = own.policy.quiz.timezone, {each.id for each in counting}
    live = {each.id for each in own.responses}
    if not own.history:
        yield "No submission is on record."
    for number, attempt in enumerate(attempts_of(own), 1):
        last, own_ids = attempt[-1], {each.id for each in attempt}
        fate = " (counts)" if own_ids & ids else "" if own_ids & live else " (withdrawn)"
        what = "code" if all(each.files for each in attempt) else "answers"
        when = in_words((last.submission and last.submission.sent) or last.received, zone)
        yield f"Attempt {number}{fate}: {what} for sheet {last.sheet}, from {last.source}, {when}"
    for kind, what in _SEEN.items():
        if seen := [each for each in own.events if each.kind is kind]:
            numbers = sorted({int(each.problem.rpartition("/")[2]) for each in seen})
            first = in_words(seen[0].time, zone)
            yield f"Saw {what} {problems_in_words(numbers)}, first on {first}"
    standing = in_force(actions)
    for action in (each for each in actions if each.kind is not ActionKind.UNDO):
        yield action_line(action, zone, action not in standing)
