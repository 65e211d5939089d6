"""One file on its way to the record: what it holds, and what became of it."""

import re
from dataclasses import dataclass
from datetime import datetime
from typing import Literal, TypeAlias

from exercises.errors import InputError
from exercises.files import decode
from exercises.quiz.key import Key
from grader.built_quiz import BuiltQuiz
from grader.intake.answers_file import AnswersFile, parse_answers
from grader.intake.senders import Sender
from grader.intake.text_box import typed_text
from grader.intake.unpacking import CODE, TEXT, File, suffix

Outcome: TypeAlias = Literal["graded", "superseded", "known", "ignored", "skipped"]

_HANDOUT = re.compile(r"(sheet|solution)(\W+\d+\W?)?\.(html|md)|.*\.svg", re.IGNORECASE)
_PROJECT = re.compile(r"(readme|licen[sc]e|requirements|makefile)(\.\w+)?", re.IGNORECASE)
_WANTED = "Ask for the answers.txt that the sheet saves, or type the answers into one."


@dataclass(frozen=True)
class Receipt:
    file: str
    student: str | None
    outcome: Outcome
    reason: str = ""


@dataclass(eq=False)
class Item:
    file: File
    sender: Sender
    argument: int  # which of the paths it came from
    text: str = ""
    answers: AnswersFile | None = None  # None for code
    student: str | None = None
    sheet: str = ""
    vouched: bool = True
    outcome: Outcome | None = None  # None while it is still on its way
    reason: str = ""
    is_handout: bool = False
    sent: datetime | None = None
    download: Literal["old", "new", "unknown"] = "unknown"  # "new" if it also came in another

    @property
    def bundle(self) -> tuple[object, ...]:
        """A key that is the same for files that one person sent together."""
        if upload := self.sender.upload:
            return upload.tool, upload.account, upload.attempt or self.sender.folder
        return self.file.names[:-1], self.sender.candidates

    def note(self, reason: str) -> None:
        self.reason = f"{self.reason} {reason}".strip()

    def skip(self, reason: str) -> None:
        self.outcome, self.reason = "skipped", reason

    def receipt(self) -> Receipt:
        return Receipt(self.file.shown, self.student, self.outcome or "graded", self.reason)


def read(item: Item, built: BuiltQuiz) -> None:
    """Find the item's answers, or settle that it is code, or give it an outcome."""
    file, name = item.file, item.sender.own_name or item.file.names[-1]
    item.is_handout = bool(_HANDOUT.fullmatch(name))
    if file.junk or item.is_handout or _PROJECT.fullmatch(name):
        item.outcome, item.reason = "ignored", "it is not a student's answers or code."
    elif item.sender.upload and item.sender.upload.is_preview and not item.sender.candidates:
        item.outcome, item.reason = "ignored", "it is from the course tool's test student."
    elif file.fault:
        item.skip(file.fault)
    elif file.data is None or suffix(name) not in (*TEXT, *CODE):
        item.skip(f"{suffix(name)} files are not read. {_WANTED}")
    elif name.lower().endswith(".py.txt"):
        item.skip("it seems to be code that was saved as text. Rename it to end in .py.")
    elif suffix(name) not in CODE:
        try:
            _read_answers(item, name, decode(file.data), built.key)
        except InputError as error:
            item.skip(str(error))
    elif not built.asks_for_code:
        item.skip(f"this quiz asks for no code. {_WANTED}")


def _read_answers(item: Item, name: str, text: str, key: Key) -> None:
    unwrap = item.sender.upload and item.sender.upload.typed
    if unwrap and not (text := unwrap(text)).strip():
        item.outcome, item.reason = "ignored", "it is the course tool's receipt."
        return
    if "<main" in text and "<style" in text:
        raise InputError(f"it is a whole web page, such as the sheet, not answers. {_WANTED}")
    is_html = suffix(name) in (".html", ".htm") or (unwrap and re.search(r"<(p|br|div)\b", text))
    item.text = typed_text(text) if is_html else text
    item.answers = answers = parse_answers(item.text)
    if answers.quiz and _bare(answers.quiz) not in (_bare(key.quiz.id), _bare(key.quiz.title)):
        raise InputError(
            f'it is for the quiz "{answers.quiz[:60]}", not "{key.quiz.id}". Grade it in that '
            "quiz's folder, or ask for the right file."
        )
    # A sheet in Markdown, under any name, has labels too.
    may_be_sheet = suffix(name) == ".md" and "answers.txt`" in text
    if not (answers.quiz or (answers.answers and not may_be_sheet)):
        raise InputError(f"it has no labelled answers, such as `1a: 5`. {_WANTED}")


def _bare(title: str) -> str:
    return re.sub(r"[\s_,-]+|\.$", "", title.casefold())
