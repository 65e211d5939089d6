"""Letters with a quiz's feedback attached."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from grader.built_quiz import digest
from grader.services.feedback import class_feedback, note_handed_out
from grader.services.mail.letters import Attachment, Letter
from grader.services.state import opened


@contextmanager
def feedback_letters(folder: Path, note: str = "") -> Iterator[tuple[list[Letter], list[str]]]:
    """A letter for each student who may have feedback, and lines on what is held back.

    The quiz stays open meanwhile, so that each letter goes on record as it is sent.
    """
    with opened(folder) as state:
        built, (feedback, told) = state.built, class_feedback(state)
        quiz, letters = built.key.quiz, []
        for each in feedback:
            student, name = each.enrolment.student, f"{quiz.id}-feedback.html"
            body = built.pages.render(
                "feedback_mail.txt.j2", title=quiz.title, student=student, note=note.strip()
            )
            letter = Letter(
                f"feedback on {quiz.id}",
                student,
                about=digest(repr(each.view)),
                subject=f"Your feedback on {quiz.title}",
                body=body,
                attachment=Attachment(name, partial(each.page, built)),
                on_sending=partial(note_handed_out, state, [each]),
            )
            letters.append(letter)
        yield letters, told
