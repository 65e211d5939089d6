"""Attempts by akim, put straight on the record."""

from grader.intake.answers_file import answers_json
from grader.intake.attempts import Submission, is_unwritten


def answers(typed, sheet="s"):
    content = answers_json("hw1", "akim", sheet, typed)
    blank = not any(text.strip() for text in typed.values())
    return Submission(student="akim", sheet=sheet, source="web", content=content, blank=blank)


def code(files):
    blank = is_unwritten(files)
    return Submission(
        student="akim", sheet="s", source="web", kind="code", files=files, blank=blank
    )
