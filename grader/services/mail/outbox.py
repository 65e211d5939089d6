"""Sending each letter at most once. A log on the disk is ahead of every message."""

import os
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from email.headerregistry import Address
from functools import partial
from pathlib import Path
from typing import Literal, TypeAlias

import msgspec
from msgspec import Struct

from grader.built_quiz import locked
from grader.services.mail.letters import Letter
from grader.services.mail.smtp import MailServer, connected, deliver
from grader.services.state import now

LOG = Path("mail", "log.jsonl")

_Stage: TypeAlias = Literal["sending", "sent", "refused"]


class _Entry(Struct):
    letter: str  # its id
    stage: _Stage
    student: str
    time: datetime


@dataclass(frozen=True)
class Outbox:
    """Letters, sorted by what the log says of them."""

    waiting: list[Letter]
    sent: list[Letter]
    in_doubt: list[Letter]  # a run stopped while they were on their way
    unaddressed: list[Letter]


def outbox(folder: Path, letters: Sequence[Letter], again: Collection[str] = ()) -> Outbox:
    """Where each letter stands. Those to the students in `again` are waiting, even if sent."""
    stages, box = _stages(folder / LOG), Outbox([], [], [], [])
    piles = {"sent": box.sent, "sending": box.in_doubt}
    for letter in letters:
        stage = "" if letter.student.id in again else stages.get(letter.id, "")
        (piles.get(stage, box.waiting) if letter.has_address else box.unaddressed).append(letter)
    return box


def send(
    folder: Path,
    letters: Sequence[Letter],
    again: Collection[str],
    sender: Address,
    server: MailServer,
) -> Iterator[tuple[Letter, str]]:
    """Send the letters that are waiting. Yields each, with the reason if the server refused it."""
    log = folder / LOG
    log.parent.mkdir(exist_ok=True)
    with locked(log.parent), connected(server) as smtp:
        for letter in outbox(folder, letters, again).waiting:
            refusal = deliver(smtp, letter.message(sender), partial(_begin, log, letter))
            _note(log, letter, "refused" if refusal else "sent")
            yield letter, refusal


def _begin(log: Path, letter: Letter) -> None:
    if letter.on_sending:
        letter.on_sending()
    _note(log, letter, "sending")


def _stages(log: Path) -> dict[str, str]:
    """The last stage of each letter in the log, by id. One that was ever sent stays so."""
    stages: dict[str, str] = {}
    for line in log.read_bytes().splitlines() if log.exists() else ():
        with suppress(msgspec.DecodeError):  # a line that a crash cut short
            entry = msgspec.json.decode(line, type=_Entry)
            if stages.get(entry.letter) != "sent":
                stages[entry.letter] = entry.stage
    return stages


def _note(log: Path, letter: Letter, stage: _Stage) -> None:
    with log.open("ab") as file:
        # The line break comes first, so that a line cut short spoils no other.
        file.write(b"\n" + msgspec.json.encode(_Entry(letter.id, stage, letter.student.id, now())))
        file.flush()
        os.fsync(file.fileno())
