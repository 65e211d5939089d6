"""`linquiz withdraw`: making a student's work stop counting."""

from pathlib import Path

from exercises.errors import InputError
from grader.records import ActionKind
from grader.services.action_form import ActionForm, proposed
from grader.services.actions import act, at_the_command_line, effect_of
from grader.services.grade import refresh_results
from grader.services.state import opened


def withdraw(folder: Path, student: str, reason: str, undo: bool, no_sandbox: bool) -> str:
    """Make the student's work so far stop counting, or count again. Returns what to tell staff."""
    with opened(folder, no_sandbox=no_sandbox) as state:
        id = state.built.find(student).student.id
        if not undo:
            form = ActionForm(kind=ActionKind.WITHDRAW, student=id, reason=reason)
        elif withdrawals := state.standing(id).actions(ActionKind.WITHDRAW):
            form = ActionForm(kind=ActionKind.UNDO, undoes=withdrawals[-1].id, reason=reason)
        else:
            raise InputError(f"no work of {id}'s is withdrawn.")
        actions = proposed(state, at_the_command_line(), form)
        told = effect_of(state, *actions)
        act(state, *actions)
        refresh_results(state, id)
    done = (
        "counts again" if undo else "stays on record, and no longer counts. --undo takes this back"
    )
    return "\n".join([f"{id}'s work {done}.", *told])
