"""The quiz's form, as a browser posts it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from flask import request

from exercises.errors import InputError
from exercises.quiz.problem import Problem
from grader.marking.mark import Status
from grader.marking.written import mark_problem
from grader.policy.standing import ProblemStanding, Standing
from grader.services import answering
from grader.services.answering import Edit, tidy
from grader.services.state import QuizState
from grader.views.remembering import remembered_previews
from grader.web.limits import on_math_thread, spend
from grader.web.pages import typed
from grader.web.student_request import StudentRequest
from grader.web.uploads import slot_of, uploaded

_CHANGED = "Your answers have changed meanwhile, perhaps in another tab. Look them over first."
_NOT_WRITTEN = (
    "Not saved: the server cannot write to its disk. Keep this page open, try again in a few "
    "minutes, and tell your instructor."
)


@dataclass
class Outcome:
    """What a form left undone, for the page that replies to it."""

    notes: list[str] = field(default_factory=list)
    problem: int | None = None  # the number of the problem that the notes are about
    unsaved: dict[str, str] = field(default_factory=dict)  # by label; it stays in the boxes
    conflicts: list[str] = field(default_factory=list)  # the labels that another page had changed
    asks: bool = False  # whether it takes only the student's word to submit
    status: int = 409


class Form:
    """A posted form. Beside each answer it has the one that was saved when the page was made."""

    def __init__(self, asking: StudentRequest) -> None:
        self._asking, form = asking, request.form
        self._sheet = form.get("sheet", "")
        sheet = asking.enrolment.sheet_named(self._sheet) or asking.enrolment.sheet
        seen = {at: tidy(form[f"was-{at}"]) for at, _, _ in sheet.labels() if f"was-{at}" in form}
        self._shown = {label: typed(label) for label in seen}
        self._edits = {k: Edit(new, [seen[k]]) for k, new in self._shown.items() if new != seen[k]}
        by_problem = asking.state.built.key.quiz.marks == "on-check"
        self.checks = form.get("check", type=int) if by_problem else None  # a problem's number
        self.submits = bool(self.checks) or form.get("action") in ("submit", "submit-anyway")
        self._left = form.get(f"left-{self.checks}" if self.checks else "left", type=int)
        self._complaints: list[str] = []
        if self.submits and (by_problem or form["action"] == "submit"):
            issued = asking.state.built.problems.of(sheet)
            problems = [each for each in issued if self.checks in (None, each.number)]
            self._complaints = on_math_thread(_complaints, problems, self._shown, by_problem)
        self.files, faults = uploaded(asking)
        self.outcome = Outcome(faults, self.checks)
        if self.files:
            spend("upload", asking.student)

    def apply(self) -> None:
        """Do what the form asks, in one commit, and leave what was not done in `outcome`."""
        try:
            self._asking.commit(self._apply)
        except InputError:  # an error page would take what was typed with it
            unsaved = {label: edit.text for label, edit in self._edits.items()}
            self.outcome = Outcome([_NOT_WRITTEN], self.checks, unsaved, status=503)

    def _sent(self, own: Standing) -> list[ProblemStanding]:
        """The problems that the form submits or checks."""
        return [each for each in own.current if self.checks in (None, each.problem.number)]

    def _apply(self, state: QuizState, own: Standing) -> None:
        outcome = self.outcome
        saved, own = answering.save(state, own, self._sheet, self._edits)
        now_saved = answering.typed_in(self._sent(own))
        is_as_shown = all(self._shown.get(at, text) == text for at, text in now_saved.items())
        if saved.refusal:
            is_repeat = own.is_submitted and is_as_shown and not (self.files or saved.refused)
            if not is_repeat:  # as a second click is
                lost = (f"You typed for {k}: {self._edits[k].text}" for k in saved.refused)
                outcome.notes = [f"Not {self._verb}. {saved.refusal}", *lost]
            return
        outcome.conflicts = saved.conflicts
        outcome.unsaved = {label: self._shown[label] for label in saved.conflicts}
        for name, code in self.files.items():
            slots = [each for each in own.current if slot_of(each.problem) == name]
            if not any(each.may_answer for each in slots):
                outcome.notes.append(f"Not saved: {name} can no longer be changed.")
            own = answering.upload(state, own, slots, {name: code} if code else {})
        if saved.conflicts or (self.submits and not is_as_shown):
            outcome.notes.append(_CHANGED)
        if self.submits:
            self._submit(state, own, self._sent(own))

    def _submit(self, state: QuizState, own: Standing, sent: Sequence[ProblemStanding]) -> None:
        outcome = self.outcome
        if all(each.is_empty for each in sent):
            outcome.notes.append(f"There are no answers to {'check' if self.checks else 'submit'}.")
        questions = list(self._complaints)
        counted = sent[0] if self.checks and sent else own
        if self._left not in (None, counted.tries_left) and not counted.is_submitted:
            questions.append(
                f"Since this page was opened, your attempts have changed: you have "
                f"{counted.tries_left} of {counted.tries} left."
            )
        outcome.asks = bool(questions) and not (outcome.notes or own.is_checked_by_problem)
        outcome.notes += questions
        if outcome.notes:
            outcome.notes.insert(0, f"Not {self._verb}, and no attempt was used.")
        else:
            answering.submit(state, own, sent)

    @property
    def _verb(self) -> str:
        return "checked" if self.checks else "submitted" if self.submits else "saved"


def _complaints(problems: Iterable[Problem], answers: dict[str, str], checks: bool) -> list[str]:
    """Sentences on the answers that cannot be read, or that a check would refuse as rounded."""
    unread, rounded = [], []
    for problem in problems:
        read = remembered_previews(problem, answers)
        unread += [label for label, each in read.items() if each.complaint]
        decimals = [label for label, each in read.items() if each.caution]
        if checks and decimals and not unread:
            marks = mark_problem(problem, answers).values()
            # All are named, since to name the rounded one would tell for free that it is close.
            rounded += decimals * any(each.status is Status.UNREADABLE for each in marks)
    if unread:
        return [f"These answers cannot be read: {', '.join(unread)}."]
    return [f"Give exact answers, not rounded decimals: {', '.join(rounded)}."] if rounded else []
