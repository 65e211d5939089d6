"""A student's record in words: what they sent, what they saw, and what staff did."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from grader.policy.schedule import in_force
from grader.policy.standing import Standing
from grader.records import Action, ActionKind, EventKind, Response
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
    ActionKind.REVIEW: "Reviewed the answer to {target}",
    ActionKind.EXCUSE: "Excused the quiz",
    ActionKind.WITHDRAW: "Withdrew the work so far",
    ActionKind.UNDO: "Undid an earlier action",
}
_SEEN = {EventKind.SAW_MARKS: "the marks for", EventKind.SAW_SOLUTION: "the solution to"}


def action_in_words(action: Action, timezone: str) -> str:
    """What the action does, without its student, its author or its time."""
    return _DONE[action.kind].format(
        until=action.until and in_words(action.until, timezone),
        target=f"problem {action.target}" if action.target else "the quiz",
        what=action.target.replace("shared", "shared problems"),
        score=action.score,
    )


def attempts_of(own: Standing) -> list[list[Response]]:
    """The student's responses, grouped by the file or the press of Submit that they came in.

    Drafts that follow each other are one group.
    """

    def arrival(response: Response) -> object:
        return response.sheet, response.submission or response.is_draft or response.received

    return [list(group) for _, group in groupby(own.history, arrival)]


def history_lines(
    own: Standing, counting: Sequence[Response], actions: Sequence[Action]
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
        undone = "" if action in standing else " (undone)"
        when = f", {in_words(action.time, zone)}" if action.time else ""
        reason = f": {action.reason}" if action.reason else ""
        yield f"{action_in_words(action, zone)}{undone}, by {action.by}{when}{reason}"
