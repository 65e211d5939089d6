"""An action as staff type it: read, checked, and then taken once."""

from collections.abc import Sequence
from datetime import UTC, datetime

from msgspec import Struct
from msgspec.structs import replace

from exercises.errors import InputError
from exercises.quiz.dates import moment
from exercises.quiz.model import Quiz
from grader.course import Staff
from grader.intake.adjustments import read_score, target_of
from grader.policy.roles import NEEDS, may_act_on
from grader.policy.schedule import in_force
from grader.policy.standing import Standing
from grader.records import Action, ActionKind, Release
from grader.services.actions import undoing
from grader.services.state import QuizState
from grader.views.history import action_line
from grader.views.sheets import in_words

MAX_REASON = 2_000  # characters
_MISSING = {
    "student": "Choose a student.",
    "until": "Give the new due time.",
    "score": "Give a score.",
    "problem": "Choose a problem.",
    "release": "Choose marks or solutions.",
    "undoes": "Choose an action to undo.",
    "reason": "Give a reason.",
}


class Refusal(InputError):
    """What was asked cannot be done. The message names no file, so a student may read it."""


class NotAllowed(Refusal):
    """The action is beyond this person's role or sections."""


class ActionForm(Struct, frozen=True, kw_only=True):
    """The text of an action's fields. `NEEDS` says which ones each kind has."""

    kind: ActionKind
    student: str = ""
    problem: str = ""
    release: str = ""
    until: str = ""  # in the quiz's time zone
    score: str = ""
    reason: str = ""
    undoes: int = 0
    through: int = 0  # the id of the last action to undo, if several were taken together

    @property
    def missing(self) -> list[str]:
        """The required fields that are empty."""
        return [name for name in NEEDS[self.kind].required if not getattr(self, name)]


def require_in_charge(state: QuizState, staff: Staff, student: str) -> None:
    """Raise `NotAllowed` unless they may act on this student or, given "", on the class."""
    enrolment = state.built.enrolments.get(student)
    if student and not (enrolment and may_act_on(staff, enrolment.student)):
        raise NotAllowed("There is no such student in your sections.")
    if not student and not may_act_on(staff, None):
        raise NotAllowed("Only an instructor can do that, since it is for the whole class.")


def require_allowed(state: QuizState, staff: Staff, form: ActionForm) -> None:
    """Raise `NotAllowed` unless they may take this kind of action on the form's student."""
    if form.kind not in NEEDS:
        raise NotAllowed("That is done in the review queue.")
    if form.kind is ActionKind.UNDO:
        _to_undo(state, staff, form)
    elif form.student and "student" not in NEEDS[form.kind].fields:
        raise NotAllowed("That is for the whole class, and cannot be done for one student.")
    if form.student or form.kind is not ActionKind.UNDO:
        require_in_charge(state, staff, form.student)


def proposed(state: QuizState, staff: Staff, form: ActionForm) -> list[Action]:
    """The actions that the form asks for. The reason may be still to come.

    Raises `InputError`, with the cure, if they cannot be taken.
    """
    require_allowed(state, staff, form)
    for name in form.missing:
        if name != "reason":
            raise Refusal(_MISSING[name])
    reason = checked_reason(form.reason)
    if form.kind is ActionKind.UNDO:
        standing = {each.id for each in in_force(state.record.actions())}
        if not (found := [a for a in _to_undo(state, staff, form) if a.id in standing]):
            raise Refusal("That has already been undone.")
        return [undoing(each, staff.name, reason) for each in found]
    action = Action(kind=form.kind, student=form.student, by=staff.name, reason=reason)
    action = _with_details(state, action, form)
    return [_for_student(state.standing(form.student), action) if form.student else action]


