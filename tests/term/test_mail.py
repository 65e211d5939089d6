"""`linquiz mail`, against an SMTP server on loopback."""

import os
import socket
import ssl
import subprocess
from contextlib import ExitStack
from email import message_from_bytes, policy

import pytest

from grader.records import EventKind
from grader.services.state import opened
from tests.support import linquiz
from tests.term.support import PROBLEMS, march

if not os.environ.get("CI"):
    pytest.importorskip("aiosmtpd")

from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult

URL = "https://quiz.example.edu"
EVERYONE = ["alex@example.edu", "bo@example.edu", "cy@example.edu"]


class Inbox:
    """An SMTP server's handler. It can refuse one address, and hang up on another's message."""

    def __init__(self):
        self.messages, self.logins, self.refuses, self.hangs_up = [], [], "", ""

    @property
    def recipients(self):
        return [address for addresses, _ in self.messages for address in addresses]

    def log_in(self, server, session, envelope, mechanism, data):
        self.logins.append((data.password, bool(session.ssl)))
        return AuthResult(success=data.password == b"sesame", handled=False)

    async def handle_DATA(self, server, session, envelope):
        if self.refuses in envelope.rcpt_tos:
            return "552 Mailbox full"
        message = message_from_bytes(envelope.content, policy=policy.default)
        self.messages.append((envelope.rcpt_tos, message))
        if self.hangs_up in envelope.rcpt_tos:
            server.transport.abort()
        return "250 OK"


@pytest.fixture
def smtp():
    def start(**options):
        with socket.create_server(("127.0.0.1", 0)) as free:
            port = free.getsockname()[1]
        inbox = Inbox()
        server = Controller(
            inbox, "127.0.0.1", port, authenticator=inbox.log_in, auth_require_tls=False, **options
        )
        server.start()
        stack.callback(server.stop)
        inbox.port = port
        inbox.flags = ["--host", "127.0.0.1", "--port", port, "--from", "Ada <ada@example.edu>"]
        return inbox

    with ExitStack() as stack:
        yield start


@pytest.fixture
def mail(term):
    term.build("--base-url", URL)
    return lambda inbox, *flags, code=0: term.run(
        "mail", term.folder, *inbox.flags, "--send", *flags, code=code
    )


def test_each_link_is_previewed_and_sent_once_until_it_is_replaced(term, smtp, mail):
    inbox = smtp()
    preview = term.run("mail", term.folder, *inbox.flags).stdout
    assert "Dear Alex Kim" in preview
    assert term.link("akim") not in preview
    assert inbox.messages == []
    term.write("note.txt", "Welcome — see you on Monday.\n.\nAda")
    mail(inbox, "--note", term.root / "note.txt")
    assert "0 letters to send, and 3 sent before" in mail(inbox).stdout
    new = term.run("relink", term.folder, "bo@example.edu").stdout.strip()
    mail(inbox)
    assert inbox.recipients == [*EVERYONE, "bo@example.edu"]
    bodies = [message.get_content().splitlines() for _, message in inbox.messages]
    assert {"Dear Cy Núñez,", "Welcome — see you on Monday.", ".", URL + term.link("cy")} <= set(
        bodies[2]
    )
    assert (new in bodies[1], new in bodies[3]) == (False, True)


def test_a_refused_letter_is_tried_again_and_one_in_doubt_only_when_asked(term, smtp, mail):
    inbox = smtp()
    inbox.refuses, inbox.hangs_up = EVERYONE[:2]
    assert "552 Mailbox full" in mail(inbox, code=2).stderr
    with (term.folder / "mail/log.jsonl").open("a") as log:
        log.write('\n{"letter": "cut sho')
    inbox.refuses = inbox.hangs_up = ""
    assert "--again bo" in mail(inbox, code=1).stderr
    assert sorted(inbox.recipients) == EVERYONE
    mail(inbox, "--again", "bo")
    mail(inbox)
    assert inbox.recipients[3:] == ["bo@example.edu"]


