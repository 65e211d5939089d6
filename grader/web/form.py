"""The quiz's form, as a browser posts it."""

from flask import request

from grader.web.answers import Edit, tidy
from grader.web.limits import on_math_thread, spend
from grader.web.pages import previews, typed
from grader.web.uploads import uploaded
from grader.web.visit import Visit

_CHANGED = "Your answers were changed in another tab or on another device. Check them below."


class Form:
    """Beside each answer it has the one that was saved when the page was made."""

    def __init__(self, visit: Visit) -> None:
        self._visit, self._sheet = visit, request.form.get("sheet", "")
        labels = [label for label, _, _ in visit.enrolment.sheet.labels()]
        seen = {k: tidy(request.form[f"was-{k}"]) for k in labels if f"was-{k}" in request.form}
        self._shown = {label: typed(label) for label in seen}
        self._edits = {
            k: Edit(text, [seen[k]]) for k, text in self._shown.items() if text != seen[k]
        }
        action = request.form.get("action")
        self.submits = action in ("submit", "submit-anyway")
        self.unreadable = on_math_thread(self._unreadable) if action == "submit" else []
        self.files, self.notes = uploaded(visit)  # the notes say what was not done
        self.unsaved: dict[str, str] = {}
        if self.files:
            spend("upload", visit.student)

    def apply(self) -> None:
        visit = self._visit
        if refusal := visit.refusal(self._sheet):
            self._refuse(refusal)
            return
        conflicts = visit.answers.save(self._edits, visit.access.now)
        self.unsaved = {label: self._shown[label] for label in conflicts}
        if self.files:
            visit.answers.upload(self.files, visit.access.now)
        if conflicts or (self.submits and not self._is_what_is_saved()):
            self.notes.append(_CHANGED)
        if self.submits:
            self._submit()

    def _submit(self) -> None:
        answers = self._visit.answers
        if self.unreadable:
            self.notes.append(f"These answers cannot be read: {', '.join(self.unreadable)}.")
        if not (any(answers.typed.values()) or answers.files):
            self.notes.append("There are no answers to submit yet.")
        if self.notes:
            self.notes.insert(0, "Not submitted, and no attempt was used.")
        elif not answers.is_submitted:
            answers.submit(self._visit.access.now)

    def _refuse(self, refusal: str) -> None:
        if self._visit.answers.is_submitted and self._is_what_is_saved() and not self.files:
            return  # a second click on Submit
        typing = (f"You typed for {label}: {edit.text}" for label, edit in self._edits.items())
        self.notes = [f"Nothing was changed. {refusal}", *typing]

    def _is_what_is_saved(self) -> bool:
        return self._shown.items() <= self._visit.answers.typed.items()

    def _unreadable(self) -> list[str]:
        read = (previews(problem, self._shown) for problem in self._visit.problems)
        return [label for each in read for label, preview in each.items() if preview.complaint]