def take(state: QuizState, staff: Staff, form: ActionForm, seen: int) -> None:
    """Record the form's actions, whose effect was shown when the record's last id was `seen`.

    Sent again, it does nothing. It is refused if another action has come in between.
    """
    require_allowed(state, staff, form)
    for name in form.missing:
        raise Refusal(_MISSING[name])

    def change(state: QuizState) -> None:
        if form.kind is ActionKind.UNDO:
            students = [each.student for each in _to_undo(state, staff, form)]
        else:
            students = [form.student]
        since = [each for each in state.record.actions(students) if each.id > seen]
        if any(_is_asked_by(form, staff, each, state) for each in since):
            return
        for other in since[-1:]:
            line = action_line(other, state.built.key.quiz.timezone)
            raise Refusal(f"Nothing was done, since this came first: {line}. Check again.")
        for each in proposed(state, staff, form):
            state.record.add(replace(each, time=state.now))

    state.commit(change)


def checked_reason(text: str) -> str:
    """A reason or a comment, if it is within the limit."""
    if len(text) > MAX_REASON:
        raise Refusal(f"That text is over {MAX_REASON:,} characters. Shorten it.")
    return text.strip()


def _is_asked_by(form: ActionForm, staff: Staff, action: Action, state: QuizState) -> bool:
    """Whether this action is what an earlier sending of the same form recorded."""
    if (action.kind, action.by, action.reason) != (form.kind, staff.name, form.reason.strip()):
        return False
    if form.kind is ActionKind.UNDO:
        return form.undoes <= action.undoes <= max(form.undoes, form.through)
    return action.student == form.student and _with_details(state, action, form) == action


def _to_undo(state: QuizState, staff: Staff, form: ActionForm) -> Sequence[Action]:
    """The actions that the form names, less those that are not this person's to undo."""
    ids, enrolments = range(form.undoes, max(form.undoes, form.through) + 1), state.built.enrolments
    found = [
        each
        for each in state.record.actions()
        if each.id in ids and each.kind not in (ActionKind.UNDO, ActionKind.REQUEST)
        if may_act_on(staff, enrolments[each.student].student if each.student else None)
    ]
    if not found:
        raise NotAllowed("There is no such action that you can undo.")
    return found


def _with_details(state: QuizState, action: Action, form: ActionForm) -> Action:
    """The action with the form's time, score and target, of those that its kind has."""
    built, fields = state.built, NEEDS[form.kind].fields
    if "until" in fields:
        return replace(action, until=_time(form.until, built.key.quiz))
    if "release" in fields:
        if form.release not in set(Release):
            raise Refusal(_MISSING["release"])
        return replace(action, target=form.release)
    if "problem" not in fields:
        return action
    score = read_score(form.score) if "score" in fields else None
    enrolments = [built.enrolments[form.student]] if form.student else built.key.students
    return replace(action, target=target_of(built, enrolments, form.problem, score), score=score)


def _time(text: str, quiz: Quiz) -> datetime:
    """The typed time. In a quiz that names no zone, it has the due time's offset, or is in UTC."""
    if quiz.timezone:
        return moment(text, quiz.timezone)
    try:
        return moment(text, "")
    except InputError:
        return moment(text, "UTC").replace(tzinfo=quiz.due.tzinfo if quiz.due else UTC)


def _for_student(own: Standing, action: Action) -> Action:
    """The action, if it makes sense for a student who stands so."""
    quiz, due = own.policy.quiz, own.schedule.due
    match action.kind:
        case ActionKind.EXTEND if due and action.until and action.until <= due:
            cure = "undo their extension" if own.schedule.extension else "change the quiz's `due`"
            raise Refusal(
                f"They already have until {in_words(due, quiz.timezone)}. Give a later time or, "
                f"for an earlier one, {cure}."
            )
        case ActionKind.END_EXTENSION:
            if not own.schedule.is_extended:
                raise Refusal("They have no extension running.")
            return replace(action, until=own.schedule.extension)
        case ActionKind.GRANT if not action.target.isdecimal() and action.target:
            raise Refusal("An attempt is for a whole problem. Choose its number.")
        case ActionKind.GRANT if not (own.tries or own.time_allowed):
            raise Refusal("They have any number of attempts. To give more time, extend.")
        case ActionKind.EXCUSE if own.is_excused:
            raise Refusal("They are already excused.")
        case ActionKind.WITHDRAW if not own.responses:
            raise Refusal(f"{own.student} has no work that counts, so there is none to withdraw.")
    return action
