"""When a file was sent: as its course tool says, or else as `--sent` does."""

from datetime import datetime
from zoneinfo import ZoneInfo

from exercises.quiz.model import Quiz
from grader.intake.items import Item


def settle_time(item: Item, quiz: Quiz, sent: datetime | None) -> None:
    """Set the item's `sent`, and note what the tool leaves in doubt."""
    timing = item.sender.timing
    if timing.is_draft:
        item.note("the course tool has it as a draft, which the student did not submit.")
    zone = ZoneInfo(quiz.timezone) if quiz.timezone else quiz.due and quiz.due.tzinfo
    if timing.time and (zone := timing.time.tzinfo or zone):
        item.sent = timing.time.replace(tzinfo=zone)
    elif sent and not (timing.is_late and quiz.due and sent <= quiz.due):
        item.sent = sent
    elif timing.is_late and quiz.late:
        item.note("it is called late, with no time, so it is one day late. --sent gives a time.")
    elif timing.text and quiz.late:
        item.note(f'its time, "{timing.text[:60]}", cannot be read, so it is not late. Use --sent.')
    elif timing.cure and quiz.late:
        item.note(f"it has no time, so it is not late. {timing.cure}")
