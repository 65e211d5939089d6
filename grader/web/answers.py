"""What a student has typed, kept in the record.

Saved answers are an attempt like any other, so the record's own rule (the latest counts) marks
them with or without a server. Such a draft differs in two ways: it uses up none of the quiz's
`attempts`, and the next save or Submit, which carries its answers on, takes its place.
"""

import re
from collections.abc import Mapping
from datetime import datetime

from msgspec import Struct

from exercises.quiz.key import Enrolment
from grader.intake.answers_file import answers_json
from grader.intake.attempts import counting_attempt
from grader.intake.record import Record, Submission

SUBMITTED, DRAFT = "web", "web (saved, not submitted)"  # as a submission's source


class Edit(Struct):
    text: str
    over: list[str]  # what the page believes may be saved now


def tidy(text: str) -> str:
    """As it comes back from a page's form, so that the two can be compared."""
    return re.sub(r"\r\n?", "\n", text).replace("\0", "\ufffd").strip()


class Answers:
    """One student's, on their current sheet. To change them, make it within a transaction."""

    def __init__(self, record: Record, quiz: str, enrolment: Enrolment) -> None:
        self._record, self._quiz, self._enrolment = record, quiz, enrolment
        self._history = record.history(enrolment.student.id)
        self.typed = self._on_sheet(self.draft or self.counting("answers"))

    @property
    def draft(self) -> Submission | None:
        written = [each for each in self._history if each.kind == "answers"]
        return written[-1] if written and written[-1].source == DRAFT else None

    @property
    def attempts(self) -> list[Submission]:
        """One for each press of Submit."""
        wanted = ("answers", SUBMITTED, self._enrolment.sheet.code)
        return [each for each in self._history if (each.kind, each.source, each.sheet) == wanted]

    @property
    def files(self) -> dict[str, bytes]:
        code = self.counting("code")
        return code.files if code else {}

    @property
    def is_submitted(self) -> bool:
        """Whether nothing has changed since the last Submit."""
        return bool(self.attempts) and self.attempts[-1] is self._history[-1]

    def counting(self, kind: str) -> Submission | None:
        return counting_attempt([each for each in self._history if each.kind == kind])

    def save(self, edits: Mapping[str, Edit], now: datetime) -> list[str]:
        """Returns the labels that were left alone, since the page had not seen what is saved."""
        typed, conflicts = dict(self.typed), []
        for label, edit in edits.items():
            if typed[label] in map(tidy, [edit.text, *edit.over]):
                typed[label] = tidy(edit.text)
            else:
                conflicts.append(label)
        if typed != self.typed:
            self.typed = typed
            self._write(DRAFT, now)
        return conflicts

    def upload(self, files: Mapping[str, bytes], now: datetime) -> None:
        """Each replaces the file of the same name."""
        if (merged := self.files | dict(files)) != self.files:
            student, sheet = self._enrolment.student.id, self._enrolment.sheet.code
            code = Submission(
                student=student, sheet=sheet, source=DRAFT, kind="code", files=merged, received=now
            )
            self._history.append(self._record.add(code))

    def submit(self, now: datetime) -> None:
        self._write(SUBMITTED, now)

    def _write(self, source: str, now: datetime) -> None:
        student, sheet, draft = self._enrolment.student.id, self._enrolment.sheet.code, self.draft
        attempt = Submission(
            student=student,
            sheet=sheet,
            source=source,
            content=answers_json(self._quiz, student, sheet, self.typed),
            blank=not any(self.typed.values()),
            received=now,
        )
        # Added first, so that an id is never used twice.
        self._history.append(self._record.add(attempt))
        if draft and draft.sheet == sheet:
            self._record.query("DELETE FROM submissions WHERE id = ?", draft.id)
            self._history.remove(draft)

    def _on_sheet(self, attempt: Submission | None) -> dict[str, str]:
        """Answers to an earlier sheet carry over, where the problem is the same."""
        sheet = self._enrolment.sheet
        answered = attempt and self._enrolment.sheet_named(attempt.sheet or sheet.code)
        before = {label: issued for label, issued, _ in answered.labels()} if answered else {}
        typed = attempt.parsed().answers if attempt else {}
        return {
            label: tidy(typed.get(label, "")) if before.get(label) == issued else ""
            for label, issued, _ in sheet.labels()
        }
