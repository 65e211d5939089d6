"""`linquiz release`: showing marks or solutions in a course that runs no server."""

from pathlib import Path

from grader.records import ActionKind
from grader.services.action_form import ActionForm, proposed
from grader.services.actions import act, at_the_command_line, effect_of
from grader.services.state import opened


def release(folder: Path, what: str, undo: bool, no_sandbox: bool) -> str:
    """Release the class's marks or solutions, or withhold them. Returns what to tell staff."""
    form = ActionForm(kind=ActionKind.WITHHOLD if undo else ActionKind.RELEASE, release=what)
    with opened(folder, no_sandbox=no_sandbox) as state:
        actions = proposed(state, at_the_command_line(), form)
        told = effect_of(state, *actions)
        act(state, *actions)
    done = "withheld" if undo else "released. --undo takes this back"
    return "\n".join([f"The {what} are {done}.", *told])