def test_off_loopback_a_password_goes_only_over_verified_tls(
    term, smtp, mail, program, monkeypatch
):
    key, certificate = term.root / "key.pem", term.root / "certificate.pem"
    request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=test"
    request += " -addext subjectAltName=IP:127.0.0.1"
    command = [program("openssl"), *request.split(), "-keyout", key, "-out", certificate]
    subprocess.run(command, check=True, capture_output=True)
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    context.load_cert_chain(certificate, key)
    plain, upgrading, wrapped = smtp(), smtp(tls_context=context), smtp(ssl_context=context)
    assert "LINQUIZ_SMTP_PASSWORD" in mail(plain, "--user", "ada", code=2).stderr
    monkeypatch.setenv("LINQUIZ_SMTP_PASSWORD", "wrong")
    assert "refused the login" in mail(smtp(), "--user", "ada", code=2).stderr

    monkeypatch.setenv("LINQUIZ_SMTP_PASSWORD", "sesame")
    monkeypatch.setattr("grader.services.mail.smtp.is_loopback", lambda host: False)
    monkeypatch.setattr("grader.services.mail.smtp._TLS_PORT", wrapped.port)
    assert "offers no TLS" in mail(plain, "--user", "ada", code=2).stderr
    for inbox in (upgrading, wrapped):
        assert "CERTIFICATE_VERIFY_FAILED" in mail(inbox, "--user", "ada", code=2).stderr
    assert plain.logins + upgrading.logins + wrapped.logins == []
    monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
    mail(upgrading, "--user", "ada")
    mail(wrapped, "--user", "ada", "--again", "cy")
    assert (upgrading.logins, upgrading.recipients) == ([(b"sesame", True)], EVERYONE)
    assert wrapped.recipients == EVERYONE[2:]


def test_users_text_adds_no_header_or_recipient(quiz, smtp):
    inbox = smtp()
    quiz.path.write_text(
        'title = "A\\u000aBcc: x@example.edu =?utf-8?q?=0ACc:_y@example.edu?="' + PROBLEMS
    )
    (roster := quiz.folder / "roster.csv").write_text(
        'id,name,email\nann,"Ann\nBcc: z@example.edu",ann@example.edu\n'
        "bob,Bob,\ncy,Cy,=?utf-8?q?=0Ax?=@example.edu"
    )
    build = ("build", quiz.path, "--roster", roster, "-o", quiz.built)
    linquiz(*build)
    assert "--base-url" in linquiz("mail", quiz.built, code=2).stderr
    linquiz(*build, "--base-url", URL)
    send = ("mail", quiz.built, *inbox.flags, "--send")
    assert "--from" in linquiz(*send, "--from", "a@example.edu\nBcc: x@example.edu", code=2).stderr
    assert linquiz(*send, code=1).stderr.count("has no usable address") == 2
    ((recipients, message),) = inbox.messages
    assert recipients == ["ann@example.edu"]
    assert not {"Bcc", "Cc"} & set(message.keys())
    assert message["Subject"].isprintable()


def test_feedback_is_attached_once_and_its_solutions_are_seen_only_when_sent(term, smtp):
    def seen():
        with opened(term.folder / "hw1") as state:
            return state.record.visitors(EventKind.SAW_SOLUTION)

    term.build()
    term.hand_in("akim", "hw1", term.right("akim", "hw1"))
    term.now, inbox = march(16), smtp()
    command = "mail", term.folder / "hw1", "--feedback", *inbox.flags
    assert "3 letters to send" in term.run(*command).stdout
    assert seen() == set()
    term.run(*command, "--send")
    assert "0 letters to send" in term.run(*command, "--send").stdout
    assert (inbox.recipients, seen()) == (EVERYONE, {"akim", "bo", "cy"})
    (page,) = inbox.messages[0][1].iter_attachments()
    assert page.get_filename() == "hw1-feedback.html"
    assert "<strong>3</strong> of 3 points" in page.get_content()
