"""The quiz's form, as a browser posts it."""

from flask import request

from grader.marking.reading import previews
from grader.policy.standing import Standing
from grader.services import answering
from grader.services.answering import Edit, tidy
from grader.services.state import QuizState
from grader.web.limits import on_math_thread, spend
from grader.web.pages import typed
from grader.web.student_request import StudentRequest
from grader.web.uploads import slot_of, uploaded

_CHANGED = "Your answers were changed in another tab or on another device. Check them below."


class Form:
    """A posted form. Beside each answer it has the one that was saved when the page was made."""

    def __init__(self, asking: StudentRequest) -> None:
        self._asking, form = asking, request.form
        self._sheet, self._left = form.get("sheet", ""), form.get("left", type=int)
        sheet = asking.enrolment.sheet_named(self._sheet) or asking.enrolment.sheet
        seen = {at: tidy(form[f"was-{at}"]) for at, _, _ in sheet.labels() if f"was-{at}" in form}
        self._shown = {label: typed(label) for label in seen}
        self._edits = {k: Edit(new, [seen[k]]) for k, new in self._shown.items() if new != seen[k]}
        action = form.get("action")
        self.submits = action in ("submit", "submit-anyway")
        self._unreadable = self._read() if action == "submit" else []
        self.files, self.notes = uploaded(asking)  # the notes say what was not done
        self.unsaved: dict[str, str] = {}
        self.asks = False  # whether it takes only the student's word to submit
        if self.files:
            spend("upload", asking.student)

    def apply(self) -> None:
        """Do what the form asks, in one commit, and leave what was not done in `notes`."""
        self._asking.commit(self._apply)

    def _apply(self, state: QuizState, own: Standing) -> None:
        saved, own = answering.save(state, own, self._sheet, self._edits)
        is_as_shown = self._shown.items() <= answering.typed_in(own.current).items()
        if saved.refusal:
            if not (own.is_submitted and is_as_shown and not self.files):  # as by a second click
                lost = (f"You typed for {k}: {self._edits[k].text}" for k in saved.refused)
                self.notes = [
                    f"Not {'submitted' if self.submits else 'saved'}. {saved.refusal}",
                    *lost,
                ]
            return
        self.unsaved = {label: self._shown[label] for label in saved.conflicts}
        for name, code in self.files.items():
            slots = [each for each in own.current if slot_of(each.problem) == name]
            own = answering.upload(state, own, slots, {name: code} if code else {})
        if saved.conflicts or (self.submits and not is_as_shown):
            self.notes.append(_CHANGED)
        if self.submits:
            self._submit(state, own)

    def _submit(self, state: QuizState, own: Standing) -> None:
        if not (any(answering.typed_in(own.current).values()) or answering.uploaded(own.current)):
            self.notes.append("There are no answers to submit yet.")
        questions = []
        if self._unreadable:
            questions.append(f"These answers cannot be read: {', '.join(self._unreadable)}.")
        if self._left not in (None, own.tries_left) and not own.is_submitted:
            questions.append(
                f"Since this page was opened, your attempts have changed: you have "
                f"{own.tries_left} of {own.tries} left."
            )
        self.asks = bool(questions) and not self.notes
        self.notes += questions
        if self.notes:
            self.notes.insert(0, "Not submitted, and no attempt was used.")
        else:
            answering.submit(state, own, own.current)

    def _read(self) -> list[str]:
        """The labels of the answers that cannot be read."""
        problems = self._asking.problems
        read = on_math_thread(lambda: [previews(each, self._shown) for each in problems])
        return [label for each in read for label, preview in each.items() if preview.complaint]
