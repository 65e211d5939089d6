"""The user's SMTP server. Nothing is sent to it without TLS, unless it is on this machine."""

import smtplib
import ssl
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass, field
from email.message import EmailMessage
from ipaddress import ip_address

from exercises.errors import InputError

PASSWORD = "LINQUIZ_SMTP_PASSWORD"  # the environment variable
_TLS_PORT = 465  # where TLS comes first; on any other port it follows STARTTLS
_TIMEOUT = 60  # seconds


@dataclass(frozen=True)
class MailServer:
    host: str
    port: int
    user: str = ""
    password: str = field(default="", repr=False)


@contextmanager
def connected(server: MailServer) -> Iterator[smtplib.SMTP]:
    """A connection that is ready for mail. Any failure of it becomes an `InputError`."""
    where, is_local = f"{server.host}, port {server.port}", is_loopback(server.host)
    if server.user and not (server.password and (server.user + server.password).isascii()):
        raise InputError(
            f"put the password of {server.user}, in ASCII, in the variable {PASSWORD}."
        )
    context = ssl.create_default_context()
    if is_local:  # a relay on this machine mostly has a certificate of its own making
        context.check_hostname, context.verify_mode = False, ssl.CERT_NONE
    try:
        with closing(_open(server, context)) as smtp:
            smtp.ehlo_or_helo_if_needed()
            if smtp.has_extn("starttls"):
                smtp.starttls(context=context)
                smtp.ehlo()
            if not (is_local or isinstance(smtp.sock, ssl.SSLSocket)):
                raise InputError(
                    f"{where} offers no TLS, so nothing was sent. Try port 587 or 465."
                )
            if server.user:
                smtp.login(server.user, server.password)
            yield smtp
            with suppress(OSError):
                smtp.quit()
    except smtplib.SMTPAuthenticationError:
        raise InputError(f"{where} refused the login. Check --user and {PASSWORD}.") from None
    except OSError as error:  # as smtplib's and ssl's errors are
        raise InputError(
            f"{where}: {_reason(error)}. Put that right and run this again. No letter goes twice."
        ) from None


def deliver(smtp: smtplib.SMTP, message: EmailMessage, before_data: Callable[[], None]) -> str:
    """Send one message. Returns the server's reason if it refused it, and otherwise "".

    Until `before_data` is called, the message cannot have arrived.
    """
    code, reply = smtp.mail(message["From"].addresses[0].addr_spec)
    if code != 250:
        raise smtplib.SMTPResponseException(code, reply)  # as it would for every other message
    code, reply = smtp.rcpt(str(message["To"]))
    if code in (250, 251):
        before_data()
        try:
            code, reply = smtp.data(message.as_bytes())
        except smtplib.SMTPDataError as error:
            return _refused(smtp, error)
        if code == 250:
            return ""
        if code < 400:  # no reply that can be read, so it may have arrived
            raise smtplib.SMTPResponseException(code, reply)
    return _refused(smtp, smtplib.SMTPResponseException(code, reply))


def is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host.lower() == "localhost"


def _open(server: MailServer, context: ssl.SSLContext) -> smtplib.SMTP:
    if server.port == _TLS_PORT:
        return smtplib.SMTP_SSL(server.host, server.port, timeout=_TIMEOUT, context=context)
    return smtplib.SMTP(server.host, server.port, timeout=_TIMEOUT)


def _refused(smtp: smtplib.SMTP, error: smtplib.SMTPResponseException) -> str:
    with suppress(OSError):  # a server that has hung up stops the next message
        smtp.rset()
    return _reason(error)


def _reason(error: OSError) -> str:
    if not isinstance(error, smtplib.SMTPResponseException):
        return str(error.strerror or error)
    reply = error.smtp_error
    return (
        f"{error.smtp_code} {reply.decode(errors='replace') if isinstance(reply, bytes) else reply}"
    )
