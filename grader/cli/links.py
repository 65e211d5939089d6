"""Commands for people's links: mail and relink."""

import os
from collections.abc import Iterable
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING

import click

from grader.cli.options import FILE, built_folder
from grader.cli.output import counted, say

if TYPE_CHECKING:
    from grader.services.mail.letters import Letter
    from grader.services.mail.outbox import Outbox

_MAX_NOTE = 100_000  # bytes


@click.command()
@built_folder
@click.option("--from", "sender", metavar="ADDRESS", help='Such as "Ada Byron <ada@example.edu>".')
@click.option("--host", help="Your SMTP server.")
@click.option("--port", default=587, show_default=True, type=click.IntRange(1, 65535))
@click.option("--user", default="", help="Your login. Its password is in LINQUIZ_SMTP_PASSWORD.")
@click.option("--note", type=FILE, help="A text file with your own words, for every letter.")
@click.option("--again", multiple=True, metavar="STUDENT", help="Send theirs even if it was sent.")
@click.option("--feedback", is_flag=True, help="Send one quiz's marks and any solutions instead.")
@click.option("--send", "sends", is_flag=True, help="Send the letters. Without it, only preview.")
def mail(
    folder: Path,
    sender: str | None,
    host: str | None,
    port: int,
    user: str,
    note: Path | None,
    again: tuple[str, ...],
    feedback: bool,
    sends: bool,
) -> None:
    """Mail each student of a term or a quiz their link, or their feedback, once."""
    from exercises.files import decode, read_bytes
    from grader.services.links import find_member, link_folder, people_in
    from grader.services.mail import letters, outbox, smtp
    from grader.services.mail.feedback import feedback_letters

    if sends and not (sender and host):
        raise click.UsageError("--send needs --from and --host.")
    course = people_in(home := link_folder(folder))
    words = decode(read_bytes(note, _MAX_NOTE)) if note else ""
    members = [find_member(course, each) for each in again]
    repeats = {m.id_in(folder.resolve().name) if feedback else m.student.id for m in members}
    address = letters.sender_named(sender) if sender else None
    server = smtp.MailServer(host or "", port, user, os.environ.get(smtp.PASSWORD, ""))
    with ExitStack() as stack:
        if feedback:
            everyone, told = stack.enter_context(feedback_letters(folder, words))
        else:
            everyone, told = letters.link_letters(course, words), []
        for line in told:
            say(line, err=True)
        box = outbox.outbox(home, everyone, repeats)
        _preview(box)
        refused = 0
        if box.waiting and sends and address:
            refused = _tell_sent(outbox.send(home, everyone, repeats, address, server))
        elif box.waiting:
            say("This is a preview. To send, add --send, with --from and --host.", err=True)
    raise SystemExit(int(bool(refused or box.in_doubt or box.unaddressed)))


def _tell_sent(sending: Iterable[tuple["Letter", str]]) -> int:
    """Print what becomes of each letter. Returns how many were refused."""
    refused = 0
    for letter, refusal in sending:
        to = f"{letter.student.id} ({letter.student.email})"
        say(f"Refused for {to}: {refusal}" if refusal else f"Sent to {to}", err=bool(refusal))
        refused += bool(refusal)
    return refused


def _preview(box: "Outbox") -> None:
    for first in box.waiting[:1]:
        body = first.body.replace(first.about, first.about[:-33] + "…/")  # output may be logged
        say(f"To: {first.student.email}\nSubject: {first.subject}\n\n{body}")
        say(f"To be sent to: {', '.join(each.student.id for each in box.waiting)}")
    say(f"{counted(len(box.waiting), 'letter')} to send, and {len(box.sent):,} sent before.")
    for each in box.unaddressed:
        say(f"{each.student.id} has no usable address. Put one in the roster, and build.", err=True)
    for id in (each.student.id for each in box.in_doubt):
        say(f"{id}'s letter may not have arrived. To send it anyway, add --again {id}.", err=True)


@click.command()
@built_folder
@click.argument("who", metavar="STUDENT|NAME")
@click.option("--staff", "is_staff", is_flag=True, help='A name of the staff, or "Instructor".')
def relink(folder: Path, who: str, is_staff: bool) -> None:
    """Replace a link that has leaked, and print the new one."""
    from grader.services.links import replace_link

    say(replace_link(folder, staff=who) if is_staff else replace_link(folder, student=who))
    say("The old link no longer works.", err=True)
